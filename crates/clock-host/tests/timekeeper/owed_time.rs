//! The sources of time, and the order in which it is spent.

use clock_host::*;

use crate::valley::*;

fn dreamt(time: &Game) -> Micros {
    time[dream(time)].now() - Timestamp::EPOCH
}

#[test]
fn the_speed_buttons_act_on_frames_alone() {
    let mut time = game();
    time.set_fast_forward(Rate::from(6));
    sleep(&mut time, "1-1-1 6:00");
    play(&mut time);
    assert_eq!(dreamt(&time), hours(6));

    time.see_wall_clock(seconds(0));
    time.run_time_away(seconds(1_000), seconds(24)).unwrap();
    play(&mut time);
    assert_eq!(dreamt(&time), hours(30));

    time.process(0.25).unwrap();
    assert!(play_for(&mut time, 30.minutes()).is_empty());
    assert_eq!(dreamt(&time), hours(32));
}

#[test]
fn a_sleep_is_held_by_no_pause_but_another_clocks_own() {
    let mut time = game();
    time.pause("menu");
    for clock in [time.main_id(), dream(&time)] {
        time.clock_mut(clock).unwrap().pause("curse");
    }
    sleep(&mut time, "1-1-1 6:00");
    assert_eq!(play(&mut time), ["woke 1 Thaw 1 6:00"]);
    assert_eq!(dreamt(&time), Micros::ZERO);
}

#[test]
fn a_fast_clock_stops_exactly_at_an_event_a_pause_and_the_morning() {
    for stop in ["woke", "interrupt", "pause", "zero"] {
        let mut time = game();
        time.clock_mut(time.main_id())
            .unwrap()
            .set_speed_multiplier(Rate::from(7));
        let three = date(&time, "1-1-1 3:00");
        match stop {
            "woke" => sleep(&mut time, "1-1-1 3:00"),
            "pause" => time.run_engine_delta(1.0).unwrap(),
            _ => sleep(&mut time, "1-1-1 6:00"),
        }
        add(&mut time, When::at(three), stop);
        play_with(&mut time, |time, fired| {
            assert_eq!(time.main().now(), three);
            match fired.payload().as_str() {
                "interrupt" => time.interrupt(),
                "pause" => time.pause("alert"),
                "zero" => time
                    .clock_mut(fired.clock())
                    .unwrap()
                    .set_speed_multiplier(Rate::ZERO),
                _ => {}
            }
        });
        assert_eq!(time.main().now(), three, "{stop}");
    }
}

#[test]
fn three_days_away_with_an_event_each_second_are_no_runaway() {
    let mut time = Timekeeper::new(&HostSettings::from_toml("pacing = 1").unwrap()).unwrap();
    time.schedule(When::every(1.seconds()), ()).unwrap();
    time.see_wall_clock(seconds(0));
    time.run_time_away(seconds(259_200), seconds(u64::MAX))
        .unwrap();
    assert_eq!(
        std::iter::from_fn(|| time.next_event().unwrap()).count(),
        259_200
    );
}

#[test]
fn time_away_follows_the_rest_of_a_sleep_that_was_saved_in_a_handler() {
    let mut time = game();
    add(&mut time, daily(1), "autosave");
    sleep(&mut time, "1-1-1 6:00");
    assert!(time.next_event().unwrap().is_some());
    time.see_wall_clock(seconds(0));

    for mut time in [loaded(&time, &months_of(28)).0, saved(&time), time] {
        time.run_time_away(seconds(2), seconds(99)).unwrap();
        play(&mut time);
        assert_eq!(now(&time), "1 Thaw 1 8:00");
    }
}

#[test]
fn time_away_keeps_its_place_among_other_requests() {
    for is_in_handler in [false, true] {
        let mut time = game();
        if is_in_handler {
            add(&mut time, When::after(Micros::ZERO), "now");
            play_to(&mut time, "now");
        }
        sleep(&mut time, "1-1-1 6:00");
        time.run_for(1.hours()).unwrap();
        time.run_time_away_for(seconds(2)).unwrap();
        add(&mut time, daily(7), "bell");
        play_to(&mut time, "bell");
        assert_eq!(time.time_away_left(), seconds(2));
    }
}

#[test]
fn turning_the_devices_clock_back_and_forth_pays_once() {
    let mut time = game();
    // The first of these only starts the record.
    for wall_clock in [500, 510, 500, 510] {
        time.run_time_away(seconds(wall_clock), seconds(99))
            .unwrap();
        play(&mut time);
        time = loaded(&time, &months_of(28)).0;
    }
    assert_eq!(now(&time), "1 Thaw 1 10:00");
}

#[test]
fn a_frame_after_hibernation_counts_for_a_quarter_of_a_second() {
    let uncapped = HostSettings::from_toml("max_delta_ms = 'off'").unwrap();
    for (settings, game_seconds) in [(HostSettings::new(), 250), (uncapped, 79_200_000)] {
        let mut time = Game::new(&settings).unwrap();
        time.process(seconds(22 * 3_600)).unwrap();
        play(&mut time);
        assert_eq!(time.main().delta(), Micros::from_secs(game_seconds));
    }
}

