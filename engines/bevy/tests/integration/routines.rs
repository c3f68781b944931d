//! Entities that follow routines. Day 0 is a Thursday, and a real second is a game hour.

use bevy_app::{App, Update};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::FromReflect;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use clock_bevy::prelude::*;
use clock_bevy::{CalledOff, ClockInspectorPlugin, InspectedRoutine, TimeHost};
use serde::de::DeserializeSeed;

use crate::game::{DAY, FRAME_RATES, Game, HOUR, Log, at, times_logged, whole_secs};
use crate::valley::settings;

const TOWN: &str = "
pacing = 3600
stages.cress = [{ name = 'seed', lasts = '5h' }, { name = 'ripe' }]
routines.rain = [{ steps = [['9:00', 'library'], ['21:00', 'bed']] }]
routines.baker = [
    { days = { weekday = 'Friday' }, steps = [['8:00', 'market'], ['19:00', 'tavern']] },
    { steps = [['5:00', 'bakery'], ['15:00', 'home']] },
]";

/// Logs each step with its hour, after checking that the clock stands there.
fn town_in(mut app: App, text: &str) -> Game {
    app.add_observer(
        |step: On<StepChanged>,
         all: Query<&RoutineFollower, Allow<Disabled>>,
         clocks: Res<Clocks>,
         mut log: ResMut<Log>| {
            let clock = all.get(step.entity).unwrap().clock(&clocks);
            assert_eq!(clocks[clock].now(), step.at());
            log.0
                .push(format!("{} {}h", step.name(), whole_secs(step.at()) / HOUR));
        },
    );
    app.add_observer(
        |lost: On<CalledOff<RoutineFollower>>, mut log: ResMut<Log>| {
            log.0
                .push(format!("lost {}", lost.payload().name().unwrap()));
        },
    );
    Game::in_app(app, ClockPlugin::default().with_settings(settings(text)))
}

fn town() -> Game {
    town_in(App::new(), TOWN)
}

fn hire(game: &mut Game, routine: &str) -> Entity {
    game.world().spawn(RoutineFollower::named(routine)).id()
}

fn step_of(game: &mut Game, entity: Entity) -> String {
    let world = game.world();
    let follower = world.get::<RoutineFollower>(entity).unwrap();
    follower.step(world.resource()).unwrap().name().into()
}

fn restore(game: &mut Game, save: &ClockSave) -> Vec<Entity> {
    let new = |old| (old, game.world().spawn_empty().id());
    let pairs: Vec<(Entity, Entity)> = save.entities().map(new).collect();
    save.restore(game.world(), &pairs.iter().copied().collect())
        .unwrap();
    pairs.into_iter().map(|(_, new)| new).collect()
}

#[test]
fn each_step_comes_at_its_own_moment_after_events_and_stages() {
    for rate in FRAME_RATES {
        let mut game = town();
        hire(&mut game, "baker");
        let cress = Growth::named("cress", &game.clocks()).unwrap();
        game.world().spawn(cress);
        game.schedule(When::at(at(5 * HOUR)), "bell");
        game.play(6, rate);
        assert_eq!(game.take_log(), ["bell 18000", "ripe 18000", "bakery 5h"]);

        let main = game.clocks().main_id();
        game.clocks()
            .sleep_until(main, at(43 * HOUR), "woke")
            .unwrap();
        game.play(1, rate);
        assert_eq!(
            game.take_log(),
            ["home 15h", "market 32h", "tavern 43h", "woke 154800"]
        );
    }
}

#[test]
fn systems_read_each_step_as_a_message() {
    let mut game = town();
    let baker = hire(&mut game, "baker");
    game.app.add_systems(
        Update,
        move |mut steps: MessageReader<StepChanged>, mut log: ResMut<Log>| {
            log.0.extend(
                steps
                    .read()
                    .filter(|it| it.entity == baker)
                    .map(|it| it.name().into()),
            );
        },
    );
    game.pass(DAY);
    assert_eq!(game.take_log(), ["bakery 5h", "home 15h", "bakery", "home"]);
}

