//! Running a frame from event to event.

use std::time::Duration;

use clock_host::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::formats::Format;
use crate::support::*;

const HOUR: i64 = 3_600;

fn on_earth() -> (TimeHost, ClockId) {
    let (mut host, world) = host_at(Rate::ONE);
    host[world] = GameClock::default();
    (host, world)
}

fn on_earth_at(pacing: Rate) -> (TimeHost, ClockId) {
    let (mut host, world) = on_earth();
    host.set_pacing(ClockPacing::new(pacing));
    (host, world)
}

fn agenda_of<E>(events: impl IntoIterator<Item = (i64, E)>) -> Scheduler<E> {
    let mut agenda = Scheduler::new(GameCalendar::gregorian());
    for (seconds, event) in events {
        agenda.schedule_at(at(seconds), event);
    }
    agenda
}

fn run_out(host: &mut TimeHost, frame: &mut Frame) {
    while host.run_until(frame, []).unwrap() {}
}

#[test]
fn a_handler_changes_the_speed_at_its_own_moment() {
    let (mut host, world) = on_earth();
    host[world].set_speed_multiplier(Rate::from(2));
    let mut agenda = agenda_of([(1_200, Rate::ONE)]);
    let mut frame = host.begin_process(secs(8 * HOUR)).unwrap();
    assert_eq!(host[world].now(), at(0));
    while let Some(due) = host.next_event(&mut frame, world, &mut agenda).unwrap() {
        assert_eq!(host[world].now(), due.at());
        host[world].set_speed_multiplier(due.into_payload());
    }
    assert_eq!(
        (host[world].now(), host[world].delta()),
        (at(29_400), secs(29_400))
    );
    assert_eq!(
        (frame.left(), frame.report().delta()),
        (Duration::ZERO, secs(8 * HOUR))
    );
}

#[test]
fn the_events_of_two_clocks_come_in_causal_order() {
    let (mut host, world) = on_earth();
    let dream = host.add_clock("dream", GameClock::default()).unwrap();
    host[dream].set_speed_multiplier(Rate::from(10));
    let (mut agenda, mut dreams) = (
        agenda_of([(2, "world")]),
        agenda_of([(10, "dream"), (30, "dream")]),
    );
    let (mut frame, mut log) = (host.begin_process(secs(4)).unwrap(), Vec::new());
    loop {
        let stops = [(world, agenda.next_stop()), (dream, dreams.next_stop())];
        if let Some(due) = agenda
            .pop_due(host[world].now())
            .or_else(|| dreams.pop_due(host[dream].now()))
        {
            log.push(due.into_payload());
        } else if !host.run_until(&mut frame, stops).unwrap() {
            break;
        }
    }
    assert_eq!(log, ["dream", "world", "dream"]);
}

/// The gold, and the events, of eight hours at one a minute and ten from `upgrade` seconds on.
fn idle_income(upgrade: i64, frame_seconds: i64) -> (u64, usize) {
    let (mut host, world) = on_earth();
    let mut agenda = agenda_of([]);
    agenda
        .schedule_every(at(0), Recurrence::each_minute(), CatchUp::Latest, "gold")
        .unwrap();
    agenda.schedule_at(at(upgrade), "upgrade");
    let (mut gold, mut income, mut events) = (0, 1, 0);
    for _ in 0..8 * HOUR / frame_seconds {
        let mut frame = host.begin_process(secs(frame_seconds)).unwrap();
        while let Some(due) = host.next_event(&mut frame, world, &mut agenda).unwrap() {
            events += 1;
            match *due.payload() {
                "gold" => gold += income * (1 + due.missed()),
                _ => income = 10,
            }
        }
    }
    (gold, events)
}

#[test]
fn a_backlog_is_folded_up_to_each_stop() {
    assert_eq!(idle_income(7 * HOUR + 30, 8 * HOUR), (1_020, 3));
    // The minute at 7:00 was scheduled first, so it is paid at the old rate.
    assert_eq!(idle_income(7 * HOUR, 8 * HOUR).0, 1_020);
    assert_eq!(idle_income(7 * HOUR, 1).0, 1_020);
}

#[test]
fn the_real_time_until_a_moment_counts_the_carry() {
    let (mut host, world) = on_earth();
    host[world].set_speed_multiplier(rate(1, 1_000));
    host.process(us(999)).unwrap();
    assert_eq!(
        host.real_time_until(world, Timestamp::from_micros(1)),
        Some(Duration::from_micros(1))
    );
}

#[test]
fn a_stop_is_approached_to_its_last_nanosecond_and_the_end_is_reported_once() {
    let (mut host, world) = on_earth();
    let mut frame = host.begin_process(secs(3)).unwrap();
    let mut call = |stop| {
        (
            host.run_until(&mut frame, [(world, stop)]).unwrap(),
            frame.left().as_nanos(),
        )
    };
    assert_eq!(call(Some(at(1))), (true, 2_000_000_001));
    assert_eq!(call(Some(at(1))), (true, 2_000_000_000));
    assert_eq!(call(Some(at(1))), (true, 2_000_000_000));
    assert_eq!(call(Some(at(9))), (true, 0));
    assert_eq!(call(Some(at(3))), (true, 0));
    assert_eq!(call(None), (false, 0));
}

