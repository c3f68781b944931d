//! What a program can listen to.

use clock_calendar::{DateTime, Recurrence};

/// The start of a part of the calendar, for [`Timekeeper::listen`](crate::Timekeeper::listen),
/// which has an example. Those of one moment come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Boundary {
    /// The start of each year.
    Year,
    /// The start of each month.
    Month,
    /// The start of each season. Its event has the season's name.
    Season,
    /// The start of each date.
    Day,
    /// The start of each festival. Each has an event of its own, with its name.
    Festival,
    /// The start of each time of day. Its event has that name.
    TimeOfDay,
    /// The start of each hour.
    Hour,
    /// The start of each minute, for a clock face. Of several that pass with no other event between
    /// them, only the last comes, and [`missed`](crate::Fired::missed) counts the rest.
    Minute,
}

impl Boundary {
    #[inline]
    pub(crate) fn rule(self) -> Recurrence {
        match self {
            Self::Year => Recurrence::each_year(),
            Self::Month => Recurrence::each_month(),
            Self::Season => Recurrence::any_season(),
            Self::Day => Recurrence::each_day(),
            Self::Festival => Recurrence::any_festival(),
            Self::TimeOfDay => Recurrence::any_time_of_day(),
            Self::Hour => Recurrence::each_hour(),
            Self::Minute => Recurrence::each_minute(),
        }
    }

    /// One of the names of what starts at `moment`.
    pub(crate) fn name_at<'a>(self, moment: &DateTime<'a>, index: usize) -> Option<&'a str> {
        match (self, index) {
            (Self::Season, 0) => moment.season().map(|season| season.name()),
            (Self::TimeOfDay, 0) => moment.time_of_day().map(|time| time.name()),
            (Self::Festival, _) => {
                let mut starting = moment.festivals().filter(|festival| festival.day() == 1);
                starting.nth(index).map(|festival| festival.name())
            }
            _ => None,
        }
    }
}

/// What [`Timekeeper::next_heard_event`](crate::Timekeeper::next_heard_event) asks the program
/// about. It has an example.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic<'a, E> {
    /// A clock's scheduled events. While nobody hears them, they wait.
    Events,
    /// The listener that has this payload. What nobody hears of it is passed over.
    Listener(&'a E),
}
