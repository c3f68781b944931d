//! Removing and moving clocks, and following a server.

use std::time::Duration;

use clock_host::*;

use crate::valley::*;

#[test]
fn a_clock_moves_with_all_that_is_on_it() {
    let mut time = game();
    let world = time.main_id();
    let rent = add(&mut time, daily(2), "rent");
    let crop = time
        .grow(
            world,
            Stages::new([("seed", 3.hours())], "ripe").unwrap(),
            String::new(),
        )
        .unwrap();
    time.wait(When::after(4.hours()), "wait".into()).unwrap();
    sleep(&mut time, "1-1-1 6:00");

    let (before, mut other) = (time.clone(), game());
    let taken = time.move_clock(world, &mut other, "dream").unwrap_err();
    assert_eq!(
        (taken.kind(), &time, &other),
        (ErrorKind::DuplicateName, &before, &game())
    );

    let moved = time.move_clock(world, &mut other, "farm").unwrap();
    assert!(play(&mut saved(&time)).is_empty() && time.main_id() == dream(&time));
    assert_eq!(
        other
            .payload(ScheduledId::new(moved, rent.event()))
            .unwrap(),
        "rent"
    );
    let expected = ["rent 2:00", "ripe 3:00", "wait 4:00", "woke 6:00"];
    assert_eq!(
        play(&mut other),
        expected.map(|it| it.replace(' ', " 1 Thaw 1 "))
    );
    assert_eq!(
        other
            .growth(GrowthId::new(moved, crop.event()))
            .unwrap()
            .age(),
        hours(6)
    );
}

#[test]
fn events_keep_their_clocks_as_others_are_removed() {
    let mut time = Timekeeper::from(TimeHost::new());
    assert_eq!(
        time.schedule(daily(1), 0).unwrap_err().kind(),
        ErrorKind::UnknownClock
    );
    let mut ids = Vec::new();
    for number in 0..40 {
        ids.push(
            time.add_clock(&number.to_string(), GameClock::default())
                .unwrap(),
        );
        time.schedule(
            When::after(hours(40 - number)).on(ids[number as usize]),
            number,
        )
        .unwrap();
    }
    time.run_for(2.days()).unwrap();
    // Each handler removes its own clock, and the one whose event is next.
    let mut log = Vec::new();
    while let Some(fired) = time.next_event().unwrap() {
        let number = *fired.payload() as usize;
        assert_eq!(fired.clock(), ids[number]);
        for id in [ids[number], ids[number - 1]] {
            time.remove_clock(id).unwrap();
        }
        log.push(number);
    }
    assert!(log.into_iter().eq((1..40).rev().step_by(2)));
}

#[test]
fn a_client_takes_on_the_servers_fast_forward_and_closes_the_gap() {
    let (mut server, mut client) = (game(), game());
    let world = server.main_id();
    server.set_fast_forward(Rate::from(3));
    server.process(0.125).unwrap();
    for sequence in 1..=9 {
        play(&mut server);
        let message = server.server_message(world, sequence).unwrap();
        assert_eq!(
            client.follow_server(world, &message, Duration::ZERO),
            Ok(Reception::Steering)
        );
        client = saved(&client);
        assert_eq!(
            client.follow_server(world, &message, Duration::ZERO),
            Ok(Reception::Stale)
        );
        for time in [&mut server, &mut client] {
            time.run_engine_delta(1.0).unwrap();
            play(time);
        }
    }
    assert_eq!(client[world].now(), server[world].now());
    assert_eq!(client[world].speed_multiplier(), Rate::from(3));
}

