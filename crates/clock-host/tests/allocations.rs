//! What a frame allocates, and what a scheduler holds. The counting allocator needs a binary of its
//! own.

#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

#[path = "../../clock-calendar/tests/shared/harbour.rs"]
mod harbour;

use std::fmt::Write;
use std::hint::black_box;

use allocation_counter::measure;
use clock_host::*;
use harbour::harbour;

fn at(secs: i64) -> Timestamp {
    Timestamp::EPOCH + Micros::from_secs(secs)
}

fn scattered(seed: u64) -> Timestamp {
    at((seed * 7_919 % 100_003) as i64)
}

fn with_one_shots(calendar: &GameCalendar, count: u64) -> (Scheduler<u64>, Vec<EventId>) {
    let mut agenda = Scheduler::new(calendar.clone());
    let ids = (0..count)
        .map(|index| agenda.schedule_at(scattered(index), index))
        .collect();
    (agenda, ids)
}

/// Each rule under both policies, and `one_shots` more.
fn busy_agenda(one_shots: u64) -> Scheduler<u64> {
    let mut agenda = with_one_shots(&harbour(), one_shots).0;
    for rule in [
        Recurrence::each_minute(),
        Recurrence::every(Micros::from_secs(77)),
        Recurrence::weekly("Bell", HoursTime::MIDNIGHT),
        Recurrence::last_weekday("Davit", HoursTime::MIDNIGHT),
        Recurrence::each_month(),
        Recurrence::any_time_of_day(),
        Recurrence::any_season(),
        Recurrence::any_festival(),
        Recurrence::moon_phase("Pale", 5),
    ] {
        for catch_up in [CatchUp::Each, CatchUp::Latest] {
            agenda
                .schedule_every(at(0), rule.clone(), catch_up, 0)
                .unwrap();
        }
    }
    agenda
}

/// As it was built, after a rollback, and after a jump, which builds it anew as a load does.
fn each_history(agenda: Scheduler<u64>) -> [Scheduler<u64>; 3] {
    let (restored, mut followed) = (agenda.clone(), agenda.clone());
    _ = followed
        .follow(
            &GameClock::new(harbour()).set_now(at(0)),
            Follow::KeepRemaining,
        )
        .unwrap();
    [agenda, restored, followed]
}