#[test]
fn a_step_has_its_ends_and_its_successor_on_an_entity_or_on_none() {
    let mut game = town();
    let baker = hire(&mut game, "baker");
    game.pass(7 * HOUR + HOUR / 2);
    let (world, unspawned) = (game.world(), RoutineFollower::named("Baker"));
    for follower in [world.get(baker).unwrap(), &unspawned] {
        let step = follower.step(world.resource()).unwrap();
        assert_eq!(
            (step.name(), step.progress(), step.next_step()),
            ("bakery", 0.25, Some("home"))
        );
        assert_eq!(
            [step.start(), step.next_change()],
            [5, 15].map(|it| Some(at(it * HOUR)))
        );
    }
    let refusal = RoutineFollower::named("smith").step(world.resource());
    assert!(refusal.unwrap_err().to_string().contains("smith"));
}

#[test]
fn another_routine_acts_at_once_and_keeps_its_turn() {
    for rate in FRAME_RATES {
        let mut game = town();
        let (first, second) = (hire(&mut game, "baker"), hire(&mut game, "rain"));
        game.world()
            .entity_mut(second)
            .observe(|_: On<StepChanged>, mut log: ResMut<Log>| {
                log.0.push("second".into());
            });
        game.world()
            .entity_mut(first)
            .observe(|step: On<StepChanged>, mut commands: Commands| {
                commands
                    .entity(step.entity)
                    .insert(RoutineFollower::named("rain"));
            });
        game.play(10, rate);
        let expected = ["bakery 5h", "bed 5h", "library 9h", "library 9h", "second"];
        assert_eq!(game.take_log(), expected);
    }
}

#[test]
fn a_removal_or_a_despawn_ends_it_and_a_move_takes_it_along() {
    let mut game = town();
    let [removed, despawned, robbed] = ["baker"; 3].map(|name| hire(&mut game, name));
    let world = game.world();
    world.entity_mut(removed).remove::<RoutineFollower>();
    world.despawn(despawned);
    let taken = world.entity_mut(robbed).take::<RoutineFollower>().unwrap();
    let heir = world.spawn((taken, Disabled)).id();
    assert!(game.save().entities().eq([heir]));
    game.pass(6 * HOUR);
    assert_eq!(game.take_log(), ["bakery 5h"]);
}

#[test]
fn a_jump_brings_only_the_step_in_force() {
    for rate in FRAME_RATES {
        let mut game = town();
        hire(&mut game, "baker");
        let main = game.clocks().main_id();
        game.command(|commands| {
            commands.jump_clock(main, at(8 * DAY + 18 * HOUR), Follow::KeepDate)
        });
        game.play(2, rate);
        assert_eq!(game.take_log(), ["market 210h", "tavern 211h"]);
    }
}

#[test]
fn named_routines_and_stages_reload_for_living_components() {
    for rate in FRAME_RATES {
        let mut game = town();
        hire(&mut game, "baker");
        let seedling = Growth::named("cress", &game.clocks()).unwrap();
        game.world().spawn(seedling.clone());
        game.play(2, rate);
        let sprouting = "lasts = '3h' }, { name = 'sprout', lasts = '1h'";
        let text = TOWN.replace("'5:00', 'bakery'", "'1:00', 'mill'");
        game.patch(&text.replace("lasts = '5h'", sprouting));
        // It was made before the patch.
        game.world().spawn(seedling);
        game.play(1, rate);
        assert_eq!(game.take_log(), ["mill 2h", "sprout 10800", "sprout 10800"]);
    }
}

#[test]
fn a_routine_that_the_settings_lack_waits_for_a_patch() {
    let mut game = town();
    let (idle, baker) = (hire(&mut game, "cooper"), hire(&mut game, "baker"));
    game.world()
        .entity_mut(baker)
        .insert(RoutineFollower::named("cooper"));
    game.pass(6 * HOUR);
    assert_eq!(
        (game.take_log(), times_logged("\"cooper\"")),
        (vec!["bakery 5h".into()], 2)
    );

    game.patch("routines.cooper = [{ steps = [['0:00', 'barrels']] }]");
    game.pass(0);
    assert_eq!(game.take_log(), ["barrels 6h"; 2]);
    assert_eq!(
        [idle, baker].map(|it| step_of(&mut game, it)),
        ["barrels"; 2]
    );
}

