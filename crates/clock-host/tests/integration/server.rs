//! Following a server, one message at a time.

use std::time::Duration;

use clock_host::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::formats::Format;
use crate::support::*;

/// A server and a client that start alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub server: TimeHost,
    pub client: TimeHost,
    pub world: ClockId,
    pub follower: ServerFollower,
    sent: u64,
}

impl Pair {
    pub fn at(pacing: Rate) -> Self {
        let (server, world) = host_at(pacing);
        Self {
            client: server.clone(),
            server,
            world,
            follower: ServerFollower::new(world),
            sent: 0,
        }
    }

    pub fn message(&mut self) -> ClockMessage {
        self.sent += 1;
        ClockMessage::new(&self.server, self.world, self.sent).unwrap()
    }

    pub fn tell(&mut self, round_trip_ms: u64) -> Result<Reception, Error> {
        let message = self.message();
        self.follower.receive(
            &mut self.client,
            &message,
            Duration::from_millis(round_trip_ms),
        )
    }

    /// Puts the server `gap` ahead of the client, which then has just that to make up.
    pub fn steer(&mut self, gap: Micros) {
        _ = self.server[self.world].set_now(self.client[self.world].now() + gap);
        assert_eq!(self.tell(0), Ok(Reception::Steering));
    }

    fn run(&mut self, time: Micros) -> Micros {
        self.server.process(time).unwrap();
        self.client.process(time).unwrap();
        self.client[self.world].delta()
    }

    fn gap(&self) -> Micros {
        self.server[self.world].now() - self.client[self.world].now()
    }
}

#[test]
fn a_correction_shows_in_delta_until_it_is_used_up() {
    for (gap, deltas) in [(80, [1_050, 1_030, 1_000]), (-80, [950, 970, 1_000])] {
        let mut pair = Pair::at(Rate::ONE);
        pair.steer(ms(gap));
        assert_eq!([(); 3].map(|()| pair.run(secs(1))), deltas.map(ms));
        // The server was never steered.
        assert_eq!(pair.client, pair.server);
        assert_eq!(
            Format::Postcard.save(&pair.client),
            Format::Postcard.save(&pair.server)
        );
    }
}

#[test]
fn latency_is_multiplied_by_the_rates_and_the_hosts_pacing_is_left_alone() {
    let mut pair = Pair::at(Rate::from(1_000));
    pair.server[pair.world].set_speed_multiplier(Rate::from(3));
    pair.client.set_pacing(ClockPacing::new(Rate::from(60)));
    assert_eq!(pair.tell(200), Ok(Reception::Steering));
    assert_eq!(pair.client.pacing(), ClockPacing::new(Rate::from(60)));
    assert_eq!(pair.client[pair.world].speed_multiplier(), Rate::from(50));
    assert_eq!(pair.run(secs(10)), secs(30_000 + 300));
}

#[test]
fn the_servers_pause_and_the_clients_own_are_kept_apart() {
    let mut pair = Pair::at(Rate::ONE);
    let world = pair.world;
    pair.client.pause("menu");
    pair.client[world].pause("photo");
    pair.server[world].pause("photo");
    pair.steer(ms(10));
    assert!(
        pair.client[world]
            .pauses()
            .eq([ServerFollower::PAUSE, "photo"])
    );
    pair.server[world].resume("photo");
    pair.steer(ms(10));
    assert!(pair.client[world].pauses().eq(["photo"]) && pair.client.pauses().eq(["menu"]));

    assert_eq!(pair.run(secs(1)), Micros::ZERO);
    pair.client.resume("menu");
    assert_eq!(pair.run(secs(1)), Micros::ZERO);
    pair.client[world].resume("photo");
    assert_eq!(pair.run(secs(1)), ms(1_010));
}

#[test]
fn a_server_that_stands_still_is_not_taken_to_have_moved_on() {
    let stops: [fn(&mut GameClock); 2] = [
        |clock| clock.pause("vote"),
        |clock| clock.set_speed_multiplier(Rate::ZERO),
    ];
    for stop in stops {
        let mut pair = Pair::at(Rate::from(1_000));
        pair.steer(Micros::ZERO);
        stop(&mut pair.server[pair.world]);
        // The client runs on while the news travels, which is no reason to jump.
        pair.run(ms(100));
        assert_eq!(pair.tell(200), Ok(Reception::Steering));
        assert_eq!(pair.run(secs(1)), Micros::ZERO);

        pair.server[pair.world].advance(secs(5_000)).unwrap();
        let Ok(Reception::TooFar(gap)) = pair.tell(200) else {
            panic!()
        };
        assert_eq!((gap.target(), gap.size()), (at(5_000), secs(4_900)));
    }
}

