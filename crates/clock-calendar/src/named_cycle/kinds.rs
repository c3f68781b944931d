//! The choices that a cycle's keys offer.

/// What moves a [`NamedCycle`](crate::NamedCycle) on.
///
/// All but `Years` count from 0. A month in parts counts as one month.
///
/// # Examples
/// ```
/// use clock_calendar::{CycleCount, GameCalendar, NamedCycle};
///
/// let signs = NamedCycle::new("Sign", CycleCount::MonthOfYear, ["Ram", "Crab", "Scales", "Goat"]);
/// let calendar = GameCalendar::four_seasons().to_builder().cycle(signs).build()?;
/// assert_eq!(
///     calendar.date_time(calendar.parse("%F", "7-3-10")?).format("%{cycle:1}")?.to_string(),
///     "Scales"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CycleCount {
    /// The plain [`year`](crate::DateTime::year), whatever its era and with a year 0.
    #[default]
    Years,
    /// The days since the epoch.
    Days,
    /// The numbered months since the epoch. An intercalary month goes with the month before it.
    Months,
    /// The month's place among whole months. Intercalary months and those absent that year have
    /// a place too, so a month has the same stage in every year.
    MonthOfYear,
    /// The days since the month began. Intercalary and unnumbered days have no stage.
    DayOfMonth,
    /// The days since the year began.
    DayOfYear,
}

/// What follows a cycle's last stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum PastEnd {
    #[default]
    Wrap,
    Last,
}
