//! What the sun and the times of day do on one day. Times here are fractions of the clock face.

use clock_host::{DateTime, HoursTime, Micros, Timestamp};

use crate::pace::seconds_at;

/// The time that the sun is up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Daylight {
    /// A sunset in the night that follows is above 1.
    Between {
        rise: f64,
        set: f64,
    },
    AllDay,
    None,
}

impl Daylight {
    /// Returns nothing if the calendar says nothing of the sun.
    pub(super) fn on(day: DateTime<'_>) -> Option<Self> {
        let fraction = |time| face_fraction(day, time);
        let (rise, set) = match (day.sunrise().map(fraction), day.sunset().map(fraction)) {
            (Some(rise), Some(set)) => (rise, if set < rise { set + 1.0 } else { set }),
            // Given only one of the two, the library keeps the sun up for half the day.
            (Some(rise), None) => (rise, rise + 0.5),
            (None, Some(set)) => (set - 0.5, set),
            (None, None) => return Self::polar(day),
        };
        Some(Self::Between { rise, set })
    }

    /// A calendar with no sun still lights the middle half of its day, unlike any polar day.
    fn polar(day: DateTime<'_>) -> Option<Self> {
        let is_up = |eighths: i64| {
            let moment = midnight(day).saturating_add(whole_day(day) / 8 * eighths);
            day.calendar().date_time(moment).sun_position().elevation() > 0.0
        };
        match (is_up(4), is_up(7)) {
            (true, true) => Some(Self::AllDay),
            (true, false) => None,
            (false, _) => Some(Self::None),
        }
    }

    pub(super) fn length(self) -> f64 {
        match self {
            Self::Between { rise, set } => set - rise,
            Self::AllDay => 1.0,
            Self::None => 0.0,
        }
    }
}

/// The position in the calendar's list, and the start, of each time of day that starts between
/// this day's midnight and the next.
pub(super) fn time_of_day_starts(day: DateTime<'_>) -> impl Iterator<Item = (u32, DateTime<'_>)> {
    let calendar = day.calendar();
    let end = midnight(day).saturating_add(whole_day(day));
    let just_before = calendar.date_time(midnight(day).saturating_sub(Micros::from_micros(1)));
    let mut next = just_before.time_of_day().and_then(|part| part.next_start());
    std::iter::from_fn(move || {
        let start = calendar.date_time(next.filter(|start| *start < end)?);
        let part = start.time_of_day()?;
        next = part.next_start();
        Some((part.position(), start))
    })
}

fn face_fraction(day: DateTime<'_>, time: HoursTime) -> f64 {
    let units = day.calendar().units();
    seconds_at(time, units) / units.seconds_per_day() as f64
}

fn whole_day(day: DateTime<'_>) -> Micros {
    Micros::from_secs(day.calendar().units().seconds_per_day() as i64)
}

/// The last time that the clock face showed zero, as of the start of this date.
fn midnight(day: DateTime<'_>) -> Timestamp {
    let since = seconds_at(day.time(), day.calendar().units());
    day.timestamp()
        .saturating_sub(Micros::from_secs(since as i64))
}

/// A time as a clock with no second hand shows it.
pub(super) fn clock(time: HoursTime) -> HoursTime {
    HoursTime::new(time.hour(), time.minute(), 0)
}