#[test]
fn a_save_in_an_observer_goes_on_exactly() {
    #[derive(Resource)]
    struct Saved(ClockSave);

    for rate in FRAME_RATES {
        let mut game = town();
        let dream = game
            .clocks()
            .add_clock("dream", GameClock::default())
            .unwrap();
        let day =
            [(5, "up"), (7, "out")].map(|(hour, step)| (HoursTime::new(hour, 0, 0), step.into()));
        let own = RoutineFollower::new(Routine::new().on(DayFilter::new(), day)).on(dream);
        let baker = hire(&mut game, "baker");
        let ghost = game.world().spawn(own.clone()).id();
        game.world()
            .entity_mut(baker)
            .observe(|_: On<StepChanged>, mut commands: Commands| {
                commands.queue(|world: &mut World| {
                    let save = ClockSave::capture(world).unwrap();
                    world.insert_resource(Saved(save));
                });
            });
        game.play(6, rate);
        let bytes = postcard::to_allocvec(&game.world().resource::<Saved>().0).unwrap();
        let save: ClockSave = postcard::from_bytes(&bytes).unwrap();

        let stray = hire(&mut game, "rain");
        game.take_log();
        let same = EntityHashMap::from([(baker, baker), (ghost, ghost)]);
        save.restore(game.world(), &same).unwrap();
        assert_eq!(game.save(), save);
        assert_eq!(game.world().get::<RoutineFollower>(ghost), Some(&own));
        assert_eq!(game.world().get::<RoutineFollower>(stray), None);
        game.play(3, rate);
        assert_eq!(game.take_log(), ["up 5h", "out 7h"]);
    }
}

#[test]
fn a_patch_reaches_a_save_and_calls_off_what_is_gone() {
    let mut game = town();
    hire(&mut game, "baker");
    hire(&mut game, "rain");
    game.pass(6 * HOUR);
    let text = TOWN.replace("bakery", "mill").replace("rain", "snow");
    let mut later = town_in(App::new(), &text);
    restore(&mut later, &game.save());
    later.pass(4 * HOUR);
    assert_eq!(later.take_log(), ["lost rain", "mill 6h"]);
    later.patch(&text.replace("snow", "rain"));
    assert_eq!(later.take_log(), ["library 10h"]);
}

#[test]
fn one_that_waits_for_its_routine_is_saved_and_goes_on_waiting() {
    let mut game = town();
    let baker = hire(&mut game, "baker");
    game.world()
        .entity_mut(baker)
        .insert(RoutineFollower::named("sleet"));
    hire(&mut game, "sleet");
    game.pass(HOUR);
    let main = game.clocks().main_id();
    game.command(|commands| commands.jump_clock(main, at(2 * HOUR), Follow::KeepDate));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v3/waiting");
    let read = |extension: &str| std::fs::read(format!("{path}.{extension}")).unwrap();
    let from_json = serde_json::from_slice(&read("json")).unwrap();
    let from_postcard = postcard::from_bytes(&read("postcard")).unwrap();

    let mended = TOWN.replace("rain", "sleet");
    for save in [game.save(), from_json, from_postcard] {
        let mut later = town();
        assert_eq!(restore(&mut later, &save).len(), 2);
        later.pass(8 * HOUR);
        assert_eq!(later.take_log(), ["bakery 5h"]);
        later.patch(&mended);
        later.frames(1, 0);
        assert_eq!(later.take_log(), ["library 10h"; 2]);

        let mut later = town_in(App::new(), &mended);
        for entity in restore(&mut later, &save) {
            assert_eq!(step_of(&mut later, entity), "bed");
        }
    }
}

#[test]
fn two_routines_cannot_be_loaded_into_one_entity() {
    let mut game = town();
    let (baker, guest) = (hire(&mut game, "baker"), hire(&mut game, "rain"));
    let save = game.save();
    let refusal = save.restore(game.world(), &[(baker, baker), (guest, baker)].into());
    assert!(refusal.unwrap_err().to_string().contains("two routines"));
    assert_eq!(game.save(), save);
}

