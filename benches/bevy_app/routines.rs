//! Villagers who follow a routine, or whom a system moves as the hour changes.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use clock_bevy::prelude::*;

use crate::apps::{FRAMES_IN_AN_HOUR, HOUR, bare, playing, running, spawning, with_settings};
use crate::table::{Table, Tally, counted};

const PLAN: [(u32, &str); 4] = [(5, "bakery"), (12, "market"), (18, "inn"), (22, "home")];

#[derive(Component, Clone)]
struct Villager {
    plan: &'static [(u32, &'static str)],
    step: &'static str,
}

const BAKER: Villager = Villager {
    plan: &PLAN,
    step: "home",
};

#[derive(EntityEvent)]
struct Moved {
    entity: Entity,
    step: &'static str,
}

pub(crate) fn compare(table: &Table, count: usize) -> Result {
    let of = counted(count);
    let work = format!("Spawning and despawning a `RoutineFollower`, of {of}");
    table.row((&work, "a component with a plan"), count, || {
        let hire = move |mut commands: Commands| {
            (0..count).for_each(|_| _ = commands.spawn(RoutineFollower::named("baker")));
        };
        let hire_by_hand = move |mut commands: Commands| {
            (0..count).for_each(|_| _ = commands.spawn(BAKER));
        };
        let [ours, theirs] = towns(0)?;
        Ok([
            spawning::<RoutineFollower, _>(ours, hire),
            spawning::<Villager, _>(theirs, hire_by_hand),
        ])
    })?;

    let frames = 24 * FRAMES_IN_AN_HOUR;
    let work = format!("A follower's day of four steps in {frames} frames, of {of}");
    table.row(
        (&work, "a system that looks up each new hour"),
        count,
        || Ok(towns(count)?.map(|app| playing(app, frames))),
    )?;

    let work = format!("Reading a follower's step, of {of}");
    table.row((&work, "looking up the hour"), count, || {
        let read = |all: Query<&RoutineFollower>, clocks: Res<Clocks>, mut tally: ResMut<Tally>| {
            let steps = all.iter().filter_map(|it| it.step(&clocks).ok());
            tally.0 = steps.map(|step| step.name().len() as u64).sum();
        };
        let look_up = |all: Query<&Villager>, time: Res<Time>, mut tally: ResMut<Tally>| {
            let hour = hour_of(&time);
            tally.0 = all.iter().map(|it| it.step_at(hour).len() as u64).sum();
        };
        let [ours, theirs] = towns(count)?;
        Ok([running(ours, read), running(theirs, look_up)])
    })
}

fn towns(count: usize) -> Result<[App; 2]> {
    let steps = PLAN.map(|(hour, step)| (HoursTime::new(hour, 0, 0), step.into()));
    let mut settings = HostSettings::new();
    settings.add_routine("baker", Routine::new().on(DayFilter::new(), steps))?;
    let (mut ours, mut theirs) = (with_settings(settings), bare());
    ours.add_observer(|step: On<StepChanged>, mut tally: ResMut<Tally>| {
        tally.0 += step.name().len() as u64;
    });
    (ours.world_mut()).spawn_batch(vec![RoutineFollower::named("baker"); count]);
    theirs.add_systems(Update, move_villagers);
    theirs.add_observer(|it: On<Moved>, mut tally: ResMut<Tally>| tally.0 += it.step.len() as u64);
    theirs.world_mut().spawn_batch(vec![BAKER; count]);
    Ok([ours, theirs])
}

pub(crate) fn hour_of(time: &Time) -> u32 {
    (time.elapsed().as_millis() as u64 / HOUR.as_millis() as u64 % 24) as u32
}

impl Villager {
    fn step_at(&self, hour: u32) -> &'static str {
        let begun = self.plan.iter().rfind(|(start, _)| *start <= hour);
        begun.or(self.plan.last()).map_or("", |(_, step)| step)
    }
}

fn move_villagers(
    time: Res<Time>,
    mut last_hour: Local<u32>,
    mut villagers: Query<(Entity, &mut Villager)>,
    mut commands: Commands,
) {
    let hour = hour_of(&time);
    if std::mem::replace(&mut *last_hour, hour) == hour {
        return;
    }
    for (entity, mut villager) in &mut villagers {
        let step = villager.step_at(hour);
        if villager.step != step {
            villager.step = step;
            commands.trigger(Moved { entity, step });
        }
    }
}
