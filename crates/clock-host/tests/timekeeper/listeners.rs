//! What the program listens and waits for.

use clock_host::*;

use crate::valley::*;

fn festive(days: u32) -> HostSettings {
    let festival = |name| format!("{{ name = '{name}', starts = {{ month = 'Sun', day = 1 }} }}");
    let keys = format!("festivals = [{}, {}]", festival("Fair"), festival("Feast"));
    settings_with([28, days, 28, 28], &keys, "", "")
}

fn listening(mut time: Game) -> Game {
    // Seasons never come, since the calendar has none.
    for boundary in [
        Boundary::Hour,
        Boundary::Festival,
        Boundary::Season,
        Boundary::Month,
    ] {
        time.listen(time.main_id(), boundary, format!("{boundary:?}"))
            .unwrap();
    }
    time
}

#[test]
fn a_save_between_a_moments_listeners_goes_on_with_the_rest() {
    let expected =
        ["Month", "Fair", "Feast", "Hour", "rent"].map(|name| format!("{name} 1 Sun 1 0:00"));
    for (told, days) in (0..=5).flat_map(|told| [(told, 28), (told, 30)]) {
        let mut time = listening(game_at(&festive(28), "1-1-28 23:30"));
        add(&mut time, daily(0), "rent");
        time.run_for(1.hours()).unwrap();
        (0..told).for_each(|_| assert!(time.next_event().unwrap().is_some()));

        let mut before = listening(Game::new(&festive(days)).unwrap());
        let _ = before.load(saved(&time), &festive(days)).unwrap();
        let after = listening(loaded(&time, &festive(days)).0);
        for mut time in [time, before, after] {
            assert_eq!(play(&mut time), expected[told..]);
        }
    }
}

#[test]
fn listeners_and_waits_are_no_part_of_a_save() {
    let mut time = listening(game());
    time.wait(When::after(9.hours()), "wait".into()).unwrap();
    let mut plain = game();
    for time in [&mut time, &mut plain] {
        play_for(time, 150.minutes());
        add(time, daily(8), "rent");
    }
    assert_eq!(
        serde_json::to_string(&time).unwrap(),
        serde_json::to_string(&plain).unwrap()
    );

    // A clone has both, and loading it drops them as loading a save does.
    let _ = plain.load(time, &months_of(28)).unwrap();
    assert_eq!(play_for(&mut plain, 1.days()), ["rent 1 Thaw 1 8:00"]);
}

#[test]
fn minutes_fold_up_to_each_other_event() {
    let mut time = game();
    time.listen(time.main_id(), Boundary::Minute, "minute".into())
        .unwrap();
    add(&mut time, When::after(2.hours()), "bell");
    add(&mut time, When::after(3.hours() + 30.seconds()), "knock");
    let expected = [
        "minute 2:00",
        "bell 2:00",
        "minute 3:00",
        "knock 3:00",
        "minute 5:00",
    ];
    assert_eq!(
        play_for(&mut time, 5.hours()),
        expected.map(|it| it.replace(' ', " 1 Thaw 1 "))
    );
}

#[test]
fn a_listener_that_nobody_hears_stops_nothing_and_has_no_backlog() {
    let mut time = game();
    time.listen(time.main_id(), Boundary::Hour, "hour".into())
        .unwrap();
    add(&mut time, When::latest(Recurrence::each_minute()), "income");
    time.run_for(1_000.days() + 30.minutes()).unwrap();
    let mut pull = || {
        time.next_heard_event(|_, topic| topic == Topic::Events)
            .unwrap()
    };
    assert_eq!(
        (pull().map(|fired| fired.missed()), pull()),
        (Some(1_440_029), None)
    );
    time.retain(|_, payload| payload == "hour");
    assert_eq!(play_for(&mut time, 1.hours()), ["hour 21 Snow 9 1:00"]);
}

#[test]
fn minutes_that_nobody_heard_are_not_told_later() {
    let mut time = game();
    time.listen(time.main_id(), Boundary::Minute, "minute".into())
        .unwrap();
    time.run_for(10.minutes() + 30.seconds()).unwrap();
    assert_eq!(time.next_heard_event(|_, _| false).unwrap(), None);

    time.run_for(1.minutes()).unwrap();
    assert_eq!(told(time), [("minute".to_owned(), 660_000_000, 0)]);
}

