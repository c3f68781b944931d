//! Hosts and schedulers together, as a game uses them.

use std::time::Duration;

use clock_host::*;

use crate::formats::Format;
use crate::support::*;

/// The manual's recipe for loading a game. Wall-clock times are in seconds.
fn load_and_credit(save: &[u8], saved_at: u64, loaded_at: u64) -> TimeHost {
    let mut host: TimeHost = Format::Json.load(save).unwrap();
    host.resume("menu");
    host.drive_engine_delta(Duration::from_secs(loaded_at.saturating_sub(saved_at)))
        .unwrap();
    host
}

#[test]
fn a_jump_delivers_every_event_in_order() {
    let mut clock = clock_at(harbour(), thaw(1, 18));
    let mut agenda = Scheduler::new(harbour());
    agenda
        .schedule_every(
            clock.now(),
            Recurrence::daily(hour(5)),
            CatchUp::Each,
            "bell",
        )
        .unwrap();
    agenda
        .schedule_every(
            clock.now(),
            Recurrence::each_day(),
            CatchUp::Each,
            "midnight",
        )
        .unwrap();
    clock.advance(secs(45 * 2_000)).unwrap();
    let expected = [
        (2, 0, "midnight"),
        (2, 5, "bell"),
        (3, 0, "midnight"),
        (3, 5, "bell"),
        (4, 0, "midnight"),
    ];
    assert_eq!(
        drain(&mut agenda, clock.now()),
        expected.map(|(day, hour, name)| (thaw(day, hour), name))
    );
}

#[test]
fn going_back_rings_the_bell_again_only_if_followed() {
    for follow in [None, Some(Follow::KeepDate), Some(Follow::KeepRemaining)] {
        let mut clock = clock_at(harbour(), thaw(3, 6));
        let mut agenda = Scheduler::new(harbour());
        agenda
            .schedule_every(thaw(3, 0), Recurrence::daily(hour(5)), CatchUp::Each, ())
            .unwrap();
        assert_eq!(drain(&mut agenda, clock.now()), [(thaw(3, 5), ())]);

        let jump = clock.set_now(thaw(3, 4));
        if let Some(follow) = follow {
            assert_eq!(agenda.follow(&jump, follow), Ok(Unread::default()));
        }
        assert_eq!(agenda.pop_due(clock.now()), None);
        assert_eq!(
            drain(&mut agenda, thaw(3, 19)),
            Vec::from_iter(follow.map(|_| (thaw(3, 5), ())))
        );
    }
}

#[test]
fn the_old_games_timers_do_not_survive_a_load() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut agenda = Scheduler::new(harbour());
    host.process(secs(2)).unwrap();
    let save = Format::Json.save(&(&host, &agenda));
    agenda.schedule_at(at(9), 1u8);

    (host, agenda) = Format::Json.load(&save).unwrap();
    host.process(secs(10)).unwrap();
    assert_eq!((host[world].now(), agenda.pop_due(at(12))), (at(12), None));
}

#[test]
fn a_rollback_replays_the_same_times_and_events() {
    let (host, world) = host_at(Rate::ONE);
    let mut game = (host, Scheduler::new(harbour()));
    game.1.schedule_at(Timestamp::EPOCH + ms(150), ());
    let step = |(host, agenda): &mut (TimeHost, Scheduler<()>)| {
        host.drive_engine_delta(ms(20)).unwrap();
        (
            host[world].now().as_micros() / 1_000,
            drain(agenda, host[world].now()).len(),
        )
    };
    assert_eq!([(); 6].map(|()| step(&mut game))[5], (120, 0));
    let mut restored = game.clone();
    for run in [&mut game, &mut restored] {
        assert_eq!(
            [(); 4].map(|()| step(run)),
            [(140, 0), (160, 1), (180, 0), (200, 0)]
        );
    }
    assert_eq!(restored, game);
}

#[test]
fn time_away_is_credited_in_full() {
    let (mut host, world) = host_at(Rate::ONE);
    host.set_max_delta(Some(Duration::from_millis(250)));
    let now = load_and_credit(&Format::Json.save(&host), 1_000, 11_900)[world].now();
    let each: Vec<_> = (1..=25).map(|job| (at(job * 420), 0)).collect();
    for (catch_up, expected) in [
        (CatchUp::Each, each),
        (CatchUp::Latest, vec![(at(10_500), 24)]),
    ] {
        let mut agenda = Scheduler::new(harbour());
        agenda
            .schedule_every(at(0), Recurrence::every(secs(420)), catch_up, ())
            .unwrap();
        let jobs: Vec<_> = std::iter::from_fn(|| agenda.pop_due(now))
            .map(|due| (due.at(), due.missed()))
            .collect();
        assert_eq!((jobs, agenda.next_due()), (expected, Some(now + secs(20))));
    }
}

