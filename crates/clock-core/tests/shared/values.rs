//! Short constructors and generators.

use clock_core::{Micros, Rate};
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

/// Every magnitude is as likely as any other, and so are the edges of each.
pub fn any_u64() -> impl Strategy<Value = u64> {
    prop_oneof![
        4 => (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift),
        1 => (0..64u32, -2..=2i64).prop_map(|(shift, offset)| (1u64 << shift).wrapping_add_signed(offset)),
        1 => (-3..=3i64).prop_map(i64::cast_unsigned),
    ]
}

pub fn any_rate() -> impl Strategy<Value = Rate> {
    (any_u64(), any_u64()).prop_map(|(numerator, denominator)| rate(numerator, denominator.max(1)))
}

/// Denominators so small that totals often land exactly on a whole microsecond, where a lost bit
/// shows.
pub fn simple_rate() -> impl Strategy<Value = Rate> {
    (0..40u64, 1..=12u64).prop_map(|(numerator, denominator)| rate(numerator, denominator))
}
