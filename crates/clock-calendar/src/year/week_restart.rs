/// When the week starts again on the epoch's weekday, whichever day it had reached.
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
