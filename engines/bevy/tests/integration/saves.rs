//! Saving and loading.

use std::fs;
use std::time::Duration;

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use clock_bevy::prelude::*;
use clock_bevy::{ClockError, HostSettings};
use serde::{Deserialize, Serialize};

use crate::game::{DAY, Game, HOUR, Log, at, secs, whole_secs};
use crate::valley::Autosave;

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct Visit {
    #[entities]
    host: Entity,
    gift: String,
}

fn game_of_visits() -> Game {
    let mut game = Game::manual();
    game.app.register_saved_event::<Visit>("visit");
    game.app.add_observer(
        |visit: On<Fired<Visit>>, names: Query<&Name>, mut log: ResMut<Log>| {
            let name = |entity| names.get(entity).map_or("nobody", Name::as_str);
            let (guest, host) = (name(visit.event_target()), name(visit.host));
            let time = whole_secs(visit.at());
            log.0
                .push(format!("{guest} brings {host} {} {time}", visit.gift));
        },
    );
    game
}

fn spawn<const N: usize>(game: &mut Game, names: [&'static str; N]) -> [Entity; N] {
    names.map(|name| game.world().spawn(Name::new(name)).id())
}

/// Ten minutes in. The hen visits the cow each day, and some cress is growing.
fn farm() -> (Game, [Entity; 3]) {
    let mut game = game_of_visits();
    let [hen, host] = spawn(&mut game, ["hen", "cow"]);
    let gift = "\"œufs\"".into();
    let daily = When::each(Recurrence::each_day());
    game.clocks()
        .schedule_for(hen, daily, Visit { host, gift })
        .unwrap();
    let plant = game.plant();
    game.pass(600);
    (game, [hen, host, plant])
}

const FARMS_DAY: [&str; 3] = ["sprout 3600", "ripe 10800", "hen brings cow \"œufs\" 86400"];

fn load_farm(save: &ClockSave, old: [Entity; 3]) -> (Game, [Entity; 3]) {
    let mut game = game_of_visits();
    let [_, plant, cow, hen] = spawn(&mut game, ["stranger", "cress", "cow", "hen"]);
    let new = [hen, cow, plant];
    save.restore(game.world(), &old.into_iter().zip(new).collect())
        .unwrap();
    (game, new)
}

#[test]
fn a_new_app_goes_on_from_a_save_in_any_format() {
    let (mut game, old) = farm();
    let save = game.save();
    let copies: [ClockSave; 4] = [
        serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&save).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&save).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap(),
    ];
    for copy in copies {
        assert_eq!(copy, save);
        let (mut loaded, [.., plant]) = load_farm(&copy, old);
        assert_eq!((loaded.now(), loaded.age(plant)), (600, 600));
        loaded.pass(DAY);
        assert_eq!(loaded.take_log(), FARMS_DAY);
    }
}

/// Reads both forms of a fixture, which must agree, and loads it.
fn load_fixture(name: &str) -> Game {
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(format!("{path}.json")).unwrap();
    let bytes = fs::read(format!("{path}.postcard")).unwrap();
    let save: ClockSave = serde_json::from_str(&text).unwrap();
    assert_eq!(postcard::from_bytes::<ClockSave>(&bytes).unwrap(), save);
    let again = postcard::to_allocvec(&save).unwrap();
    assert_eq!(again[0], 2, "version 3 is written");
    assert_eq!(postcard::from_bytes::<ClockSave>(&again).unwrap(), save);
    let (mut game, new) = load_farm(&save, FIXTURE_ENTITIES.map(Entity::from_bits));
    // What was read must outlast today's format too.
    let text = serde_json::to_string(&game.save()).unwrap();
    load_farm(&serde_json::from_str(&text).unwrap(), new).0
}

const FIXTURE_ENTITIES: [u64; 3] = [4_294_967_275, 4_294_967_274, 4_294_967_273];

#[test]
fn version_1_keeps_opening() {
    let mut loaded = load_fixture("v1/farm");
    loaded.pass(DAY);
    assert_eq!(loaded.take_log(), FARMS_DAY);
}

#[test]
fn version_1_goes_on_with_a_sleep_and_the_frame_behind_it() {
    let mut loaded = load_fixture("v1/sleep");
    assert_eq!(loaded.now(), HOUR);
    loaded.frames(1, 0);
    assert_eq!(loaded.take_log(), FARMS_DAY[1..]);
    // The frame was 20 ms, at a pacing of 500.
    assert_eq!(loaded.now(), DAY + 6 * HOUR + 10);
}

