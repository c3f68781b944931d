//! A day filter with its names resolved.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use clock_core::__private::sorting::sort;
use clock_core::Timestamp;

use super::day_filter::{AnyOf, DayFilter, FestivalChoice, FilterDef, MoonChoice};
use crate::calendar::GameCalendar;
use crate::calendar::repeat::Repeat;
use crate::date::date_time::DateTime;
use crate::error::{Error, ErrorKind, Locate, check_count};
use crate::limits;
use crate::names::NameRef;
use crate::on_demand::on_demand;
use crate::search::budget::{Budget, GaveUp};
use crate::search::rhythm::Rhythm;
use crate::year::parts::whole_months;

/// A [`DayFilter`] that has been checked against a calendar, from [`DayFilter::bind`].
///
/// It holds its own copy of the calendar and is not saved, so bind the filter anew after a patch.
///
/// # Examples
/// ```
/// use clock_calendar::{BoundDayFilter, DayFilter, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons();
/// let salmon_run: BoundDayFilter = DayFilter::new().seasons(["Fall"]).bind(&calendar)?;
/// assert!(salmon_run.matches(calendar.parse("%F", "9-3-20")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundDayFilter {
    calendar: GameCalendar,
    test: CompiledFilter,
}

impl DayFilter {
    /// Checks the filter against `calendar`, so that it can be asked about days.
    ///
    /// # Errors
    /// Returns an error if it names something that the calendar lacks, if no day passes it, or if
    /// it is past one of the [`limits`], such as that of the search for a day that does.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar};
    ///
    /// let day_30 = DayFilter::new().days([30]);
    /// assert!(day_30.bind(&GameCalendar::gregorian()).is_ok());
    /// assert!(day_30.bind(&GameCalendar::four_seasons()).is_err()); // Its months have 28 days.
    /// ```
    #[inline]
    pub fn bind(&self, calendar: &GameCalendar) -> Result<BoundDayFilter, Error> {
        on_demand(|| {
            let test = CompiledFilter::new(&self.0, calendar)?;
            let seen = test.check_ever_passes(calendar, &Budget::default())?;
            seen.map_err(CompiledFilter::not_seen_to_pass)?;
            Ok(BoundDayFilter {
                calendar: calendar.clone(),
                test,
            })
        })
    }
}

impl BoundDayFilter {
    /// Returns whether the date of `moment` passes the filter. It allocates nothing.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, HoursTime};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .day_starts(HoursTime::new(6, 0, 0))
    ///     .build()?;
    /// let friday = DayFilter::new().weekdays(["Friday"]).bind(&calendar)?;
    /// assert!(friday.matches(calendar.parse("%F %R", "1-1-5 2:00")?)); // It is still Friday's night.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn matches(&self, moment: Timestamp) -> bool {
        self.test.passes(&self.calendar.date_time(moment))
    }
}

/// A day passes if it meets every condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CompiledFilter {
    conditions: Vec<Condition>,
    pub(crate) rhythm: Rhythm,
    /// How many conditions, festivals and moons it may have to ask about a day.
    questions: usize,
}

/// A list of flags has one for each entry of the calendar's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Condition {
    Weekday(Box<[bool]>),
    Month(Box<[bool]>),
    Day {
        /// Sorted, and from 1.
        days: Box<[u32]>,
        /// The parts whose days have such numbers.
        parts: Box<[bool]>,
    },
    Season(Box<[bool]>),
    /// Whether one of these festivals is on is `wanted`.
    Festival {
        indices: Box<[usize]>,
        wanted: bool,
    },
    /// Each moon's index, and its phases.
    Moon(Box<[(usize, Box<[bool]>)]>),
    Not(CompiledFilter),
}

impl Condition {
    fn questions(&self) -> usize {
        match self {
            Self::Weekday(_) | Self::Month(_) | Self::Day { .. } => 1,
            Self::Season(_) => 2,
            Self::Festival { indices, .. } => 1 + indices.len(),
            Self::Moon(moons) => 2 * moons.len(),
            Self::Not(exception) => exception.questions,
        }
    }
}

impl CompiledFilter {
    #[inline]
    pub(crate) fn new(filter: &FilterDef, calendar: &GameCalendar) -> Result<Self, Error> {
        Binder {
            calendar,
            filters: 0,
        }
        .bind(filter, 1)
    }