#[test]
fn a_translated_date_allocates_nothing() {
    let french = Translation::new()
        .name(NameKind::Month, "Thaw", "Dégel")
        .am_pm("Matin", "Soir")
        .ordinal([1], "er")
        .bind(&harbour())
        .unwrap();
    let mut text = String::with_capacity(256);
    let counted = measure(|| {
        let date = french
            .format(at(0), "%a %{ordinal_day} %^B %b %P ")
            .unwrap();
        write!(
            text,
            "{date}{}",
            french.abbreviation(NameKind::Month, "Bloom")
        )
        .unwrap();
    });
    assert_eq!(text, "Anc 1er DÉGEL Dég matin Blo");
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_frame_allocates_nothing() {
    for mut agenda in each_history(busy_agenda(500)) {
        let mut host = TimeHost::new();
        let world = host.add_clock("world", GameClock::new(harbour())).unwrap();
        let dream = host.add_clock("dream", GameClock::default()).unwrap();
        host[dream].pause("awake");
        let mut text = String::with_capacity(256);
        let (mut delivered, mut missed, mut festive_frames) = (0, 0, 0);
        let counted = measure(|| {
            for frame in 0..3_000 {
                host[dream].pause("awake");
                host[world].set_speed_multiplier(Rate::new(600, 7 + frame % 3).unwrap());
                host.process(if frame % 1_000 == 999 {
                    9.0
                } else {
                    1.0 / 60.0
                })
                .unwrap();

                let now = host[world].date_time();
                text.clear();
                write!(
                    text,
                    "{now} {}",
                    now.format("%A %d %B %Y %H:%M:%S").unwrap()
                )
                .unwrap();
                let (season, time_of_day) = (now.season().unwrap(), now.time_of_day().unwrap());
                black_box((
                    season.name(),
                    season.progress(),
                    time_of_day.name(),
                    time_of_day.transition_progress(),
                ));
                now.moons()
                    .for_each(|moon| _ = black_box((moon.phase_name(), moon.fraction())));
                festive_frames += now
                    .festivals()
                    .filter(|festival| festival.name() == "Regatta")
                    .count();

                while let Some(due) = agenda.pop_due(now.timestamp()) {
                    (delivered, missed) = (delivered + 1, missed + due.missed());
                }
                black_box(agenda.next_due());
            }
        });
        assert_eq!(counted.count_total, 0);
        assert!(delivered > 100_000 && missed > 100_000 && festive_frames > 0);
    }
}

#[test]
fn an_interrupted_sleep_allocates_nothing() {
    for mut agenda in [0, 14, 500, 5_000]
        .map(busy_agenda)
        .into_iter()
        .flat_map(each_history)
    {
        let counted = measure(|| {
            for _ in 0..300 {
                let woken_at = agenda.pop_due(at(4_000_000)).unwrap().at() + Micros::from_secs(400);
                while agenda.pop_due(woken_at).is_some() {}
            }
        });
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn endless_scheduling_does_not_grow_memory() {
    type Churn = fn(&mut Scheduler<u64>, u64);
    let churns: [Churn; 4] = [
        |agenda, round| {
            let id = agenda.schedule_at(scattered(round), round);
            agenda.cancel(id).unwrap();
        },
        |agenda, round| {
            let id = agenda.schedule_at(at(-1), round);
            agenda.cancel(id).unwrap();
        },
        |agenda, round| {
            agenda.schedule_at(at(-1), round);
            _ = agenda.pop_due(at(-1)).unwrap();
        },
        |agenda, round| {
            let id = agenda.schedule_every(
                scattered(round),
                Recurrence::each_hour(),
                CatchUp::Latest,
                round,
            );
            agenda.cancel(id.unwrap()).unwrap();
        },
    ];
    // Only a repeating event has an allocation of its own.
    let cases = churns.into_iter().zip([0, 0, 0, 50_000]);
    for ((churn, allocations), pending) in
        cases.flat_map(|case| [0, 10, 70, 1_000].map(|pending| (case, pending)))
    {
        let mut agenda = with_one_shots(&harbour(), pending).0;
        (0..5_000).for_each(|round| churn(&mut agenda, round));
        let counted = measure(|| (0..50_000).for_each(|round| churn(&mut agenda, round)));
        assert_eq!(
            (counted.bytes_current, counted.count_total),
            (0, allocations),
            "with {pending} pending"
        );
    }
}

#[test]
fn endless_rescheduling_allocates_nothing() {
    for pending in [1, 10, 1_000] {
        let (mut agenda, ids) = with_one_shots(&harbour(), pending);
        let moves = (0..100_000).zip(ids.iter().cycle());
        let counted = measure(|| {
            moves.for_each(|(round, &id)| agenda.reschedule(id, scattered(round)).unwrap())
        });
        assert_eq!(counted.count_total, 0, "with {pending} pending");
    }
}

#[test]
fn a_pending_one_shot_takes_at_most_64_bytes() {
    let (mut agenda, mut bytes, mut allocations) = (Scheduler::new(harbour()), 0, 0);
    for count in 1..=300_000 {
        let counted = measure(|| _ = agenda.schedule_at(scattered(count), count));
        (bytes, allocations) = (
            bytes + counted.bytes_current as u64,
            allocations + counted.count_total,
        );
        assert!(
            count < 1_000 || (16 * count..=64 * count).contains(&bytes),
            "{bytes} bytes for {count} events"
        );
        // Growing by copying the whole would stall a frame.
        assert!(
            counted.bytes_total < 8_192 + bytes / 50,
            "one call allocated {} of {bytes} bytes",
            counted.bytes_total
        );
    }
    assert!(allocations < 300_000 / 10, "{allocations} allocations");
}

/// `count` daily events, spread over the 1,440 minutes of a day.
fn with_dailies(count: u32, catch_up: CatchUp) -> Scheduler<u64> {
    let mut agenda = Scheduler::new(GameCalendar::gregorian());
    for index in 0..count {
        let minute = index * 7_919 % 1_440;
        let rule = Recurrence::daily(HoursTime::new(minute / 60, minute % 60, 0));
        agenda.schedule_every(at(0), rule, catch_up, 0).unwrap();
    }
    agenda
}

#[test]
fn daily_events_share_their_rules() {
    let _compiled = GameCalendar::gregorian();
    // A `Latest` event also keeps room for the start of its backlog.
    for (catch_up, most) in [(CatchUp::Each, 100), (CatchUp::Latest, 120)] {
        let bytes = measure(|| drop(with_dailies(100_000, catch_up))).bytes_max;
        assert!(bytes <= most * 100_000, "{bytes} bytes with {catch_up:?}");
    }
}

#[test]
fn a_crowd_of_repeating_events_is_delivered_without_allocating() {
    for catch_up in [CatchUp::Each, CatchUp::Latest] {
        for count in [96, 257, 3_000] {
            let mut agenda = with_dailies(count, catch_up);
            for index in 1..=count {
                let rule = Recurrence::every(Micros::from_secs(40_000 + i64::from(index) * 37));
                agenda.schedule_every(at(0), rule, catch_up, 0).unwrap();
            }
            for mut agenda in [agenda.clone(), agenda] {
                let mut delivered = 0;
                let counted = measure(|| {
                    for day in [1, 2, 5, 6, 11] {
                        // A sleep that is cut short folds every backlog, and then unfolds it.
                        black_box(agenda.pop_due(at((day + 9) * 86_400)));
                        while agenda.pop_due(at(day * 86_400)).is_some() {
                            delivered += 1;
                        }
                    }
                });
                assert_eq!(counted.count_total, 0, "{count} of {catch_up:?}");
                assert!(delivered > 5 * count);
            }
        }
    }
}

#[test]
fn rules_go_with_their_last_event() {
    let mut agenda = Scheduler::new(harbour());
    let counted = measure(|| {
        for secs in 1..=5_000 {
            let rule = Recurrence::every(Micros::from_secs(secs));
            let twins = [rule.clone(), rule].map(|rule| {
                agenda
                    .schedule_every(at(0), rule, CatchUp::Each, ())
                    .unwrap()
            });
            twins.into_iter().for_each(|id| agenda.cancel(id).unwrap());
        }
    });
    assert!(counted.bytes_current < 2_000, "{counted:?}");
}

#[test]
fn a_clone_takes_what_the_live_events_need() {
    let mut agenda = with_one_shots(&harbour(), 100_000).0;
    for left in [100_000, 10_000, 1_000, 10, 0] {
        while agenda.len() > left {
            _ = agenda.pop_due(Timestamp::MAX).unwrap();
        }
        let bytes = measure(|| drop(agenda.clone())).bytes_total;
        assert!(bytes < 8_192 + 80 * left as u64, "{bytes} bytes for {left}");
    }
}

#[test]
fn one_shots_that_come_and_go_still_take_at_most_64_bytes() {
    let calendar = harbour();
    for count in (1_000..1_400).step_by(13).chain([5_000, 20_000]) {
        let (mut agenda, mut ids) = (Scheduler::new(calendar.clone()), Vec::with_capacity(count));
        let counted = measure(|| {
            ids.extend((0..count as u64).map(|index| agenda.schedule_at(scattered(index), index)));
            for round in 0..3 * count {
                let new = agenda.schedule_at(scattered(round as u64 + 50), 0u64);
                agenda
                    .cancel(std::mem::replace(&mut ids[round * 31 % count], new))
                    .unwrap();
            }
        });
        assert!(
            counted.bytes_current <= 64 * count as i64,
            "{} bytes for {count} events",
            counted.bytes_current
        );
    }
}

/// So many that sweeping them all, each time the last few places are used up, would not end.
#[test]
fn events_come_and_go_cheaply_in_a_scheduler_that_is_nearly_full() {
    let mut probe = Scheduler::new(harbour());
    let grows_at = (0..40_000)
        .filter(|&count| measure(|| _ = probe.schedule_at(at(1), count)).count_total > 0);
    let sizes: Vec<u64> = grows_at.filter(|&count| count > 30_000).take(3).collect();
    assert!(!sizes.is_empty());
    for size in sizes {
        let mut agenda = with_one_shots(&harbour(), size - 4).0;
        for round in 0..60_000 {
            agenda.schedule_at(at(-1), round);
            assert_eq!(agenda.pop_due(at(-1)).map(Due::into_payload), Some(round));
        }
    }
}

#[test]
fn memory_is_given_back_after_a_rush() {
    let calendar = harbour();
    for (by_cancelling, left, limit) in [
        (true, 10, 8_192),
        (false, 10, 8_192),
        (true, 5_000, 128 * 5_000),
        (false, 5_000, 128 * 5_000),
    ] {
        let mut agenda = Scheduler::new(calendar.clone());
        let counted = measure(|| {
            let ids: Vec<_> = (0..50_000u64)
                .map(|index| agenda.schedule_at(at(index as i64), index))
                .collect();
            if by_cancelling {
                ids[left..].iter().for_each(|&id| _ = agenda.cancel(id));
            } else {
                while agenda.pop_due(at(49_999 - left as i64)).is_some() {}
                agenda.schedule_at(at(0), 0);
            }
        });
        assert!(
            counted.bytes_current < limit,
            "{} bytes for {} events",
            counted.bytes_current,
            agenda.len()
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_length_that_claims_gigabytes_reserves_none() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) {
        let intact = postcard::to_allocvec(value).unwrap();
        for place in 0..intact.len() {
            let save = [
                &intact[..place],
                &[0xff, 0xff, 0xff, 0xff, 0x0f],
                &intact[place + 1..],
            ]
            .concat();
            let counted = measure(|| _ = postcard::from_bytes::<T>(&save));
            assert!(
                counted.bytes_max < 4 << 20,
                "{} bytes for a change at {place}",
                counted.bytes_max
            );
        }
    }
    let mut host = TimeHost::new();
    host.pause("menu");
    host.add_clock("world", GameClock::new(harbour())).unwrap();
    check(&host);
    check(&busy_agenda(3));
}

#[test]
fn a_frame_run_from_event_to_event_allocates_nothing() {
    let mut host = TimeHost::new();
    let world = host.add_clock("world", GameClock::new(harbour())).unwrap();
    let shares = DayShares::new([(HoursTime::new(3, 0, 0), 7), (HoursTime::new(17, 0, 0), 1)]);
    host[world].set_day_shares(shares.ok()).unwrap();
    let (mut agenda, mut events) = (busy_agenda(1_000), 0);
    let allocations = measure(|| {
        for _ in 0..2_000 {
            let mut frame = host.begin_process(1.0 / 30.0).unwrap();
            while host
                .next_event(&mut frame, world, &mut agenda)
                .unwrap()
                .is_some()
            {
                events += 1;
                host[world].set_speed_multiplier(Rate::constant(1 + events % 3, 2));
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(events > 2_000);
}

#[test]
fn a_steered_frame_allocates_nothing_even_as_the_correction_ends() {
    let mut server = TimeHost::new();
    let world = server.add_clock("world", GameClock::default()).unwrap();
    let mut client = server.clone();
    server.process(0.25).unwrap();
    let message = ClockMessage::new(&server, world, 1).unwrap();
    let reception = ServerFollower::new(world).receive(&mut client, &message, Default::default());
    assert_eq!(reception, Ok(Reception::Steering));
    let allocations = measure(|| {
        for _ in 0..640 {
            client.process(1.0 / 64.0).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(client[world].now(), at(10_250));
}

#[test]
fn a_timetable_and_its_rules_answer_without_allocating() {
    let days = DayFilter::new()
        .except(DayFilter::new().any_festival())
        .except(DayFilter::new().moon_phases("Pale", [5]));
    let timetable = Timetable::new()
        .hours(HoursTime::new(15, 0, 0), HoursTime::new(2, 0, 0))
        .days(days);
    let (shop, mut agenda) = (
        timetable.bind(&harbour()).unwrap(),
        Scheduler::new(harbour()),
    );
    for rule in [
        Recurrence::each_hour().during(timetable.clone()),
        Recurrence::opens(timetable).every_nth(3),
    ] {
        agenda
            .schedule_every(at(0), rule, CatchUp::Latest, ())
            .unwrap();
    }
    let allocations = measure(|| {
        for now in (0..200).map(|step| at(step * 17_000)) {
            black_box((
                shop.is_open(now),
                shop.next_closing(now),
                shop.open_time(at(0), now).unwrap(),
            ));
            while agenda.pop_due(now).is_some() {}
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn following_the_sun_allocates_nothing() {
    let calendar = GameCalendar::builder()
        .month(Month::new("Only", 20))
        .season(Season::lasting("Wet", 7))
        .sun(SunTimes::new(
            1,
            1,
            HoursTime::new(6, 0, 0),
            HoursTime::new(1, 0, 0),
        ))
        .sun(SunTimes::always_up(1, 9))
        .sun(SunTimes::always_down(1, 15))
        .time_of_day(TimeOfDay::from_sunrise("Day", Micros::ZERO))
        .time_of_day(TimeOfDay::new("Noon", HoursTime::new(12, 0, 0)))
        .build()
        .unwrap();
    let mut agenda = Scheduler::new(calendar.clone());
    for rule in [
        Recurrence::sunset(),
        Recurrence::any_time_of_day(),
        Recurrence::any_season(),
    ] {
        agenda
            .schedule_every(at(0), rule, CatchUp::Latest, 0)
            .unwrap();
    }
    let mut delivered = 0;
    let counted = measure(|| {
        for step in 0..100 {
            let now = calendar.date_time(at(step * 200_000));
            black_box((now.season(), now.time_of_day(), now.sun_position()));
            while agenda.pop_due(now.timestamp()).is_some() {
                delivered += 1;
            }
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(delivered > 100);
}
