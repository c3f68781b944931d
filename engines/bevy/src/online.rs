//! Online games: leading clients or following a server, over the game's own transport.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, Virtual};
use clock_host::{ClockSync, DriveMode, Rate, SyncMessage, Timekeeper};

use crate::clocks::Clocks;
use crate::driving::{TimeSource, run_owed_time};
use crate::entry::Entry;
use crate::error::ClockError;
use crate::jumps::travel;
use crate::sealed::Sealed;

/// Commands that keep the clocks of an online game the same on every peer.
///
/// A client's clocks follow the server's that have the same names, by the rules of
/// [`Timekeeper::synchronize`](clock_host::Timekeeper::synchronize). The events of a server's sleep
/// reach the client's observers, and a jump triggers [`ClockJumped`](crate::ClockJumped). A
/// calendar that differs from the server's is an error, which goes to Bevy's error handler once.
///
/// The game carries the messages, and names each peer by a number of its own choice. They are
/// exchanged just before `Update`, so receive in `PreUpdate` and send in `PostUpdate`.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// let (mut server, mut client) = (App::new(), App::new());
/// server.add_plugins(ClockPlugin::default().with_drive_mode(DriveMode::Manual));
/// client.add_plugins(ClockPlugin::default());
/// server.world_mut().resource_mut::<Clocks>().run_for(8.hours())?;
/// server.world_mut().commands().lead_clocks();
/// client.world_mut().commands().follow_clocks(1);
///
/// let carry = |from: &mut App, number: u64, to: &mut App| {
///     from.world_mut().flush();
///     from.update();
///     for sent in from.world_mut().resource_mut::<Messages<SendClockMessage>>().drain() {
///         to.world_mut().commands().receive_clock_message(number, sent.message);
///     }
/// };
/// for _frame in 0..2 {
///     carry(&mut client, 2, &mut server);
///     carry(&mut server, 1, &mut client);
/// }
/// assert!(client.world().resource::<ClockLink>().is_following());
/// assert_eq!(client.world().resource::<Clocks>().main().date_time().hour(), 8);
/// # Ok::<(), BevyError>(())
/// ```
pub trait OnlineCommandsExt: Sealed {
    /// Makes this peer the server, whose clocks lead those of every client that asks.
    fn lead_clocks(&mut self);

    /// Makes this peer a client of the peer `server`, and ignores messages from any other.
    fn follow_clocks(&mut self, server: u64);

    /// Ends its leading or following, as when the connection ends. A client has its own speeds
    /// again at once, and the server's pauses are released.
    fn unlink_clocks(&mut self);

    /// Takes a message that has come from the peer `from`.
    fn receive_clock_message(&mut self, from: u64, message: SyncMessage);
}

/// A message for the game to send to another peer. Read these with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SendClockMessage {
    /// The peer that it is for.
    pub to: u64,
    /// With the `serde` feature it goes in any format. It may be lost, unless it
    /// [is to go reliably](SyncMessage::is_reliable).
    pub message: SyncMessage,
}

/// The state of an online game. This resource is there while the peer
/// [leads or follows](OnlineCommandsExt), and goes on through a load or a new game.
#[derive(Resource, Debug)]
pub struct ClockLink(ClockSync);

impl ClockLink {
    /// Returns whether this peer has heard from its server, and its clocks follow that.
    pub fn is_following(&self) -> bool {
        self.0.is_following()
    }

    /// Returns the recent real time from a client's request to its answer, once there has been one.
    pub fn round_trip(&self) -> Option<Duration> {
        self.0.round_trip()
    }
}

impl OnlineCommandsExt for Commands<'_, '_> {
    fn lead_clocks(&mut self) {
        self.queue(|world: &mut World| link(world).0.lead());
    }

    fn follow_clocks(&mut self, server: u64) {
        self.queue(move |world: &mut World| link(world).0.follow(server));
    }

