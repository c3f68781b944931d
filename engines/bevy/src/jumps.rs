//! Taking events and ages along when a clock jumps.
//!
//! The jump is made on a copy of the host and each growth's fate is planned, which can fail and
//! changes nothing. Only then is the world changed.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use clock_host::{ClockId, Dropped, Follow, GameClock, HostSettings, Jump, Micros, TimeHost};

use crate::clocks::Clocks;
use crate::clocks::agenda::{Delivery, Entry, Stretch};
use crate::error::ClockError;
use crate::events::{Occurrence, trigger_and_flush};
use crate::growth::Growth;
use crate::growth::planning::{
    growths, insert_planned, next_after_leap, plan, planned_age, unplan,
};
use crate::ownership::watch_new_owners;
use crate::scheduled_id::ScheduledId;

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
}

pub(crate) fn jump_clock(
    world: &mut World,
    id: ClockId,
    follow: Follow,
    jump: impl FnOnce(&mut GameClock) -> Result<Jump, clock_host::Error>,
) -> Result<(), ClockError> {
    let mut host = copy_host(world)?;
    let jump = jump(host.get_mut(id).ok_or(ClockError::UnknownClock(id))?)?;
    arrive(world, host, BTreeMap::from([(id, jump)]), follow)
}

pub(crate) fn apply_settings(world: &mut World, settings: &HostSettings) -> Result<(), ClockError> {
    let mut host = copy_host(world)?;
    let jumps = settings.apply_on_load(&mut host)?;
    arrive(world, host, jumps, Follow::KeepRemaining)
}

fn copy_host(world: &mut World) -> Result<TimeHost, ClockError> {
    watch_new_owners(world);
    let clocks = world.get_resource_mut::<Clocks>();
    let clocks = clocks.ok_or(ClockError::NoClocks)?.into_inner();
    clocks.agenda.match_clocks(&clocks.host);
    Ok(clocks.host.clone())
}

fn arrive(
    world: &mut World,
    host: TimeHost,
    mut jumps: BTreeMap<ClockId, Jump>,
    follow: Follow,
) -> Result<(), ClockError> {
    let clocks = world.resource::<Clocks>();
    jumps.retain(|id, jump| {
        clocks.agenda.timelines.get(id).is_some_and(|timeline| {
            jump.before() != jump.after() || jump.calendar() != timeline.events.calendar()
        })
    });
    let mut moved: Vec<(Entity, Growth, Option<Micros>)> = Vec::new();
    for (entity, growth) in growths(world, clocks) {
        if let Some(jump) = jumps.get(&growth.clock) {
            let (growth, next) = shift_growth(clocks, entity, growth, jump)?;
            moved.push((entity, growth, next));
        }
    }

    let mut clocks = world.resource_mut::<Clocks>();
    clocks.host = host;
    // A stage follows its age, whatever `follow` says, so its event sits the jump out.
    for (entity, ..) in &moved {
        unplan(&mut clocks, *entity);
    }
    let mut dropped: Vec<(Occurrence, Dropped<Entry>)> = Vec::new();
    for (&clock, jump) in &jumps {
        dropped.extend(move_events(&mut clocks, clock, jump, follow));
    }
    for (entity, growth, next) in &moved {
        plan(&mut clocks, *entity, growth, *next);
    }

    for (entity, growth, _) in moved {
        insert_planned(world, entity, growth);
    }
    for (occurrence, event) in dropped {
        if let Entry::Event { payload, .. } = event.payload() {
            (**payload).call_off(world, occurrence, event.reason().clone());
        }
    }
    for (clock, jump) in jumps {
        trigger_and_flush(world, ClockJumped { clock, jump });
    }
    Ok(())
}

/// Returns the growth as it is after the jump, and the age that it is to announce next.
fn shift_growth(
    clocks: &Clocks,
    entity: Entity,
    growth: &Growth,
    jump: &Jump,
) -> Result<(Growth, Option<Micros>), ClockError> {
    // A growth may be dated ahead of its clock. It then starts at the jump.
    let before = jump.before().max(growth.age.last_change());
    let mut shifted = growth.clone();
    shifted.age.shift(before, jump.after())?;

    let (old_units, new_units) = (growth.units(clocks)?, jump.calendar().units());
    let (age, planned) = (growth.age.at(before)?, planned_age(clocks, entity));
    let old = growth.stages.at(age, old_units)?;
    let next = if old_units == new_units {
        planned.or(old.next_change())
    } else {
        // Stages are in days and hours, so with other units the same age may be in another stage.
        // It gets there by the jump, so that is its last change.
        shifted.age.set(jump.after(), age)?;
        next_after_leap(planned, &old, &growth.stages.at(age, new_units)?)
    };
    Ok((shifted, next))
}

/// Lets a clock's events follow it, and returns those that cannot.
fn move_events(
    clocks: &mut Clocks,
    clock: ClockId,
    jump: &Jump,
    follow: Follow,
) -> Vec<(Occurrence, Dropped<Entry>)> {
    let agenda = &mut clocks.agenda;
    let Some(timeline) = agenda.timelines.get_mut(&clock) else {
        return Vec::new();
    };
    let followed = timeline.events.follow_or_drop(jump, follow);
    timeline.origin = jump.after();
    timeline.stretch = Stretch::new(jump.after());
    for due in followed.passed() {
        let delivery = Delivery::new(clock, due.clone());
        agenda.disown_if_gone(delivery.occurrence);
        agenda.passed.push_back(delivery);
    }
    let report = |dropped: &Dropped<Entry>| {
        let event = dropped.id();
        let occurrence = Occurrence {
            id: ScheduledId { clock, event },
            at: dropped.at(),
            missed: 0,
            entity: dropped.payload().entity(),
        };
        agenda.disown_if_gone(occurrence);
        (occurrence, dropped.clone())
    };
    followed.dropped().iter().map(report).collect()
}
