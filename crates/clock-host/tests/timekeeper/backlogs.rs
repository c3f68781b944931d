//! How backlogs are folded among several clocks, and what their handlers read.

use clock_host::*;

use crate::valley::*;

const fn us(count: i64) -> Micros {
    Micros::from_micros(count)
}

fn latest(period: Micros) -> When {
    When::latest(Recurrence::every(period))
}

/// The game, with its second clock at this speed.
fn dreaming_at(speed: Rate) -> (Game, ClockId) {
    let mut time = game();
    let dream = dream(&time);
    time.clock_mut(dream).unwrap().set_speed_multiplier(speed);
    (time, dream)
}

#[test]
fn a_backlog_comes_whole_before_a_sleeps_end_on_its_own_clock() {
    let mut time = game();
    add(&mut time, latest(hours(1)), "income");
    sleep(&mut time, "1-1-1 6:00");
    assert_eq!(
        play(&mut time),
        ["income 1 Thaw 1 6:00", "woke 1 Thaw 1 6:00"]
    );
}

#[test]
fn an_event_at_the_end_of_another_clocks_sleep_still_splits_its_backlog() {
    let (mut time, dream) = dreaming_at(Rate::ONE);
    add(&mut time, daily(6), "bell");
    add(&mut time, latest(hours(1)).on(dream), "income");
    time.run_until(dream, Timestamp::EPOCH + hours(6)).unwrap();
    let expected = [("income", 5), ("bell", 6), ("income", 6)];
    let expected = expected.map(|(name, hour)| format!("{name} 1 Thaw 1 {hour}:00"));
    assert_eq!(play(&mut time), expected);
}

#[test]
fn the_other_backlogs_come_when_a_handler_ends_the_time() {
    let mut time = game();
    add(&mut time, latest(hours(2)), "wages");
    add(&mut time, latest(hours(3)), "rent");
    time.run_for(10.hours()).unwrap();
    assert_eq!(
        play_with(&mut time, |time, _| time.interrupt()),
        ["rent 1 Thaw 1 9:00", "wages 1 Thaw 1 8:00"]
    );
}

#[test]
fn a_clock_with_a_backlog_of_its_own_keeps_step_with_another() {
    for (period, turn) in [(3, 9), (2, 8)] {
        let (mut time, dream) = dreaming_at(Rate::ONE);
        add(&mut time, latest(hours(4)), "wages");
        add(&mut time, latest(hours(period)).on(dream), "rent");
        time.run_for(hours(turn)).unwrap();
        play_to(&mut time, "wages");
        assert_eq!(time[dream].now(), Timestamp::EPOCH + hours(8));
    }
}

#[test]
fn a_slow_clocks_backlog_comes_as_soon_as_the_clock_is_there() {
    let (mut time, dream) = dreaming_at(Rate::constant(1, 10));
    add(&mut time, latest(us(1)).on(dream), "drip");
    time.run_for(us(15)).unwrap();
    play_to(&mut time, "drip");
    assert_eq!(time.main().now(), Timestamp::EPOCH + us(10));
}

#[test]
fn a_listener_reads_a_fast_clock_the_same_whether_or_not_that_folds() {
    for when in [When::every(us(3)), latest(us(3))] {
        let (mut time, dream) = dreaming_at(Rate::from(10));
        let each_step = Recurrence::every(us(1));
        (time.listen_to_rule(time.main_id(), each_step, "step".into())).unwrap();
        add(&mut time, when.on(dream), "spark");
        time.run_for(us(1)).unwrap();
        play_to(&mut time, "step");
        assert_eq!(time[dream].now(), Timestamp::EPOCH + us(3));
    }
}

#[test]
fn a_listener_that_another_clocks_handler_starts_to_hear_has_no_backlog() {
    let (mut time, dream) = dreaming_at(Rate::ONE);
    time.listen(dream, Boundary::Hour, "hour".into()).unwrap();
    add(&mut time, When::after(330.minutes()), "bell");
    time.run_for(6.hours()).unwrap();
    let bell = time.next_heard_event(|_, topic| matches!(topic, Topic::Events));
    assert_eq!(bell.unwrap().unwrap().payload(), "bell");
    assert_eq!(play(&mut time), ["hour 1 Thaw 1 6:00"]);
}

#[test]
fn an_event_that_nobody_hears_does_not_change_when_a_new_listener_starts() {
    let first_hours = [false, true].map(|has_unheard_event| {
        let (mut time, dream) = dreaming_at(Rate::ONE);
        let unheard = has_unheard_event.then(|| add(&mut time, daily(1).on(dream), "unheard"));
        add(&mut time, daily(6), "bell");
        time.run_for(7.hours()).unwrap();
        let bell = time.next_heard_event(|clock, _| clock != dream);
        assert_eq!(bell.unwrap().unwrap().payload(), "bell");
        assert!(unheard.is_none_or(|id| time.cancel(id)));
        time.listen(dream, Boundary::Hour, "hour".into()).unwrap();
        time.next_event().unwrap().unwrap().at()
    });
    assert_eq!(first_hours[0], first_hours[1]);
}
