//! Why a call failed.

use bevy_ecs::entity::Entity;
use clock_host::{CalendarError, ClockId, CoreError, ScheduledId};

/// The reason that a call failed. A call that fails changes nothing. A system that returns Bevy's
/// `Result` can pass it on with `?`.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::ClockError;
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let mut clocks = app.world_mut().resource_mut::<Clocks>();
/// let raid = clocks.schedule(When::after(Micros::from_secs(60)), "raid")?;
/// clocks.cancel(raid);
/// assert!(matches!(clocks.reschedule(raid, Timestamp::EPOCH), Err(ClockError::NotPending(_))));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClockError {
    /// A clock, rule, age or setting was refused.
    #[error(transparent)]
    Host(#[from] clock_host::Error),
    /// The world has no [`Clocks`](crate::Clocks).
    #[error("there are no clocks: add ClockPlugin, and wait for its settings if they are an asset")]
    NoClocks,
    /// The clock was removed, or belongs to another host.
    #[error("{0:?} is not among the clocks: it was removed, or belongs to another host")]
    UnknownClock(ClockId),
    /// The event was delivered or cancelled.
    #[error("{0:?} is not pending: it was delivered or cancelled")]
    NotPending(ScheduledId),
    /// An event's time would lie outside the range of a timestamp. Other overflows are
    /// [`Host`](Self::Host) errors.
    #[error("the event's time would pass the limit of 2^63 microseconds")]
    OutOfRange,
    /// The entity has no [`Growth`](crate::Growth).
    #[error("entity {0} has no Growth")]
    NotGrowing(Entity),
    /// An event to be saved or loaded is of this type or name, which is not registered.
    #[error(
        "the event {0:?} is not registered: call app.register_saved_event for it, or \
         app.drop_saved_event if the game no longer has it"
    )]
    UnregisteredEvent(String),
    /// An entity of a save has no living entity to stand for it.
    #[error(
        "the saved entity {0} is not mapped to one that exists: map it to Entity::PLACEHOLDER to \
         leave it out"
    )]
    UnmappedEntity(Entity),
    /// A save could not be written, or its parts do not belong together.
    #[error("the save is not valid: {0}")]
    InvalidSave(String),
}

#[cfg(feature = "serde")]
impl ClockError {
    pub(crate) fn invalid_save(reason: impl ToString) -> Self {
        Self::InvalidSave(reason.to_string())
    }
}

impl From<CalendarError> for ClockError {
    fn from(error: CalendarError) -> Self {
        Self::Host(error.into())
    }
}

impl From<CoreError> for ClockError {
    fn from(error: CoreError) -> Self {
        Self::Host(error.into())
    }
}
