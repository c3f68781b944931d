use clock_core::__private::Divisor;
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
