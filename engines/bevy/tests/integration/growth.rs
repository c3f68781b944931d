//! Ages and stages.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;

use crate::game::{DAY, Game, HOUR, cress, secs, times_logged};

fn tend(game: &mut Game, plant: Entity, work: impl FnOnce(&mut EntityCommands)) {
    game.command(|commands| work(&mut commands.entity(plant)));
}

#[test]
fn one_long_frame_announces_each_stage_at_its_own_time() {
    let mut game = Game::manual();
    game.pass(100);
    let plant = game.plant();
    game.pass(DAY);
    assert_eq!(game.take_log(), ["sprout 3700", "ripe 10900"]);
    assert_eq!(game.age(plant), DAY);
}

#[test]
fn a_dry_crop_stops_and_a_fed_one_hurries() {
    let mut game = Game::manual();
    let plant = game.plant();
    game.pass(600);
    tend(&mut game, plant, |plant| {
        _ = plant.set_growth_rate(Rate::ZERO)
    });
    game.pass(9_400);
    assert_eq!(game.age(plant), 600);
    tend(&mut game, plant, |plant| {
        _ = plant.set_growth_rate(Rate::from(3))
    });
    game.pass(DAY);
    assert_eq!(game.take_log(), ["sprout 11000", "ripe 13400"]);
}

#[test]
fn added_age_announces_each_stage_and_a_set_age_only_the_last() {
    let mut game = Game::manual();
    let plant = game.plant();
    game.pass(5);
    tend(&mut game, plant, |plant| _ = plant.add_age(secs(DAY)));
    game.pass(0);
    assert_eq!(game.take_log(), ["sprout 5", "ripe 5"]);

    for (age, expected) in [(0, &["seed 5"][..]), (60, &[]), (DAY, &["ripe 5"])] {
        tend(&mut game, plant, |plant| _ = plant.set_age(secs(age)));
        game.pass(0);
        assert_eq!(game.take_log(), expected);
    }
}

#[test]
fn an_observer_harvests_again_and_again_in_one_frame() {
    let mut game = Game::manual();
    game.plant();
    game.app
        .add_observer(|stage: On<StageChanged>, mut commands: Commands| {
            if stage.name() == "ripe" {
                commands.entity(stage.entity).set_stage("sprout");
            }
        });
    game.pass(5 * HOUR);
    let expected = [
        "sprout 3600",
        "ripe 10800",
        "sprout 10800",
        "ripe 18000",
        "sprout 18000",
    ];
    assert_eq!(game.take_log(), expected);
}

#[test]
fn stages_that_a_skip_passed_come_before_a_change() {
    let mut game = Game::manual();
    let plant = game.plant();
    game.skip(4 * HOUR);
    game.command(|commands| commands.run_clocks());
    tend(&mut game, plant, |plant| _ = plant.set_age(Micros::ZERO));
    game.pass(0);
    assert_eq!(game.take_log(), ["sprout 3600", "ripe 10800", "seed 14400"]);
}

#[test]
fn a_looping_list_counts_its_rounds() {
    let mut game = Game::manual();
    let hour = SpanParts::new(0, 1, 0, 0);
    let stages = Stages::looping([("bare", hour), ("berries", hour)], "bare").unwrap();
    let growth = Growth::new(stages, &game.clocks());
    game.world().spawn(growth);
    game.pass(4 * HOUR);
    let messages = game.world().resource::<Messages<StageChanged>>();
    let all = messages.iter_current_update_messages();
    let seen: Vec<_> = all.map(|stage| (stage.index(), stage.loops())).collect();
    assert_eq!(seen, [(1, 0), (0, 1), (1, 1), (0, 2)]);
}

#[test]
fn only_the_growth_that_an_entity_has_now_is_announced() {
    let mut game = Game::manual();
    let [despawned, stripped, resown, hidden] = [(); 4].map(|()| game.plant());
    game.pass(10);
    let fresh = Growth::new(cress(), &game.clocks());
    let world = game.world();
    world.despawn(despawned);
    world.entity_mut(stripped).remove::<Growth>();
    world.entity_mut(resown).insert(fresh).clone_and_spawn();
    world.entity_mut(hidden).insert(Disabled);
    game.pass(HOUR);
    assert_eq!(
        game.take_log(),
        ["sprout 3600", "sprout 3610", "sprout 3610"]
    );
}

#[test]
fn a_bad_change_is_logged_and_changes_nothing() {
    let mut game = Game::manual();
    let plant = game.plant();
    let stone = game.world().spawn_empty().id();
    game.pass(10);
    tend(&mut game, plant, |plant| _ = plant.set_stage("mouldy"));
    tend(&mut game, plant, |plant| _ = plant.add_age(secs(-11)));
    tend(&mut game, stone, |stone| _ = stone.set_age(secs(1)));
    assert_eq!(
        (times_logged("mouldy"), times_logged("has no Growth")),
        (1, 1)
    );
    assert_eq!(game.age(plant), 10);
    game.pass(HOUR);
    assert_eq!(game.take_log(), ["sprout 3600"]);
}

#[test]
fn a_growth_goes_on_in_new_clocks_and_is_saved() {
    let replacements: [fn(&mut World); 2] = [
        |world| world.insert_resource(Clocks::default()),
        |world| *world.resource_mut::<Clocks>() = Clocks::default(),
    ];
    for replace in replacements {
        let mut game = Game::manual();
        game.pass(DAY);
        let plant = game.plant();
        game.pass(600);
        replace(game.world());
        assert_eq!(game.age(plant), 600);
        assert!(game.save().entities().eq([plant]));
        game.pass(DAY);
        assert_eq!(game.take_log(), ["sprout 3000", "ripe 10200"]);
        assert!(game.save().entities().eq([plant]));
    }
}

#[test]
fn a_growth_that_is_cloned_or_moved_keeps_its_age_and_rate() {
    let mut game = Game::manual();
    let plant = game.plant();
    game.pass(600);
    tend(&mut game, plant, |plant| {
        _ = plant.set_growth_rate(Rate::from(2))
    });
    let main = game.clocks().main_id();
    game.command(|commands| commands.jump_clock(main, Timestamp::EPOCH, Follow::KeepDate));
    let cutting = game.world().entity_mut(plant).clone_and_spawn();
    let growth = game.world().entity_mut(plant).take::<Growth>().unwrap();
    let pot = game.world().spawn(growth).id();
    game.pass(1_500);
    assert_eq!((game.age(cutting), game.age(pot)), (HOUR, HOUR));
    assert_eq!(game.take_log(), ["sprout 1500"; 2]);
}
