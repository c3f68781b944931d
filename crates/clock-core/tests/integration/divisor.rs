use clock_core::__private::arithmetic::{Divisor, FloorDivisor};
use proptest::prelude::*;

use crate::support::*;

#[track_caller]
fn assert_divides(dividend: u64, by: u64) {
    let divisor = Divisor::new(by);
    assert_eq!(
        divisor.div_rem(dividend),
        (dividend / by, dividend % by),
        "{dividend} / {by}"
    );
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn a_reciprocal_divides_as_the_operators_do(dividend in any_u64(), by in any_u64()) {
        let by = by.max(1);
        let multiple = dividend / by * by;
        for dividend in [dividend, multiple.wrapping_sub(1), multiple, multiple.wrapping_add(1)] {
            assert_divides(dividend, by);
            assert_divides(dividend.wrapping_neg(), by);
        }
    }
}

#[test]
fn it_divides_around_every_power_of_two() {
    let edges = || {
        (0..64)
            .flat_map(|shift| [(1 << shift) - 1, 1 << shift, (1 << shift) + 1])
            .chain([u64::MAX])
    };
    for by in edges().filter(|&by| by != 0) {
        edges().for_each(|dividend| assert_divides(dividend, by));
    }
}

/// Powers of several bases and their neighbours, up to `most`.
fn divisors(most: u64) -> Vec<u64> {
    let powers = [2, 3, 7, 10, 60]
        .into_iter()
        .flat_map(|base: u64| (0..).map_while(move |n| base.checked_pow(n)));
    powers
        .flat_map(|power| [power - 1, power, power + 1])
        .filter(|value| (1..=most).contains(value))
        .collect()
}

/// A reciprocal's error grows with the dividend, so it shows first around the outermost multiples.
fn hard_dividends(by: u64, least: i128, most: i128) -> impl Iterator<Item = i128> {
    let multiples = [least, least / 3, 0, most / 3, most].map(|near| near - near % i128::from(by));
    let around = multiples
        .into_iter()
        .flat_map(|multiple| multiple - 2..=multiple + 2);
    around
        .chain([least, most])
        .filter(move |dividend| (least..=most).contains(dividend))
}

#[test]
fn floor_division_is_exact() {
    for by in divisors(1 << 63) {
        for dividend in hard_dividends(by, i64::MIN.into(), i64::MAX.into()) {
            let expected = (
                dividend.div_euclid(by.into()) as i64,
                dividend.rem_euclid(by.into()) as u64,
            );
            assert_eq!(
                FloorDivisor::new(by).div_rem(dividend as i64),
                expected,
                "{dividend} / {by}"
            );
        }
    }
}

#[test]
fn small_division_is_exact() {
    for by in divisors(u32::MAX.into()) {
        for dividend in hard_dividends(by, 0, u32::MAX.into()) {
            let (dividend, by) = (dividend as u32, by as u32);
            assert_eq!(
                Divisor::new(by.into()).div_rem_small(dividend),
                (dividend / by, dividend % by)
            );
        }
    }
}