#[test]
fn a_gap_too_large_is_reported_until_the_game_closes_it() {
    for size in [secs(60), secs(-60)] {
        let mut pair = Pair::at(Rate::from(10));
        pair.steer(secs(5));
        // The message is 100 ms old, which is a game second.
        _ = pair.server[pair.world].set_now(at(-1) + size);
        let Ok(Reception::TooFar(gap)) = pair.tell(200) else {
            panic!()
        };
        assert_eq!((gap.target(), gap.size()), (at(0) + size, size));
        assert_eq!(pair.run(secs(1)), secs(10));
        let Ok(Reception::TooFar(gap)) = pair.tell(200) else {
            panic!()
        };
        _ = pair.client[pair.world].set_now(gap.target());
        assert_eq!(pair.tell(200), Ok(Reception::Steering));
        assert_eq!(pair.run(secs(1)), secs(10));
    }
}

#[test]
fn the_share_and_the_largest_gap_can_be_set() {
    let mut pair = Pair::at(Rate::ONE);
    _ = pair.server[pair.world].set_now(at(2));
    assert!(matches!(pair.tell(0), Ok(Reception::TooFar(_))));
    pair.follower.set_max_gap(Duration::from_secs(2));
    pair.follower.set_max_share(rate(1, 2)).unwrap();
    assert_eq!(pair.tell(0), Ok(Reception::Steering));
    assert_eq!(pair.run(secs(1)), ms(1_500));
}

#[test]
fn a_message_that_was_held_up_barely_counts_but_a_stall_is_believed_at_once() {
    let mut pair = Pair::at(Rate::ONE);
    pair.steer(Micros::ZERO);
    let held_up = pair.message();
    pair.run(secs(5));
    let reception = pair
        .follower
        .receive(&mut pair.client, &held_up, Duration::from_secs(5));
    assert_eq!(reception, Ok(Reception::Steering));
    pair.run(secs(60));
    assert!(pair.gap().as_micros().abs() < 1_000, "{}", pair.gap());

    pair.server.process(ms(400)).unwrap();
    assert_eq!(pair.tell(0), Ok(Reception::Steering));
    pair.run(secs(9));
    assert_eq!(pair.gap(), Micros::ZERO);
}

/// How much of a 10 ms gap a client takes on, in microseconds, if `change` comes after a hundred
/// messages that showed none, and then `messages` show the gap.
fn believed(change: fn(&mut Pair), messages: usize) -> i64 {
    let mut pair = Pair::at(Rate::ONE);
    (0..100).for_each(|_| pair.steer(Micros::ZERO));
    change(&mut pair);
    (0..messages).for_each(|_| pair.steer(ms(10)));
    pair.client.resume_all();
    pair.client[pair.world].resume_all();
    pair.run(secs(1));
    (ms(10) - pair.gap()).as_micros()
}

#[test]
fn the_average_is_of_about_eight_messages_and_starts_anew_at_a_change() {
    assert!((1_200..1_300).contains(&believed(|_| (), 1)));
    // 1 − (7/8)²⁴ is 0.959.
    assert!((9_500..9_700).contains(&believed(|_| (), 24)));

    let changes: [fn(&mut Pair); 5] = [
        |pair| pair.server[pair.world].set_speed_multiplier(Rate::from(2)),
        |pair| {
            let even = DayShares::new([(hour(0), 1)]).ok();
            pair.server[pair.world].set_day_shares(even).unwrap();
        },
        |pair| {
            pair.server.pause("vote");
            pair.steer(Micros::ZERO);
            pair.server.resume("vote");
        },
        |pair| pair.client.pause("menu"),
        |pair| pair.client[pair.world].pause("photo"),
    ];
    assert_eq!(changes.map(|change| believed(change, 1)), [10_000; 5]);
}

#[test]
fn a_delay_explains_a_gap_only_while_the_server_runs() {
    let is_steered = |change: fn(&mut TimeHost), gap: Micros, round_trip_ms| {
        let mut pair = Pair::at(Rate::ONE);
        pair.steer(Micros::ZERO);
        pair.client[pair.world].advance(gap).unwrap();
        change(&mut pair.server);
        pair.tell(round_trip_ms) == Ok(Reception::Steering)
    };
    // A second is steered. A frame's slack and one rounding may come on top of it.
    assert!(is_steered(|_| (), ms(1_020) + us(1), 0));
    assert!(!is_steered(|_| (), ms(1_020) + us(2), 0));

    assert!(is_steered(|_| (), secs(2), 60_000));
    assert!(!is_steered(|host| host.pause("vote"), secs(2), 60_000));
    let stop = |host: &mut TimeHost| host.set_pacing(ClockPacing::new(Rate::ZERO));
    assert!(!is_steered(stop, secs(2), 60_000));
}

