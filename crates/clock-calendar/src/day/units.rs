use alloc::format;

use clock_core::Micros;

use super::hours_time::HoursTime;
use super::span_parts::SpanParts;
use crate::error::{Error, ErrorKind, Locate};
use crate::limits;

pub(crate) const MICROS_PER_SECOND: u64 = 1_000_000;

/// How seconds make minutes, hours and days.
///
/// Units never change how fast a clock runs: that is the job of
/// [`ClockPacing`](crate::ClockPacing). The default is [`EARTH`](Self::EARTH).
///
/// # Examples
/// ```
/// use clock_calendar::CalendarUnits;
///
/// let units = CalendarUnits::new(60, 90, 20)?;
/// assert_eq!(units.seconds_per_day(), 108_000);
/// assert_eq!(units.split(units.minutes(3_885)?).to_string(), "2d 3h 15m");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CalendarUnits {
    seconds_per_minute: u32,
    minutes_per_hour: u32,
    hours_per_day: u32,
}

impl CalendarUnits {
    /// Earth's units: 60 seconds to a minute, 60 minutes to an hour, and 24 hours to a day.
    pub const EARTH: Self = Self {
        seconds_per_minute: 60,
        minutes_per_hour: 60,
        hours_per_day: 24,
    };

    /// Creates units from how many of each make the next.
    ///
    /// # Errors
    /// Returns an error if any of them is zero, or if a day would be longer than 2³² − 1 seconds.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::CalendarUnits;
    ///
    /// let decimal = CalendarUnits::new(100, 100, 10)?;
    /// assert_eq!(decimal.seconds_per_day(), 100_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        seconds_per_minute: u32,
        minutes_per_hour: u32,
        hours_per_day: u32,
    ) -> Result<Self, Error> {
        let mut seconds: u64 = 1;
        for (key, count) in [
            ("seconds_per_minute", seconds_per_minute),
            ("minutes_per_hour", minutes_per_hour),
            ("hours_per_day", hours_per_day),
        ] {
            if count == 0 {
                return Err(Error::out_of_range(count, "must be at least 1").at(key));
            }
            seconds *= u64::from(count);
            if seconds > limits::DAY_SECONDS {
                return Err(day_too_long(count.into()).at(key));
            }
        }
        Ok(Self {
            seconds_per_minute,
            minutes_per_hour,
            hours_per_day,
        })
    }

    /// Creates units from the number of seconds in each.
    ///
    /// # Errors
    /// Returns an error unless each is positive and divides the next, and a day is at most 2³² − 1
    /// seconds.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::CalendarUnits;
    ///
    /// assert_eq!(CalendarUnits::from_seconds(60, 3_600, 86_400)?, CalendarUnits::EARTH);
    /// assert!(CalendarUnits::from_seconds(60, 3_600, 90_001).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from_seconds(
        seconds_per_minute: u64,
        seconds_per_hour: u64,
        seconds_per_day: u64,
    ) -> Result<Self, Error> {
        let ratio = |seconds: u64, smaller: u64, smaller_name: &str| -> Result<u32, Error> {
            if seconds == 0 {
                Err(Error::out_of_range(seconds, "must be at least 1"))
            } else if seconds > limits::DAY_SECONDS {
                Err(day_too_long(seconds))
            } else if !seconds.is_multiple_of(smaller) {
                Err(Error::out_of_range(
                    seconds,
                    format_args!("must be a multiple of {smaller_name}, {smaller}"),
                ))
            } else {
                Ok((seconds / smaller) as u32)
            }
        };
        Self::new(
            ratio(seconds_per_minute, 1, "a second").at("seconds_per_minute")?,
            ratio(seconds_per_hour, seconds_per_minute, "seconds_per_minute")
                .at("seconds_per_hour")?,
            ratio(seconds_per_day, seconds_per_hour, "seconds_per_hour").at("seconds_per_day")?,
        )
    }

    /// Returns the number of seconds in a minute.
    #[inline]
    pub const fn seconds_per_minute(self) -> u64 {
        self.seconds_per_minute as u64
    }

    /// Returns the number of seconds in an hour.
    #[inline]
    pub const fn seconds_per_hour(self) -> u64 {
        self.seconds_per_minute() * self.minutes_per_hour as u64
    }

    /// Returns the number of seconds in a day.
    #[inline]
    pub const fn seconds_per_day(self) -> u64 {
        self.seconds_per_hour() * self.hours_per_day as u64
    }

    /// Returns the number of minutes in an hour.
    #[inline]
    pub const fn minutes_per_hour(self) -> u32 {
        self.minutes_per_hour
    }

    /// Returns the number of hours in a day.
    #[inline]
    pub const fn hours_per_day(self) -> u32 {
        self.hours_per_day
    }

    /// Returns the span of `count` of these minutes. A negative count gives a span backwards.
    ///
    /// # Errors
    /// Returns an error if the span does not fit in [`Micros`].
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, Micros};
    ///
    /// assert_eq!(CalendarUnits::new(40, 50, 20)?.minutes(3)?, Micros::from_secs(120));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minutes(self, count: i64) -> Result<Micros, Error> {
        span_of(i128::from(count) * i128::from(self.seconds_per_minute() * MICROS_PER_SECOND))
    }

    /// Returns the span of `count` of these hours. A negative count gives a span backwards.
    ///
    /// # Errors
    /// Returns an error if the span does not fit in [`Micros`].
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, Micros};
    ///
    /// assert_eq!(CalendarUnits::EARTH.hours(8)?, Micros::from_secs(28_800));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hours(self, count: i64) -> Result<Micros, Error> {
        span_of(i128::from(count) * i128::from(self.seconds_per_hour() * MICROS_PER_SECOND))
    }

    /// Returns the span of `count` of these days. A negative count gives a span backwards.
    ///
    /// # Errors
    /// Returns an error if the span does not fit in [`Micros`].
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::CalendarUnits;
    ///
    /// let units = CalendarUnits::new(60, 60, 20)?;
    /// assert_eq!(units.days(3)?, units.hours(60)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn days(self, count: i64) -> Result<Micros, Error> {
        span_of(i128::from(count) * i128::from(self.micros_per_day()))
    }

    /// Splits a span into a sign, days, hours, minutes, seconds and microseconds.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, Micros};
    ///
    /// let until_ripe = CalendarUnits::EARTH.split(Micros::from_secs(93_600));
    /// assert_eq!((until_ripe.days(), until_ripe.hours()), (1, 2));
    /// ```
    pub fn split(self, span: Micros) -> SpanParts {
        let micros = span.as_micros().unsigned_abs();
        let seconds = micros / MICROS_PER_SECOND;
        let parts = SpanParts::new(
            seconds / self.seconds_per_day(),
            (seconds % self.seconds_per_day() / self.seconds_per_hour()) as u32,
            (seconds % self.seconds_per_hour() / self.seconds_per_minute()) as u32,
            (seconds % self.seconds_per_minute()) as u32,
        )
        .with_microseconds((micros % MICROS_PER_SECOND) as u32);
        if span.is_negative() { -parts } else { parts }
    }

    /// Adds up the parts of a span, in these units. A part may be larger than the next unit, so 45
    /// hours is fine.
    ///
    /// # Errors
    /// Returns an error if the sum does not fit in [`Micros`].
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, ToSpan};
    ///
    /// let units = CalendarUnits::EARTH;
    /// assert_eq!(units.join(1.days() + 6.hours())?, units.hours(30)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn join(self, parts: SpanParts) -> Result<Micros, Error> {
        let seconds = i128::from(parts.days()) * i128::from(self.seconds_per_day())
            + i128::from(parts.hours()) * i128::from(self.seconds_per_hour())
            + i128::from(parts.minutes()) * i128::from(self.seconds_per_minute())
            + i128::from(parts.seconds());
        let micros = seconds * i128::from(MICROS_PER_SECOND) + i128::from(parts.microseconds());
        span_of(if parts.is_negative() { -micros } else { micros })
    }

    /// The hours before noon. A day of an odd number of hours gives the morning the extra one.
    pub(crate) const fn morning_hours(self) -> u32 {
        self.hours_per_day.div_ceil(2)
    }

    /// The hour from midnight for an `hour` of a half day, whose first hour has the highest number.
    pub(crate) fn hour_of_day(self, hour: i64, is_after_noon: bool) -> Option<u32> {
        let half = self.morning_hours();
        let hour = u32::try_from(hour)
            .ok()
            .filter(|hour| (1..=half).contains(hour))?;
        Some(hour % half + if is_after_noon { half } else { 0 })
    }

    #[inline]
    pub(crate) const fn micros_per_day(self) -> u64 {
        self.seconds_per_day() * MICROS_PER_SECOND
    }

    /// Microseconds from midnight to `time`, if these units have such a time.
    #[inline]
    pub(crate) fn micros_within_day(self, time: HoursTime) -> Option<u64> {
        self.parts_of(time)
            .iter()
            .all(|(value, count)| value < count)
            .then(|| {
                let minutes = time.hour() * self.minutes_per_hour + time.minute();
                u64::from(minutes * self.seconds_per_minute + time.second()) * MICROS_PER_SECOND
                    + u64::from(time.microsecond())
            })
    }

    /// The same, with an error that names the part at fault.
    #[inline]
    pub(crate) fn micros_at(self, time: HoursTime) -> Result<u64, Error> {
        self.micros_within_day(time)
            .ok_or_else(|| self.no_such_time(time))
    }

    /// Each part of `time`, the hour first, and how many of it make the next.
    #[inline]
    const fn parts_of(self, time: HoursTime) -> [(u32, u32); 4] {
        [
            (time.hour(), self.hours_per_day),
            (time.minute(), self.minutes_per_hour),
            (time.second(), self.seconds_per_minute),
            (time.microsecond(), MICROS_PER_SECOND as u32),
        ]
    }

    #[cold]
    pub(super) fn no_such_time(self, time: HoursTime) -> Error {
        let parts = self.parts_of(time);
        let index = parts
            .iter()
            .position(|(value, count)| value >= count)
            .unwrap_or(0);
        let name = ["hour", "minute", "second", "microsecond"][index];
        Error::out_of_range(
            time,
            format_args!("the {name} must be from 0 to {}", parts[index].1 - 1),
        )
    }
}

impl Default for CalendarUnits {
    fn default() -> Self {
        Self::EARTH
    }
}

fn span_of(micros: i128) -> Result<Micros, Error> {
    i64::try_from(micros)
        .map(Micros::from_micros)
        .map_err(|_| Error::overflow("the span"))
}

fn day_too_long(given: u64) -> Error {
    let predicate = format!(
        "is {given}, which makes a day longer than the limit of {} seconds",
        limits::DAY_SECONDS
    );
    Error::about(ErrorKind::LimitExceeded, predicate)
}
