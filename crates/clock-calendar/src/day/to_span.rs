//! Spans that read as they are said: `4.hours()`.

use super::span_parts::SpanParts;

/// Makes a span from a whole number, as in `4.hours()` or `1.days() + 12.hours()`.
///
/// It works on a bare literal, and on `i32`, `i64`, `u32` and `u64`. A negative count gives a span
/// backwards. The units are those of the calendar that the span is used with, so `24.hours()` is
/// not equal to `1.days()`.
///
/// # Examples
/// ```
/// use clock_calendar::{CalendarUnits, ToSpan};
///
/// let ten_hour_day = CalendarUnits::new(60, 60, 10)?;
/// assert_eq!(ten_hour_day.join(1.days() + 2.hours())?, ten_hour_day.hours(12)?);
/// assert_eq!((-30).minutes().to_string(), "-30m");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
pub trait ToSpan: sealed::Count {
    /// Returns a span of this many days. Every count fits.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(3.days().to_string(), "3d");
    /// ```
    fn days(self) -> SpanParts {
        let count: i128 = self.into();
        // No count is wider than 64 bits.
        let span = SpanParts::new(count.unsigned_abs() as u64, 0, 0, 0);
        if count < 0 { -span } else { span }
    }

    /// Returns a span of this many hours.
    ///
    /// # Panics
    /// Panics if there are 2³² or more. [`checked_hours`](Self::checked_hours) does not.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(36.hours().to_string(), "36h");
    /// ```
    #[track_caller]
    fn hours(self) -> SpanParts {
        self.checked_hours()
            .expect("a span holds less than 2^32 hours")
    }

    /// Returns a span of this many hours, or `None` if there are 2³² or more.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(36.checked_hours(), Some(36.hours()));
    /// assert_eq!(u64::MAX.checked_hours(), None);
    /// ```
    fn checked_hours(self) -> Option<SpanParts> {
        SpanParts::from_signed([0, self.into(), 0, 0])
    }

    /// Returns a span of this many minutes.
    ///
    /// # Panics
    /// Panics if there are 2³² or more. [`checked_minutes`](Self::checked_minutes) does not.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(90.minutes().to_string(), "90m");
    /// ```
    #[track_caller]
    fn minutes(self) -> SpanParts {
        self.checked_minutes()
            .expect("a span holds less than 2^32 minutes")
    }

    /// Returns a span of this many minutes, or `None` if there are 2³² or more.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(90.checked_minutes(), Some(90.minutes()));
    /// assert_eq!(u64::MAX.checked_minutes(), None);
    /// ```
    fn checked_minutes(self) -> Option<SpanParts> {
        SpanParts::from_signed([0, 0, self.into(), 0])
    }

    /// Returns a span of this many seconds.
    ///
    /// # Panics
    /// Panics if there are 2³² or more. [`checked_seconds`](Self::checked_seconds) does not.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(45.seconds().to_string(), "45s");
    /// ```
    #[track_caller]
    fn seconds(self) -> SpanParts {
        self.checked_seconds()
            .expect("a span holds less than 2^32 seconds")
    }

    /// Returns a span of this many seconds, or `None` if there are 2³² or more.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(45.checked_seconds(), Some(45.seconds()));
    /// assert_eq!(u64::MAX.checked_seconds(), None);
    /// ```
    fn checked_seconds(self) -> Option<SpanParts> {
        SpanParts::from_signed([0, 0, 0, self.into() * 1_000_000])
    }

    /// Returns a span of this many milliseconds. Each thousand of them becomes a second.
    ///
    /// # Panics
    /// Panics if they make 2³² seconds or more.
    /// [`checked_milliseconds`](Self::checked_milliseconds) does not.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(2_500.milliseconds().to_string(), "2.5s");
    /// ```
    #[track_caller]
    fn milliseconds(self) -> SpanParts {
        self.checked_milliseconds()
            .expect("a span holds less than 2^32 seconds")
    }

    /// Returns a span of this many milliseconds, or `None` if they make 2³² seconds or more.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(2_500.checked_milliseconds(), Some(2.seconds() + 500.milliseconds()));
    /// assert_eq!(u64::MAX.checked_milliseconds(), None);
    /// ```
    fn checked_milliseconds(self) -> Option<SpanParts> {
        SpanParts::from_signed([0, 0, 0, self.into() * 1_000])
    }
}

impl ToSpan for i32 {}
impl ToSpan for i64 {}
impl ToSpan for u32 {}
impl ToSpan for u64 {}

mod sealed {
    /// Keeps other types out, so that the trait can gain methods and a count fits 64 bits.
    pub trait Count: Copy + Into<i128> {}

    impl Count for i32 {}
    impl Count for i64 {}
    impl Count for u32 {}
    impl Count for u64 {}
}