#[test]
fn one_that_was_spawned_before_the_clocks_hears_of_its_first_step() {
    for rate in FRAME_RATES {
        let mut app = App::new();
        app.world_mut().spawn(RoutineFollower::named("baker"));
        let mut game = town_in(app, TOWN);
        game.play(5, rate);
        assert_eq!(game.take_log(), ["home 0h", "bakery 5h"]);
    }
}

#[test]
fn in_new_clocks_it_goes_by_the_clock_of_the_same_name() {
    let mut game = town();
    let dream = game
        .clocks()
        .add_clock("dream", GameClock::default())
        .unwrap();
    let ghost = game
        .world()
        .spawn(RoutineFollower::named("rain").on(dream))
        .id();
    let baker = hire(&mut game, "baker");
    game.pass(6 * HOUR);
    game.take_log();

    let (mut host, mut late) = (TimeHost::new(), GameClock::default());
    _ = late.set_now(at(10 * HOUR));
    for (name, clock) in [
        ("world", GameClock::default()),
        ("other", GameClock::default()),
        ("dream", late),
    ] {
        host.add_clock(name, clock).unwrap();
    }
    game.world().insert_resource(Clocks::new(host).unwrap());
    assert_eq!(
        [baker, ghost].map(|it| step_of(&mut game, it)),
        ["home", "library"]
    );
    let early = game.save();
    game.frames(1, 0);
    assert_eq!(game.take_log(), ["home 0h", "library 10h"]);
    assert_eq!(early.entities().len(), 2);
    game.pass(11 * HOUR);
    assert_eq!(game.take_log(), ["bakery 5h", "bed 21h"]);
}

#[test]
fn a_saved_routine_keeps_opening() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2/routines");
    let read = |extension: &str| std::fs::read(format!("{path}.{extension}")).unwrap();
    let save: ClockSave = serde_json::from_slice(&read("json")).unwrap();
    assert_eq!(
        postcard::from_bytes::<ClockSave>(&read("postcard")).unwrap(),
        save
    );
    let mut game = town();
    assert_eq!(restore(&mut game, &save).len(), 2);
    game.pass(10 * HOUR);
    assert_eq!(game.take_log(), ["out 7h", "home 15h"]);
}

#[test]
fn it_stays_through_a_restart_and_hears_of_the_step_that_it_is_then_in() {
    for rate in FRAME_RATES {
        let mut game = town();
        let baker = hire(&mut game, "baker");
        game.pass(6 * HOUR);
        game.command(|commands| {
            commands.spawn(RoutineFollower::named("rain"));
            commands.restart_clocks();
            commands.spawn(RoutineFollower::named("rain"));
        });
        assert_eq!(game.take_log(), ["bakery 5h", "home 0h"]);
        assert_eq!(game.save().entities().len(), 3);
        game.play(5, rate);
        assert_eq!(game.take_log(), ["bakery 5h"]);
        assert_eq!(step_of(&mut game, baker), "bakery");
    }
}

#[test]
fn an_inspector_shows_it_and_a_reflected_copy_follows_too() {
    let mut game = town();
    let mut app = App::new();
    app.add_plugins(ClockInspectorPlugin::default());
    let mut shown = town_in(app, TOWN);
    let baker = hire(&mut shown, "baker");
    shown.pass(10 * HOUR);
    let view = shown.world().get::<InspectedRoutine>(baker).unwrap();
    let texts = [&view.step, &view.next_step, &view.next_change];
    assert_eq!(texts, ["bakery", "home", "1970-01-01 15:00:00"]);
    assert_eq!(view.progress, 0.5);

    let registry = shown.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let follower = shown.world().get::<RoutineFollower>(baker).unwrap();
    let text = serde_json::to_string(&ReflectSerializer::new(follower, &registry)).unwrap();
    let mut reader = serde_json::Deserializer::from_str(&text);
    let copy = ReflectDeserializer::new(&registry).deserialize(&mut reader);
    game.world()
        .spawn(RoutineFollower::from_reflect(&*copy.unwrap()).unwrap());
    game.pass(5 * HOUR);
    assert_eq!(game.take_log(), ["bakery 5h"]);

    shown.world().entity_mut(baker).remove::<RoutineFollower>();
    shown.pass(0);
    assert_eq!(shown.world().get::<InspectedRoutine>(baker), None);
}
