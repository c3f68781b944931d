//! What someone does at each time of each kind of day.

use alloc::format;
use alloc::vec::Vec;

use clock_core::Timestamp;

use super::compiled_filter::CompiledFilter;
use super::day_filter::DayFilter;
use super::hidden_plans::check_none_is_hidden;
use crate::calendar::GameCalendar;
use crate::calendar::repeat::Repeat;
use crate::day::hours_time::HoursTime;
use crate::error::{Error, ErrorKind, Locate, check_count};
use crate::limits;
use crate::search::budget::{Budget, GaveUp};
use crate::search::period::Way;
use crate::search::rhythm::Rhythm;

/// A villager's plan for each kind of day: steps of your own type `T`, each from some time on.
///
/// The first plan whose filter passes a date is that date's. A step holds until the next begins. So
/// before a date's first step, or on a date that no plan takes, the last earlier step holds. The
/// answer is worked out from the moment alone, so a villager who was never loaded, or a game that
/// has jumped a year, is in the right place.
///
/// It is plain data that belongs to no calendar, and is checked by [`bind`](Self::bind). With
/// `serde` it is a list such as
/// `[{ days = { weekday = "Friday" }, steps = [["6:00", "market"]] }]`.
///
/// # Examples
/// ```
/// use clock_calendar::{DayFilter, GameCalendar, HoursTime, Routine};
///
/// let calendar = GameCalendar::four_seasons();
/// let hour = |hour| HoursTime::new(hour, 0, 0);
/// let baker = Routine::new()
///     .on(DayFilter::new().weekdays(["Friday"]), [(hour(8), "market"), (hour(19), "tavern")])
///     .on(DayFilter::new(), [(hour(5), "bakery"), (hour(15), "home")])
///     .bind(&calendar)?;
///
/// let friday_dawn = calendar.parse("%F %R", "1-1-5 6:00")?;
/// let now = baker.current_step(friday_dawn).map(|step| (*step.value(), step.starts()));
/// assert_eq!(now, Some(("home", calendar.parse("%F %R", "1-1-4 15:00")?)));
/// assert_eq!(baker.next_step(friday_dawn).map(|step| *step.value()), Some("market"));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Routine<T>(pub(crate) Vec<(DayFilter, Vec<(HoursTime, T)>)>);

impl<T> Routine<T> {
    /// Returns a routine with no plans yet.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a plan for the dates that `days` passes and that no earlier plan takes. Its steps may
    /// be in any order.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, HoursTime, Routine};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let baker = Routine::new()
    ///     .on(DayFilter::new().weekdays(["Friday"]), [(HoursTime::new(8, 0, 0), "market")])
    ///     .on(DayFilter::new(), [(HoursTime::new(5, 0, 0), "bakery")])
    ///     .bind(&calendar)?;
    /// let step = baker.current_step(calendar.parse("%F %R", "1-1-5 9:00")?);
    /// assert_eq!(step.map(|step| *step.value()), Some("market"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on(mut self, days: DayFilter, steps: impl IntoIterator<Item = (HoursTime, T)>) -> Self {
        self.0.push((days, steps.into_iter().collect()));
        self
    }
}

impl<T> Default for Routine<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone> Routine<T> {
    /// Checks the routine against `calendar`, so that it can be asked about moments.
    ///
    /// # Errors
    /// Returns an error if it has a time or a name that the calendar lacks, if two steps of a plan
    /// have one time, if no date has any step, or if it is past one of the [`limits`]. So is a plan
    /// whose dates are all taken by earlier plans.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, DayFilter, GameCalendar, HoursTime, Routine};
    ///
    /// let guard = Routine::new().on(DayFilter::new(), [(HoursTime::new(22, 0, 0), "gate")]);
    /// assert!(guard.bind(&GameCalendar::four_seasons()).is_ok());
    ///
    /// let short_days = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .units(CalendarUnits::new(60, 60, 20)?)
    ///     .build()?;
    /// assert!(guard.bind(&short_days).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bind(&self, calendar: &GameCalendar) -> Result<BoundRoutine<T>, Error> {
        let budget = Budget::default();
        let routine = bind_as(self, calendar, T::clone, &budget)?;
        check_plans(&routine, budget.top_up())?;
        Ok(routine)
    }
}