#[test]
fn version_1_delivers_what_was_jumped_over_and_what_was_not_announced() {
    let mut loaded = load_fixture("v1/jumped");
    loaded.frames(1, 0);
    let mut log = loaded.take_log();
    assert_eq!(
        log[..2],
        ["hen brings cow news 601", "hen brings cow bread 602"]
    );
    log[2..].sort();
    assert_eq!(log[2..], ["ripe 700", "sprout 700", "sprout 700"]);
    loaded.pass(DAY);
    let milk = ["cow brings hen milk 40600", "cow brings hen milk 80600"];
    assert_eq!(
        loaded.take_log(),
        ["ripe 4300", milk[0], milk[1], FARMS_DAY[2]]
    );
}

#[test]
fn version_1_delivers_what_a_skip_passed_and_runs_a_turn_and_time_away() {
    let mut loaded = load_fixture("v1/skipped");
    assert!(!loaded.clocks().is_paused());
    loaded.frames(1, 0);
    let [sprout, ripe, visit] = FARMS_DAY;
    let second_visit = "hen brings cow \"œufs\" 172800";
    assert_eq!(loaded.take_log(), [visit, second_visit, sprout, ripe]);
    assert_eq!(loaded.now(), 600 + 2 * DAY + 5 + 2_000);
}

#[test]
fn version_1_keeps_its_pacing_until_settings_are_applied() {
    let settings = HostSettings::from_toml("pacing = 90").unwrap();
    let mut game = Game::new(ClockPlugin::default().with_settings(settings.clone()));
    game.app.drop_saved_event("visit");
    let text = include_str!("../fixtures/v1/sleep.json");
    let save: ClockSave = serde_json::from_str(text).unwrap();
    let entities = save
        .entities()
        .map(|it| (it, Entity::PLACEHOLDER))
        .collect();
    save.restore(game.world(), &entities).unwrap();
    assert_eq!(game.clocks().pacing().delta_multiplier(), Rate::from(500));
    game.command(|commands| commands.apply_clock_settings(settings));
    assert_eq!(game.clocks().pacing().delta_multiplier(), Rate::from(90));
    assert_eq!(game.clocks().max_delta(), None);
}

#[test]
fn version_2_keeps_opening() {
    let mut loaded = load_fixture("v2/sleep");
    assert_eq!(loaded.clocks().fast_forward(), Rate::from(3));
    loaded.frames(1, 0);
    let woken = "nobody brings cow breakfast 108000";
    assert_eq!(loaded.take_log(), [FARMS_DAY[1], FARMS_DAY[2], woken]);
}

#[test]
fn a_load_drops_the_events_of_a_type_that_is_gone_and_still_ends_their_sleep() {
    let (mut game, [_, host, plant]) = farm();
    let (main, gift) = (game.clocks().main_id(), "breakfast".into());
    let woken = Visit { host, gift };
    game.clocks().sleep_until(main, at(2 * DAY), woken).unwrap();

    let mut later = Game::manual();
    later.app.drop_saved_event("visit");
    let [cress] = spawn(&mut later, ["cress"]);
    let save = game.save();
    save.restore(later.world(), &EntityHashMap::from([(plant, cress)]))
        .unwrap();
    assert!(later.save().entities().eq([cress]));
    later.frames(1, 0);
    assert_eq!(later.take_log(), FARMS_DAY[..2]);
    assert_eq!(later.now(), 2 * DAY);
}

#[test]
fn despawning_an_entity_from_before_a_load_cancels_no_loaded_event() {
    let (mut game, old) = farm();
    let save = game.save();
    let new = spawn(&mut game, ["hen", "cow", "cress"]);
    save.restore(game.world(), &old.into_iter().zip(new).collect())
        .unwrap();
    for entity in old {
        game.world().despawn(entity);
    }
    game.pass(DAY);
    assert_eq!(game.take_log(), FARMS_DAY);
}

#[test]
fn despawning_a_loaded_entity_cancels_its_events() {
    let (mut game, old) = farm();
    let (mut loaded, [hen, _, plant]) = load_farm(&game.save(), old);
    loaded.world().despawn(hen);
    loaded.world().despawn(plant);
    assert_eq!(loaded.save().entities().len(), 0);
    loaded.pass(DAY);
    assert_eq!(loaded.take_log(), [""; 0]);
}

#[test]
fn a_load_onto_the_same_entities_rolls_them_back() {
    let (mut game, entities) = farm();
    let save = game.save();
    game.plant();
    game.pass(DAY);
    game.take_log();
    save.restore(game.world(), &entities.into_iter().zip(entities).collect())
        .unwrap();
    assert_eq!(game.save(), save);
    game.pass(DAY);
    assert_eq!(game.take_log(), FARMS_DAY);
}

#[test]
fn a_save_made_by_an_observer_holds_the_rest_of_its_frame() {
    let (mut game, old) = farm();
    game.app
        .add_observer(|stage: On<StageChanged>, mut commands: Commands| {
            if stage.name() == "sprout" {
                commands.queue(|world: &mut World| {
                    world.insert_resource(Autosave(ClockSave::capture(world).unwrap()));
                });
            }
        });
    game.pass(DAY);
    let (mut loaded, _) = load_farm(&game.world().resource::<Autosave>().0, old);
    assert_eq!(loaded.now(), HOUR);
    loaded.frames(1, 0);
    assert_eq!(loaded.take_log(), FARMS_DAY[1..]);
    assert_eq!(loaded.now(), DAY + 600);
}