#[test]
fn the_last_minute_comes_before_a_boundary_within_it() {
    let keys = "times_of_day = [
        { name = 'Day', starts = '6:00:30' }, { name = 'Night', starts = '18:00' },
    ]";
    let mut time = game_at(&with_calendar(keys), "1-1-1 5:50");
    for boundary in [Boundary::TimeOfDay, Boundary::Minute] {
        time.listen(time.main_id(), boundary, format!("{boundary:?}"))
            .unwrap();
    }
    time.run_for(15.minutes()).unwrap();
    let expected = [
        ("Minute", 21_600_000_000, 9),
        ("TimeOfDay", 21_630_000_000, 0),
        ("Minute", 21_900_000_000, 4),
    ];
    let expected = expected.map(|(name, at, missed)| (name.to_owned(), at, missed));
    assert_eq!(told(time), expected);
}

#[test]
fn an_interval_keeps_its_beat_through_a_load() {
    let hungry = |time: &mut Game| {
        let rule = Recurrence::every(hours(5));
        time.listen_to_rule(time.main_id(), rule, "hunger".into())
            .unwrap()
    };
    let mut time = game_at(&months_of(28), "1-2-1 1:00");
    let hunger = hungry(&mut time);
    assert_eq!(play_for(&mut time, 7.hours()), ["hunger 1 Sun 1 6:00"]);
    let (mut later, _) = loaded(&time, &months_of(30));
    hungry(&mut later);
    assert_eq!(play_for(&mut later, 7.hours()), ["hunger 1 Sun 1 11:00"]);
    assert!(time.cancel(hunger) && play_for(&mut time, 7.hours()).is_empty());
}

#[test]
fn an_interval_keeps_the_time_left_and_its_turn_through_a_jump() {
    let mut time = game();
    let world = time.main_id();
    let start = time[world].now();
    for (span, name) in [(2, "faint"), (4, "rent")] {
        let rule = Recurrence::every(hours(span));
        time.listen_to_rule(world, rule, name.into()).unwrap();
    }
    assert!(play_for(&mut time, 1.hours()).is_empty());
    _ = time.jump(world, start + hours(10)).unwrap();
    assert_eq!(play_for(&mut time, 2.hours()), ["faint 1 Thaw 1 11:00"]);
    time.run_for(1.hours()).unwrap();
    play_to(&mut time, "faint");
    _ = time.jump(world, start).unwrap();
    assert_eq!(play(&mut time), ["rent 1 Thaw 1 0:00"]);
}

#[test]
fn a_save_before_or_between_listeners_to_minutes_tells_each_once() {
    let settings = HostSettings::new();
    // With an event at that moment the clock stops there, and with none it is a fold.
    for expected in [
        &["first", "second"][..],
        &["bell", "first", "second"],
        &["first", "second", "gong"],
    ] {
        let mut time = Timekeeper::new(&settings).unwrap();
        let face = time.add_clock("face", GameClock::default()).unwrap();
        for name in expected {
            match *name {
                "bell" => time.schedule(When::after(3.minutes()), *name),
                "gong" => time.schedule(When::after(3.minutes()).on(face), *name),
                _ => time.listen(face, Boundary::Minute, *name),
            }
            .unwrap();
        }
        time.run_for(3.minutes()).unwrap();
        for name in expected {
            assert_eq!(
                time.next_event().unwrap().map(Fired::into_payload),
                Some(*name)
            );
            _ = time.load(time.clone(), &settings).unwrap();
        }
        assert_eq!(time.next_event().unwrap(), None);
    }
}

#[test]
fn a_save_after_a_moments_last_listener_leaves_a_fold_whole() {
    let (settings, every) = (HostSettings::new(), |micros| {
        Recurrence::every(Micros::from_micros(micros))
    });
    let mut time = Timekeeper::new(&settings).unwrap();
    let world = time.main_id();
    time.clock_mut(world)
        .unwrap()
        .set_speed_multiplier(Rate::from(5));
    time.listen_to_rule(world, every(3), "beat").unwrap();
    time.schedule(When::latest(every(1)), "tick").unwrap();
    time.run_for(Micros::from_micros(1)).unwrap();
    while *time.next_event().unwrap().unwrap().payload() != "beat" {}
    _ = time.load(time.clone(), &settings).unwrap();
    let fired = time.next_event().unwrap().unwrap();
    assert_eq!((fired.at().as_micros(), fired.missed()), (5, 2));
}

#[test]
fn a_listener_that_cancels_itself_before_a_save_costs_the_next_nothing() {
    for boundary in [Boundary::Hour, Boundary::Minute] {
        let mut time = game();
        let [once, _] = ["once", "always"]
            .map(|name| time.listen(time.main_id(), boundary, name.into()).unwrap());
        add(&mut time, When::after(1.hours()), "bell");
        time.run_for(1.hours()).unwrap();
        play_to(&mut time, "once");
        assert!(time.cancel(once));
        let _ = time.load(saved(&time), &months_of(28)).unwrap();
        assert_eq!(
            play(&mut time),
            ["always 1 Thaw 1 1:00", "bell 1 Thaw 1 1:00"]
        );
    }
}