    /// Refuses a filter that no day passes. The inner error says that the search could not tell.
    #[inline]
    pub(crate) fn check_ever_passes(
        &self,
        calendar: &GameCalendar,
        budget: &Budget,
    ) -> Result<Result<(), GaveUp>, Error> {
        let passes = |day: i64| self.look_at(calendar, day, budget);
        match self.rhythm.any_day(&calendar.model, budget, passes) {
            Ok(false) => Err(Error::new(
                ErrorKind::NeverOccurs,
                "no day meets all the conditions of the filter",
            )),
            seen => Ok(seen.map(drop)),
        }
    }

    pub(crate) fn not_seen_to_pass(gave_up: GaveUp) -> Error {
        gave_up.looking_for("a day that passes the filter")
    }

    /// What testing a day costs, in days looked at.
    pub(crate) const fn effort(&self) -> u64 {
        1 + self.questions as u64 / 8
    }

    /// Whether it has every condition that `other` has, and so passes none but that one's days.
    #[inline]
    pub(crate) fn narrows(&self, other: &Self) -> bool {
        (other.conditions.iter()).all(|condition| self.conditions.contains(condition))
    }

    /// As `passes_day`, paid for from `budget`.
    #[inline]
    pub(crate) fn look_at(
        &self,
        calendar: &GameCalendar,
        day: i64,
        budget: &Budget,
    ) -> Result<bool, GaveUp> {
        budget.spend(self.effort())?;
        Ok(self.passes_day(calendar, day))
    }

    /// Whether the day with the number `day` passes.
    #[inline]
    pub(crate) fn passes_day(&self, calendar: &GameCalendar, day: i64) -> bool {
        self.conditions.is_empty() || self.passes(&DateTime::start_of(calendar, day))
    }

    fn passes(&self, date: &DateTime<'_>) -> bool {
        let model = date.model();
        self.conditions.iter().all(|condition| match condition {
            Condition::Weekday(chosen) => date
                .weekday()
                .is_some_and(|weekday| chosen[weekday as usize - 1]),
            Condition::Month(chosen) => chosen[date.month_index()],
            Condition::Day { days, parts } => {
                parts[date.month_index()] && days.binary_search(&date.shown_day()).is_ok()
            }
            Condition::Season(chosen) => date
                .season()
                .is_some_and(|season| chosen[season.position() as usize - 1]),
            Condition::Festival { indices, wanted } => {
                let festival_at = date.festival_lookup();
                indices.iter().any(|&index| festival_at(index).is_some()) == *wanted
            }
            Condition::Moon(moons) => moons.iter().any(|(moon, chosen)| {
                let phase = model.orbits[*moon].phase_on(&model.cycle, date.day_number());
                phase.is_some_and(|phase| chosen[phase])
            }),
            Condition::Not(exception) => !exception.passes(date),
        })
    }
}

struct Binder<'a> {
    calendar: &'a GameCalendar,
    /// How many have been bound, exceptions included.
    filters: usize,
}