/// Binds `routine`, with `convert` of each value in its place. It accepts what only
/// [`check_plans`] refuses, since a routine that is already being followed must go on.
///
/// # Errors
/// As [`Routine::bind`], but for those.
pub fn bind_as<T, U>(
    routine: &Routine<T>,
    calendar: &GameCalendar,
    convert: impl Fn(&T) -> U,
    budget: &Budget,
) -> Result<BoundRoutine<U>, Error> {
    check_count(routine.0.len(), limits::DAY_FILTERS).at("routine")?;
    let mut plans: Vec<Plan<U>> = Vec::new();
    for (index, (days, steps)) in routine.0.iter().enumerate() {
        let steps = steps.iter().map(|(time, value)| (*time, convert(value)));
        plans.push(Plan::new(days, steps, calendar).at_entry("routine", index)?);
    }
    let rhythms = plans.iter().map(|plan| &plan.days.rhythm);
    let routine = BoundRoutine {
        calendar: calendar.clone(),
        rhythm: rhythms.fold(Rhythm::of(Repeat::DAILY), Rhythm::and),
        plans,
    };
    if routine.has_steps(budget) == Ok(false) {
        return Err(Error::new(
            ErrorKind::NeverOccurs,
            "the routine has no step on any day",
        ));
    }
    Ok(routine)
}

/// Makes the checks of [`Routine::bind`] that [`bind_as`] leaves out.
///
/// # Errors
/// Returns an error if earlier plans hide one, or if the search for a step gives up.
pub fn check_plans<T>(routine: &BoundRoutine<T>, budget: &Budget) -> Result<(), Error> {
    let has_steps = routine.has_steps(budget);
    has_steps.map_err(|gave_up| gave_up.looking_for("a step of the routine"))?;
    let filters: Vec<&CompiledFilter> = routine.plans.iter().map(|plan| &plan.days).collect();
    check_none_is_hidden(&filters, &routine.calendar, budget)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Plan<T> {
    days: CompiledFilter,
    /// In the order of their offsets.
    steps: Vec<(u64, T)>,
}

impl<T> Plan<T> {
    fn new(
        days: &DayFilter,
        steps: impl ExactSizeIterator<Item = (HoursTime, T)>,
        calendar: &GameCalendar,
    ) -> Result<Self, Error> {
        check_count(steps.len(), limits::LIST_ENTRIES).at("steps")?;
        let mut plan = Self {
            days: CompiledFilter::new(&days.0, calendar).at("days")?,
            steps: Vec::new(),
        };
        for (index, (time, value)) in steps.enumerate() {
            let offset = calendar
                .model
                .dial
                .offset_of(time)
                .at_entry("steps", index)?;
            let Err(place) = plan.steps.binary_search_by_key(&offset, |step| step.0) else {
                let predicate =
                    format!("is at {time}, like an earlier step, but each needs its own time");
                return Err(
                    Error::about(ErrorKind::Inconsistent, predicate).at_entry("steps", index)
                );
            };
            plan.steps.insert(place, (offset, value));
        }
        Ok(plan)
    }
}

/// A [`Routine`] that has been checked against a calendar, from [`Routine::bind`].
///
/// None of its methods allocates. It holds its own copy of the calendar and is not saved, so bind
/// the routine anew after a patch.
///
/// # Examples
/// ```
/// use clock_calendar::{BoundRoutine, DayFilter, GameCalendar, HoursTime, Routine};
///
/// let calendar = GameCalendar::four_seasons();
/// let day = [(HoursTime::new(7, 0, 0), "field"), (HoursTime::new(19, 0, 0), "home")];
/// let farmer: BoundRoutine<&str> = Routine::new().on(DayFilter::new(), day).bind(&calendar)?;
/// let step = farmer.current_step(calendar.parse("%F %R", "900-2-3 12:00")?);
/// assert_eq!(step.map(|step| *step.value()), Some("field"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundRoutine<T> {
    calendar: GameCalendar,
    plans: Vec<Plan<T>>,
    rhythm: Rhythm,
}

