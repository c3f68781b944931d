//! Nights that pass faster than days.

use std::time::Duration;

use clock_host::*;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use crate::fractions::{ExactClock, exact_rate};
use crate::support::*;

fn short_nights() -> DayShares {
    DayShares::new([(hour(18), 9), (hour(6), 21)]).unwrap()
}

/// Day 1 at 6:00, in a day of 30 real minutes.
fn farm() -> (TimeHost, ClockId) {
    let text = "pacing = { game_seconds = 86400, real_seconds = 1800 }
        [[clocks]]
        name = 'world'
        calendar = 'four_seasons'
        start = { time = '6:00' }
        day_shares = [{ from = '6:00', share = 21 }, { from = '18:00', share = 9 }]";
    let host = HostSettings::from_toml(text).unwrap().build().unwrap();
    let world = host.clock_id("world").unwrap();
    (host, world)
}

#[test]
fn the_shares_divide_the_real_length_of_a_day() {
    let (start, world) = farm();
    assert_eq!(start[world].day_shares(), Some(&short_nights()));
    let after = |seconds: i64| {
        let mut host = start.clone();
        host.process(secs(seconds)).unwrap();
        assert_eq!(host[world].delta(), host[world].now() - start[world].now());
        host[world]
            .date_time()
            .format("%-d %T.%f")
            .unwrap()
            .to_string()
    };
    assert_eq!(after(1_530), "2 00:00:00.000000");
    assert_eq!(after(28_900), "17 06:57:08.571428");
    let morning = start[world].date_time().next_time(hour(6)).unwrap();
    assert_eq!(
        start.real_time_until(world, morning),
        Some(Duration::from_secs(1_800))
    );
}

#[test]
fn a_skip_of_zero_or_the_same_shares_change_nothing() {
    let (mut host, world) = farm();
    host.process(secs(100)).unwrap();
    let (before, now) = (host.clone(), host[world].now());
    host[world].advance(Micros::ZERO).unwrap();
    host[world].advance_to(now).unwrap();
    host[world].set_day_shares(Some(short_nights())).unwrap();
    _ = host[world]
        .set_calendar(GameCalendar::four_seasons(), Keep::Date)
        .unwrap();
    assert_eq!(host, before);
}

#[test]
fn faulty_shares_are_refused_with_their_cause() {
    let message = |parts: &[(HoursTime, u32)]| {
        DayShares::new(parts.iter().copied())
            .unwrap_err()
            .to_string()
    };
    assert!(message(&[(hour(6), 1), (hour(9), 0)]).starts_with("day_shares[1].share is 0, but"));
    assert!(message(&[(hour(6), 1), (hour(6), 2)]).starts_with("day_shares[1].from is 6:00, like"));
    assert!(message(&[]).starts_with("day_shares is empty"));
    assert_eq!(
        kind(DayShares::new((0..1_001).map(|n| (hour(n), 1)))),
        ErrorKind::LimitExceeded
    );
}

#[test]
fn a_calendar_that_lacks_a_shares_time_is_refused() {
    let late = DayShares::new([(hour(6), 2), (hour(22), 1)]).unwrap();
    let mut clock = GameClock::new(harbour());
    let error = clock.set_day_shares(Some(late.clone())).unwrap_err();
    assert_eq!(
        error.to_string(),
        "day_shares[1].time is 22:00, but the hour must be from 0 to 19"
    );
    assert_eq!(clock, GameClock::new(harbour()));

    let mut clock = GameClock::default();
    clock.set_day_shares(Some(late)).unwrap();
    let before = clock.clone();
    assert_eq!(
        kind(clock.set_calendar(harbour(), Keep::Timestamp)),
        ErrorKind::OutOfRange
    );
    assert_eq!(clock, before);
}

