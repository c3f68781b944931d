use clock_core::__private::arithmetic::{Divisor, FloorDivisor};
use clock_core::Timestamp;

use super::hours_time::HoursTime;
use super::units::{CalendarUnits, MICROS_PER_SECOND};

/// A calendar's units, prepared for splitting timestamps quickly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dial {
    micros_per_day: FloorDivisor,
    seconds_per_minute: Divisor,
    minutes_per_hour: Divisor,
}

impl Dial {
    pub(crate) fn new(units: CalendarUnits) -> Self {
        Self {
            micros_per_day: FloorDivisor::new(units.micros_per_day()),
            seconds_per_minute: Divisor::new(units.seconds_per_minute()),
            minutes_per_hour: Divisor::new(units.minutes_per_hour().into()),
        }
    }

    /// The day number, and the microseconds since its midnight.
    #[inline]
    pub(crate) fn split(&self, timestamp: Timestamp) -> (i64, u64) {
        self.micros_per_day.div_rem(timestamp.as_micros())
    }

    /// The moment `micros` into `day`, if a timestamp reaches it.
    #[inline]
    pub(crate) fn join(&self, day: i64, micros: u64) -> Option<Timestamp> {
        let day_length = self.micros_per_day.get() as i64;
        let since_epoch = match day.checked_mul(day_length) {
            Some(midnight) => midnight.checked_add(micros as i64),
            // The first day starts before the first timestamp.
            None => (i128::from(day) * i128::from(day_length) + i128::from(micros))
                .try_into()
                .ok(),
        };
        since_epoch.map(Timestamp::from_micros)
    }

    /// The time `micros` after midnight, which must be within a day.
    #[inline]
    pub(crate) fn time_at(&self, micros: u64) -> HoursTime {
        let (minutes, second) = self
            .seconds_per_minute
            .div_rem_small((micros / MICROS_PER_SECOND) as u32);
        let (hour, minute) = self.minutes_per_hour.div_rem_small(minutes);
        HoursTime::new(hour, minute, second).with_microsecond((micros % MICROS_PER_SECOND) as u32)
    }
}
