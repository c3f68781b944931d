//! What a scheduler hands back when it follows a jump and drops what cannot follow.

use alloc::vec::Vec;

use clock_calendar::Recurrence;
use clock_core::Timestamp;

use super::event::{CatchUp, Due, EventId, Pending};
use crate::error::Error;

/// What [`Scheduler::follow_or_drop`](crate::Scheduler::follow_or_drop) took out of the queue. The
/// scheduler will deliver none of it, so this is the game's one chance to act on it.
///
/// # Examples
/// ```
/// use clock_host::{Follow, Followed, GameCalendar, GameClock, Micros, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// agenda.schedule_at(at(300), "market");
/// let jump = GameClock::default().set_now(at(500));
/// let followed: Followed<&str> = agenda.follow_or_drop(&jump, Follow::KeepDate);
/// assert_eq!(*followed.passed()[0].payload(), "market");
/// assert!(followed.dropped().is_empty());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "these events have left the scheduler, and are lost unless they are handled"]
pub struct Followed<E> {
    pub(crate) passed: Vec<Due<E>>,
    pub(crate) dropped: Vec<Dropped<E>>,
}

impl<E> Followed<E> {
    /// Returns the events that were jumped over and the backlogs of rules, in time order. A dropped
    /// rule's backlog is among them. It is empty if the jump changed nothing.
    pub fn passed(&self) -> &[Due<E>] {
        &self.passed
    }

    /// Returns the events that could not follow, in the order in which they were scheduled.
    pub fn dropped(&self) -> &[Dropped<E>] {
        &self.dropped
    }
}

/// An event that could not follow a jump, with all that is needed to report it or to schedule
/// another in its place.
///
/// # Examples
/// ```
/// use clock_host::{
///     CatchUp, Dropped, ErrorKind, Follow, GameCalendar, GameClock, Keep, Recurrence, Scheduler,
/// };
///
/// let mut clock = GameClock::new(GameCalendar::four_seasons());
/// let mut agenda = Scheduler::new(clock.calendar().clone());
/// agenda.schedule_every(clock.now(), Recurrence::season("Winter"), CatchUp::Each, "snow")?;
///
/// let jump = clock.set_calendar(GameCalendar::gregorian(), Keep::Timestamp)?;
/// let followed = agenda.follow_or_drop(&jump, Follow::KeepRemaining);
/// let snow: &Dropped<&str> = &followed.dropped()[0];
/// assert_eq!(snow.reason().kind(), ErrorKind::UnknownName);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dropped<E> {
    id: EventId,
    at: Timestamp,
    repeat: Option<(Recurrence, CatchUp)>,
    payload: E,
    reason: Error,
}

impl<E: Clone> Dropped<E> {
    pub(super) fn new(event: Pending<'_, E>, reason: Error) -> Self {
        Self {
            id: event.id(),
            at: event.at(),
            repeat: event.recurrence().cloned().zip(event.catch_up()),
            payload: event.payload().clone(),
            reason: reason.for_event(event.id()),
        }
    }
}

impl<E> Dropped<E> {
    /// Returns the id that the event had. No pending event has it now.
    pub const fn id(&self) -> EventId {
        self.id
    }

    /// Returns when the event was next due, as the clock counted before the jump.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns the event's rule, or `None` for a one-shot.
    pub fn recurrence(&self) -> Option<&Recurrence> {
        self.repeat.as_ref().map(|(rule, _)| rule)
    }

    /// Returns how the event caught up, or `None` for a one-shot.
    pub fn catch_up(&self) -> Option<CatchUp> {
        self.repeat.as_ref().map(|&(_, catch_up)| catch_up)
    }

    /// Returns the value that was scheduled.
    pub const fn payload(&self) -> &E {
        &self.payload
    }

    /// Returns why the event could not follow: the error that
    /// [`Scheduler::follow`](crate::Scheduler::follow) gives for it.
    pub const fn reason(&self) -> &Error {
        &self.reason
    }
}
