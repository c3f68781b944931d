//! What an engine's adapter asks of a timekeeper beside the loop.

use clock_host::{
    Boundary, ErrorKind, EventId, GameClock, HostSettings, Micros, Rate, ScheduledId, Stages,
    Timekeeper, Timestamp, ToSpan, When,
};

fn hour(count: i32) -> Timestamp {
    Timestamp::from_micros(i64::from(count) * 3_600_000_000)
}

fn new_game() -> Timekeeper<&'static str> {
    Timekeeper::new(&HostSettings::new()).unwrap()
}

fn play(time: &mut Timekeeper<&'static str>) -> Vec<&'static str> {
    std::iter::from_fn(|| time.next_event().unwrap().map(|fired| *fired.payload())).collect()
}

#[test]
fn a_replaced_clock_keeps_its_turn_and_brings_its_own_skip() {
    let (mut time, mut saved) = (new_game(), new_game());
    let world = time.main_id();
    let dream = time.add_clock("dream", GameClock::default()).unwrap();
    time.schedule(When::at(hour(2)).on(dream), "dream").unwrap();
    time.sleep_until(world, hour(9), "old sleep").unwrap();
    saved.schedule(When::at(hour(3)), "world").unwrap();
    saved.skip_to(world, hour(1)).unwrap();

    time.replace_clock(world, &mut saved, world).unwrap();
    time.run_for(2.hours()).unwrap();
    assert_eq!(play(&mut time), ["world", "dream"]);
    assert_eq!((time[world].now(), time[dream].now()), (hour(3), hour(2)));
    let before = time.clone();
    assert!(time.replace_clock(world, &mut saved, world).is_err());
    assert_eq!(time, before);
}

#[test]
fn an_unfinished_moment_is_refused_where_it_cannot_be_right() {
    let mut time = new_game();
    let world = time.main_id();
    let unknown = ScheduledId::new(world, EventId::from_i64(1).unwrap());
    let refused = time.adopt_occurrences(world, [(unknown, hour(0), 0, "never")]);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::UnknownEvent);
    time.listen(world, Boundary::Day, "day").unwrap();
    let refused = time.adopt_boundaries(world, Boundary::Year, 0);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Inconsistent);
    assert_eq!(time, new_game());
}

#[test]
fn time_asked_for_at_the_end_of_a_moment_comes_before_the_rest_of_the_turn() {
    let mut time = new_game();
    let world = time.main_id();
    time.schedule(When::at(hour(1)), "bed").unwrap();
    time.run_for(2.hours()).unwrap();
    assert!(time.next_event().unwrap().is_some());
    assert_eq!(time.finish_moment(|_, _| true).unwrap(), None);
    time.sleep_until(world, hour(6), "woke").unwrap();
    assert_eq!(
        (play(&mut time), time[world].now()),
        (vec!["woke"], hour(7))
    );
}

#[test]
fn a_clock_that_keeps_up_waits_out_a_pause_and_then_makes_it_up() {
    let mut time = new_game();
    let world = time.main_id();
    time.schedule(When::at(hour(1)), "bell").unwrap();
    time.pause("menu");
    time.keep_up_with(world, hour(2)).unwrap();
    assert_eq!((play(&mut time), time[world].now()), (vec![], hour(0)));
    time.resume("menu");
    time.keep_up_with(world, hour(3)).unwrap();
    time.keep_up_with(world, hour(3)).unwrap();
    assert_eq!(
        (play(&mut time), time[world].now()),
        (vec!["bell"], hour(3))
    );
}

#[test]
fn a_growth_that_is_planted_from_anothers_exact_age_loses_no_fraction() {
    let mut time = new_game();
    let (world, stages) = (time.main_id(), Stages::new([("seed", 1.days())], "ripe"));
    let first = time.grow(world, stages.clone().unwrap(), "first").unwrap();
    (time.growth_mut(first).unwrap()).set_rate(Rate::new(1, 3).unwrap());
    time.run_for(Micros::from_micros(2)).unwrap();
    play(&mut time);
    let age = time.growth(first).unwrap().exact_age().clone();
    let second = time.grow_from(world, stages.unwrap(), age, "copy").unwrap();
    assert_eq!(time.due_at(second), Some(hour(72)));
}

#[test]
fn time_asked_for_after_a_handler_has_ended_comes_after_the_sleep() {
    let mut time = new_game();
    let world = time.main_id();
    time.schedule(When::at(hour(1)), "autosave").unwrap();
    time.sleep_until(world, hour(6), "woke").unwrap();
    assert!(time.next_event().unwrap().is_some());
    time.end_handler();
    time.run_for(2.hours()).unwrap();
    assert_eq!(play(&mut time), ["woke"]);
    assert_eq!(time[world].now(), hour(8));
}
