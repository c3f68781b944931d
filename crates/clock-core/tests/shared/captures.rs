//! Finding real frame captures, and rounding their deltas.

use std::env;
use std::path::PathBuf;

use num_bigint::BigInt;
use num_rational::BigRational;

pub fn data(path: &str) -> PathBuf {
    PathBuf::from(
        env::var_os("CLOCK_TEST_DATA").expect("CLOCK_TEST_DATA must name the data folder"),
    )
    .join(path)
}

/// The nearest nanosecond; a tie goes up.
pub fn nearest_nanos(secs: &BigRational) -> BigInt {
    (secs.numer() * 2_000_000_000u32 + secs.denom()) / (secs.denom() * 2u32)
}