#[test]
fn a_year_away_takes_two_calls_for_each_event_whatever_its_days() {
    let (mut host, world) = on_earth();
    host[world]
        .set_day_shares(Some(
            DayShares::new([(hour(6), 21), (hour(18), 9)]).unwrap(),
        ))
        .unwrap();
    let mut agenda = agenda_of([(100 * 24 * HOUR, ()), (200 * 24 * HOUR, ())]);
    agenda
        .schedule_every(at(0), Recurrence::each_minute(), CatchUp::Latest, ())
        .unwrap();
    let (mut frame, mut calls) = (host.begin_process(secs(365 * 24 * HOUR)).unwrap(), 0);
    while host
        .run_until(&mut frame, [(world, agenda.next_stop())])
        .unwrap()
    {
        calls += 1;
        drain(&mut agenda, host[world].now());
    }
    assert_eq!((calls, host[world].now()), (5, at(365 * 24 * HOUR)));
}

#[test]
fn pausing_the_host_discards_the_rest_and_keeps_the_delta() {
    let (mut host, world) = on_earth();
    let mut agenda = agenda_of([(1, ()), (1, ()), (2, ())]);
    let (mut frame, mut events) = (host.begin_process(secs(5)).unwrap(), 0);
    while host
        .next_event(&mut frame, world, &mut agenda)
        .unwrap()
        .is_some()
    {
        host.pause("dialogue");
        events += 1;
    }
    assert_eq!(
        (events, frame.left(), host[world].delta()),
        (2, Duration::ZERO, secs(1))
    );
    assert_eq!(
        (frame.report().advanced(), frame.report().delta()),
        (true, secs(1))
    );
    host.resume_all();
    run_out(&mut host, &mut frame);
    assert_eq!(host[world].now(), at(1));
}

#[test]
fn a_frame_of_microseconds_passes_the_pacing_and_pause_by() {
    let (mut host, world) = on_earth_at(rate(1, 7));
    host.pause("menu");
    host[world].set_speed_multiplier(Rate::from(2));
    let mut agenda = agenda_of([(4, ())]);
    let mut frame = host.begin_microseconds(5_000_000).unwrap();
    _ = host
        .next_event(&mut frame, world, &mut agenda)
        .unwrap()
        .unwrap();
    assert_eq!(
        (host[world].now(), frame.left()),
        (at(4), Duration::from_secs(3))
    );
    run_out(&mut host, &mut frame);
    assert_eq!(host[world].now(), at(10));
    assert_eq!(kind(host.begin_microseconds(1 << 63)), ErrorKind::Overflow);
}

#[test]
fn time_away_is_earned_once_and_obeys_the_boost_that_expires_in_it() {
    let (mut host, world) = on_earth();
    host[world].set_speed_multiplier(Rate::from(2));
    host.set_max_delta(Some(Duration::from_millis(100)));
    host.pause("dialogue");
    let mut agenda = agenda_of([(1_200, Rate::ONE)]);
    let hours = |count: u64| Duration::from_secs(count * 3_600);
    let mut last_seen = LastSeen::new(hours(100));
    let mut come_back = |wall_clock: u64| {
        let mut away = host.begin_time_away(&mut last_seen, hours(wall_clock), hours(8));
        while let Some(due) = host.next_event(&mut away, world, &mut agenda).unwrap() {
            host[world].set_speed_multiplier(due.into_payload());
        }
        (host[world].delta(), away.report().dropped())
    };
    assert_eq!(come_back(110), (secs(29_400), hours(2)));
    assert_eq!(
        [100, 110, 111].map(|wall_clock| come_back(wall_clock).0),
        [secs(0), secs(0), secs(HOUR)]
    );
    assert!(host.is_paused());
}

#[test]
fn a_stop_on_a_removed_clock_is_an_error_that_loses_no_time() {
    let (mut host, world) = on_earth();
    let gone = host.add_clock("gone", GameClock::default()).unwrap();
    host.remove_clock(gone);
    let mut frame = host.begin_process(secs(5)).unwrap();
    let before = (host.clone(), frame.clone());
    assert_eq!(
        kind(host.run_until(&mut frame, [(world, Some(at(1))), (gone, None)])),
        ErrorKind::UnknownClock
    );
    assert_eq!(
        kind(host.next_event(&mut frame, gone, &mut agenda_of([(0, ())]))),
        ErrorKind::UnknownClock
    );
    assert_eq!((host, frame), before);
}

#[test]
fn an_overflow_part_way_keeps_the_rest_of_the_frame() {
    let (mut host, world) = on_earth();
    let last = host
        .add_clock("last", clock_at(harbour(), Timestamp::MAX - secs(3)))
        .unwrap();
    let mut agenda = agenda_of([(2, ())]);
    let mut frame = host.begin_process(secs(5)).unwrap();
    assert!(
        host.next_event(&mut frame, world, &mut agenda)
            .unwrap()
            .is_some()
    );
    let error = host.next_event(&mut frame, world, &mut agenda).unwrap_err();
    assert!(
        error.to_string().starts_with("clock \"last\" would pass"),
        "{error}"
    );
    assert_eq!(
        (host[world].now(), frame.left()),
        (at(2), Duration::from_secs(3))
    );
    host[last].pause("done");
    run_out(&mut host, &mut frame);
    assert_eq!(host[world].now(), at(5));
}

