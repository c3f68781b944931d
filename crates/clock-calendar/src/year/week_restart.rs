/// When the week starts again on the epoch's weekday, whichever day it had reached.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, WeekRestart};
///
/// let calendar = GameCalendar::gregorian()
///     .to_builder()
///     .epoch_weekday("Monday")
///     .week_restarts(WeekRestart::Month)
///     .build()?;
/// assert_eq!(
///     calendar.date_time(calendar.parse("%F", "2025-08-01")?).weekday_name(),
///     Some("Monday")
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WeekRestart {
    /// Weeks run on unbroken.
    #[default]
    Never,
    /// With each month.
    Month,
    /// With each year.
    Year,
}