#[test]
fn a_slow_clock_that_is_steered_often_still_gains() {
    let mut pair = Pair::at(rate(1, 1_000));
    pair.steer(us(10));
    for _ in 0..200 {
        pair.run(ms(1));
        assert_eq!(pair.tell(0), Ok(Reception::Steering));
    }
    assert_eq!(pair.gap(), Micros::ZERO);
}

#[test]
fn a_skip_or_a_jump_ends_a_correction_unless_it_goes_nowhere() {
    let after = |change: fn(&mut GameClock)| {
        let mut pair = Pair::at(Rate::ONE);
        pair.steer(ms(10));
        change(&mut pair.client[pair.world]);
        pair.run(secs(1))
    };
    assert_eq!(after(|clock| clock.advance(us(1)).unwrap()), secs(1));
    assert_eq!(after(|clock| drop(clock.set_now(at(-1)))), secs(1));
    assert_eq!(
        after(|clock| clock.advance(Micros::ZERO).unwrap()),
        ms(1_010)
    );
    assert_eq!(
        after(|clock| clock
            .set_day_shares(DayShares::new([(hour(1), 1)]).ok())
            .unwrap()),
        ms(1_010)
    );
}

#[test]
fn a_released_clock_runs_free_and_can_follow_a_restarted_server() {
    let mut pair = Pair::at(Rate::ONE);
    let first = pair.message();
    pair.server.pause("shutdown");
    pair.steer(ms(10));
    assert_eq!(
        pair.follower
            .receive(&mut pair.client, &first, Duration::ZERO),
        Ok(Reception::Stale)
    );
    pair.follower.release(&mut pair.client).unwrap();
    assert_eq!(pair.client, host_at(Rate::ONE).0);
    assert_eq!(
        pair.follower
            .receive(&mut pair.client, &first, Duration::ZERO),
        Ok(Reception::Steering)
    );
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let refusal = |round_trip_ms: u64, spoil: fn(&mut Pair)| {
        let mut pair = Pair::at(Rate::ONE);
        pair.steer(ms(10));
        pair.server[pair.world].set_speed_multiplier(Rate::from(2));
        spoil(&mut pair);
        let before = pair.clone();
        let error = pair.tell(round_trip_ms).unwrap_err();
        assert_eq!(
            (pair.client, pair.follower),
            (before.client, before.follower)
        );
        format!("{:?}: {error}", error.kind())
    };
    let (mut fast, world) = host_at(Rate::MAX);
    fast[world].set_speed_multiplier(Rate::from(2));
    let others = [
        ClockMessage::new(&fast, world, 1).unwrap_err(),
        ClockMessage::new(&TimeHost::new(), world, 1).unwrap_err(),
        ServerFollower::new(world)
            .release(&mut TimeHost::new())
            .unwrap_err(),
        ServerFollower::new(world)
            .set_max_share(Rate::ZERO)
            .unwrap_err(),
        ServerFollower::new(world)
            .set_max_share(Rate::ONE)
            .unwrap_err(),
    ];
    let mut messages = vec![
        refusal(60_001, |_| ()),
        refusal(0, |pair| drop(pair.client.remove_clock(pair.world))),
        refusal(0, |pair| {
            pair.client.set_pacing(ClockPacing::new(Rate::ZERO))
        }),
        refusal(2, |pair| {
            drop(pair.server[pair.world].set_now(Timestamp::MAX))
        }),
        refusal(0, |pair| {
            drop(pair.client[pair.world].set_now(Timestamp::MIN))
        }),
        refusal(0, |pair| {
            let clock = &mut pair.server[pair.world];
            *clock = GameClock::default();
            clock
                .set_day_shares(DayShares::new([(hour(23), 1)]).ok())
                .unwrap();
        }),
    ];
    messages.extend(others.map(|error| format!("{:?}: {error}", error.kind())));
    insta::assert_snapshot!("refusals", messages.join("\n"));
}

