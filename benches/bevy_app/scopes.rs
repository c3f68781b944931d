//! Entities that move at speeds of their own.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use clock_bevy::prelude::*;

use crate::apps::{bare, playing, with_clocks};
use crate::table::{Table, Tally, counted};

const FRAMES: u32 = 8;

#[derive(Component, Default)]
struct Walked(f32);

#[derive(Component)]
struct Speed(f32);

pub(crate) fn compare(table: &Table, count: usize) -> Result {
    let of = counted(count);
    let work = format!("A frame with {of} walkers, each with a `TimeScope`");
    table.row((&work, "a speed component"), FRAMES as usize, || {
        let (mut ours, mut theirs) = (with_walking(), bare());
        theirs.add_systems(Update, walk_at_own_speed);
        for fifths in (1..=9_u8).cycle().take(count) {
            let scope = TimeScope::with_scale(Rate::new(fifths.into(), 5)?)?;
            ours.world_mut().spawn((Walked::default(), scope));
            let speed = Speed(f32::from(fifths) / 5.0);
            theirs.world_mut().spawn((Walked::default(), speed));
        }
        Ok([ours, theirs].map(|app| playing(app, FRAMES).tallied_by(take_milliseconds)))
    })?;

    let work = format!("A frame with {of} walkers under one `TimeScope`");
    table.row((&work, "their parent's speed"), FRAMES as usize, || {
        let (mut ours, mut theirs) = (with_walking(), bare());
        theirs.add_systems(Update, walk_at_parents_speed);
        let scope = TimeScope::with_scale(Rate::new(3, 5)?)?;
        let swamps = [
            ours.world_mut().spawn(scope).id(),
            theirs.world_mut().spawn(Speed(0.6)).id(),
        ];
        for (app, swamp) in [&mut ours, &mut theirs].into_iter().zip(swamps) {
            let walkers = (0..count).map(|_| (Walked::default(), ChildOf(swamp)));
            app.world_mut().spawn_batch(walkers);
        }
        Ok([ours, theirs].map(|app| playing(app, FRAMES).tallied_by(take_milliseconds)))
    })
}

fn with_walking() -> App {
    let walk = |time: ScopedTime, mut walkers: Query<(Entity, &mut Walked)>| {
        for (entity, mut walked) in &mut walkers {
            walked.0 += time.delta_secs(entity);
        }
    };
    let mut app = with_clocks();
    app.add_systems(Update, walk);
    app
}

fn walk_at_own_speed(time: Res<Time>, mut walkers: Query<(&Speed, &mut Walked)>) {
    for (speed, mut walked) in &mut walkers {
        walked.0 += time.delta_secs() * speed.0;
    }
}

fn walk_at_parents_speed(
    time: Res<Time>,
    speeds: Query<&Speed>,
    mut walkers: Query<(&ChildOf, &mut Walked)>,
) {
    for (place, mut walked) in &mut walkers {
        walked.0 += time.delta_secs() * speeds.get(place.parent()).map_or(1.0, |it| it.0);
    }
}

fn take_milliseconds(app: &mut App) -> Result {
    let take = |mut walkers: Query<&mut Walked>, mut tally: ResMut<Tally>| {
        for mut walked in &mut walkers {
            tally.0 += (std::mem::take(&mut walked.0) * 1e3).round() as u64;
        }
    };
    Ok(app.world_mut().run_system_cached(take)?)
}