#[test]
fn a_handler_can_slow_a_frame_that_would_have_overflowed() {
    let (mut host, world) = on_earth_at(Rate::MAX);
    let mut agenda = agenda_of([(1, ())]);
    let mut frame = host.begin_process(secs(5)).unwrap();
    while host
        .next_event(&mut frame, world, &mut agenda)
        .unwrap()
        .is_some()
    {
        host.set_pacing(ClockPacing::new(Rate::ZERO));
    }
    // One nanosecond at that pacing.
    assert_eq!(host[world].now().as_micros() as u64, u64::MAX / 1_000);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn with_no_handler_a_frame_does_what_the_plain_call_does(
        pacing in simple_rate(),
        speed in simple_rate(),
        cap in prop::option::of(0..50_000u64),
        frames in vec((0..4, 0.0..0.07f64, 0..6), 8),
    ) {
        let (mut plain, world) = on_earth_at(pacing);
        plain[world].set_speed_multiplier(speed);
        plain.set_max_delta(cap.map(Duration::from_micros));
        let mut agenda = agenda_of([]);
        agenda.schedule_every(at(0), Recurrence::every(us(33_333)), CatchUp::Each, ())?;
        for (call, delta, state) in frames {
            plain.set_drive_mode(if state == 0 { DriveMode::PhysicsProcess } else { DriveMode::Process });
            if state == 1 { plain.pause("menu") } else { plain.resume_all() }
            let mut host = plain.clone();
            let micros = (delta * 1e6) as u64;
            let (report, mut frame) = match call {
                0 => (plain.process(delta)?, host.begin_process(delta)?),
                1 => (plain.physics_process(delta)?, host.begin_physics_process(delta)?),
                2 => (plain.drive_engine_delta(delta)?, host.begin_engine_delta(delta)?),
                _ => (plain.drive_microseconds(micros)?, host.begin_microseconds(micros)?),
            };
            while host.next_event(&mut frame, world, &mut agenda)?.is_some() {}
            prop_assert_eq!((&host, frame.report()), (&plain, report));
        }
    }
}

#[test]
fn a_pause_discards_a_frame_that_would_reach_no_event() {
    let (mut host, world) = on_earth();
    let mut frame = host.begin_process(ms(16)).unwrap();
    host.pause("menu");
    let due = host.next_event(&mut frame, world, &mut agenda_of([(1_000_000, ())]));
    assert_eq!((due, host[world].now()), (Ok(None), at(0)));
    assert_eq!(frame.left(), Duration::ZERO);
}

/// Sleeps at 2× until second 600, with `handle` acting on the events of seconds 100, 100 and 400.
/// The frame is saved and loaded at each of them.
fn sleep_with(handle: fn(&mut TimeHost, ClockId, &mut Frame)) -> (Timestamp, usize) {
    let (mut host, world) = on_earth();
    host[world].set_speed_multiplier(Rate::from(2));
    host.pause("bed");
    let mut agenda = agenda_of([(100, ()), (100, ()), (400, ())]);
    let mut sleep = host.begin_until(world, at(600)).unwrap();
    assert_eq!(sleep.left(), Duration::from_secs(300));
    while host
        .next_event(&mut sleep, world, &mut agenda)
        .unwrap()
        .is_some()
    {
        handle(&mut host, world, &mut sleep);
        for format in [Format::Json, Format::Postcard] {
            sleep = format.load(&format.save(&sleep)).unwrap();
        }
    }
    (host[world].now(), 3 - agenda.len())
}

#[test]
fn a_sleep_ends_at_its_target_whatever_handlers_do_to_the_speed() {
    let slow = sleep_with(|host, world, _| host[world].set_speed_multiplier(rate(1, 7)));
    let fast = sleep_with(|host, world, _| host[world].set_speed_multiplier(Rate::from(50)));
    let skipping = sleep_with(|host, world, _| host[world].advance(secs(20)).unwrap());
    assert_eq!([slow, fast, skipping], [(at(600), 3); 3]);
}

#[test]
fn a_sleep_that_is_cut_short_still_delivers_the_events_of_that_moment() {
    let cancelled = sleep_with(|_, _, sleep| sleep.cancel());
    let paused = sleep_with(|host, world, _| host[world].pause("awake"));
    assert_eq!([cancelled, paused], [(at(100), 2); 2]);
}

#[test]
fn a_sleep_until_the_past_is_empty_and_one_on_a_removed_clock_is_refused() {
    let (mut host, world) = on_earth();
    let mut sleep = host.begin_until(world, at(-5)).unwrap();
    run_out(&mut host, &mut sleep);
    assert_eq!(host[world].now(), at(0));
    host.remove_clock(world);
    assert_eq!(
        kind(host.begin_until(world, at(5))),
        ErrorKind::UnknownClock
    );
}