/// A client with a correction, some day shares, and something in each carry.
fn steered_client() -> impl Strategy<Value = Pair> {
    let share = (1..12u64, 1..12u64).prop_map(|(part, rest)| rate(part, part + rest));
    let rates = (1..9u64, 1..5u64, 1..9u64, 1..5u64);
    (
        rates,
        share,
        -60..60i64,
        proptest::option::of((1..6u32, 1..6u32)),
        0..9_000u64,
    )
        .prop_map(|((a, b, c, d), share, gap, shares, warm_up)| {
            let mut pair = Pair::at(rate(a, b));
            let shares = shares
                .map(|(day, night)| DayShares::new([(hour(0), day), (hour(10), night)]).unwrap());
            pair.server[pair.world].set_day_shares(shares).unwrap();
            pair.server[pair.world].set_speed_multiplier(rate(c, d));
            _ = pair.client[pair.world].set_now(at(0) - us(40));
            pair.follower.set_max_share(share).unwrap();
            pair.steer(us(gap));
            pair.client.process(Duration::from_nanos(warm_up)).unwrap();
            pair
        })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_correction_is_its_share_of_the_time_up_to_the_gap(
        (part, whole) in (any_u64(), any_u64()),
        gap in any::<i64>().prop_map(|gap| gap >> 20),
        steps in vec(any_u64().prop_map(|step| step >> 6), 1..8),
    ) {
        let (whole, mut pair) = (whole.max(2), Pair::at(Rate::ONE));
        let part = 1 + part % (whole - 1);
        pair.follower.set_max_gap(Duration::MAX);
        pair.follower.set_max_share(rate(part, whole)).unwrap();
        pair.steer(us(gap));
        let mut total = 0;
        for step in steps {
            total += i128::from(step);
            pair.client.drive_microseconds(step).unwrap();
            let correction = (total * i128::from(part) / i128::from(whole)).min(gap.abs().into());
            let reading = total + correction * i128::from(gap.signum());
            prop_assert_eq!(i128::from(pair.client[pair.world].now().as_micros()), reading);
        }
    }

    #[test]
    fn the_time_until_a_reading_is_the_first_that_reaches_it(pair in steered_client()) {
        let (start, world) = (pair.client, pair.world);
        let (mut walker, mut walked) = (start[world].clone(), 0);
        for target in (1..200).map(|distance| start[world].now() + us(distance)) {
            while walker.now() < target {
                prop_assert!(!walker.drive(us(1)).unwrap().is_negative());
                walked += 1;
            }
            prop_assert_eq!(start[world].host_time_until(target), Some(us(walked)));
            let real_time = start.real_time_until(world, target).unwrap();
            for (time, arrives) in [(real_time, true), (real_time - Duration::from_nanos(1), false)] {
                let mut host = start.clone();
                host.process(time).unwrap();
                prop_assert_eq!(host[world].now() >= target, arrives);
            }
        }
    }

    #[test]
    fn frames_and_saves_do_not_change_what_a_steered_clock_does(
        pair in steered_client(),
        cuts in vec(0..40_000u64, 1..8),
        events in vec(1..150i64, 0..6),
    ) {
        let world = pair.world;
        let play = |frames: &[u64], format: Option<Format>| {
            let (mut host, mut agenda) = (pair.client.clone(), Scheduler::new(harbour()));
            for &distance in &events {
                agenda.schedule_at(host[world].now() + us(distance), distance as u64);
            }
            let (mut log, mut moved) = (Vec::new(), Micros::ZERO);
            for &nanos in frames {
                let mut frame = host.begin_process(Duration::from_nanos(nanos)).unwrap();
                while let Some(due) = host.next_event(&mut frame, world, &mut agenda).unwrap() {
                    log.push((due.at(), host[world].now()));
                    host[world].set_speed_multiplier(rate(1 + due.payload() % 5, 2));
                }
                moved += host[world].delta();
                host = format.map_or(host.clone(), |format| format.reload(&host));
            }
            assert_eq!(moved, host[world].now() - pair.client[world].now());
            // This clears `delta`, which is of the last frame alone.
            host.process(Duration::ZERO).unwrap();
            (log, host)
        };
        let whole = play(&[cuts.iter().sum()], None);
        prop_assert_eq!(&play(&cuts, Some(Format::ALL[cuts[0] as usize % 4])), &whole);
    }

    #[test]
    fn no_message_panics_or_leaves_half_a_change(
        readings in (any_timestamp(), any_timestamp()),
        (speed, pacing) in (any_rate(), any_rate()),
        shares in proptest::option::of((1..=u32::MAX, 1..3u32)),
        (round_trip, step) in (0..70_000u64, any_u64()),
    ) {
        let mut pair = Pair::at(Rate::ONE);
        let shares = shares.map(|(day, night)| DayShares::new([(hour(3), day), (hour(10), night)]).unwrap());
        pair.server[pair.world].set_day_shares(shares).unwrap();
        pair.server[pair.world].set_speed_multiplier(speed);
        _ = pair.server[pair.world].set_now(readings.0);
        _ = pair.client[pair.world].set_now(readings.1);
        pair.client.set_pacing(ClockPacing::new(pacing));
        pair.client.add_clock("local", GameClock::default()).unwrap();
        pair.follower.set_max_gap(Duration::MAX);
        for _ in 0..2 {
            let before = pair.clone();
            if pair.tell(round_trip).is_err() {
                prop_assert_eq!((&pair.client, &pair.follower), (&before.client, &before.follower));
            }
            let before = pair.client.clone();
            match pair.client.drive_microseconds(step) {
                Ok(_) => prop_assert_eq!(pair.client[pair.world].now(), before[pair.world].now() + pair.client[pair.world].delta()),
                Err(_) => prop_assert_eq!(&pair.client, &before),
            }
            Format::Postcard.reload(&pair.follower);
        }
    }
}
