//! Bad input is an error that changes nothing.

use clock_host::*;

use crate::valley::*;

type Call<'a> = &'a dyn Fn(&mut Game) -> Result<(), Error>;
type Round<'a> = &'a dyn Fn(&mut Game, i64);

#[track_caller]
fn refused<T>(
    time: &mut Game,
    kind: ErrorKind,
    cause: &str,
    call: impl FnOnce(&mut Game) -> Result<T, Error>,
) {
    let before = time.clone();
    let error = call(time).err().expect("it was accepted");
    assert!(
        error.kind() == kind && error.to_string().contains(cause),
        "{error:?}"
    );
    assert_eq!(*time, before);
}

#[test]
fn the_id_of_a_removed_clock_is_refused_everywhere() {
    let mut time = game();
    let (gone, oak) = (
        dream(&time),
        Stages::new([("acorn", 1.days())], "oak").unwrap(),
    );
    let crop = time.grow(gone, &oak, String::new()).unwrap();
    let event = add(&mut time, daily(1).on(gone), "bell");
    time.remove_clock(gone).unwrap();
    let at = Timestamp::EPOCH;
    let calls: [Call<'_>; 11] = [
        &|time| time.schedule(daily(1).on(gone), String::new()).map(drop),
        &|time| time.reschedule(event, at),
        &|time| time.grow(gone, &oak, String::new()).map(drop),
        &|time| time.growth_mut(crop).map(drop),
        &|time| time.follow_routine(gone, "baker", String::new()).map(drop),
        &|time| time.listen(gone, Boundary::Day, String::new()).map(drop),
        &|time| time.clock_mut(gone).map(drop),
        &|time| time.sleep_until(gone, at, String::new()),
        &|time| time.jump(gone, at).map(drop),
        &|time| time.remove_clock(gone).map(drop),
        &|time| time.leave_server(gone),
    ];
    for call in calls {
        refused(&mut time, ErrorKind::UnknownClock, "it was removed", call);
    }
    assert!(!time.cancel(event) && time.due_at(event).is_none());
}

#[test]
fn bad_times_names_and_ids_are_refused() {
    use ErrorKind::*;
    let time = &mut game_at(&months_of(28), "1-1-2 0:00");
    let world = time.main_id();
    let oak = Stages::new([("acorn", 1.days())], "oak").unwrap();
    let (crop, felled) = (
        time.grow(world, &oak, String::new()).unwrap(),
        time.grow(world, &oak, String::new()).unwrap(),
    );
    assert!(time.cancel(felled));
    let past = Timestamp::EPOCH;
    refused(time, OutOfRange, "before the clock's time", |it| {
        it.sleep_until(world, past, String::new())
    });
    refused(time, OutOfRange, "before the clock's time", |it| {
        it.skip_to(world, past)
    });
    refused(time, Negative, "must not be negative", |it| {
        it.run_for(-1.hours())
    });
    refused(time, NotFinite, "delta", |it| it.process(f64::NAN));
    refused(time, Overflow, "the event's time", |it| {
        it.schedule(When::after(Micros::MAX), String::new())
    });
    refused(time, Overflow, "the time away", |it| {
        it.run_time_away_for(seconds(1 << 40))
    });
    refused(time, UnknownName, "no list of stages named \"rye\"", |it| {
        it.grow(world, "rye", String::new())
    });
    refused(time, UnknownName, "no routine named", |it| {
        it.follow_routine(world, "Bo", String::new())
    });
    refused(time, UnknownEvent, "growth 2 is not there", |it| {
        it.growth(felled).map(drop)
    });
    refused(time, UnknownName, "stump", |it| {
        it.growth_mut(crop)?.set_stage("stump")
    });
    refused(time, Negative, "age", |it| {
        it.growth_mut(crop)?.add_age(-1.hours())
    });
    refused(time, UnknownEvent, "not pending", |it| {
        it.reschedule(crop.into(), past)
    });
    time.clock_mut(world)
        .unwrap()
        .set_speed_multiplier(Rate::ZERO);
    refused(time, OutOfRange, "speed is 0", |it| {
        it.run_until(world, Timestamp::MAX)
    });
}

#[test]
fn an_overflow_half_way_changes_nothing() {
    let mut time = game();
    let (world, far) = (time.main_id(), Timestamp::MAX - hours(1));
    add(&mut time, When::after(1.minutes()), "near");
    add(&mut time, When::after(2.hours()), "far");
    refused(&mut time, ErrorKind::Overflow, "event 2", |it| {
        it.jump(world, far)
    });

    let mut time = game();
    let _ = time.jump(dream(&time), far).unwrap();
    time.run_for(2.hours()).unwrap();
    refused(
        &mut time,
        ErrorKind::Overflow,
        "clock \"dream\"",
        Game::next_event,
    );
    time.interrupt();
    assert_eq!(time.next_event(), Ok(None));
}

#[test]
fn a_patch_that_cannot_apply_changes_nothing() {
    let mut time = game();
    let late = DayShares::new([(HoursTime::new(22, 0, 0), 1)]).unwrap();
    time.clock_mut(time.main_id())
        .unwrap()
        .set_day_shares(Some(late))
        .unwrap();
    let patch = settings_with([27; 4], "units = { hours_per_day = 20 }", "", "pacing = 5");
    let (save, cause) = (saved(&time), "clock \"world\": day_shares[0]");
    refused(&mut time, ErrorKind::OutOfRange, cause, |it| {
        it.patch(&patch)
    });
    refused(&mut game(), ErrorKind::OutOfRange, cause, |it| {
        it.load(save, &patch)
    });
}

