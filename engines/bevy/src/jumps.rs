//! Having the world follow a jump of its clocks, and telling it what that did.

use bevy_ecs::prelude::*;
use clock_host::{ClockId, Jump, MovedDate, Report};

use crate::clocks::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::events::{Loss, Payload, trigger_and_flush};
use crate::growth::planting::refresh_growths;
use crate::new_clocks::welcome_new_clocks;
use crate::ownership::watch_new_owners;
use crate::routine::RoutineFollower;
use crate::routine::joining::retry_followers;

/// A clock has been given another time or calendar, and its events and growths have followed.
/// Observe it to move the timestamps and ages that the game keeps itself.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::ClockJumped;
///
/// #[derive(Resource)]
/// struct LastMeal(Timestamp);
///
/// fn keep_hunger(jumped: On<ClockJumped>, mut meal: ResMut<LastMeal>) {
///     meal.0 += jumped.jump.after() - jumped.jump.before();
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// app.insert_resource(LastMeal(Timestamp::EPOCH)).add_observer(keep_hunger);
/// let world = app.world().resource::<Clocks>().main_id();
/// let later = Timestamp::EPOCH + Micros::from_secs(86_400);
/// app.world_mut().commands().jump_clock(world, later, Follow::KeepRemaining);
/// app.world_mut().flush();
/// assert_eq!(app.world().resource::<LastMeal>().0, later);
/// ```
#[derive(Event, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClockJumped {
    /// The clock that jumped.
    pub clock: ClockId,
    /// Its readings before and after, and its calendar.
    pub jump: Jump,
    /// The dates on this clock that a new calendar lacks, with the nearest that each became. Each
    /// is also logged as a warning.
    pub moved_dates: Vec<MovedDate>,
}

/// Makes a jump or a patch, and has the world follow.
pub(crate) fn travel(
    world: &mut World,
    change: impl FnOnce(&mut Clocks) -> Result<Report<Entry>, ClockError>,
) -> Result<Report<Entry>, ClockError> {
    welcome_new_clocks(world)?;
    watch_new_owners(world);
    let clocks = world.get_resource_mut::<Clocks>();
    let clocks = clocks.ok_or(ClockError::NoClocks)?.into_inner();
    let report = change(clocks)?;
    clocks.tracks.match_clocks(&clocks.time);
    clocks.listening.is_stale = true;
    for (clock, jump) in report.jumps() {
        clocks.tracks.note_jump(*clock, jump.after());
    }
    for lost in report.called_off() {
        clocks.disown_if_over(lost.id(), lost.payload());
    }
    refresh_growths(world);
    announce(world, &report);
    retry_followers(world);
    Ok(report)
}

pub(crate) fn announce(world: &mut World, report: &Report<Entry>) {
    for lost in report.called_off() {
        let (id, reason) = (lost.id(), lost.reason().clone());
        let loss = |entity| Loss { id, entity, reason };
        match *lost.payload() {
            Entry::Event {
                entity,
                ref payload,
            } => (**payload).call_off(world, loss(entity)),
            Entry::Routine(entity) => {
                if let Some(follower) = world.get::<RoutineFollower>(entity).cloned() {
                    follower.call_off(world, loss(Some(entity)));
                }
            }
            _ => {}
        }
    }
    for moved in report.moved_dates() {
        log::warn!("the new calendar lacks a date: {moved}");
    }
    for (clock, jump) in report.jumps() {
        let moved = report.moved_dates().iter();
        let jumped = ClockJumped {
            clock: *clock,
            jump: jump.clone(),
            moved_dates: moved.filter(|it| it.clock() == *clock).cloned().collect(),
        };
        trigger_and_flush(world, jumped);
    }
}
