//! When an event is to happen.

use clock_calendar::{CalendarUnits, Recurrence, SpanParts};
use clock_core::{Micros, Timestamp};

use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::scheduler::event::CatchUp;

/// A length of game time: exact [`Micros`], or days and hours such as `4.hours()`, which count in
/// the units of the clock that they are used on.
///
/// # Examples
/// ```
/// use clock_host::{CalendarUnits, Micros, Span, ToSpan};
///
/// let short_days = CalendarUnits::new(60, 60, 20)?;
/// assert_eq!(Span::from(1.days()).in_units(short_days)?, Micros::from_secs(72_000));
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span(Length);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Length {
    Exact(Micros),
    Parts(SpanParts),
}

impl Span {
    /// Returns how long the span is in a calendar that has these units.
    ///
    /// # Errors
    /// Returns an error if that does not fit in [`Micros`].
    #[inline]
    pub fn in_units(self, units: CalendarUnits) -> Result<Micros, Error> {
        match self.0 {
            Length::Exact(span) => Ok(span),
            Length::Parts(parts) => Ok(units.join(parts)?),
        }
    }
}

impl From<Micros> for Span {
    #[inline]
    fn from(span: Micros) -> Self {
        Self(Length::Exact(span))
    }
}

impl From<SpanParts> for Span {
    fn from(parts: SpanParts) -> Self {
        Self(Length::Parts(parts))
    }
}

/// When an event is to happen, for [`Timekeeper::schedule`](crate::Timekeeper::schedule).
///
/// Spans and rules count from the clock's reading, which in a handler is its event's own moment. So
/// a chain of events never drifts. The clock is the main one, unless [`on`](Self::on) names
/// another.
///
/// # Examples
/// ```
/// use clock_host::{HostSettings, Recurrence, Timekeeper, Timestamp, ToSpan, When};
///
/// let mut time = Timekeeper::new(&HostSettings::new())?;
/// time.schedule(When::at(Timestamp::EPOCH), "at once")?;
/// time.schedule(When::after(20.minutes()).on(time.main_id()), "bread")?;
/// time.schedule(When::next(Recurrence::each_hour()), "one bell")?;
/// time.schedule(When::each(Recurrence::hourly(30)), "half past")?;
/// time.schedule(When::every(50.minutes()), "patrol")?;
///
/// time.run_for(2.hours())?;
/// let mut log = Vec::new();
/// while let Some(fired) = time.next_event()? {
///     log.push(*fired.payload());
/// }
/// assert_eq!(log, ["at once", "bread", "half past", "patrol", "one bell", "half past", "patrol"]);
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct When {
    pub(crate) timing: Timing,
    pub(crate) clock: Option<ClockId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Timing {
    At(Timestamp),
    After(Span),
    Every(Span),
    Next(Recurrence),
    Rule(Recurrence, CatchUp),
}

impl When {
    /// Has the event happen once, at `time`. If that has passed, it comes at once. Through a jump
    /// or a patch it keeps its date and time.
    #[inline]
    pub const fn at(time: Timestamp) -> Self {
        Self::new(Timing::At(time))
    }

    /// Has the event happen once, after `span` of game time. Through a jump or a patch it keeps the
    /// time that it has left.
    #[doc(alias("Once", "once_after_delay"))]
    #[inline]
    pub fn after(span: impl Into<Span>) -> Self {
        Self::new(Timing::After(span.into()))
    }

    /// Has the event happen once, at the next occurrence of `rule`. It then keeps that date, as
    /// with [`at`](Self::at).
    pub const fn next(rule: Recurrence) -> Self {
        Self::new(Timing::Next(rule))
    }

    /// Has the event happen at each occurrence of `rule`, however many fall in one frame.
    #[doc(alias = "Repeating")]
    pub const fn each(rule: Recurrence) -> Self {
        Self::new(Timing::Rule(rule, CatchUp::Each))
    }

    /// Has the event happen each time that `span` has passed. It is [`each`](Self::each) of
    /// [`Recurrence::every`], for a span in the clock's own units.
    pub fn every(span: impl Into<Span>) -> Self {
        Self::new(Timing::Every(span.into()))
    }

    /// Has the event happen by `rule`, but of the occurrences that pass with no other event between
    /// them, only the last comes. [`Fired::missed`](crate::Fired::missed) counts the rest. Which
    /// ones come depends on the frames, though their total does not.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Recurrence, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::latest(Recurrence::each_minute()), "income")?;
    /// time.run_for(8.hours())?;
    /// assert_eq!(time.next_event()?.map(|fired| 1 + fired.missed()), Some(480));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub const fn latest(rule: Recurrence) -> Self {
        Self::new(Timing::Rule(rule, CatchUp::Latest))
    }

    /// Puts the event on `clock`, in place of the main one.
    #[inline]
    pub const fn on(mut self, clock: ClockId) -> Self {
        self.clock = Some(clock);
        self
    }

    /// Returns the clock that [`on`](Self::on) named, if any.
    pub const fn clock(&self) -> Option<ClockId> {
        self.clock
    }

    #[inline]
    const fn new(timing: Timing) -> Self {
        Self {
            timing,
            clock: None,
        }
    }
}
