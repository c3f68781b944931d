use clock_core::{Ema, ErrorKind, Micros};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_is_the_formula_to_the_nearest_microsecond(factor in 0.01..=1.0, samples in vec(-99_999..99_999i64, 1..80)) {
        let (mut average, mut model) = (Ema::new(factor)?, 0.0);
        prop_assert_eq!(average.factor(), factor);
        for sample in samples {
            average.update(us(sample));
            model += (sample as f64 - model) * factor;
            // The factor's steps of 2^-30 account for the hundredth.
            prop_assert!((average.value().as_micros() as f64 - model).abs() < 0.51);
        }
    }

    #[test]
    fn it_settles_on_a_constant_from_either_side(factor in 0.05..=1.0, from in any_i64(), to in any_i64()) {
        let mut average = Ema::new(1.0)?;
        average.update(us(from));
        average.set_factor(factor)?;
        prop_assert_eq!(average.value(), us(from));
        for _ in 0..1_000 {
            let before = average.value();
            average.update(us(to));
            prop_assert!((before.min(us(to))..=before.max(us(to))).contains(&average.value()));
        }
        prop_assert_eq!(average.value(), us(to));
    }
}

#[test]
fn the_default_takes_a_quarter_and_does_not_stop_short() {
    let mut average = Ema::default();
    average.update(us(16_667));
    assert_eq!(average.value(), us(4_167));
    (0..60).for_each(|_| average.update(us(16_667)));
    assert_eq!(average.value(), us(16_667));
    average.reset();
    assert_eq!(average, Ema::new(0.25).unwrap());
}

#[test]
fn a_new_factor_applies_from_the_next_sample() {
    let mut average = Ema::default();
    average.update(us(400));
    average.set_factor(0.5).unwrap();
    assert_eq!(kind(average.set_factor(2.0)), ErrorKind::OutOfRange);
    assert_eq!((average.factor(), average.value()), (0.5, us(100)));
    average.update(us(300));
    assert_eq!(average.value(), us(200));
}

#[test]
fn factor_one_follows_the_widest_swings() {
    let mut average = Ema::new(1.0).unwrap();
    for sample in [Micros::MAX, Micros::MIN, Micros::MAX, Micros::ZERO] {
        average.update(sample);
        assert_eq!(average.value(), sample);
    }
}

#[test]
fn the_smallest_factor_still_moves_the_average() {
    let mut average = Ema::new(f64::MIN_POSITIVE).unwrap();
    average.update(us(5 << 30));
    assert_eq!(average.value(), us(5));
}

#[test]
fn a_factor_outside_zero_to_one_is_refused() {
    for factor in [0.0, -0.0, -0.5, 1f64.next_up(), f64::INFINITY, f64::NAN] {
        assert_eq!(kind(Ema::new(factor)), ErrorKind::OutOfRange, "{factor}");
    }
}
