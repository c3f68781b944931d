use clock_core::{ErrorKind, Micros, Rate, Scaler};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(400))]

    /// Spans and rates of every size, so that the 64-bit and the 128-bit path hand their carry to
    /// each other.
    #[test]
    fn each_span_is_the_exact_product_plus_the_carry(speed in any_rate(), spans in vec(any_forward(), 1..12)) {
        let (mut scaler, mut carry) = (Scaler::new(speed), whole(0));
        for span in spans {
            let due = &carry + exact(speed) * whole(span);
            let expected = floor_span(&due).ok_or(ErrorKind::Overflow);
            prop_assert_eq!(scaler.scale(us(span)).map_err(|error| error.kind()), expected);
            if expected.is_ok() {
                carry = due.fract();
            }
        }
    }

    #[test]
    fn a_rate_that_changes_every_span_loses_nothing(frames in vec((simple_rate(), 0..50i64), 1..60)) {
        let (mut scaler, mut total, mut due) = (Scaler::default(), Micros::ZERO, whole(0));
        for (speed, span) in frames {
            scaler.set_rate(speed);
            prop_assert_eq!(scaler.rate(), speed);
            total += scaler.scale(us(span))?;
            due += exact(speed) * whole(span);
            prop_assert_eq!(Some(total), floor_span(&due));
        }
    }

    #[test]
    fn each_change_of_rate_adds_less_than_its_bound(frames in vec((any_u64(), any_u64(), 0..1i64 << 40), 1..8)) {
        let (mut scaler, mut total, mut due) = (Scaler::default(), Micros::ZERO, whole(0));
        for &(a, b, span) in &frames {
            let speed = rate(a.min(b), a.max(b).max(1));
            scaler.set_rate(speed);
            total += scaler.scale(us(span))?;
            due += exact(speed) * whole(span);
        }
        let held = whole(total.as_micros()) + measure_carry(scaler);
        prop_assert!(held >= &due - two_to_the(-63));
        prop_assert!(held < due + two_to_the(-64) * whole(frames.len() + 1));
    }
}

/// The carry, rounded down to 2^-63 µs: found by how little more it takes to make a whole
/// microsecond.
fn measure_carry(mut scaler: Scaler) -> num_rational::BigRational {
    scaler.set_rate(rate(1, 1 << 63));
    let (mut short, mut enough) = (-1i128, 1i128 << 63);
    while enough - short > 1 {
        let middle = short.midpoint(enough);
        if scaler.clone().scale(us(middle as i64)) == Ok(us(0)) {
            short = middle
        } else {
            enough = middle
        }
    }
    whole(1) - whole(enough) * two_to_the(-63)
}

#[test]
fn thirds_still_add_up_after_other_rates_came_between() {
    let (mut scaler, mut total) = (Scaler::default(), Micros::ZERO);
    for tick in 1..=3_000 {
        for speed in [Rate::ZERO, rate(1, u64::MAX), rate(5, 7), rate(1, 3)] {
            scaler.set_rate(speed);
        }
        total += scaler.scale(us(1)).unwrap();
        assert_eq!(total, us(tick / 3));
    }
}

/// A scaler whose carry was within 2^-64 of a microsecond when its rate changed to `next`.
pub fn carrying_one_whole(next: Rate) -> Scaler {
    let mut scaler = Scaler::new(rate(1, 3));
    scaler.scale(us(1)).unwrap();
    scaler.set_rate(rate(1, u64::MAX));
    let third = us((u64::MAX / 3) as i64);
    assert_eq!(
        (scaler.scale(third), scaler.scale(third - us(1))),
        (Ok(us(0)), Ok(us(0)))
    );
    scaler.set_rate(next);
    scaler
}

#[test]
fn a_carry_rounded_up_to_a_whole_is_paid_once() {
    let mut scaler = carrying_one_whole(rate(1, u64::MAX - 1));
    scaler.set_rate(rate(1, 2));
    assert_eq!(
        [0, 1, 1].map(|span| scaler.scale(us(span)).unwrap()),
        [us(1), us(0), us(1)]
    );
}

#[test]
fn the_carry_alone_can_push_a_product_past_64_bits() {
    let mut scaler = Scaler::new(rate(3, 4));
    assert_eq!(scaler.scale(us(1)), Ok(us(0)));
    // (2^64 - 1 + 3) / 4 leaves 2 quarters.
    assert_eq!(scaler.scale(us((u64::MAX / 3) as i64)), Ok(us(1 << 62)));
    assert_eq!(scaler.scale(us(2)), Ok(us(2)));
}

#[test]
fn a_negative_span_is_refused() {
    assert_eq!(
        kind(Scaler::new(Rate::ZERO).scale(us(-1))),
        ErrorKind::Negative
    );
}
