//! Crops that grow by our plugin, or by Bevy's timers.

use std::sync::Arc;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Time, Timer, TimerMode};
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::apps::{
    FRAMES_IN_AN_HOUR, HOUR, bare, despawn_all, play, playing, running, spawning, started,
    with_clocks,
};
use crate::table::{Side, Table, Tally, counted};

const STAGES: [&str; 3] = ["seed", "sprout", "flower"];
const HOURS_IN_A_STAGE: u32 = 4;
/// No benchmark runs for so many hours.
pub(crate) const FOR_EVER: u32 = 1_000_000;

#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Crop {
    timer: Timer,
    stage: usize,
}

#[derive(EntityEvent)]
struct Grown {
    entity: Entity,
    stage: usize,
}

impl Crop {
    fn new(hours_in_a_stage: u32) -> Self {
        let timer = Timer::new(HOUR * hours_in_a_stage, TimerMode::Repeating);
        Self { timer, stage: 0 }
    }
}

fn stages(hours_in_a_stage: u32) -> Result<Arc<Stages>> {
    let stages = STAGES.map(|name| (name, hours_in_a_stage.hours()));
    Ok(Arc::new(Stages::new(stages, "ripe")?))
}

pub(crate) fn compare(table: &Table, count: usize) -> Result {
    let of = counted(count);
    let work = format!("Spawning and despawning a `Growth`, of {of}");
    table.row((&work, "a `Timer` component"), count, || {
        let stages = stages(HOURS_IN_A_STAGE)?;
        let sow = move |clocks: Res<Clocks>, mut commands: Commands| {
            (0..count).for_each(|_| _ = commands.spawn(Growth::new(stages.clone(), &clocks)));
        };
        let sow_timers = move |mut commands: Commands| {
            (0..count).for_each(|_| _ = commands.spawn(Crop::new(HOURS_IN_A_STAGE)));
        };
        Ok([
            spawning::<Growth, _>(with_clocks(), sow),
            spawning::<Crop, _>(bare(), sow_timers),
        ])
    })?;

    let frames = 3 * HOURS_IN_A_STAGE * FRAMES_IN_AN_HOUR;
    let work = format!("A growth's life of three changes in {frames} frames, of {of}");
    table.row((&work, "a `Timer` that a system ticks"), count, || {
        let (mut ours, mut theirs) = (with_clocks(), with_ticking());
        ours.add_observer(|it: On<StageChanged>, mut tally: ResMut<Tally>| {
            tally.0 += it.index() as u64;
        });
        theirs.add_observer(|it: On<Grown>, mut tally: ResMut<Tally>| tally.0 += it.stage as u64);
        let ours = Side::new(started(ours), move |app| {
            sow(app, count, HOURS_IN_A_STAGE)?;
            play(app, frames)?;
            despawn_all::<Growth>(app)
        });
        let theirs = Side::new(started(theirs), move |app| {
            (app.world_mut()).spawn_batch(vec![Crop::new(HOURS_IN_A_STAGE); count]);
            play(app, frames)?;
            despawn_all::<Crop>(app)
        });
        Ok([ours, theirs])
    })?;

    let work = format!("An idle frame with {of} growths");
    table.row((&work, "as many timers"), 10, || {
        let [ours, theirs] = fields(count, FOR_EVER)?;
        Ok([
            playing(ours, 10).tallied_by(count_all::<Growth>),
            playing(theirs, 10).tallied_by(count_all::<Crop>),
        ])
    })?;

    let work = format!("Reading a growth's stage and progress, of {of}");
    table.row((&work, "`Timer::fraction`"), count, || {
        let [ours, theirs] = fields(count, HOURS_IN_A_STAGE)?;
        let read = |all: Query<&Growth>, clocks: Res<Clocks>, mut tally: ResMut<Tally>| {
            let stages = all.iter().filter_map(|growth| growth.stage(&clocks).ok());
            tally.0 = stages.map(|it| picture(it.index(), it.progress())).sum();
        };
        let read_timers = |all: Query<&Crop>, mut tally: ResMut<Tally>| {
            let picture = |crop: &Crop| picture(crop.stage, crop.timer.fraction().into());
            tally.0 = all.iter().map(picture).sum();
        };
        let [mut ours, mut theirs] = [ours, theirs].map(started);
        play(&mut ours, FRAMES_IN_AN_HOUR)?;
        play(&mut theirs, FRAMES_IN_AN_HOUR)?;
        Ok([running(ours, read), running(theirs, read_timers)])
    })?;

    let work = format!("Stopping a growth and starting it again, of {of}");
    table.row((&work, "a `Timer`, by commands"), count, || {
        let [ours, theirs] = fields(count, FOR_EVER)?;
        let water = |all: Query<Entity, With<Growth>>, mut commands: Commands| {
            for rate in [Rate::ZERO, Rate::ONE] {
                (all.iter()).for_each(|crop| _ = commands.entity(crop).set_growth_rate(rate));
            }
        };
        let water_timers = |all: Query<Entity, With<Crop>>, mut commands: Commands| {
            for change in [Timer::pause, Timer::unpause] {
                for crop in &all {
                    let mut crop = commands.entity(crop);
                    (crop.entry::<Crop>()).and_modify(move |mut it| change(&mut it.timer));
                }
            }
        };
        Ok([
            running(ours, water).tallied_by(count_all::<Growth>),
            running(theirs, water_timers).tallied_by(count_all::<Crop>),
        ])
    })
}

/// Which of ten pictures for each stage a crop shows.
fn picture(stage: usize, progress: f64) -> u64 {
    (stage * 10 + (progress * 10.0) as usize) as u64
}

pub(crate) fn count_all<C: Component>(app: &mut App) -> Result {
    let count = |all: Query<&C>, mut tally: ResMut<Tally>| tally.0 += all.iter().len() as u64;
    Ok(app.world_mut().run_system_cached(count)?)
}

fn sow(app: &mut App, count: usize, hours_in_a_stage: u32) -> Result {
    let growth = Growth::new(stages(hours_in_a_stage)?, app.world().resource());
    app.world_mut().spawn_batch(vec![growth; count]);
    Ok(())
}

/// Our app and theirs, each with so many crops.
pub(crate) fn fields(count: usize, hours_in_a_stage: u32) -> Result<[App; 2]> {
    let (mut ours, mut theirs) = (with_clocks(), with_ticking());
    sow(&mut ours, count, hours_in_a_stage)?;
    (theirs.world_mut()).spawn_batch(vec![Crop::new(hours_in_a_stage); count]);
    Ok([ours, theirs])
}

fn with_ticking() -> App {
    let tick = |time: Res<Time>, mut crops: Query<(Entity, &mut Crop)>, mut commands: Commands| {
        for (entity, mut crop) in &mut crops {
            if crop.stage < STAGES.len() && crop.timer.tick(time.delta()).just_finished() {
                crop.stage += 1;
                let stage = crop.stage;
                commands.trigger(Grown { entity, stage });
            }
        }
    };
    let mut app = bare();
    app.add_systems(Update, tick);
    app
}