#[test]
fn a_save_holds_what_a_jump_passed_over() {
    let (mut game, old @ [hen, host, _]) = farm();
    let gift = "news".into();
    let soon = When::after(secs(1));
    let id = game
        .clocks()
        .schedule_for(hen, soon, Visit { host, gift })
        .unwrap();
    game.command(|commands| commands.jump_clock(id.clock(), at(700), Follow::KeepDate));
    let (mut loaded, _) = load_farm(&game.save(), old);
    loaded.pass(0);
    assert_eq!(loaded.take_log(), ["hen brings cow news 601"]);
}

#[test]
fn a_fixed_step_that_was_half_gathered_is_saved() {
    let new_game = || {
        let mut game = Game::new(ClockPlugin::default().with_drive_mode(DriveMode::PhysicsProcess));
        game.app
            .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(20)));
        game
    };
    let (mut game, mut loaded) = (new_game(), new_game());
    game.frames(1, 35);
    game.save()
        .restore(loaded.world(), &EntityHashMap::new())
        .unwrap();
    loaded.frames(1, 5);
    assert_eq!(loaded.now(), 40);
}

#[test]
fn entities_can_be_left_out() {
    let (mut game, [old_hen, _, old_plant]) = farm();
    let mut loaded = game_of_visits();
    let [hen] = spawn(&mut loaded, ["hen"]);
    // The cow's old number now belongs to a stranger.
    spawn(&mut loaded, ["stranger"; 9]);
    let entities = EntityHashMap::from([(old_hen, hen), (old_plant, Entity::PLACEHOLDER)]);
    game.save().restore(loaded.world(), &entities).unwrap();
    loaded.pass(DAY);
    assert_eq!(loaded.take_log(), ["hen brings nobody \"œufs\" 86400"]);
}

#[test]
fn an_unregistered_event_is_refused_by_name() {
    let (mut game, old) = farm();
    let mut other = Game::manual();
    let new = spawn(&mut other, ["a", "b", "c"]);
    let refusal = game
        .save()
        .restore(other.world(), &old.into_iter().zip(new).collect());
    assert_eq!(refusal, Err(ClockError::UnregisteredEvent("visit".into())));

    game.schedule(When::at(at(DAY)), "bell");
    let refusal = ClockSave::capture(game.world());
    assert_eq!(refusal, Err(ClockError::UnregisteredEvent("&str".into())));
}

#[test]
fn a_faulty_load_names_its_cause_and_changes_nothing() {
    let (mut game, entities) = farm();
    let text: String = include_str!("../fixtures/v1/farm.json")
        .split_whitespace()
        .collect();
    game.pass(1);
    let before = game.save();
    let saved @ [hen, _, plant] = FIXTURE_ENTITIES.map(Entity::from_bits);
    let mut same: EntityHashMap<Entity> = saved.into_iter().zip(entities).collect();
    let edits = [
        ("gift:", "present:", "gift"),
        ("\"stages\":0", "\"stages\":1", "lacks the stages"),
        (
            "\"timelines\":[{\"clock\":\"0\"",
            "\"timelines\":[{\"clock\":\"7\"",
            "one timeline for each",
        ),
        (
            "\"overstep\":{\"secs\":0",
            "\"overstep\":{\"secs\":99999",
            "24 hours",
        ),
    ];
    for (old, new, cause) in edits {
        assert!(text.contains(old), "{old} in {text}");
        let refusal = match serde_json::from_str::<ClockSave>(&text.replace(old, new)) {
            Ok(save) => save.restore(game.world(), &same).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(refusal.contains(cause), "{refusal}");
    }
    let twice = format!("\"stages\":0}},{{\"entity\":{},", plant.to_bits());
    let growth = text
        .rsplit_once(&format!("{{\"entity\":{},", plant.to_bits()))
        .unwrap()
        .1;
    let doubled = text.replace("\"stages\":0}]}}", &(twice + growth));
    let save: ClockSave = serde_json::from_str(&doubled).unwrap();
    let refusal = save.restore(game.world(), &same).unwrap_err().to_string();
    assert!(refusal.contains("two growths"), "{refusal}");
    same.remove(&hen);
    let save: ClockSave = serde_json::from_str(&text).unwrap();
    assert_eq!(
        save.restore(game.world(), &same),
        Err(ClockError::UnmappedEntity(hen))
    );
    assert_eq!(game.save(), before);
}

#[test]
#[should_panic(expected = "each name one type")]
fn two_types_cannot_share_a_name() {
    #[derive(Clone, Serialize, Deserialize, MapEntities)]
    struct Other;
    game_of_visits().app.register_saved_event::<Other>("visit");
}