#[test]
fn a_fast_clock_that_another_clocks_handler_stops_finishes_its_step() {
    let us = Micros::from_micros;
    let stops: [fn(ClockMut<'_, &str>); 2] = [
        |mut clock| clock.set_speed_multiplier(Rate::ZERO),
        |mut clock| clock.pause("curse"),
    ];
    for stop in stops {
        let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
        let fast = time.add_clock("fast", GameClock::default()).unwrap();
        time.clock_mut(fast)
            .unwrap()
            .set_speed_multiplier(Rate::from(10));
        time.schedule(When::after(us(1)), "stop").unwrap();
        time.schedule(When::after(us(3)).on(fast), "held").unwrap();
        time.run_for(us(5)).unwrap();
        while let Some(fired) = time.next_event().unwrap() {
            if *fired.payload() == "stop" {
                stop(time.clock_mut(fast).unwrap());
            }
        }
        assert_eq!(time[fast].now(), Timestamp::EPOCH + us(10));
    }
}

#[test]
fn a_sleep_outlasts_the_removal_or_replacement_of_another_clock() {
    let changes: [fn(&mut Game, ClockId); 2] = [
        |time, id| _ = time.remove_clock(id).unwrap(),
        |time, id| time.replace_clock(id, &mut game(), id).unwrap(),
    ];
    for change in changes {
        let mut time = game();
        let dream = dream(&time);
        sleep(&mut time, "1-1-1 6:00");
        change(&mut time, dream);
        assert_eq!(play(&mut time), ["woke 1 Thaw 1 6:00"]);
    }
}

#[test]
fn a_clock_behind_one_that_was_removed_keeps_its_events() {
    let mut time = game();
    let cave = time.add_clock("cave", GameClock::default()).unwrap();
    let drip = add(&mut time, When::after(1.hours()).on(cave), "drip");
    time.remove_clock(dream(&time)).unwrap();
    assert_eq!(time.due_at(drip), Some(Timestamp::EPOCH + hours(1)));
    assert_eq!(play_for(&mut time, 2.hours()), ["drip 1 Thaw 1 1:00"]);
}

#[test]
fn each_clock_tells_of_its_own_first_sleep() {
    let mut time = game();
    let (world, dream) = (time.main_id(), dream(&time));
    let at = |hour| Timestamp::EPOCH + hours(hour);
    // The world's sleep then has the same number as the dream's second.
    add(&mut time, daily(1), "bell");
    for (clock, hour) in [(world, 6), (dream, 7), (dream, 8)] {
        time.run_until(clock, at(hour)).unwrap();
    }
    assert_eq!(time.sleeps_until(world), Some(at(6)));
    assert_eq!(time.sleeps_until(dream), Some(at(7)));
}

#[test]
fn a_follower_that_was_made_for_another_clock_steers_the_one_that_holds_it() {
    let (mut server, mut client) = (game(), game());
    let (world, dream) = (client.main_id(), dream(&client));
    server.set_fast_forward(Rate::from(3));
    *client.server_follower_mut(dream).unwrap() = ServerFollower::new(world);
    let message = server.server_message(dream, 1).unwrap();
    _ = (client.follow_server(dream, &message, Duration::ZERO)).unwrap();
    let speeds = [world, dream].map(|id| client[id].speed_multiplier());
    assert_eq!(speeds, [Rate::ONE, Rate::from(3)]);
}

#[test]
fn a_calendar_that_leaves_the_reading_as_it_is_still_applies() {
    let shorter = Game::new(&months_of(20)).unwrap().main().calendar().clone();
    let mut time = game();
    _ = time.set_calendar(time.main_id(), shorter).unwrap();
    play_for(&mut time, 20.days());
    assert_eq!(now(&time), "1 Sun 1 0:00");
}

#[test]
fn a_new_calendar_can_have_every_event_keep_the_time_left() {
    let shorter = Game::new(&months_of(20)).unwrap().main().calendar().clone();
    let mut time = game_at(&months_of(28), "1-2-15 0:00");
    let wedding = date(&time, "1-3-1 0:00");
    add(&mut time, When::at(wedding), "wedding");
    let world = time.main_id();
    _ = (time.set_calendar_keeping(world, shorter, Keep::Date, Follow::KeepRemaining)).unwrap();
    assert_eq!(play_for(&mut time, 14.days()), ["wedding 9 Leaf 1 0:00"]);
}
