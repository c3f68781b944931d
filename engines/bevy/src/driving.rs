//! Turning Bevy's frames into the timekeeper's calls, and what it delivers into triggers.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use bevy_time::{Fixed, Real, Time, Virtual};
use clock_host::{DriveMode, ErrorKind, Fired, Micros};

use crate::clocks::Clocks;
use crate::clocks::listening::count_schedules;
use crate::clocks::phase_deltas::Phase;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::events::Occurrence;
use crate::growth::stage_changed::announce_stage;
use crate::new_clocks::welcome_new_clocks;
use crate::ownership::watch_new_owners;
use crate::routine::step_changed::announce_step;
use crate::ticks::{find_ticks, run_tick};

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

/// Kept between frames, since finding a resource by its type costs more than an idle frame's work.
type DrawnFrame = SystemState<(
    Option<ResMut<'static, Clocks>>,
    Res<'static, TimeSource>,
    Res<'static, Time<Virtual>>,
    Res<'static, Time<Real>>,
    ScheduleWatch,
)>;

type FixedStep = SystemState<(
    Option<ResMut<'static, Clocks>>,
    Res<'static, Time<Fixed>>,
    ScheduleWatch,
)>;

/// The app's schedules, and how many it had when the system last ran.
type ScheduleWatch = (Res<'static, Schedules>, Local<'static, usize>);

pub(crate) fn run_drawn_frame(world: &mut World, frame: &mut DrawnFrame) -> Result {
    let (Some(mut clocks), source, virtual_time, real_time, (schedules, mut count)) =
        frame.get_mut(world)?
    else {
        return Ok(());
    };
    let delta = match *source {
        TimeSource::Virtual => virtual_time.delta(),
        TimeSource::Real => real_time.delta(),
    };
    let clocks = clocks.bypass_change_detection();
    clocks.listening.is_stale |= clocks.listening.is_outdated(&schedules, &mut count);
    let delta = if clocks.is_held {
        Duration::ZERO
    } else {
        delta
    };
    clocks.time.process(delta).with_severity(Severity::Error)?;
    run(world, Some(Phase::Early)).with_severity(Severity::Error)
}

pub(crate) fn run_fixed_step(world: &mut World, step: &mut FixedStep) -> Result {
    let (clocks, fixed_time, (schedules, mut count)) = step.get_mut(world)?;
    // In other modes, events come at one place in the frame, whether or not it has a fixed step.
    let Some(mut clocks) = clocks.filter(|it| it.drive_mode() == DriveMode::PhysicsProcess) else {
        return Ok(());
    };
    let clocks = clocks.bypass_change_detection();
    if clocks.is_held {
        return Ok(());
    }
    clocks.listening.is_stale |= clocks.listening.is_outdated(&schedules, &mut count);
    (clocks.time.physics_process(fixed_time.delta())).with_severity(Severity::Error)?;
    run(world, None).with_severity(Severity::Error)
}

/// Runs the time that is owed, unless that is under way further up the stack.
pub(crate) fn run_owed_time(world: &mut World) -> Result<(), ClockError> {
    let clocks = world.get_resource_mut::<Clocks>();
    let mut clocks = clocks.ok_or(ClockError::NoClocks)?;
    if clocks.is_delivering {
        return Ok(());
    }
    clocks.bypass_change_detection().listening.is_stale = true;
    #[cfg(feature = "state")]
    crate::states::follow_states(world);
    run(world, None)
}

/// Returns a system that gives each clock the delta of `phase`.
pub(crate) fn begin_phase(phase: Phase) -> impl FnMut(Option<ResMut<'_, Clocks>>) {
    move |clocks| {
        if let Some(mut clocks) = clocks {
            let Clocks { time, tracks, .. } = clocks.bypass_change_detection();
            tracks.show(time, Some(phase));
        }
    }
}

/// Delivers events until no time is owed, and then begins `phase`, if there is one.
///
/// The resource is fetched anew for each event, and stays in the world meanwhile, since observers
/// and hooks use it, and may even replace it.
fn run(world: &mut World, phase: Option<Phase>) -> Result<(), ClockError> {
    let (mut is_prepared, mut watch) = (false, None);
    while let Some(mut resource) = world.get_resource_mut::<Clocks>() {
        let clocks = resource.bypass_change_detection();
        if !is_prepared && (clocks.is_new || !clocks.owners.unwatched.is_empty()) {
            welcome_new_clocks(world)?;
            watch_new_owners(world);
            is_prepared = true;
            continue;
        }
        if clocks.listening.is_stale {
            find_ticks(world);
            continue;
        }
        if !(watch.is_some() && clocks.is_delivering) {
            clocks.time.replace_deltas(|_, _| Micros::ZERO);
        }
        let pulled = match clocks.is_held {
            true => {
                // A handler may have changed the state, and the systems that run next are no part of it.
                clocks.time.end_handler();
                Ok(None)
            }
            false => clocks.listening.next_event(&mut clocks.time),
        };
        clocks.is_delivering = matches!(pulled, Ok(Some(_)));
        let outcome = match pulled {
            Ok(Some(fired)) => {
                resource.disown_if_over(fired.id(), fired.payload());
                let has_ticks = resource.listening.has_ticks();
                let watch = watch.get_or_insert_with(|| Watch::begin(world));
                deliver(world, &fired);
                watch.follow(world, has_ticks);
                is_prepared = false;
                continue;
            }
            Ok(None) => Ok(()),
            Err(error) => {
                // Time that no clock has room for would block all that comes after it.
                if error.kind() == ErrorKind::Overflow {
                    clocks.time.discard_owed_time();
                }
                Err(error.into())
            }
        };
        let has_moved = clocks.tracks.tally(&clocks.time);
        clocks.tracks.show(&mut clocks.time, phase);
        if has_moved {
            resource.set_changed();
        }
        return outcome;
    }
    Ok(())
}

/// What handlers may change in the app, which must count from their moment and not from the end of
/// the frame: the state, and which `GameTick` schedules there are.
struct Watch {
    schedule_count: usize,
    #[cfg(feature = "state")]
    states: Option<crate::states::StateWatch>,
}

impl Watch {
    fn begin(world: &mut World) -> Self {
        Self {
            schedule_count: world.get_resource().map_or(0, count_schedules),
            #[cfg(feature = "state")]
            states: crate::states::StateWatch::begin(world),
        }
    }

    fn follow(&mut self, world: &mut World, has_ticks: bool) {
        #[cfg(feature = "state")]
        if let Some(states) = &mut self.states {
            states.follow(world);
        }
        let count = &mut self.schedule_count;
        let schedules = world.get_resource::<Schedules>();
        if let Some(schedules) =
            schedules.filter(|&all| has_ticks || count_schedules(all) != *count)
            && let Some(clocks) = world.get_resource::<Clocks>()
            && clocks.listening.is_outdated(schedules, count)
        {
            world.resource_mut::<Clocks>().listening.is_stale = true;
        }
    }
}

fn deliver(world: &mut World, fired: &Fired<Entry>) {
    match *fired.payload() {
        Entry::Event {
            entity,
            ref payload,
        } => {
            let occurrence = Occurrence {
                id: fired.id(),
                at: fired.at(),
                missed: fired.missed(),
                is_early: fired.is_early(),
                entity,
            };
            (**payload).fire(world, occurrence);
        }
        Entry::Growth(entity) => announce_stage(world, entity, fired),
        Entry::Routine(entity) => announce_step(world, entity, fired),
        Entry::Tick { label, period } => run_tick(world, label, period),
        #[cfg(feature = "serde")]
        Entry::Nothing => {}
    }
}
