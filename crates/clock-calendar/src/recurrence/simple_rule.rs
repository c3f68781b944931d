//! The kinds of rule that hold no other, as a game describes them.

use clock_core::Micros;

use crate::date::MissingDay;
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;

/// A rule that holds no other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SimpleRule {
    Every(Micros),
    EachMinute,
    EachHour,
    Hourly(u32),
    EachMinutes(u32),
    EachDay,
    EachWeek,
    EachMonth,
    Daily(HoursTime),
    Weekly(NameRef, HoursTime),
    Monthly(u32, MissingDay, HoursTime),
    NthWeekday(u32, NameRef, HoursTime),
    LastWeekday(NameRef, HoursTime),
    EachYear,
    Yearly(NameRef, u32, MissingDay, HoursTime),
    AnySeason,
    Season(NameRef),
    AnyTimeOfDay,
    TimeOfDay(NameRef),
    AnyFestival,
    Festival(NameRef),
    MoonPhase(NameRef, NameRef),
    Sunrise,
    Sunset,
}