fn listen_on_face(time: &mut Game) {
    let face = time.clock_id("face").unwrap();
    time.listen(face, Boundary::Minute, "minute".into())
        .unwrap();
    for (micros, name) in [(179_999_998, "second"), (179_999_996, "first")] {
        let rule = Recurrence::every(Micros::from_micros(micros));
        time.listen_to_rule(face, rule, name.into()).unwrap();
    }
}

/// In the handler of a bell, when a later clock that runs at 6× has come to its third minute.
fn at_the_bell(listen: fn(&mut Game)) -> Game {
    let mut time = Game::new(&HostSettings::new()).unwrap();
    let face = time.add_clock("face", GameClock::default()).unwrap();
    (time.clock_mut(face).unwrap()).set_speed_multiplier(Rate::from(6));
    listen(&mut time);
    add(&mut time, When::after(30.seconds()), "bell");
    time.run_for(30.seconds()).unwrap();
    play_to(&mut time, "bell");
    assert_eq!(time[face].now().as_micros(), 180_000_000);
    time
}

fn told(mut time: Game) -> Vec<(String, i64, u64)> {
    let fired = std::iter::from_fn(|| time.next_event().unwrap());
    (fired.map(|it| (it.payload().clone(), it.at().as_micros(), it.missed()))).collect()
}

#[test]
fn listeners_on_a_fast_clock_shift_no_reading_and_still_come_in_order_through_a_load() {
    assert_eq!(told(at_the_bell(|_| ())), []);
    let expected = [
        ("first", 179_999_996),
        ("second", 179_999_998),
        ("minute", 180_000_000),
    ];
    let expected = expected.map(|(name, at)| (name.to_owned(), at, 0));
    for pulled in 0..=3 {
        let mut time = at_the_bell(listen_on_face);
        (0..pulled).for_each(|_| assert!(time.next_event().unwrap().is_some()));
        assert_eq!(told(time.clone()), expected[pulled..]);
        _ = time.load(saved(&time), &HostSettings::new()).unwrap();
        assert_eq!(told(time), expected[pulled..]);
    }
}

fn listen_to_minutes(time: &mut Game) {
    let face = time.clock_id("face").unwrap();
    time.listen(face, Boundary::Minute, "minute".into())
        .unwrap();
}

#[test]
fn a_load_and_a_patch_keep_the_count_of_missed_minutes() {
    let expected = [("minute".to_owned(), 180_000_000, 2)];
    let mut time = at_the_bell(listen_to_minutes);
    assert_eq!(told(time.clone()), expected);

    let mut listening_late = saved(&time);
    listen_to_minutes(&mut listening_late);
    assert_eq!(told(listening_late), expected);

    let patched = HostSettings::from_toml("stages.cress = [{ name = 'ripe' }]").unwrap();
    _ = time.load(saved(&time), &patched).unwrap();
    assert_eq!(told(time), expected);
}

#[test]
fn listeners_that_are_behind_load_from_version_2() {
    let time = at_the_bell(listen_to_minutes);
    assert_eq!(saved(&time), time);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2/timekeeper");
    let json = std::fs::read_to_string(format!("{path}.json")).unwrap();
    let bytes = std::fs::read(format!("{path}.postcard")).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&json).unwrap(), time);
    assert_eq!(postcard::from_bytes::<Game>(&bytes).unwrap(), time);

    for (pointer, wrong, cause) in [
        ("/arrears", serde_json::json!([]), "for each agenda"),
        ("/arrears/1/lag", "-1".into(), "must not be negative"),
        (
            "/state/agendas/1/listeners_told",
            ().into(),
            "no listeners_told",
        ),
    ] {
        let mut save: serde_json::Value = serde_json::from_str(&json).unwrap();
        *save["v2"].pointer_mut(pointer).unwrap() = wrong;
        let error = serde_json::from_value::<Game>(save).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_adopted_moment_tells_only_of_the_festivals_that_were_left() {
    let expected = ["Fair", "Feast", "Hour"].map(|name| format!("{name} 1 Sun 1 0:00"));
    for left in 0..=2 {
        let mut time = game_at(&festive(28), "1-2-1 0:00");
        (time.adopt_boundaries(time.main_id(), Boundary::Festival, left)).unwrap();
        assert_eq!(play(&mut listening(time)), expected[2 - left as usize..]);
    }
}
