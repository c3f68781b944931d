//! Short constructors, generators and exact arithmetic that the tests share.

use std::fmt::Debug;
use std::time::Duration;

use clock_core::{Error, ErrorKind, Micros, Rate};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(60),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn us(micros: i64) -> Micros {
    Micros::from_micros(micros)
}

pub fn ms(millis: i64) -> Micros {
    Micros::from_millis(millis)
}

pub fn rate(numerator: u64, denominator: u64) -> Rate {
    Rate::new(numerator, denominator).unwrap()
}

#[track_caller]
pub fn kind<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

pub fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

pub fn whole(number: impl Into<BigInt>) -> BigRational {
    BigRational::from_integer(number.into())
}

pub fn exact(rate: Rate) -> BigRational {
    ratio(rate.numerator(), rate.denominator())
}

pub fn exact_float(float: impl Into<f64>) -> BigRational {
    BigRational::from_float(float.into()).unwrap()
}

pub fn two_to_the(exponent: i32) -> BigRational {
    whole(2).pow(exponent)
}

pub fn distance(a: &BigRational, b: &BigRational) -> BigRational {
    if a > b { a - b } else { b - a }
}

/// `micros` rounded down, or `None` if a span cannot hold it.
pub fn floor_span(micros: &BigRational) -> Option<Micros> {
    i64::try_from(micros.floor().to_integer()).ok().map(us)
}

/// The nearest nanosecond; a tie goes up.
pub fn nearest_nanos(secs: &BigRational) -> BigInt {
    (secs.numer() * 2_000_000_000u32 + secs.denom()) / (secs.denom() * 2u32)
}

/// What a clock at `rate` reads after `nanos` of engine time.
pub fn reading(nanos: impl Into<BigInt>, rate: Rate) -> Option<Micros> {
    i64::try_from(nanos.into() * rate.numerator() / rate.denominator() / 1_000u32)
        .ok()
        .map(us)
}

/// Every magnitude is as likely as any other, and so are the edges of each.
pub fn any_u64() -> impl Strategy<Value = u64> {
    prop_oneof![
        4 => (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift),
        1 => (0..64u32, -2..=2i64).prop_map(|(shift, offset)| (1u64 << shift).wrapping_add_signed(offset)),
        1 => (-3..=3i64).prop_map(i64::cast_unsigned),
    ]
}

pub fn any_i64() -> impl Strategy<Value = i64> {
    prop_oneof![
        4 => (any::<i64>(), 0..64).prop_map(|(bits, shift)| bits >> shift),
        1 => (-2..=2i64).prop_map(|offset| i64::MAX.wrapping_add(offset)),
    ]
}

/// Microseconds that do not run backwards.
pub fn any_forward() -> impl Strategy<Value = i64> {
    any_i64().prop_map(|micros| if micros < 0 { !micros } else { micros })
}

pub fn any_duration() -> impl Strategy<Value = Duration> {
    (any_u64(), 0..1_000_000_000u32).prop_map(|(secs, nanos)| Duration::new(secs, nanos))
}

pub fn any_rate() -> impl Strategy<Value = Rate> {
    (any_u64(), any_u64()).prop_map(|(numerator, denominator)| rate(numerator, denominator.max(1)))
}

/// Denominators so small that totals often land exactly on a whole microsecond, where a lost bit
/// shows.
pub fn simple_rate() -> impl Strategy<Value = Rate> {
    (0..40u64, 1..=12u64).prop_map(|(numerator, denominator)| rate(numerator, denominator))
}