#[test]
fn a_wall_clock_set_back_credits_nothing() {
    let (mut host, world) = host_at(Rate::ONE);
    host.process(secs(7)).unwrap();
    assert_eq!(
        load_and_credit(&Format::Json.save(&host), 5_000, 4_000)[world].now(),
        at(7)
    );
}

#[test]
fn a_menus_pause_does_not_freeze_the_loaded_game() {
    let (mut host, world) = host_at(Rate::ONE);
    host.pause("menu");
    assert!(Format::Json.reload(&host).is_paused());
    assert_eq!(
        load_and_credit(&Format::Json.save(&host), 5_000, 5_060)[world].now(),
        at(60)
    );
}

/// Walking these five billion minutes would not end in any test run.
#[test]
fn a_backlog_of_ten_thousand_years_is_one_event() {
    let days = 25 * 146_097;
    let mut clock = GameClock::new(GameCalendar::gregorian());
    let mut agenda = Scheduler::new(GameCalendar::gregorian());
    agenda
        .schedule_every(clock.now(), Recurrence::each_minute(), CatchUp::Latest, ())
        .unwrap();
    clock.advance(secs(days * 86_400 + 59)).unwrap();
    let due = agenda.pop_due(clock.now()).unwrap();
    assert_eq!(
        (due.at(), due.missed()),
        (at(days * 86_400), days as u64 * 1_440 - 1)
    );
    assert_eq!(agenda.pop_due(clock.now()), None);
}

#[test]
fn a_weekly_repeat_heeds_the_paused_week() {
    let midnight = |month, day| {
        harbour()
            .timestamp(Date::new(1, month, day), hour(0))
            .unwrap()
    };
    let mut agenda = Scheduler::new(harbour());
    agenda
        .schedule_every(
            midnight(2, 20),
            Recurrence::weekly("Bell", hour(0)),
            CatchUp::Each,
            (),
        )
        .unwrap();
    assert_eq!(
        drain(&mut agenda, midnight(4, 12)),
        [(midnight(4, 6), ()), (midnight(4, 12), ())]
    );
}

#[test]
fn a_monthly_repeat_clamps_or_skips_without_drifting() {
    let clamped = vec![
        Date::new(1, 2, 20),
        Date::new(1, 4, 29),
        Date::new(2, 1, 30),
    ];
    for (missing, expected) in [
        (MissingDay::Clamp, clamped),
        (MissingDay::Skip, vec![Date::new(2, 1, 30)]),
    ] {
        let mut agenda = Scheduler::new(harbour());
        let rule = Recurrence::monthly(30, hour(0)).on_missing_day(missing);
        agenda
            .schedule_every(thaw(30, 0), rule, CatchUp::Each, ())
            .unwrap();
        let delivered = drain(&mut agenda, thaw(80 + 30, 0));
        assert!(
            delivered
                .iter()
                .map(|&(at, ())| agenda.calendar().date_time(at).date())
                .eq(expected)
        );
    }
}

#[test]
fn the_same_events_come_at_30_hz_at_240_hz_and_in_one_jump() {
    let play = |frames: u32| {
        let (mut host, world) = host_at(rate(600_000, 7));
        let mut agenda = Scheduler::new(harbour());
        let rules = [
            Recurrence::each_hour(),
            Recurrence::each_day(),
            Recurrence::every(us(777_777_777)),
            Recurrence::weekly("Bell", hour(3)),
            Recurrence::any_time_of_day(),
            Recurrence::any_season(),
            Recurrence::festival("Regatta"),
            Recurrence::moon_phase("Pale", 5),
        ];
        for (payload, rule) in (0..).zip(rules) {
            agenda
                .schedule_every(at(0), rule, CatchUp::Each, payload)
                .unwrap();
        }
        let (mut log, mut doomed) = (Vec::new(), None);
        for _ in 0..frames {
            host.process(60.0 / f64::from(frames)).unwrap();
            while let Some(due) = agenda.pop_due(host[world].now()) {
                match due.payload() {
                    0 => doomed = Some(agenda.schedule_at(due.at() + secs(500), 8)),
                    2 => drop(doomed.and_then(|id| agenda.cancel(id))),
                    3 => drop(agenda.schedule_at(due.at(), 9)),
                    _ => {}
                }
                log.push(due);
            }
        }
        (log, host[world].now(), agenda)
    };
    let in_one_jump = play(1);
    assert!(in_one_jump.0.is_sorted_by_key(|due| (due.at(), due.id())));
    assert!((0..10).all(|payload| in_one_jump.0.iter().any(|due| *due.payload() == payload)));
    assert!(play(60 * 30) == in_one_jump && play(60 * 240) == in_one_jump);
}
