//! Saving and loading.

use std::time::Duration;

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use clock_bevy::ClockError;
use clock_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{DAY, Game, HOUR, Log, at, secs, whole_secs};

#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct Visit {
    #[entities]
    host: Entity,
    gift: String,
}

#[derive(Resource)]
struct Autosave(ClockSave);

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

fn capture(game: &mut Game) -> ClockSave {
    ClockSave::capture(game.world()).unwrap()
}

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
    let save = capture(&mut game);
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

#[test]
fn version_1_keeps_opening() {
    let text = include_str!("../fixtures/v1/farm.json");
    let save: ClockSave = serde_json::from_str(text).unwrap();
    let bytes = include_bytes!("../fixtures/v1/farm.postcard");
    assert_eq!(postcard::from_bytes::<ClockSave>(bytes).unwrap(), save);
    assert_eq!(postcard::to_allocvec(&save).unwrap(), bytes);
    let old = [4_294_967_275, 4_294_967_274, 4_294_967_273].map(Entity::from_bits);
    let (mut loaded, _) = load_farm(&save, old);
    loaded.pass(DAY);
    assert_eq!(loaded.take_log(), FARMS_DAY);
}

#[test]
fn despawning_an_entity_from_before_a_load_cancels_no_loaded_event() {
    let (mut game, old) = farm();
    let save = capture(&mut game);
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
    let (mut loaded, [hen, _, plant]) = load_farm(&capture(&mut game), old);
    loaded.world().despawn(hen);
    loaded.world().despawn(plant);
    assert_eq!(capture(&mut loaded).entities().len(), 0);
    loaded.pass(DAY);
    assert_eq!(loaded.take_log(), [""; 0]);
}

#[test]
fn a_load_onto_the_same_entities_rolls_them_back() {
    let (mut game, entities) = farm();
    let save = capture(&mut game);
    game.plant();
    game.pass(DAY);
    game.take_log();
    save.restore(game.world(), &entities.into_iter().zip(entities).collect())
        .unwrap();
    assert_eq!(capture(&mut game), save);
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
    let (mut loaded, _) = load_farm(&capture(&mut game), old);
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
    capture(&mut game)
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
    capture(&mut game)
        .restore(loaded.world(), &entities)
        .unwrap();
    loaded.pass(DAY);
    assert_eq!(loaded.take_log(), ["hen brings nobody \"œufs\" 86400"]);
}

#[test]
fn an_unregistered_event_is_refused_by_name() {
    let (mut game, old) = farm();
    let mut other = Game::manual();
    let new = spawn(&mut other, ["a", "b", "c"]);
    let refusal = capture(&mut game).restore(other.world(), &old.into_iter().zip(new).collect());
    assert_eq!(refusal, Err(ClockError::UnregisteredEvent("visit".into())));

    game.schedule(When::at(at(DAY)), "bell");
    let refusal = ClockSave::capture(game.world());
    assert_eq!(refusal, Err(ClockError::UnregisteredEvent("&str".into())));
}

#[test]
fn a_faulty_load_names_its_cause_and_changes_nothing() {
    let (mut game, entities @ [hen, ..]) = farm();
    let text = serde_json::to_string(&capture(&mut game)).unwrap();
    game.pass(1);
    let before = capture(&mut game);
    let mut same: EntityHashMap<Entity> = entities.into_iter().zip(entities).collect();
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
        let save: ClockSave = serde_json::from_str(&text.replace(old, new)).unwrap();
        let refusal = save.restore(game.world(), &same).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    same.remove(&hen);
    let save: ClockSave = serde_json::from_str(&text).unwrap();
    assert_eq!(
        save.restore(game.world(), &same),
        Err(ClockError::UnmappedEntity(hen))
    );
    assert_eq!(capture(&mut game), before);
}

#[test]
#[should_panic(expected = "each name one type")]
fn two_types_cannot_share_a_name() {
    #[derive(Clone, Serialize, Deserialize, MapEntities)]
    struct Other;
    game_of_visits().app.register_saved_event::<Other>("visit");
}
