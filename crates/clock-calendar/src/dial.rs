use clock_core::__private::Divisor;
use clock_core::Timestamp;

use crate::units::MICROS_PER_SECOND;
use crate::{CalendarUnits, HoursTime};

/// A calendar's units, prepared for splitting timestamps quickly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dial {
    micros_per_day: Divisor,
    seconds_per_minute: Divisor,
    minutes_per_hour: Divisor,
}

impl Dial {
    pub(crate) fn new(units: CalendarUnits) -> Self {
        Self {
            micros_per_day: Divisor::new(units.micros_per_day()),
            seconds_per_minute: Divisor::new(units.seconds_per_minute()),
            minutes_per_hour: Divisor::new(units.minutes_per_hour().into()),
        }
    }

    /// The day number, and the microseconds since its midnight.
    #[inline]
    pub(crate) fn split(&self, timestamp: Timestamp) -> (i64, u64) {
        self.micros_per_day.div_rem_floor(timestamp.as_micros())
    }

    /// The moment `micros` into `day`, if a timestamp reaches it.
    #[inline]
    pub(crate) fn join(&self, day: i64, micros: u64) -> Option<Timestamp> {
        let since_epoch = i128::from(day) * i128::from(self.micros_per_day.get() as i64) + i128::from(micros);
        since_epoch.try_into().ok().map(Timestamp::from_micros)
    }

    /// The time `micros` after midnight, which must be within a day.
    #[inline]
    pub(crate) fn time_at(&self, micros: u64) -> HoursTime {
        let (minutes, second) = self.seconds_per_minute.div_rem(micros / MICROS_PER_SECOND);
        let (hour, minute) = self.minutes_per_hour.div_rem(minutes);
        HoursTime::new(hour as u32, minute as u32, second as u32).with_microsecond((micros % MICROS_PER_SECOND) as u32)
    }
}
