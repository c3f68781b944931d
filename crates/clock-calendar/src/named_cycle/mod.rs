//! Cycles of names, such as a zodiac, as a game defines and reads them.

pub(crate) mod check;
pub(crate) mod kinds;

use alloc::string::String;

use self::kinds::{CycleCount, PastEnd};
use crate::calendar::definition::{Int, NamedCycleDef};
use crate::date::date_time::DateTime;

/// A list of names that a calendar steps through, for
/// [`CalendarBuilder::cycle`](crate::CalendarBuilder::cycle): a zodiac, the weeks of a month, or a
/// round of market days. It only labels dates.
///
/// A date has the stage at `(count + offset) / length` in the list, rounded down and counted from
/// 0. The list repeats in both directions. An empty name is a gap, in which a date has no stage.
///
/// # Examples
/// ```
/// use clock_calendar::{CycleCount, Date, GameCalendar, HoursTime, NamedCycle};
///
/// let weeks = NamedCycle::new("Week", CycleCount::DayOfMonth, ["Early", "Middle", "Late"]);
/// let calendar =
///     GameCalendar::gregorian().to_builder().cycle(weeks.length(10).holds_last()).build()?;
/// let now = calendar.date_time(calendar.timestamp(Date::new(2025, 1, 31), HoursTime::MIDNIGHT)?);
/// assert_eq!(now.cycles().next().map(|week| week.stage_name()), Some("Late"));
/// assert_eq!(now.format("%{cycle:1} %B")?.to_string(), "Late January");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct NamedCycle(pub(crate) NamedCycleDef);

impl NamedCycle {
    /// Creates a cycle whose stages have these `names`. Each stage lasts one year, month or day, as
    /// `counts` says.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CycleCount, GameCalendar, NamedCycle};
    ///
    /// let watch = NamedCycle::new("Watch", CycleCount::Days, ["Port", "Starboard"]);
    /// let calendar = GameCalendar::four_seasons().to_builder().cycle(watch).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-1-2")?).format("%{cycle:1}")?.to_string(),
    ///     "Starboard"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        name: impl Into<String>,
        counts: CycleCount,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self(NamedCycleDef {
            counts,
            ..NamedCycleDef::new(name.into(), names)
        })
    }

    /// Sets how many years, months or days one stage lasts. The default is 1.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CycleCount, GameCalendar, NamedCycle};
    ///
    /// let tides = NamedCycle::new("Tide", CycleCount::Days, ["Spring", "Neap"]).length(7);
    /// let calendar = GameCalendar::four_seasons().to_builder().cycle(tides).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-1-8")?).format("%{cycle:1}")?.to_string(),
    ///     "Neap"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn length(mut self, length: u32) -> Self {
        self.0.length = Int(length.into());
        self
    }

    /// Adds `offset` to the count, so a positive one brings each stage sooner.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CycleCount, GameCalendar, NamedCycle};
    ///
    /// // Years are counted as they are, so this makes year 1 the first stage.
    /// let zodiac = NamedCycle::new("Zodiac", CycleCount::Years, ["Rat", "Ox"]).offset(-1);
    /// let calendar = GameCalendar::four_seasons().to_builder().cycle(zodiac).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-1-1")?).format("%{cycle:1}")?.to_string(),
    ///     "Rat"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn offset(mut self, offset: i64) -> Self {
        self.0.offset = Int(offset);
        self
    }

    /// Stops the list from repeating: the last stage holds past its end, and the first holds before
    /// its start.
    pub fn holds_last(mut self) -> Self {
        self.0.past_end = PastEnd::Last;
        self
    }
}

/// The stage that a cycle is in on some date, from [`DateTime::cycles`].
///
/// # Examples
/// ```
/// use clock_calendar::{CurrentCycle, CycleCount, GameCalendar, NamedCycle};
///
/// let zodiac = NamedCycle::new("Zodiac", CycleCount::Years, ["Rat", "Ox", "Tiger"]);
/// let calendar = GameCalendar::four_seasons().to_builder().cycle(zodiac).build()?;
/// let now = calendar.date_time(calendar.parse("%F", "4-1-1")?);
/// let sign: CurrentCycle = now.cycles().next().ok_or("no cycle")?;
/// assert_eq!((sign.stage_name(), sign.stage_position()), ("Ox", 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentCycle<'a> {
    name: &'a str,
    position: u32,
    stage_name: &'a str,
    stage_position: u32,
}

impl<'a> CurrentCycle<'a> {
    /// Returns the cycle's own name, such as "Zodiac".
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the cycle's position in the calendar's list of cycles, from 1.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// Returns the name of the stage, such as "Ox".
    pub const fn stage_name(&self) -> &'a str {
        self.stage_name
    }

    /// Returns the stage's position in the cycle's list of names, from 1.
    pub const fn stage_position(&self) -> u32 {
        self.stage_position
    }
}

impl<'a> DateTime<'a> {
    /// Returns the stage of each cycle, in the calendar's order. A cycle that counts the days of
    /// the month is left out on intercalary and unnumbered days, and any cycle in a stage whose
    /// name is empty.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CycleCount, GameCalendar, NamedCycle, Timestamp};
    ///
    /// let zodiac = NamedCycle::new("Zodiac", CycleCount::Years, ["Rat", "Ox", "Tiger"]);
    /// let calendar = GameCalendar::four_seasons().to_builder().cycle(zodiac).build()?;
    /// let year_one = calendar.date_time(Timestamp::EPOCH);
    /// let stages: Vec<_> =
    ///     year_one.cycles().map(|cycle| (cycle.name(), cycle.stage_name())).collect();
    /// assert_eq!(stages, [("Zodiac", "Ox")]);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn cycles(&self) -> impl Iterator<Item = CurrentCycle<'a>> + Clone + use<'a> {
        let now = *self;
        (0..self.model().definition.cycles.len()).filter_map(move |index| now.cycle_at(index))
    }

    /// The cycle with this index, unless there is none or it is left out today.
    pub(crate) fn cycle_at(&self, index: usize) -> Option<CurrentCycle<'a>> {
        let cycle = self.model().definition.cycles.get(index)?;
        let steps = (self.count(cycle.counts)? + cycle.offset.0).div_euclid(cycle.length.0);
        let stages = cycle.names.len() as i64;
        let stage = match cycle.past_end {
            PastEnd::Wrap => steps.rem_euclid(stages),
            PastEnd::Last => steps.clamp(0, stages - 1),
        };
        let stage_name = &cycle.names[stage as usize];
        (!stage_name.is_empty()).then(|| CurrentCycle {
            name: &cycle.name,
            position: index as u32 + 1,
            stage_name,
            stage_position: stage as u32 + 1,
        })
    }

    fn count(&self, what: CycleCount) -> Option<i64> {
        Some(match what {
            CycleCount::Years => self.year(),
            CycleCount::Days => self.day_number(),
            CycleCount::Months => {
                let month = self.whole_month();
                month.months_before - i64::from(month.number.is_none())
            }
            CycleCount::MonthOfYear => self.whole_month().index as i64,
            CycleCount::DayOfMonth => {
                let month = self.whole_month();
                i64::from(month.number.and(month.day)?) - 1
            }
            CycleCount::DayOfYear => i64::from(self.day_of_year()) - 1,
        })
    }
}