    fn unlink_clocks(&mut self) {
        self.queue(|world: &mut World| {
            if let Some(ClockLink(mut sync)) = world.remove_resource() {
                sync.stop();
                if let Some(mut clocks) = world.get_resource_mut::<Clocks>() {
                    // One that has stopped can neither fail nor jump.
                    _ = clocks.time.synchronize(&mut sync, Duration::ZERO);
                }
                send(world, &mut sync);
            }
        });
    }

    fn receive_clock_message(&mut self, from: u64, message: SyncMessage) {
        self.queue(move |world: &mut World| {
            world.try_resource_scope(|world, mut link: Mut<'_, ClockLink>| {
                link.0.receive(from, message);
                // The clocks may run before they are next synchronized, and so go past a pause.
                if let Some(clocks) = world.get_resource_mut() {
                    steer(clocks, |time| time.brake(&link.0));
                }
            });
        });
    }
}

fn link(world: &mut World) -> Mut<'_, ClockLink> {
    world.get_resource_or_insert_with(|| ClockLink(ClockSync::new()))
}

/// Runs after the frame's fixed steps, when the clocks have had all its time.
pub(crate) fn exchange(world: &mut World) -> Result {
    synchronize(world).with_severity(Severity::Error)
}

fn synchronize(world: &mut World) -> Result<(), ClockError> {
    let Some(clocks) = world.get_resource::<Clocks>() else {
        return Ok(());
    };
    let (time_scale, lag) = pace_of_frames(world, clocks)?;
    let real_delta = world.resource::<Time<Real>>().delta();
    let report = world.resource_scope(|world, mut link: Mut<'_, ClockLink>| {
        link.0.set_time_scale(time_scale);
        link.0.set_lag(lag);
        let report = steer(world.resource_mut(), |time| {
            time.synchronize(&mut link.0, real_delta)
        });
        send(world, &mut link.0);
        report
    })?;
    let has_work = !report.jumps().is_empty() || world.resource::<Clocks>().is_time_owed();
    let is_following = world.resource::<ClockLink>().is_following();
    if !report.jumps().is_empty() {
        _ = travel(world, |_| Ok(report))?;
    }
    match has_work && is_following {
        true => run_owed_time(world),
        false => Ok(()),
    }
}

/// The frame time that the clocks get in each unit of real time, and the real time that they still
/// wait for.
fn pace_of_frames(world: &World, clocks: &Clocks) -> Result<(Rate, Duration), ClockError> {
    let speed = world.resource::<Time<Virtual>>().effective_speed_f64();
    Ok(
        match (clocks.drive_mode(), world.resource::<TimeSource>()) {
            _ if clocks.is_held => (Rate::ZERO, Duration::ZERO),
            (DriveMode::PhysicsProcess, _) => {
                let overstep = world.resource::<Time<Fixed>>().overstep();
                let lag = Duration::try_from_secs_f64(overstep.as_secs_f64() / speed);
                (Rate::from_f64(speed)?, lag.unwrap_or_default())
            }
            (DriveMode::Process, TimeSource::Virtual) => (Rate::from_f64(speed)?, Duration::ZERO),
            _ => (Rate::ONE, Duration::ZERO),
        },
    )
}

/// Marks the clocks as changed only if a game would show the change, since this runs in every frame.
fn steer<T>(mut clocks: Mut<'_, Clocks>, change: impl FnOnce(&mut Timekeeper<Entry>) -> T) -> T {
    let shown = |clocks: &Clocks| (clocks.is_paused(), clocks.fast_forward());
    let before = shown(&clocks);
    let result = change(&mut clocks.bypass_change_detection().time);
    if before != shown(&clocks) {
        clocks.set_changed();
    }
    result
}

fn send(world: &mut World, sync: &mut ClockSync) {
    while let Some((to, message)) = sync.next_message() {
        world.write_message(SendClockMessage { to, message });
    }
}
