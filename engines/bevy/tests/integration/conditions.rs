//! Run conditions.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;
use clock_bevy::{rule_occurred_on, timetable_open_on};

use crate::game::{DAY, Game, HOUR, Log, at, secs, times_logged, whole_secs};

/// Logs the main clock's hours since the epoch.
fn note_hour(time: GameTime, mut log: ResMut<Log>) {
    log.0.push((whole_secs(time.now()) / HOUR).to_string());
}

fn hours(opens: u32, closes: u32) -> Timetable {
    Timetable::new().hours(HoursTime::new(opens, 0, 0), HoursTime::new(closes, 0, 0))
}

fn pass_hours(game: &mut Game, count: u32) -> String {
    (0..count).for_each(|_| game.pass(HOUR));
    game.take_log().join(" ")
}

#[test]
fn a_system_keeps_a_timetable() {
    let mut game = Game::manual();
    let inn = timetable_open(hours(22, 1));
    game.app.add_systems(Update, note_hour.run_if(inn));
    assert_eq!(pass_hours(&mut game, 47), "22 23 24 46 47");
}

#[test]
fn a_rule_holds_once_in_each_frame_that_passes_it() {
    let mut game = Game::manual();
    let dawn = rule_occurred(Recurrence::daily(HoursTime::new(5, 30, 0)));
    game.app.add_systems(Update, note_hour.run_if(dawn));
    assert_eq!(pass_hours(&mut game, 31), "6 30");
    game.pass(3 * DAY);
    assert_eq!(pass_hours(&mut game, 2), "103");
}

#[test]
fn an_interval_keeps_its_beat_until_a_jump() {
    let mut game = Game::manual();
    let beat = rule_occurred(Recurrence::every(secs(9_000)));
    game.app.add_systems(Update, note_hour.run_if(beat));
    assert_eq!(pass_hours(&mut game, 10), "3 5 8 10");
    let clock = game.clocks().main_id();
    game.command(|commands| commands.jump_clock(clock, at(101 * HOUR), Follow::KeepDate));
    assert_eq!(pass_hours(&mut game, 5), "104 106");
}

#[test]
fn conditions_wait_for_their_named_clock() {
    let mut game = Game::manual();
    let open = timetable_open_on("dream", hours(2, 7));
    let turned = rule_occurred_on("dream", Recurrence::each_day());
    game.app.add_systems(Update, note_hour.run_if(open));
    game.app.add_systems(Update, note_hour.run_if(turned));
    assert_eq!(pass_hours(&mut game, 30), "");
    let mut dream = GameClock::default();
    dream.set_speed_multiplier(Rate::from(3));
    game.clocks().add_clock("dream", dream).unwrap();
    assert_eq!(pass_hours(&mut game, 8), "31 32 38");
}

#[test]
fn a_condition_that_does_not_fit_logs_once_and_never_holds() {
    let mut game = Game::manual();
    let rule = rule_occurred(Recurrence::weekly("Blursday", HoursTime::MIDNIGHT));
    game.app.add_systems(Update, note_hour.run_if(rule));
    game.app
        .add_systems(Update, note_hour.run_if(timetable_open(hours(9, 77))));
    assert_eq!(pass_hours(&mut game, 200), "");
    assert_eq!(
        (
            times_logged("Blursday"),
            times_logged("timetable is refused")
        ),
        (1, 1)
    );
}

#[test]
fn an_occurrence_waits_behind_a_condition_that_turns_false_in_its_frame() {
    #[derive(Resource)]
    struct Playing;

    let mut game = Game::manual();
    let midnight = resource_exists::<Playing>.and_then(rule_occurred(Recurrence::each_day()));
    game.app.add_systems(Update, note_hour.run_if(midnight));
    game.app.insert_resource(Playing);
    assert_eq!(pass_hours(&mut game, 23), "");
    game.world().remove_resource::<Playing>();
    assert_eq!(pass_hours(&mut game, 1), "");
    game.app.insert_resource(Playing);
    game.frames(2, 0);
    assert_eq!(game.take_log(), ["24"]);
}
