//! When an event is to happen.

use clock_host::{CatchUp, ClockId, Micros, Recurrence, Timestamp};

/// When an event is to happen, for [`Clocks::schedule`](crate::Clocks::schedule).
///
/// Spans and rules count from the clock's [`moment`](crate::Clocks::moment), which in an observer
/// is the time of its own event. So a chain of events never drifts. The clock is the main one,
/// unless [`on`](Self::on) names another.
///
/// # Examples
/// ```
/// use clock_bevy::prelude::*;
///
/// let mut clocks = Clocks::default();
/// let dream = clocks.add_clock("dream", GameClock::default())?;
/// let bell = clocks.schedule(When::next(Recurrence::each_hour()).on(dream), "bell")?;
/// assert_eq!(bell.clock(), dream);
/// assert_eq!(clocks.due_at(bell), Some(Timestamp::EPOCH + Micros::from_secs(3_600)));
/// # Ok::<(), clock_bevy::ClockError>(())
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
    After(Micros),
    Next(Recurrence),
    Every(Recurrence, CatchUp),
}

impl When {
    /// Once, at `time`. If that has passed, the event is the next to be delivered.
    pub const fn at(time: Timestamp) -> Self {
        Self::new(Timing::At(time))
    }

    /// Once, after `span` of game time.
    pub const fn after(span: Micros) -> Self {
        Self::new(Timing::After(span))
    }

    /// Once, at the next occurrence of `rule`.
    pub const fn next(rule: Recurrence) -> Self {
        Self::new(Timing::Next(rule))
    }

    /// At each occurrence of `rule`, however many fall in one frame.
    pub const fn each(rule: Recurrence) -> Self {
        Self::new(Timing::Every(rule, CatchUp::Each))
    }

    /// At each occurrence of `rule`, but a backlog comes as its last occurrence, with
    /// [`Fired::missed`](crate::Fired::missed) counting the rest. Such an event does not stop a
    /// frame, so its observers should not change a clock.
    pub const fn latest(rule: Recurrence) -> Self {
        Self::new(Timing::Every(rule, CatchUp::Latest))
    }

    /// Puts the event on `clock`, in place of the main one.
    pub const fn on(mut self, clock: ClockId) -> Self {
        self.clock = Some(clock);
        self
    }

    const fn new(timing: Timing) -> Self {
        Self {
            timing,
            clock: None,
        }
    }
}
