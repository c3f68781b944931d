//! A seeded game whose observers change everything, played at several frame rates.

use std::time::Duration;

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Log, cress, secs};

const REAL_SECONDS: u32 = 20;

/// What it does follows from its seed, so a loaded game needs no other state.
#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct Mischief(u64);

fn make_mischief(
    event: On<Fired<Mischief>>,
    mut clocks: ResMut<Clocks>,
    mut commands: Commands,
    mut log: ResMut<Log>,
) {
    let readings: Vec<_> = clocks.clocks().map(|(_, _, clock)| clock.now()).collect();
    log.0
        .push(format!("{} {:?} {readings:?}", event.0, event.at()));

    let mut random = fastrand::Rng::with_seed(event.0);
    let ids: Vec<_> = clocks.clocks().map(|(id, ..)| id).collect();
    let clock = ids[random.usize(..ids.len())];
    let rate = Rate::new(random.u64(1..9), random.u64(1..9)).unwrap();
    let span = Micros::from_micros(random.i64(1..400_000_000));
    match (random.u8(..8), event.entity()) {
        (0, _) => clocks.clock_mut(clock).unwrap().set_speed_multiplier(rate),
        (1, _) => clocks.set_pacing(ClockPacing::new(
            Rate::new(7_001, random.u64(5..9)).unwrap(),
        )),
        (2, _) => clocks.run_for(span).unwrap(),
        (3, _) => commands.jump_clock(clock, clocks[clock].now() - span, Follow::KeepRemaining),
        (4, Some(plant)) => _ = commands.entity(plant).set_growth_rate(rate),
        (5, Some(plant)) => _ = commands.entity(plant).add_age(span),
        (6, Some(plant)) => commands.entity(plant).despawn(),
        _ => {
            let plant = commands.spawn(Growth::new(cress(), &clocks)).id();
            let later = When::after(secs(random.i64(0..3_000)));
            if event.entity().is_none() {
                clocks
                    .schedule_for(plant, later, Mischief(random.u64(..)))
                    .unwrap();
            }
        }
    }
    if event.entity().is_none() {
        let next = When::after(span).on(clock);
        clocks.schedule(next, Mischief(random.u64(..))).unwrap();
    }
}

fn empty_game() -> Game {
    let plugin = ClockPlugin::default()
        .with_clock("world", GameClock::default())
        .with_clock("dream", GameClock::new(GameCalendar::four_seasons()));
    let mut game = Game::new(plugin.with_source(TimeSource::Real));
    game.app.register_saved_event::<Mischief>("mischief");
    game.app.add_observer(make_mischief);
    game
}

/// Loads a save of `game` into a new app, whose entities have other numbers.
fn reload(game: &mut Game) -> Game {
    let bytes = postcard::to_allocvec(&game.save()).unwrap();
    let save: ClockSave = postcard::from_bytes(&bytes).unwrap();
    let mut loaded = empty_game();
    let mut old: Vec<Entity> = save.entities().collect();
    old.reverse();
    let stand_in = |old| (old, loaded.world().spawn_empty().id());
    let entities: EntityHashMap<Entity> = old.into_iter().map(stand_in).collect();
    save.restore(loaded.world(), &entities).unwrap();
    loaded.app.insert_resource(Log(game.take_log()));
    loaded
}

fn play(seed: u64, frames: u32, reload_every: u32) -> (Vec<String>, Vec<Timestamp>) {
    let mut game = empty_game();
    game.clocks()
        .schedule(When::after(secs(1)), Mischief(seed))
        .unwrap();
    let end_of = |frame: u32| Duration::from_secs(REAL_SECONDS.into()) * frame / frames;
    for frame in 1..=frames {
        game.frame(end_of(frame) - end_of(frame - 1));
        if frame % reload_every == 0 {
            game = reload(&mut game);
        }
    }
    let readings = game
        .clocks()
        .clocks()
        .map(|(_, _, clock)| clock.now())
        .collect();
    (game.take_log(), readings)
}

#[test]
fn the_log_is_the_same_at_30_hz_at_240_hz_in_one_step_and_across_loads() {
    for seed in 0..6 {
        let one_step = play(seed, 1, u32::MAX);
        assert!(one_step.0.len() > 50, "seed {seed} does too little");
        assert_eq!(
            play(seed, 30 * REAL_SECONDS, u32::MAX),
            one_step,
            "seed {seed}"
        );
        assert_eq!(
            play(seed, 240 * REAL_SECONDS, u32::MAX),
            one_step,
            "seed {seed}"
        );
        assert_eq!(play(seed, 30 * REAL_SECONDS, 47), one_step, "seed {seed}");
    }
}
