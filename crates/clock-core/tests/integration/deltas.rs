//! How an engine's deltas become nanoseconds.

use std::time::Duration;

use clock_core::__private::driving::DeltaRounder;
use clock_core::{Delta, ErrorKind, Micros, Rate, TimeData};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// At 1000×, a microsecond of scaled time is a nanosecond of engine time.
fn at_1000x(frames: u32, delta: impl Delta) -> TimeData {
    let mut time = TimeData::new();
    time.set_time_scale(Rate::from(1_000));
    for _ in 0..frames {
        time.update(delta).unwrap();
    }
    time
}

fn assert_sums_to_the_nearest_nanosecond(deltas: impl Iterator<Item = impl Delta + Into<f64>>) {
    let (mut rounder, mut nanos, mut secs) = (DeltaRounder::NEW, 0, whole(0));
    for delta in deltas {
        let (rounded, next) = rounder.round(delta).unwrap();
        (rounder, nanos, secs) = (next, nanos + rounded.as_nanos(), secs + exact_float(delta));
        assert_eq!(BigInt::from(nanos), nearest_nanos(&secs));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn floats_of_any_size_sum_to_the_nearest_nanosecond(
        bits in vec(prop_oneof![1e-4f64.to_bits()..4f64.to_bits(), 1e-15f64.to_bits()..1e19f64.to_bits()], 1..20),
    ) {
        assert_sums_to_the_nearest_nanosecond(bits.iter().map(|&bits| f64::from_bits(bits)));
        assert_sums_to_the_nearest_nanosecond(bits.iter().map(|&bits| f64::from_bits(bits) as f32));
    }
}

#[test]
fn floats_at_the_edges_sum_to_the_nearest_nanosecond() {
    let longest = 2f64.powi(64).next_down();
    let edges = [
        0.0,
        -0.0,
        5e-324,
        1e-300,
        1e-30,
        1f64.next_down(),
        1.0,
        2f64.next_down(),
        0.5,
        longest,
    ];
    assert_sums_to_the_nearest_nanosecond(edges.into_iter());
    // 2^-10 s is 976,562.5 ns, so every other sum is a tie.
    assert_sums_to_the_nearest_nanosecond([2f64.powi(-10); 4].into_iter());
}

#[test]
fn an_hour_of_float_frames_is_an_hour_at_any_frame_rate() {
    for hz in [30, 60, 144, 240] {
        assert_eq!(
            at_1000x(3_600 * hz, 1.0 / f64::from(hz)).time(),
            Micros::from_secs(3_600_000),
            "{hz} Hz"
        );
    }
}

#[test]
fn sixty_f32_frames_are_52_nanoseconds_longer_than_sixty_f64_frames() {
    assert_eq!(at_1000x(60, 1.0f64 / 60.0).time(), us(1_000_000_000));
    assert_eq!(at_1000x(60, 1.0f32 / 60.0).time(), us(1_000_000_052));
}

#[test]
fn frames_shorter_than_a_nanosecond_add_up() {
    assert_eq!(at_1000x(10_000, 1e-12).time(), us(10));
}

#[test]
fn an_integer_delta_leaves_the_float_residue_alone() {
    let mut time = at_1000x(1, 0.4e-9);
    time.update(Duration::from_nanos(7)).unwrap();
    time.update(us(2)).unwrap();
    time.update(0.4e-9).unwrap();
    assert_eq!(time.time(), us(2_008));
}

#[test]
fn a_bad_delta_does_not_poison_later_frames() {
    let mut time = TimeData::new();
    for (delta, expected) in [
        (f32::NAN, ErrorKind::NotFinite),
        (f32::INFINITY, ErrorKind::NotFinite),
        (f32::NEG_INFINITY, ErrorKind::NotFinite),
        (-1e-40, ErrorKind::Negative),
        (2f32.powi(64), ErrorKind::OutOfRange),
        (1e13, ErrorKind::Overflow),
    ] {
        assert_eq!(
            (
                kind(time.update(delta)),
                kind(time.update(f64::from(delta)))
            ),
            (expected, expected)
        );
    }
    assert_eq!(kind(time.update(us(-1))), ErrorKind::Negative);
    assert_eq!(kind(time.update(Duration::MAX)), ErrorKind::Overflow);
    time.update(0.01).unwrap();
    assert_eq!((time.time(), time.frame_count()), (ms(10), 1));
}
