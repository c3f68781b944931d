//! Deltas, pauses and the ends of handlers within a frame.

use std::time::Duration;

use clock_host::*;

use crate::valley::*;

/// A game that has had a frame, and has nothing due.
fn running() -> Game {
    let mut time = game();
    time.process(0.0).unwrap();
    play(&mut time);
    time
}

#[test]
fn a_drawn_frame_resets_the_delta_unless_physics_steps_drive_the_clocks() {
    for (mode, delta) in [
        (DriveMode::Process, hours(0)),
        (DriveMode::Manual, hours(0)),
        (DriveMode::PhysicsProcess, hours(2)),
    ] {
        let mut time = game();
        time.set_drive_mode(mode);
        play_for(&mut time, 2.hours());
        time.process(0.0).unwrap();
        assert_eq!(time.main().delta(), delta, "{mode:?}");
    }
}

#[test]
fn replaced_deltas_are_never_negative_and_move_no_clock() {
    let mut time = game();
    let (world, dream) = (time.main_id(), dream(&time));
    play_for(&mut time, 2.hours());
    time.replace_deltas(|id, delta| delta + hours(if id == world { 3 } else { -3 }));
    assert_eq!([world, dream].map(|id| time[id].delta()), [5, 0].map(hours));
    assert_eq!(now(&time), "1 Thaw 1 2:00");
}

#[test]
fn the_host_and_a_clock_each_release_all_their_own_pauses() {
    let mut time = game();
    let world = time.main_id();
    for name in ["menu", "cutscene"] {
        time.pause(name);
        time.clock_mut(world).unwrap().pause(name);
    }
    time.resume_all();
    assert!(!time.is_paused() && time[world].is_paused());
    time.clock_mut(world).unwrap().resume_all();
    assert!(!time[world].is_paused());
}

#[test]
fn a_pause_holds_a_frame_in_which_nothing_is_due() {
    let mut time = running();
    time.process(0.25).unwrap();
    time.pause("menu");
    play(&mut time);
    assert_eq!(now(&time), "1 Thaw 1 0:00");
    time.resume("menu");
    play(&mut time);
    assert_eq!(now(&time), "1 Thaw 1 0:15");
}

#[test]
fn the_rest_of_a_nanosecond_passes_after_its_event() {
    let mut time = Game::new(&with_keys("pacing = 6000")).unwrap();
    add(&mut time, When::after(Micros::from_micros(1)), "spark");
    time.process(Duration::from_nanos(1)).unwrap();
    play_to(&mut time, "spark");
    assert_eq!(time.next_due_event(), Ok(None));
    play(&mut time);
    assert_eq!(time.main().now(), Timestamp::from_micros(6));
}

#[test]
fn a_finished_moments_handler_lasts_until_the_next_pull() {
    let mut time = game();
    add(&mut time, When::after(9.seconds()), "first");
    add(&mut time, When::after(9.seconds()), "second");
    time.process(0.25).unwrap();
    play_to(&mut time, "first");
    let second = time.finish_moment(|_, _| true).unwrap().unwrap();
    assert_eq!(second.payload(), "second");
    assert_eq!(time.finish_moment(|_, _| true), Ok(None));
    play(&mut time);

    // A handler's pause would discard this step.
    time.run_engine_delta(1.0).unwrap();
    time.pause("menu");
    time.resume("menu");
    play(&mut time);
    assert_eq!(now(&time), "1 Thaw 1 1:15");
}

#[test]
fn interrupting_all_leaves_only_frames_and_time_away() {
    let mut time = game();
    time.process(0.25).unwrap();
    time.run_time_away_for(seconds(2)).unwrap();
    time.run_engine_delta(4.0).unwrap();
    time.run_for(8.hours()).unwrap();
    sleep(&mut time, "1-1-2 0:00");
    assert_eq!(time.time_away_left(), seconds(2));
    time.interrupt_all();
    assert_eq!(play(&mut time), ["woke 1 Thaw 1 0:00"]);
    assert_eq!(now(&time), "1 Thaw 1 2:15");
}

#[test]
fn a_fast_clock_finishes_its_step_after_its_event() {
    let mut time = game();
    let world = time.main_id();
    (time.clock_mut(world).unwrap()).set_speed_multiplier(Rate::from(10));
    add(&mut time, When::after(Micros::from_micros(3)), "spark");
    time.run_for(Micros::from_micros(1)).unwrap();
    play_to(&mut time, "spark");
    assert_eq!(time.next_due_event(), Ok(None));
    play(&mut time);
    assert_eq!(time[world].now(), Timestamp::from_micros(10));
}

#[test]
fn a_sleep_follows_the_frame_that_was_noted_before_it() {
    let mut time = game();
    time.process(0.25).unwrap();
    sleep(&mut time, "1-1-1 6:00");
    play(&mut time);
    assert_eq!(now(&time), "1 Thaw 1 6:00");
}

#[test]
fn a_handlers_requests_keep_their_order_when_it_ends_the_skip_that_it_came_in() {
    let mut time = game();
    let dream = dream(&time);
    add(&mut time, When::after(1.hours()).on(dream), "nightmare");
    time.skip_by(dream, 2.hours()).unwrap();
    play_to(&mut time, "nightmare");
    sleep(&mut time, "1-1-1 6:00");
    time.interrupt_clock(dream);
    time.run_for(2.hours()).unwrap();
    play(&mut time);
    assert_eq!(now(&time), "1 Thaw 1 8:00");
}