impl Binder<'_> {
    #[inline]
    fn bind(&mut self, filter: &FilterDef, depth: usize) -> Result<CompiledFilter, Error> {
        self.filters += 1;
        if depth > limits::NESTING || self.filters > limits::DAY_FILTERS {
            let predicate = format!(
                "is past the limit of {} filters in all, nested {} deep",
                limits::DAY_FILTERS,
                limits::NESTING
            );
            return Err(Error::about(ErrorKind::LimitExceeded, predicate));
        }
        let (calendar, model) = (self.calendar, &*self.calendar.model);
        let mut test = CompiledFilter {
            conditions: Vec::new(),
            rhythm: Rhythm::of(Repeat::DAILY),
            questions: 0,
        };
        let mut require = |condition: Condition, rhythm: Rhythm| {
            test.questions += condition.questions();
            test.conditions.push(condition);
            test.rhythm = rhythm.and(&test.rhythm);
        };
        let yearly = || Rhythm::of(Repeat::of_years(model));

        if let Some(names) = listed(&filter.weekday).at("weekday")? {
            let chosen = flags(names, calendar.weekday_names().len(), |name| {
                calendar.find_weekday(name)
            })?;
            require(
                Condition::Weekday(chosen),
                Rhythm::of(Repeat::of_weekdays(model)),
            );
        }
        // An unnumbered part has day numbers only for a filter that names it.
        let months = &model.definition.months;
        let mut parts: Box<[bool]> = months.iter().map(|month| month.numbered.0).collect();
        if let Some(names) = listed(&filter.month).at("month")? {
            let mut chosen = flags(names, months.len(), |name| calendar.find_month(name))?;
            for month in whole_months(months) {
                let is_named = month.clone().any(|part| chosen[part] && parts[part]);
                for part in month {
                    parts[part] |= chosen[part];
                    chosen[part] |= is_named;
                }
            }
            require(Condition::Month(chosen), yearly());
        }
        if let Some(days) = listed(&filter.day).at("day")? {
            let days = days
                .iter()
                .map(|day| Ok(day.within(1..=limits::YEAR_DAYS)? as u32));
            let mut days: Box<[u32]> = days.collect::<Result<_, Error>>().at("day")?;
            sort(&mut days);
            require(Condition::Day { days, parts }, yearly());
        }
        if let Some(names) = listed(&filter.season).at("season")? {
            let seasons = calendar.season_names();
            let chosen =
                flags(names, seasons.len(), |name| name.find(seasons.clone())).at("season")?;
            require(Condition::Season(chosen), Rhythm::of_seasons(model));
        }
        if let Some(condition) = self.festivals(&filter.festival).at("festival")? {
            require(condition, yearly());
        }
        if let Some(choices) = listed(&filter.moon).at("moon")? {
            check_count(choices.len(), limits::MOONS).at("moon")?;
            let moons: Box<[_]> = choices
                .iter()
                .map(|choice| self.moon(choice))
                .collect::<Result<_, _>>()
                .at("moon")?;
            let rhythm = moons
                .iter()
                .fold(Rhythm::of(Repeat::DAILY), |all, (moon, chosen)| {
                    let ages = model.orbits[*moon].changes(chosen);
                    all.and(&Rhythm::of_moon(model, *moon, ages))
                });
            require(Condition::Moon(moons), rhythm);
        }
        for (index, exception) in filter.except.entries().iter().enumerate() {
            let exception = self.bind(exception, depth + 1).at_entry("except", index)?;
            let rhythm = exception.rhythm.clone();
            require(Condition::Not(exception), rhythm);
        }
        Ok(test)
    }

    #[inline]
    fn festivals(&self, choice: &FestivalChoice) -> Result<Option<Condition>, Error> {
        let festivals = self.calendar.festival_names();
        let (indices, wanted) = match choice {
            FestivalChoice::Unset => return Ok(None),
            FestivalChoice::Any(wanted) => ((0..festivals.len()).collect(), *wanted),
            FestivalChoice::Named(names) => {
                check_list(names)?;
                (
                    names
                        .iter()
                        .map(|name| name.find(festivals.clone()))
                        .collect::<Result<_, _>>()?,
                    true,
                )
            }
        };
        Ok(Some(Condition::Festival { indices, wanted }))
    }

    #[inline]
    fn moon(&self, choice: &MoonChoice) -> Result<(usize, Box<[bool]>), Error> {
        let moon = choice.name.find(self.calendar.moon_names()).at("name")?;
        let phases = self.calendar.model.definition.moons[moon].phase_names();
        check_list(choice.phase.entries()).at("phase")?;
        let chosen = flags(choice.phase.entries(), phases.len(), |name| {
            name.find(phases.clone())
        });
        Ok((moon, chosen.at("phase")?))
    }
}

/// The entries under a key, if it is set.
fn listed<T>(key: &AnyOf<T>) -> Result<Option<&[T]>, Error> {
    key.0
        .as_deref()
        .map(|entries| check_list(entries).map(|()| entries))
        .transpose()
}

fn check_list<T>(entries: &[T]) -> Result<(), Error> {
    if entries.is_empty() {
        return Err(Error::about(
            ErrorKind::NeverOccurs,
            "is an empty list, which no day matches",
        ));
    }
    check_count(entries.len(), limits::LIST_ENTRIES)
}

/// For each of `count` parts of the calendar, whether one of `names` refers to it.
fn flags(
    names: &[NameRef],
    count: usize,
    find: impl Fn(&NameRef) -> Result<usize, Error>,
) -> Result<Box<[bool]>, Error> {
    let mut chosen = vec![false; count];
    for name in names {
        chosen[find(name)?] = true;
    }
    Ok(chosen.into())
}