/// Pulls until an error, and returns how many events came before it.
fn until_runaway(time: &mut Timekeeper<()>, handle: impl Fn(&mut Timekeeper<()>)) -> usize {
    let mut count = 0;
    loop {
        match time.next_event() {
            Ok(fired) => assert!(fired.is_some(), "it ended after {count}"),
            Err(error) => break assert_eq!(error.kind(), ErrorKind::Runaway),
        }
        handle(time);
        count += 1;
    }
    count
}

#[test]
fn a_handler_that_always_schedules_for_its_own_moment_is_an_error() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    let again =
        |time: &mut Timekeeper<()>| _ = time.schedule(When::after(Micros::ZERO), ()).unwrap();
    (0..5).for_each(|_| again(&mut time));
    assert_eq!(until_runaway(&mut time, again), 1_000_005);
    // The events are still pending, and the count starts again.
    assert_eq!(std::iter::from_fn(|| time.next_event().unwrap()).count(), 5);
}

#[test]
fn time_that_nests_without_end_is_an_error() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    time.schedule(When::every(1.hours()), ()).unwrap();
    time.run_for(1.hours()).unwrap();
    for _ in 0..2 {
        assert_eq!(
            until_runaway(&mut time, |time| time.run_for(2.hours()).unwrap()),
            1_000
        );
    }
}

#[test]
fn sleeping_night_after_night_is_no_runaway() {
    let mut time = game();
    sleep(&mut time, "1-1-2 0:00");
    let log = play_with(&mut time, |time, fired| {
        if fired.at() < Timestamp::EPOCH + hours(24 * 3_000) {
            time.sleep_until(fired.clock(), fired.at() + hours(24), String::new())
                .unwrap();
        }
    });
    assert_eq!(log.len(), 3_000);
}

#[test]
fn a_sleep_that_is_always_begun_again_and_interrupted_is_an_error() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    let toss_and_turn = |time: &mut Timekeeper<()>| {
        time.sleep_until(time.main_id(), Timestamp::EPOCH + hours(8), ())
            .unwrap();
        time.interrupt();
    };
    toss_and_turn(&mut time);
    assert_eq!(until_runaway(&mut time, toss_and_turn), 1_000_001);
}

/// A game in a handler, whose save says that ten more events for this moment are a runaway.
fn nearly_runaway() -> (Game, ScheduledId, GrowthId, RoutineId) {
    let mut time = game();
    let world = time.main_id();
    let bell = add(&mut time, When::at(Timestamp::EPOCH + hours(1)), "bell");
    let oak = Stages::new([("acorn", 1.days())], "oak").unwrap();
    let oak = time.grow(world, oak, String::new()).unwrap();
    let baker = time.follow_routine(world, always("home"), String::new());
    add(&mut time, When::after(Micros::ZERO), "now");
    play_to(&mut time, "now");
    let mut save = serde_json::to_value(&time).unwrap();
    let version = save.as_object_mut().unwrap().values_mut().next().unwrap();
    version["state"]["standstill"][1] = "999990".into();
    let time = serde_json::from_value(save).unwrap();
    (time, bell, oak, baker.unwrap())
}

fn always(step: &str) -> Routine<String> {
    Routine::new().on(DayFilter::new(), [(HoursTime::new(5, 0, 0), step.into())])
}

#[test]
fn whatever_makes_something_due_at_once_counts_towards_a_runaway() {
    let (start, bell, oak, baker) = nearly_runaway();
    let (world, at) = (start.main_id(), |count| Timestamp::EPOCH + hours(count));
    let minute = Micros::from_secs(60);
    for is_due in [false, true] {
        let calls: [Round<'_>; 4] = [
            &|time, _| time.reschedule(bell, at(i64::from(!is_due))).unwrap(),
            &|time, _| {
                let span = if is_due { hours(24) } else { minute };
                time.growth_mut(oak).unwrap().add_age(span).unwrap();
            },
            &|time, _| {
                let span = if is_due { hours(1) } else { minute };
                _ = time.jump(world, time[world].now() + span).unwrap();
            },
            &|time, round| {
                let step = if is_due && round % 2 == 0 {
                    "inn"
                } else {
                    "home"
                };
                time.set_routine(baker, always(step)).unwrap();
            },
        ];
        for (index, call) in calls.into_iter().enumerate() {
            let mut time = start.clone();
            (0..10).for_each(|round| call(&mut time, round));
            let error = time.next_event().err().map(|error| error.kind());
            assert_eq!(error, is_due.then_some(ErrorKind::Runaway), "{index}");
        }
    }
}

#[test]
fn a_sleep_that_is_too_long_for_the_host_is_an_error() {
    let mut time = Game::new(&HostSettings::new()).unwrap();
    let world = time.main_id();
    (time.clock_mut(world).unwrap()).set_speed_multiplier(Rate::constant(1, 4));
    (time.run_until(world, Timestamp::from_micros(i64::MAX / 2))).unwrap();
    refused(
        &mut time,
        ErrorKind::Overflow,
        "the host's delta",
        Game::next_event,
    );
}
