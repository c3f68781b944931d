//! Hit-stop and bullet time, for `Time<Virtual>` and for one entity.

pub(crate) mod commands;
mod frames;
pub(crate) mod scope;
pub(crate) mod scoped_time;
mod virtual_speed;

use bevy_app::{App, First};
use bevy_ecs::message::message_update_system;
use bevy_ecs::prelude::*;
use bevy_time::{TimeSystems, time_system};

use self::frames::{is_needed, start_frame};
use self::virtual_speed::VirtualSpeed;

pub(crate) fn build(app: &mut App) {
    // As a part of `TimeSystems`, so that whatever waits for Bevy's time gets the slowed one.
    let system = start_frame
        .run_if(is_needed)
        .in_set(TimeSystems)
        .after(time_system)
        .ambiguous_with(message_update_system);
    app.init_resource::<VirtualSpeed>()
        .add_systems(First, system);
    #[cfg(feature = "reflect")]
    app.register_type::<scope::TimeScope>();
}