#[test]
fn settings_check_new_shares_against_the_new_calendar() {
    let patch = |shares: &str| {
        let calendar = "calendars.short = { units = { hours_per_day = 10 }, months = [{ name = 'A', days = 9 }] }";
        HostSettings::from_toml(&format!(
            "{calendar}\nclocks = [{{ name = 'world', calendar = 'short', {shares} }}]"
        ))
    };
    let (start, world) = farm();
    let applied = |shares: &str| {
        let (mut host, settings) = (start.clone(), patch(shares).unwrap());
        assert_eq!(
            HostSettings::from_toml(&settings.to_toml().unwrap()).unwrap(),
            settings
        );
        let outcome = settings.apply(&mut host, Keep::Timestamp);
        assert!(outcome.is_ok() || host == start);
        outcome.map(|_| host[world].day_shares().cloned())
    };
    assert_eq!(kind(applied("speed_multiplier = 1")), ErrorKind::OutOfRange);
    assert_eq!(applied("day_shares = 'Off'"), Ok(None));
    assert_eq!(
        applied("day_shares = [{ from = '3 pm', share = 1.0 }, { from = '2:00', share = 3 }]"),
        DayShares::new([(hour(2), 3), (hour(8), 1)]).map(Some)
    );
    for (faulty, key) in [
        (
            "[{ from = '18:00', share = 1 }, { from = '1:00', share = 1 }]",
            "clocks[0].day_shares[0].time",
        ),
        (
            "[{ from = '1:00', share = 0 }]",
            "clocks[0].day_shares[0].share",
        ),
        ("[{ from = '1:00' }]", "clocks[0].day_shares[0]"),
        ("'on'", "clocks[0].day_shares"),
    ] {
        let error = patch(&format!("day_shares = {faulty}")).unwrap_err();
        assert_eq!(
            (error.line(), error.key_path().as_deref()),
            (Some(2), Some(key))
        );
    }
}

#[derive(Clone, Debug)]
enum Move {
    Drive(u64),
    Jump(i64),
    Speed(Rate),
    Shares(Vec<(u64, u32)>),
}

fn any_move() -> impl Strategy<Value = Move> {
    let share = prop_oneof![1..30u32, 1..=u32::MAX, Just(u32::MAX)];
    prop_oneof![
        4 => any_u64().prop_map(|micros| Move::Drive(micros >> 10)),
        1 => any_timestamp().prop_map(|at| Move::Jump(at.as_micros() >> 2)),
        1 => simple_rate().prop_map(Move::Speed),
        2 => btree_map(any_u64(), share, 0..5).prop_map(|parts| Move::Shares(parts.into_iter().collect())),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_reading_is_that_of_exact_fractions(
        day_seconds in prop_oneof![1..100u32, Just(86_400), Just(u32::MAX)],
        moves in vec((any_move(), any_u64()), 12),
    ) {
        let units = CalendarUnits::new(day_seconds, 1, 1)?;
        let day = i64::from(day_seconds) * 1_000_000;
        let mut clock = GameClock::new(months_of(9).to_builder().units(units).build()?);
        let mut model = ExactClock::new(day);
        for (action, ahead) in moves {
            match action {
                Move::Drive(micros) => {
                    clock.drive(us(micros as i64))?;
                    model.drive(micros as i64);
                }
                Move::Jump(to) => {
                    _ = clock.set_now(Timestamp::from_micros(to));
                    model.jump_to(to);
                }
                Move::Speed(rate) => {
                    clock.set_speed_multiplier(rate);
                    model.speed = exact_rate(rate);
                }
                Move::Shares(parts) => {
                    let mut parts: Vec<_> = parts.iter().map(|&(start, share)| ((start % day as u64) as i64, share)).collect();
                    parts.sort_unstable();
                    parts.dedup_by_key(|part| part.0);
                    let time = |start: i64| clock.calendar().date_time(Timestamp::from_micros(start)).time();
                    let shares = DayShares::new(parts.iter().map(|&(start, share)| (time(start), share)));
                    clock.set_day_shares(shares.ok())?;
                    model.set_shares(&parts);
                }
            }
            prop_assert_eq!(clock.now().as_micros(), model.now());
            prop_assert_eq!(&postcard::from_bytes::<GameClock>(&postcard::to_allocvec(&clock)?)?, &clock);

            let target = clock.now() + us((ahead >> 10) as i64 + 1);
            match clock.host_time_until(target).map(Micros::as_micros) {
                Some(wait) => {
                    prop_assert!(model.now_after(wait) >= target.as_micros());
                    prop_assert!(model.now_after(wait - 1) < target.as_micros());
                }
                None => prop_assert_eq!(clock.speed_multiplier(), Rate::ZERO),
            }
        }
    }
}
