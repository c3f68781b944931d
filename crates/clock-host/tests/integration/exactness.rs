//! A reading depends on how much time has passed, and on nothing else.

use std::time::Duration;

use clock_host::*;
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

fn exact(rate: Rate) -> BigRational {
    BigRational::new(rate.numerator().into(), rate.denominator().into())
}

/// What a clock reads after `nanos` of engine time.
pub fn reading(nanos: impl Into<BigInt>, pacing: Rate, speed: Rate) -> BigInt {
    nanos.into() * pacing.numerator() / pacing.denominator() / 1_000u32 * speed.numerator()
        / speed.denominator()
}

fn moderate_rate() -> impl Strategy<Value = Rate> {
    prop_oneof![
        simple_rate(),
        any_rate().prop_filter("too fast", |&speed| speed < rate(10_000, 1))
    ]
}

#[derive(Clone, Debug)]
enum Call {
    Process(f64),
    DriveEngineDelta(Duration),
    DriveMicroseconds(u64),
    Drive(Micros),
    Advance(Micros),
    SetCalendar(u32),
    AddClock(&'static str),
}

fn any_call() -> impl Strategy<Value = Call> {
    prop_oneof![
        prop_oneof![proptest::num::f64::ANY, 0.0..1.0].prop_map(Call::Process),
        any_u64().prop_map(|nanos| Call::DriveEngineDelta(Duration::from_nanos(nanos))),
        any_u64().prop_map(Call::DriveMicroseconds),
        any_u64().prop_map(|micros| Call::Drive(us(micros.cast_signed()))),
        any_u64().prop_map(|micros| Call::Advance(us(micros.cast_signed()))),
        (1..40u32).prop_map(Call::SetCalendar),
        prop_oneof![Just(""), Just("world"), Just("new")].prop_map(Call::AddClock),
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_split_gives_one_reading_and_its_deltas_sum_to_it(
        pacing in moderate_rate(),
        speed in moderate_rate(),
        frames in vec(prop_oneof![0..3_000u64, 0..100_000_000_000u64], 0..60),
    ) {
        let (mut split, world) = host_at(pacing);
        split[world].set_speed_multiplier(speed);
        let mut whole = split.clone();
        let (mut nanos, mut host_sum, mut clock_sum) = (0, Micros::ZERO, Micros::ZERO);
        for frame in frames {
            nanos += frame;
            host_sum += split.process(Duration::from_nanos(frame))?.delta();
            clock_sum += split[world].delta();
            prop_assert_eq!(BigInt::from(host_sum.as_micros()), reading(nanos, pacing, Rate::ONE));
            prop_assert_eq!(BigInt::from(clock_sum.as_micros()), reading(nanos, pacing, speed));
            prop_assert_eq!(split[world].now(), Timestamp::EPOCH + clock_sum);
        }
        whole.process(Duration::from_nanos(nanos))?;
        // An empty frame evens out the last delta, and leaves the remainders to be compared.
        whole.process(Duration::ZERO)?;
        split.process(Duration::ZERO)?;
        prop_assert_eq!(split, whole);
    }

    #[test]
    fn rates_that_change_every_frame_lose_nothing(
        frames in vec((simple_rate(), simple_rate(), prop_oneof![0..3_000u64, (0..9u64).prop_map(|n| n * 1_000)]), 80),
    ) {
        let (mut host, world) = host_at(Rate::ONE);
        let (mut host_micros, mut clock_micros) = (exact(Rate::ZERO), exact(Rate::ZERO));
        for (pacing, speed, nanos) in frames {
            host.set_pacing(ClockPacing::new(pacing));
            host[world].set_speed_multiplier(speed);
            host.process(Duration::from_nanos(nanos))?;
            let before = host_micros.floor();
            host_micros += exact(rate(nanos, 1_000)) * exact(pacing);
            clock_micros += (host_micros.floor() - before) * exact(speed);
            prop_assert_eq!(BigInt::from(host[world].now().as_micros()), clock_micros.to_integer());
        }
    }

    #[test]
    fn a_clock_is_refused_just_when_the_exact_result_does_not_fit(
        start in any_timestamp(),
        speed in prop_oneof![simple_rate(), any_rate()],
        spans in vec(prop_oneof![0..4u64, any_u64().prop_map(|bits| bits >> 1)], 12),
    ) {
        let mut clock = clock_at(GameCalendar::four_seasons(), start);
        clock.set_speed_multiplier(speed);
        let scaled = |total: &BigInt| total * speed.numerator() / speed.denominator();
        let mut total = BigInt::ZERO;
        for span in spans {
            let (old, new) = (scaled(&total), scaled(&(&total + span)));
            let expected = i64::try_from(&new - old).ok().zip(i64::try_from(new + start.as_micros()).ok());
            let seen = clock.drive(us(span as i64)).ok().map(|delta| (delta.as_micros(), clock.now().as_micros()));
            prop_assert_eq!(seen, expected);
            total += seen.map_or(0, |_| span);
        }
    }

    #[test]
    fn waiting_the_real_time_until_a_moment_reaches_it(
        pacing in simple_rate(),
        speed in simple_rate(),
        head_start in 0..10_000u64,
        ahead in 1..100_000i64,
    ) {
        let (mut host, world) = host_at(pacing);
        host[world].set_speed_multiplier(speed);
        host.process(Duration::from_nanos(head_start))?;
        let target = host[world].now() + us(ahead);
        let wait = host.real_time_until(world, target);
        prop_assert_eq!(wait.is_none(), pacing == Rate::ZERO || speed == Rate::ZERO);
        if let Some(wait) = wait {
            let mut sooner = host.clone();
            sooner.process(wait - Duration::from_nanos(1))?;
            prop_assert!(sooner[world].now() < target);
            prop_assert!(reading(wait.as_nanos() - 1, pacing, speed) < ahead.into());
            host.process(wait)?;
            prop_assert!(host[world].now() >= target);
            prop_assert_eq!(host.real_time_until(world, target), Some(Duration::ZERO));
        }
    }

    #[test]
    fn a_failed_call_changes_nothing(
        pacing in any_rate(),
        speed in any_rate(),
        start in any_timestamp(),
        calls in vec(any_call(), 20),
    ) {
        let (mut host, _) = host_at(pacing);
        let other = host.add_clock("other", clock_at(harbour(), start))?;
        host[other].set_speed_multiplier(speed);
        for call in calls {
            let before = host.clone();
            let result = match call {
                Call::Process(delta) => host.process(delta).map(drop),
                Call::DriveEngineDelta(delta) => host.drive_engine_delta(delta).map(drop),
                Call::DriveMicroseconds(micros) => host.drive_microseconds(micros).map(drop),
                Call::Drive(span) => host[other].drive(span).map(drop),
                Call::Advance(span) => host[other].advance(span),
                Call::SetCalendar(days) => host[other].set_calendar(months_of(days), Keep::Date).map(drop),
                Call::AddClock(name) => host.add_clock(name, before[other].clone()).map(drop),
            };
            prop_assert!(result.is_ok() || host == before, "{call:?} failed, but changed the host");
        }
    }
}
