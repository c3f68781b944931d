//! Scheduling events and delivering them to an observer, with the frames that this takes.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::DelayedCommandsExt;
use clock_bevy::prelude::*;

use crate::apps::{FRAME, PACING, bare, despawn_all, play, started, with_clocks};
use crate::table::{Side, Table, Tally, counted};

const FRAMES: u32 = 8;
const PEER: &str = "`commands.delayed()`";

#[derive(Event, Clone)]
struct Bell(u64);

#[derive(EntityEvent)]
struct Hit {
    entity: Entity,
    damage: u64,
}

/// It waits so long for its event.
#[derive(Component)]
struct Target(Duration);

#[derive(Resource)]
struct Delays(Vec<Duration>);

pub(crate) fn compare(table: &Table, count: usize) -> Result {
    let mut random = fastrand::Rng::with_seed(7);
    let longest = u64::try_from((FRAME * FRAMES).as_micros())?;
    let spread: Vec<Duration> = (0..count)
        .map(|_| Duration::from_micros(random.u64(1..=longest)))
        .collect();
    let of = counted(count);

    for (name, delays) in [
        ("An event", spread.clone()),
        ("An event, all at one moment", vec![FRAME * FRAMES; count]),
    ] {
        table.row((&format!("{name}, of {of}"), PEER), count, || {
            let (mut ours, mut theirs) = (with_clocks(), bare());
            ours.insert_resource(Delays(delays.clone()))
                .add_observer(|bell: On<Fired<Bell>>, mut tally: ResMut<Tally>| tally.0 += bell.0);
            theirs
                .insert_resource(Delays(delays))
                .add_observer(|bell: On<Bell>, mut tally: ResMut<Tally>| tally.0 += bell.0);
            Ok([side(ours, schedule), side(theirs, delay)])
        })?;
    }

    let work = format!("An event for an entity, of {of}");
    table.row((&work, PEER), count, || {
        let (mut ours, mut theirs) = (with_clocks(), bare());
        ours.add_observer(|hit: On<Fired<Bell>>, mut tally: ResMut<Tally>| tally.0 += hit.0);
        theirs.add_observer(|hit: On<Hit>, mut tally: ResMut<Tally>| tally.0 += hit.damage);
        // An entity's first event costs us the most.
        let new_targets = move |app: &mut App| {
            despawn_all::<Target>(app)?;
            (app.world_mut()).spawn_batch(spread.iter().copied().map(Target));
            Ok(())
        };
        Ok([
            side(ours, schedule_for_targets).after(new_targets.clone()),
            side(theirs, delay_for_targets).after(new_targets),
        ])
    })
}

fn side<M>(app: App, schedule: impl IntoSystem<(), Result, M> + 'static) -> Side {
    let mut app = started(app);
    let schedule = app.world_mut().register_system(schedule);
    Side::new(app, move |app| {
        app.world_mut().run_system(schedule)??;
        play(app, FRAMES)
    })
}

fn after(delay: Duration) -> Result<When> {
    Ok(When::after(Micros::try_from(delay * PACING)?))
}

fn schedule(delays: Res<Delays>, mut clocks: ResMut<Clocks>) -> Result {
    for (number, &delay) in (1..).zip(&delays.0) {
        clocks.schedule(after(delay)?, Bell(number))?;
    }
    Ok(())
}

fn delay(delays: Res<Delays>, mut commands: Commands) -> Result {
    let mut delayed = commands.delayed();
    for (number, &delay) in (1..).zip(&delays.0) {
        delayed.duration(delay).trigger(Bell(number));
    }
    Ok(())
}

fn schedule_for_targets(targets: Query<(Entity, &Target)>, mut clocks: ResMut<Clocks>) -> Result {
    for (damage, (entity, target)) in (1..).zip(&targets) {
        clocks.schedule_for(entity, after(target.0)?, Bell(damage))?;
    }
    Ok(())
}

fn delay_for_targets(targets: Query<(Entity, &Target)>, mut commands: Commands) -> Result {
    let mut delayed = commands.delayed();
    for (damage, (entity, target)) in (1..).zip(&targets) {
        delayed.duration(target.0).trigger(Hit { entity, damage });
    }
    Ok(())
}
