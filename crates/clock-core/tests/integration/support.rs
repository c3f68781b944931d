//! Short constructors, generators and exact arithmetic that the tests share.

use std::fmt::Debug;
use std::time::Duration;

use clock_core::{Error, ErrorKind, Micros, Rate};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;

pub use crate::shared::captures::nearest_nanos;
pub use crate::shared::values::*;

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

/// What a clock at `rate` reads after `nanos` of engine time.
pub fn reading(nanos: impl Into<BigInt>, rate: Rate) -> Option<Micros> {
    i64::try_from(nanos.into() * rate.numerator() / rate.denominator() / 1_000u32)
        .ok()
        .map(us)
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
