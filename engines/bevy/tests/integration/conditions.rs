//! Run conditions.

use bevy_app::{Last, Update};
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

    game.pass(HOUR);
    game.command(|commands| commands.jump_clock(clock, at(201 * HOUR), Follow::KeepDate));
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(pass_hours(&mut game, 5), "204 206");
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

#[derive(Resource)]
struct Playing;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Play;

fn midnight() -> impl ReadOnlySystem<In = (), Out = bool> + Clone {
    rule_occurred(Recurrence::each_day())
}

/// Leaves the game in the frame of midnight, comes back an hour later, and plays one more day.
fn log_around_a_menu(game: &mut Game) -> String {
    game.app.insert_resource(Playing);
    (0..23).for_each(|_| game.pass(HOUR));
    game.world().remove_resource::<Playing>();
    (0..2).for_each(|_| game.pass(HOUR));
    game.app.insert_resource(Playing);
    pass_hours(game, 24)
}

#[test]
fn an_occurrence_waits_behind_any_other_condition_of_its_system_or_its_sets() {
    let playing = || resource_exists::<Playing>;
    let never = || rule_occurred(Recurrence::each_year());
    let forms = [
        note_hour.run_if(playing().and_then(midnight())),
        note_hour.run_if(playing()).run_if(midnight()),
        note_hour.run_if(midnight()).run_if(playing()),
        note_hour
            .run_if(never().or_else(midnight()))
            .run_if(playing()),
        note_hour.run_if(midnight()).in_set(Play),
        (note_hour, || ()).run_if(midnight()).in_set(Play),
        (note_hour.run_if(midnight()), || ()).run_if(playing()),
        ((note_hour, || ()).run_if(midnight()), || ()).run_if(playing()),
        (note_hour, || ())
            .distributive_run_if(midnight())
            .in_set(Play),
    ];
    for (index, form) in forms.into_iter().enumerate() {
        let mut game = Game::manual();
        game.app.add_systems(Update, form);
        game.app.configure_sets(Update, Play.run_if(playing()));
        assert_eq!(log_around_a_menu(&mut game), "26 48", "form {index}");
    }
}

#[test]
fn an_occurrence_waits_in_schedules_and_behind_conditions_that_come_later() {
    let mut game = Game::manual();
    let noon = rule_occurred(Recurrence::daily(HoursTime::new(12, 0, 0)));
    (game.app).add_systems(Update, note_hour.run_if(noon).run_if(|| true).in_set(Play));
    game.frames(1, 0);
    (game.app).configure_sets(Update, Play.run_if(not(resource_exists::<Playing>)));
    let late = note_hour.run_if(midnight());
    (game.app).add_systems(Last, late.run_if(resource_exists::<Playing>));
    assert_eq!(log_around_a_menu(&mut game), "24 26 48");
}

#[test]
fn an_occurrence_that_is_waiting_ends_with_its_game() {
    let mut game = Game::manual();
    let system = note_hour.run_if(midnight());
    (game.app).add_systems(Update, system.run_if(resource_exists::<Playing>));
    game.pass(DAY);
    game.app.insert_resource(Clocks::default());
    game.app.insert_resource(Playing);
    game.frames(2, 0);
    assert_eq!(game.take_log(), [""; 0]);
}

#[test]
fn a_timetable_and_a_later_part_of_a_combination_only_choose_among_occurrences() {
    let mut game = Game::manual();
    let eight_hourly = rule_occurred(Recurrence::every(secs(8 * HOUR)));
    let chosen = note_hour
        .run_if(eight_hourly)
        .run_if(timetable_open(hours(9, 17)));
    let passed_over = note_hour.run_if(midnight().and_then(resource_exists::<Playing>));
    (game.app).add_systems(Update, (chosen, passed_over).run_if(|| true));
    assert_eq!(log_around_a_menu(&mut game), "16 40 48");
}