impl<T> BoundRoutine<T> {
    /// Returns the step in force at `now`, or `None` if it would have begun before the first
    /// timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, HoursTime, Routine};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let day = [(HoursTime::new(7, 0, 0), "field"), (HoursTime::new(19, 0, 0), "home")];
    /// let farmer = Routine::new().on(DayFilter::new(), day).bind(&calendar)?;
    /// let step = farmer.current_step(calendar.parse("%F %R", "1-1-2 3:00")?); // Yesterday's last step holds.
    /// assert_eq!(step.map(|step| *step.value()), Some("home"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn current_step(&self, now: Timestamp) -> Option<RoutineStep<'_, T>> {
        self.find_step(now, Way::Backwards)
    }

    /// Returns the first step that begins after `after`, or `None` if no timestamp reaches it.
    /// Schedule a one-shot for its start to act on the change.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, HoursTime, Routine};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let day = [(HoursTime::new(7, 0, 0), "field"), (HoursTime::new(19, 0, 0), "home")];
    /// let farmer = Routine::new().on(DayFilter::new(), day).bind(&calendar)?;
    /// let next = farmer.next_step(calendar.parse("%F %R", "1-1-1 12:00")?);
    /// assert_eq!(next.map(|step| step.starts()), Some(calendar.parse("%F %R", "1-1-1 19:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_step(&self, after: Timestamp) -> Option<RoutineStep<'_, T>> {
        self.find_step(after, Way::Forwards)
    }

    /// The first step after `moment`, or else the last up to it.
    #[inline]
    fn find_step(&self, moment: Timestamp, way: Way) -> Option<RoutineStep<'_, T>> {
        let dial = &self.calendar.model.dial;
        let (today, now) = dial.split(moment);
        let is_on_the_way = |step: &&(u64, T)| (step.0 > now) == (way == Way::Forwards);
        if let Some(step) = way.first_of(self.steps_on(today).iter().filter(is_on_the_way)) {
            return self.step(today, step);
        }
        let end = if way == Way::Forwards {
            Timestamp::MAX
        } else {
            Timestamp::MIN
        };
        let days = (today + way.sign(), way, today.abs_diff(dial.split(end).0));
        let found = self.rhythm.find(days, &Budget::unlimited(), |day| {
            Ok(way.first_of(self.steps_on(day).iter()))
        });
        let (day, step) = found.ok()??;
        self.step(day, step)
    }

    fn has_steps(&self, budget: &Budget) -> Result<bool, GaveUp> {
        if self.plans.iter().all(|plan| plan.steps.is_empty()) {
            return Ok(false);
        }
        let effort = self.plans.iter().map(|plan| plan.days.effort()).sum();
        self.rhythm.any_day(&self.calendar.model, budget, |day| {
            budget.spend(effort)?;
            Ok(!self.steps_on(day).is_empty())
        })
    }

    fn steps_on(&self, day: i64) -> &[(u64, T)] {
        let plan = self
            .plans
            .iter()
            .find(|plan| plan.days.passes_day(&self.calendar, day));
        plan.map_or(&[], |plan| &plan.steps)
    }

    fn step<'a>(&self, day: i64, (offset, value): &'a (u64, T)) -> Option<RoutineStep<'a, T>> {
        Some(RoutineStep {
            starts: self.calendar.model.dial.join(day, *offset)?,
            value,
        })
    }
}

/// One step of a routine on one date, from [`BoundRoutine`].
///
/// # Examples
/// ```
/// use clock_calendar::{DayFilter, GameCalendar, HoursTime, Routine, RoutineStep, Timestamp};
///
/// let calendar = GameCalendar::four_seasons();
/// let cook = Routine::new()
///     .on(DayFilter::new(), [(HoursTime::new(5, 0, 0), "kitchen")])
///     .bind(&calendar)?;
/// let step: RoutineStep<&str> = cook.next_step(Timestamp::EPOCH).ok_or("no step")?;
/// assert_eq!((step.starts(), *step.value()), (calendar.parse("%F %R", "1-1-1 5:00")?, "kitchen"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RoutineStep<'a, T> {
    starts: Timestamp,
    value: &'a T,
}

impl<'a, T> RoutineStep<'a, T> {
    /// Returns the moment at which the step begins.
    #[doc(alias = "at")]
    pub const fn starts(&self) -> Timestamp {
        self.starts
    }

    /// Returns the value that the routine holds for the step, such as a place to be.
    pub const fn value(&self) -> &'a T {
        self.value
    }
}

// Derived ones would ask the same of `T`.
impl<T> Clone for RoutineStep<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for RoutineStep<'_, T> {}
