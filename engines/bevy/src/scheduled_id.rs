//! The handle of a scheduled event.

use clock_host::{ClockId, EventId};

/// Names a scheduled event, to cancel or move it. It stays right across a save and its load.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let raid: ScheduledId = app
///     .world_mut()
///     .resource_mut::<Clocks>()
///     .schedule(When::after(Micros::from_secs(60)), "raid")?;
/// assert!(app.world_mut().resource_mut::<Clocks>().cancel(raid));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct ScheduledId {
    pub(crate) clock: ClockId,
    pub(crate) event: EventId,
}

impl ScheduledId {
    /// Returns the clock that the event is on.
    pub const fn clock(self) -> ClockId {
        self.clock
    }
}
