//! How fast a clock runs, in real time.

use clock_host::{CalendarUnits, ClockPacing, GameClock, HoursTime};

pub(crate) struct Pace {
    /// The real seconds in a day, or `None` if the clock stands still.
    pub(crate) day_seconds: Option<f64>,
    /// Empty if every hour takes as long as the next.
    pub(crate) parts: Vec<DayPart>,
}

/// One of a clock's day shares.
pub(crate) struct DayPart {
    pub(crate) from: HoursTime,
    pub(crate) until: HoursTime,
    pub(crate) game_hours: f64,
    /// How much of the day's real length it takes, from 0 to 1.
    pub(crate) share: f64,
}

impl Pace {
    pub(crate) fn new(pacing: ClockPacing, clock: &GameClock) -> Self {
        let units = clock.calendar().units();
        let rate = pacing.delta_multiplier().as_f64() * clock.speed_multiplier().as_f64();
        let day = units.seconds_per_day() as f64;

        let shares = Vec::from_iter(clock.day_shares().into_iter().flat_map(|all| all.parts()));
        let total: f64 = shares.iter().map(|&(_, share)| f64::from(share)).sum();
        let ends = shares.iter().cycle().skip(1);
        let parts = shares
            .iter()
            .zip(ends)
            .map(|(&(from, share), &(until, _))| {
                let span = seconds_at(until, units) - seconds_at(from, units);
                let span = if span > 0.0 { span } else { span + day };
                DayPart {
                    from,
                    until,
                    game_hours: span / units.seconds_per_hour() as f64,
                    share: f64::from(share) / total,
                }
            });
        Self {
            day_seconds: (rate > 0.0).then(|| day / rate),
            parts: parts.collect(),
        }
    }
}

/// The game seconds from midnight until `time`.
pub(crate) fn seconds_at(time: HoursTime, units: CalendarUnits) -> f64 {
    let whole = u64::from(time.hour()) * units.seconds_per_hour()
        + u64::from(time.minute()) * units.seconds_per_minute()
        + u64::from(time.second());
    whole as f64 + f64::from(time.microsecond()) / 1e6
}
