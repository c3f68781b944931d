//! What a timekeeper delivers.

use alloc::sync::Arc;

use clock_core::Timestamp;

use crate::host::clock_table::ClockId;
use crate::ids::{GrowthId, RoutineId, ScheduledId};

/// Something that has just happened, from [`Timekeeper::next_event`](crate::Timekeeper::next_event):
/// an event, a stage, a step or the end of a sleep.
///
/// # Examples
/// ```
/// use clock_host::{Fired, HostSettings, Stages, Timekeeper, ToSpan};
///
/// let mut time = Timekeeper::new(&HostSettings::new())?;
/// let crop = time.grow(time.main_id(), Stages::new([("seed", 2.hours())], "ripe")?, "plot 4")?;
/// time.run_for(1.days())?;
///
/// let fired: Fired<&str> = time.next_event()?.ok_or("nothing happened")?;
/// assert_eq!((*fired.payload(), fired.name()), ("plot 4", Some("ripe")));
/// assert_eq!((fired.growth(), fired.stage_index(), fired.loops()), (Some(crop), Some(1), 0));
/// assert_eq!(fired.at(), time[fired.clock()].now());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "this event has been delivered, and is lost unless it is handled"]
pub struct Fired<E> {
    id: ScheduledId,
    at: Timestamp,
    missed: u64,
    name: Option<Arc<str>>,
    cause: Cause,
    payload: E,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    Event,
    Stage { index: usize, loops: u64 },
    Step,
    EarlyWaking,
}

impl<E> Fired<E> {
    #[inline]
    pub(crate) const fn new(id: ScheduledId, at: Timestamp, payload: E, cause: Cause) -> Self {
        Self {
            id,
            at,
            missed: 0,
            name: None,
            cause,
            payload,
        }
    }

    #[inline]
    pub(crate) const fn with_missed(mut self, missed: u64) -> Self {
        self.missed = missed;
        self
    }

    pub(crate) fn with_name(self, name: Option<Arc<str>>) -> Self {
        Self { name, ..self }
    }

    /// Returns the value that the game gave.
    pub const fn payload(&self) -> &E {
        &self.payload
    }

    /// Takes out the value that the game gave.
    pub fn into_payload(self) -> E {
        self.payload
    }

    /// Returns when it was due. Its clock reads just that, unless it was scheduled for the past or
    /// a jump passed over it.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns how many earlier occurrences [`When::latest`](crate::When::latest) folded into this
    /// one.
    pub const fn missed(&self) -> u64 {
        self.missed
    }

    /// Returns the clock that it happened on.
    pub const fn clock(&self) -> ClockId {
        self.id.clock()
    }

    /// Returns the id of the event, growth, routine or listener, which stays the same each time.
    pub const fn id(&self) -> ScheduledId {
        self.id
    }

    /// Returns the name of the stage or step that has begun, or for a listener, of the season,
    /// festival or time of day.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the same as [`name`](Self::name), to keep or pass on with no copy of its text.
    pub const fn shared_name(&self) -> Option<&Arc<str>> {
        self.name.as_ref()
    }

    /// Returns the growth, if this is one of its stages.
    pub const fn growth(&self) -> Option<GrowthId> {
        match self.cause {
            Cause::Stage { .. } => Some(GrowthId(self.id)),
            _ => None,
        }
    }

    /// Returns the stage's place in its list, from 0, if this is a stage.
    pub const fn stage_index(&self) -> Option<usize> {
        match self.cause {
            Cause::Stage { index, .. } => Some(index),
            _ => None,
        }
    }

    /// Returns how many times a list of stages has looped before this one. It is 0 for anything
    /// else.
    pub const fn loops(&self) -> u64 {
        match self.cause {
            Cause::Stage { loops, .. } => loops,
            _ => 0,
        }
    }

    /// Returns the routine, if this is one of its steps.
    pub const fn routine(&self) -> Option<RoutineId> {
        match self.cause {
            Cause::Step => Some(RoutineId(self.id)),
            _ => None,
        }
    }

    /// Returns whether this is the end of a sleep that did not last until its time.
    pub const fn is_early(&self) -> bool {
        matches!(self.cause, Cause::EarlyWaking)
    }
}
