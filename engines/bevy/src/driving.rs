//! Running Bevy's frames and fixed steps from event to event.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, Virtual};
use clock_host::{DriveMode, Frame, TimeHost};

use crate::clocks::Clocks;
use crate::clocks::agenda::{Delivery, Entry};
use crate::clocks::frames::{OwedFrame, Reach};
use crate::error::ClockError;
use crate::growth::enter_stage;
use crate::ownership::{has_lost_its_events, watch_new_owners};

/// Which of Bevy's clocks measures a frame in [`DriveMode::Process`]. It is a resource, so it can
/// be changed while the game runs.
///
/// Fixed steps have no such choice, since Bevy always cuts them from `Time<Virtual>`.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// assert_eq!(*app.world().resource::<TimeSource>(), TimeSource::Virtual);
///
/// // From now on, the world goes on behind Bevy's pause.
/// app.insert_resource(TimeSource::Real);
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeSource {
    /// `Time<Virtual>`: Bevy's speed, pause and 250 ms cap act on the clocks too. It is the default
    /// because the calendar then keeps step with everything else that reads `Time`.
    #[default]
    Virtual,
    /// `Time<Real>`: only the host's own pacing, pauses and hitch cap act.
    Real,
}

pub(crate) fn run_drawn_frame(world: &mut World) -> Result {
    let delta = match world.resource::<TimeSource>() {
        TimeSource::Virtual => world.resource::<Time<Virtual>>().delta(),
        TimeSource::Real => world.resource::<Time<Real>>().delta(),
    };
    run(world, |host| match host.drive_mode() {
        // An empty frame clears each clock's `delta`, as a drawn one does.
        DriveMode::Manual => host.begin_microseconds(0),
        _ => host.begin_process(delta),
    })
}

pub(crate) fn run_fixed_step(world: &mut World) -> Result {
    // In other modes, events come at one place in the frame, whether or not it has a fixed step.
    let mode = world
        .get_resource::<Clocks>()
        .map(|clocks| clocks.drive_mode());
    if mode != Some(DriveMode::PhysicsProcess) {
        return Ok(());
    }
    let delta = world.resource::<Time<Fixed>>().delta();
    run(world, |host| host.begin_physics_process(delta))
}

fn run(
    world: &mut World,
    begin: impl FnOnce(&mut TimeHost) -> Result<Frame, clock_host::Error>,
) -> Result {
    let Some(mut clocks) = world.get_resource_mut::<Clocks>() else {
        return Ok(());
    };
    let frame = begin(&mut clocks.host).with_severity(Severity::Error)?;
    clocks.frames.push_back(OwedFrame::certain(frame));
    deliver_all(world, Reach::AllFrames).with_severity(Severity::Error)
}

/// Delivers events until none is within reach.
///
/// The resource is fetched anew for each event, and stays in the world meanwhile, since observers
/// and hooks use it, and may even replace it.
pub(crate) fn deliver_all(world: &mut World, reach: Reach) -> Result<(), ClockError> {
    loop {
        watch_new_owners(world);
        let Some(mut clocks) = world.get_resource_mut::<Clocks>() else {
            return Ok(());
        };
        let Some(Delivery { occurrence, entry }) = clocks.next_delivery(reach)? else {
            return Ok(());
        };
        match entry {
            // What a jump passed over has left the scheduler, so no hook has cancelled it.
            Entry::Event {
                entity: Some(owner),
                ..
            } if has_lost_its_events(world, owner) => {}
            Entry::Event { payload, .. } => (*payload).fire(world, occurrence),
            Entry::Stage { entity, age } => enter_stage(world, entity, age, occurrence.at),
        }
    }
}

/// Does [`deliver_all`], unless that is under way further up the stack and so will do it anyway.
pub(crate) fn deliver_unless_delivering(world: &mut World, reach: Reach) -> Result<(), ClockError> {
    let clocks = world.get_resource::<Clocks>().ok_or(ClockError::NoClocks)?;
    match clocks.delivering {
        Some(_) => Ok(()),
        None => deliver_all(world, reach),
    }
}