#[test]
fn a_handlers_pause_discards_frame_time_and_any_other_holds_it() {
    let mut time = game();
    add(&mut time, When::after(1.hours()), "raid");
    time.run_engine_delta(4.0).unwrap();
    play_to(&mut time, "raid");
    let mut outside = time.clone();
    outside.process(0.0).unwrap();
    for (time, expected) in [
        (&mut time, "1 Thaw 1 3:00"),
        (&mut outside, "1 Thaw 1 6:00"),
    ] {
        time.pause("menu");
        time.process(0.25).unwrap();
        play_for(time, 2.hours());
        assert_eq!(now(time), "1 Thaw 1 3:00");
        time.resume("menu");
        play(time);
        assert_eq!(now(time), expected);
    }
}

#[test]
fn what_handlers_ask_for_runs_in_order_after_their_moment_and_before_the_frame() {
    let mut time = game();
    for name in ["nap", "chores", "bell"] {
        add(&mut time, When::after(1.hours()), name);
    }
    add(&mut time, When::after(4.hours()), "wolves");
    time.run_engine_delta(2.0).unwrap();
    let log = play_with(&mut time, |time, fired| match fired.payload().as_str() {
        "nap" => sleep(time, "1-1-1 3:00"),
        "chores" => time.run_for(5.hours()).unwrap(),
        "wolves" => time.interrupt(),
        _ => {}
    });
    assert_eq!(
        log[2..],
        [
            "bell 1 Thaw 1 1:00",
            "woke 1 Thaw 1 3:00",
            "wolves 1 Thaw 1 4:00"
        ]
    );
    assert_eq!(now(&time), "1 Thaw 1 5:00");
}

#[test]
fn a_sleep_ends_at_its_moment_inside_a_turn_and_outlasts_an_interrupted_one() {
    for (is_cut_short, end) in [(false, "1 Thaw 1 11:00"), (true, "1 Thaw 1 6:00")] {
        let mut time = game();
        add(&mut time, When::after(1.hours()), "dream");
        add(&mut time, When::after(2.hours()), "noise");
        sleep(&mut time, "1-1-1 6:00");
        let log = play_with(&mut time, |time, fired| match fired.payload().as_str() {
            "dream" => time.run_for(10.hours()).unwrap(),
            "noise" if is_cut_short => time.interrupt(),
            _ => assert!(!fired.is_early()),
        });
        assert_eq!(
            (&log[2..], now(&time).as_str()),
            (&["woke 1 Thaw 1 6:00".to_owned()][..], end)
        );
    }
}

#[test]
fn one_moment_goes_by_clock_and_then_by_kind() {
    let mut time = game();
    let (world, six) = (time.main_id(), HoursTime::new(6, 0, 0));
    let when = || When::after(6.hours());
    time.schedule(when().on(dream(&time)), "other clock".into())
        .unwrap();
    sleep(&mut time, "1-1-1 6:00");
    time.wait(when(), "wait".into()).unwrap();
    let routine = Routine::new().on(DayFilter::new(), [(six, "step".to_owned())]);
    time.follow_routine(world, routine, String::new()).unwrap();
    time.grow(
        world,
        Stages::new([("seed", 6.hours())], "stage").unwrap(),
        String::new(),
    )
    .unwrap();
    add(&mut time, when(), "event");
    time.listen_to_rule(world, Recurrence::daily(six), "listener".into())
        .unwrap();
    let expected = [
        "listener",
        "event",
        "stage",
        "step",
        "wait",
        "woke",
        "other clock",
    ];
    assert_eq!(
        play(&mut time),
        expected.map(|name| format!("{name} 1 Thaw 1 6:00"))
    );
}

#[test]
fn a_backlog_is_folded_up_to_each_other_event() {
    let mut time = game();
    add(&mut time, When::after(7.hours()), "upgrade");
    add(&mut time, When::latest(Recurrence::each_minute()), "income");
    add(&mut time, When::latest(Recurrence::hourly(30)), "tax");
    time.run_for(8.hours() + 45.minutes()).unwrap();
    let mut missed = Vec::new();
    let log = play_with(&mut time, |time, fired| {
        assert_eq!(time.main().now(), fired.at());
        missed.push(fired.missed());
    });
    let expected = [
        "tax 6:30",
        "income 6:59",
        "upgrade 7:00",
        "income 7:00",
        "tax 8:30",
        "income 8:45",
    ];
    assert_eq!(log, expected.map(|it| it.replace(' ', " 1 Thaw 1 ")));
    assert_eq!(missed, [6, 418, 0, 0, 1, 104]);
}

#[test]
fn an_event_for_the_past_keeps_its_time_and_its_handler_reads_the_present() {
    let mut time = game_at(&months_of(28), "1-1-5 0:00");
    add(&mut time, When::at(Timestamp::EPOCH), "late");
    let log = play_with(&mut time, |time, _| assert_eq!(now(time), "5 Thaw 1 0:00"));
    assert_eq!(log, ["late 1 Thaw 1 0:00"]);
}

#[test]
fn a_backlog_on_a_later_clock_comes_before_a_sleeps_end() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    let ship = time.add_clock("ship", GameClock::default()).unwrap();
    let bells = When::latest(Recurrence::each_hour()).on(ship);
    time.schedule(bells, "bell").unwrap();
    time.sleep_until(time.main_id(), Timestamp::EPOCH + hours(6), "woke")
        .unwrap();
    let log = std::iter::from_fn(|| time.next_event().unwrap());
    let log: Vec<_> = log
        .map(|fired| (*fired.payload(), fired.missed()))
        .collect();
    assert_eq!(log, [("bell", 4), ("woke", 0), ("bell", 0)]);
}
