use std::ops::{Deref, DerefMut};

use bevy_app::{App, First, FixedFirst, Plugin};
use bevy_ecs::message::message_update_system;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, TimeSystems, Virtual};
use clock_host::TimeHost;
use serde::{Deserialize, Serialize};

/// Drives [`Clocks`] from frames or from fixed steps, as the host's drive mode says. It needs
/// Bevy's `TimePlugin`.
///
/// It only reads Bevy's time, so the host's pacing and pauses never reach physics or animation.
#[derive(Debug)]
pub struct ClockPlugin(pub FrameSource);

/// Which of Bevy's clocks measures a frame in `DriveMode::Process`. Neither suits every game, so
/// there is no default.
///
/// Fixed steps have no such choice: Bevy always cuts them from `Time<Virtual>`.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameSource {
    /// `Time<Virtual>`: Bevy's speed, pause and 250 ms cap act on the clocks too.
    Virtual,
    /// `Time<Real>`: only the host's own pacing, pauses and hitch cap act.
    Real,
}

/// The host. Insert one to replace the default, as when loading a save.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks(pub TimeHost);

/// The plugins' systems, which run in this order in both `First` and `FixedFirst`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClockSystems {
    /// Moves the clocks.
    Drive,
    /// Writes the messages for events that are now due.
    Deliver,
}

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        let sets = || (ClockSystems::Drive, ClockSystems::Deliver).chain();
        app.insert_resource(self.0)
            .init_resource::<Clocks>()
            // A message written before Bevy swaps its buffers would expire a frame early.
            .configure_sets(
                First,
                sets().after(TimeSystems).after(message_update_system),
            )
            .configure_sets(FixedFirst, sets())
            // Both always run. The host ignores the call that is not its mode's, so no time counts
            // twice.
            .add_systems(First, drive_frame.in_set(ClockSystems::Drive))
            .add_systems(FixedFirst, drive_step.in_set(ClockSystems::Drive));
    }
}

fn drive_frame(
    mut clocks: ResMut<Clocks>,
    source: Res<FrameSource>,
    virtual_time: Res<Time<Virtual>>,
    real_time: Res<Time<Real>>,
) -> Result {
    clocks.process(match *source {
        FrameSource::Virtual => virtual_time.delta(),
        FrameSource::Real => real_time.delta(),
    })?;
    Ok(())
}

fn drive_step(mut clocks: ResMut<Clocks>, time: Res<Time<Fixed>>) -> Result {
    clocks.physics_process(time.delta())?;
    Ok(())
}

impl Deref for Clocks {
    type Target = TimeHost;
    fn deref(&self) -> &TimeHost {
        &self.0
    }
}

impl DerefMut for Clocks {
    fn deref_mut(&mut self) -> &mut TimeHost {
        &mut self.0
    }
}
