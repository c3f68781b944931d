use std::time::Duration;

use clock_core::__private::driving::NanoScaler;
use clock_core::{ErrorKind, Micros, Rate, TimeData};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

fn at_scale(scale: Rate) -> TimeData {
    let mut time = TimeData::new();
    time.set_time_scale(scale);
    time
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_split_of_the_same_time_gives_one_reading(
        scale in prop_oneof![simple_rate(), any_rate()],
        nanos in vec(prop_oneof![0..50_000_000u64, any_u64()], 1..20),
    ) {
        let total: Duration = nanos.iter().map(|&nanos| Duration::from_nanos(nanos)).sum();
        let (mut split, mut unsplit) = (at_scale(scale), at_scale(scale));
        let expected = reading(total.as_nanos(), scale);
        let ran = nanos.iter().try_for_each(|&nanos| split.update(Duration::from_nanos(nanos)).map(drop));
        prop_assert_eq!(ran.ok().map(|()| split.time()), expected);
        prop_assert_eq!(unsplit.update(total).ok().map(|report| report.delta()), expected);
        if expected.is_some() {
            prop_assert_eq!(Some(split.unscaled_time()), reading(total.as_nanos(), Rate::ONE));
            prop_assert_eq!(unsplit.unscaled_time(), split.unscaled_time());
        }
    }

    #[test]
    fn deltas_of_any_length_are_scaled_exactly_or_refused(scale in any_rate(), deltas in vec(any_duration(), 1..8)) {
        let (mut scaler, mut carry) = (NanoScaler::new(scale), whole(0));
        for delta in deltas {
            let due = &carry + exact(scale) * ratio(delta.as_nanos(), 1_000);
            let planned = scaler.plan(delta);
            prop_assert_eq!(planned.map(|planned| planned.delta()), floor_span(&due));
            if let Some(planned) = planned {
                scaler.commit(planned);
                carry = due.fract();
            }
        }
    }

    #[test]
    fn changing_scale_pause_and_cap_every_frame_loses_nothing(
        frames in vec((
            simple_rate(),
            prop_oneof![0..20u64, (0..20u64).prop_map(|micros| micros * 1_000), 0..3_000_000_000u64],
            prop::bool::weighted(0.2),
            prop::option::weighted(0.3, 0..2_000_000_000u64),
        ), 1..50),
    ) {
        let mut time = TimeData::new();
        let (mut due, mut engine_nanos, mut sums) = (whole(0), 0, (Micros::ZERO, Micros::ZERO));
        for (count, (scale, nanos, is_paused, cap)) in (1..).zip(frames) {
            time.set_time_scale(scale);
            time.set_max_delta(cap.map(Duration::from_nanos));
            if is_paused { time.pause() } else { time.resume() }
            let report = time.update(Duration::from_nanos(nanos))?;

            let counted = nanos.min(cap.unwrap_or(u64::MAX));
            engine_nanos += counted;
            if !is_paused {
                due += exact(scale) * ratio(counted, 1_000);
            }
            sums = (sums.0 + time.delta(), sums.1 + time.unscaled_delta());
            prop_assert_eq!(Some(time.time()), floor_span(&due));
            prop_assert_eq!(Some(time.unscaled_time()), reading(engine_nanos, Rate::ONE));
            prop_assert_eq!((time.time(), time.unscaled_time()), sums);
            prop_assert_eq!((report.delta(), report.dropped()), (time.delta(), Duration::from_nanos(nanos - counted)));
            prop_assert_eq!((time.frame_count(), time.time_scale(), time.is_paused()), (count, scale, is_paused));
            prop_assert_eq!(time.max_delta(), cap.map(Duration::from_nanos));
        }
    }
}

#[test]
fn time_does_not_stall_however_long_the_run() {
    for start in [691_200, 1 << 32, 9_000_000_000_000] {
        let mut time = TimeData::new();
        time.update(Micros::from_secs(start)).unwrap();
        for _ in 0..50 {
            assert_eq!(time.update(0.02).unwrap().delta(), ms(20));
        }
        assert_eq!(time.time(), Micros::from_secs(start + 1));
    }
}

#[test]
fn either_total_reaches_the_maximum_but_does_not_pass_it() {
    for (scale, start) in [
        (Rate::ZERO, i64::MAX - 2),
        (Rate::ONE, i64::MAX - 2),
        (Rate::from(7), i64::MAX / 7 - 2),
    ] {
        let mut time = at_scale(scale);
        time.update(us(start)).unwrap();
        let before = time.clone();
        assert_eq!(kind(time.update(us(5))), ErrorKind::Overflow);
        assert_eq!(time, before);
        time.update(us(2)).unwrap();
        assert_eq!(time.time().max(time.unscaled_time()), Micros::MAX);
    }
}

#[test]
fn carried_nanoseconds_can_push_a_delta_past_64_bits() {
    let mut time = at_scale(Rate::MAX);
    for nanos in 1..=3 {
        time.update(Duration::from_nanos(1)).unwrap();
        assert_eq!(Some(time.time()), reading(nanos, Rate::MAX));
    }
}

#[test]
fn the_cap_applies_before_the_scale() {
    for (scale, delta, scaled, dropped) in [(rate(50, 1), 40, 2_000, 0), (rate(1, 4), 800, 25, 700)]
    {
        let mut time = at_scale(scale);
        time.set_max_delta(Some(Duration::from_millis(100)));
        let report = time.update(ms(delta)).unwrap();
        assert_eq!(
            (report.delta(), report.dropped()),
            (ms(scaled), Duration::from_millis(dropped))
        );
    }
}

#[test]
fn the_cap_tames_a_delta_that_would_overflow() {
    let mut time = TimeData::new();
    time.set_max_delta(Some(Duration::from_secs(1)));
    let report = time.update(Duration::MAX).unwrap();
    assert_eq!(
        (report.delta(), report.dropped()),
        (ms(1_000), Duration::MAX - Duration::from_secs(1))
    );
}

#[test]
fn resuming_keeps_the_speed() {
    let mut time = at_scale(rate(1, 2));
    time.pause();
    time.pause();
    assert_eq!(time.update(ms(20)).unwrap().delta(), Micros::ZERO);
    time.resume();
    assert_eq!(time.update(ms(20)).unwrap().delta(), ms(10));
}

#[test]
fn the_smooth_delta_is_the_unscaled_average_at_the_current_scale() {
    let mut time = at_scale(Rate::from(2));
    time.update(ms(16)).unwrap();
    assert_eq!(
        (
            time.smooth_factor(),
            time.smooth_unscaled_delta(),
            time.smooth_delta()
        ),
        (0.25, ms(4), ms(8))
    );
    time.set_smooth_factor(0.5).unwrap();
    time.pause();
    time.update(ms(16)).unwrap();
    assert_eq!(
        (
            time.smooth_factor(),
            time.smooth_unscaled_delta(),
            time.smooth_delta()
        ),
        (0.5, ms(10), ms(0))
    );
    time.resume();
    time.set_time_scale(rate(2, 3));
    assert_eq!(time.smooth_delta(), us(6_666));
    time.set_time_scale(Rate::MAX);
    assert_eq!(time.smooth_delta(), Micros::MAX);
}

#[test]
fn a_reset_forgets_all_time_and_keeps_all_settings() {
    let mut fresh = at_scale(rate(600, 7));
    fresh.set_smooth_factor(0.1).unwrap();
    fresh.set_max_delta(Some(Duration::from_millis(100)));
    let mut time = fresh.clone();
    time.update(1.0 / 60.0).unwrap();
    time.pause();
    time.reset();
    fresh.pause();
    assert_eq!(time, fresh);
}
