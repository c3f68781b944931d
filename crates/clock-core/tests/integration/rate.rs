use clock_core::{ErrorKind, Rate};
use num_rational::BigRational;
use proptest::prelude::*;

use crate::support::*;

/// Tries each denominator in turn. An `f64` quotient of such small numbers rounds to the right
/// `f32`.
fn simplest_by_search(float: f32) -> Rate {
    let mut candidates = (1u64..).map(|den| ((f64::from(float) * den as f64).round() as u64, den));
    let (num, den) = candidates
        .find(|&(num, den)| (num as f64 / den as f64) as f32 == float)
        .unwrap();
    rate(num, den)
}

fn is_nearest_f64(float: f64, value: &BigRational) -> bool {
    let off = |float: f64| distance(&exact_float(float), value);
    off(float) <= off(float.next_down()) && off(float) <= off(float.next_up())
}

fn is_nearest_f32(float: f32, value: &BigRational) -> bool {
    let off = |float: f32| distance(&exact_float(float), value);
    off(float) <= off(float.next_down()) && off(float) <= off(float.next_up())
}

#[track_caller]
pub fn assert_rounded_as_documented(got: Rate, value: &BigRational) {
    match (u64::try_from(value.numer()), u64::try_from(value.denom())) {
        (Ok(num), Ok(den)) => assert_eq!((got.numerator(), got.denominator()), (num, den)),
        _ => assert!(
            distance(&exact(got), value) < two_to_the(-63) * value.max(&whole(1)),
            "{got} for {value}"
        ),
    }
    assert_eq!(
        exact(got).denom(),
        &got.denominator().into(),
        "{got} is not in lowest terms"
    );
}

fn floats_between(low: f64, high: f64) -> impl Strategy<Value = f64> {
    (low.to_bits()..high.to_bits()).prop_map(f64::from_bits)
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_fraction_is_reduced(num in any_u64(), den in any_u64()) {
        let den = den.max(1);
        assert_rounded_as_documented(rate(num, den), &ratio(num, den));
        prop_assert_eq!(Rate::constant(num, den), rate(num, den));
    }

    #[test]
    fn an_f32_becomes_the_fraction_that_a_search_finds_first(float in floats_between(1e-3, 1e9)) {
        prop_assert_eq!(Rate::from_f32(float as f32)?, simplest_by_search(float as f32));
    }

    #[test]
    fn a_quotient_of_small_numbers_is_recovered(num in 0..10_000_000u64, den in 1..10_000_000u64) {
        prop_assert_eq!(Rate::from_f64(num as f64 / den as f64)?, rate(num, den));
        let (num, den) = (num % 1_000, den % 1_000 + 1);
        prop_assert_eq!(Rate::from_f32(num as f32 / den as f32)?, rate(num, den));
    }

    #[test]
    fn an_f64_becomes_a_fraction_that_rounds_to_it(float in floats_between(2f64.powi(-64), 2f64.powi(64))) {
        prop_assert!(is_nearest_f64(float, &exact(Rate::from_f64(float)?)));
    }

    #[test]
    fn a_float_in_the_working_range_comes_back_unchanged(float in floats_between(1e-9, 1e12)) {
        prop_assert_eq!(Rate::from_f64(float)?.as_f64(), float);
        prop_assert_eq!(Rate::from_f32(float as f32)?.as_f64() as f32, float as f32);
    }

    #[test]
    fn a_product_is_exact_or_within_its_bound(a in any_rate(), b in any_rate()) {
        let product = exact(a) * exact(b);
        if product >= two_to_the(64) {
            prop_assert_eq!((a.checked_mul(b), a.saturating_mul(b)), (None, Rate::MAX));
        } else {
            let mut assigned = a;
            assigned *= b;
            assert_rounded_as_documented(assigned, &product);
            prop_assert_eq!([a * b, b * a, a.checked_mul(b).unwrap(), a.saturating_mul(b)], [assigned; 4]);
        }
    }

    #[test]
    fn long_parts_cancel_before_anything_is_rounded(a in 1..=u64::MAX, b in 1..=u64::MAX, c in 1..=u64::MAX) {
        prop_assert_eq!(rate(a, b) * rate(b, c), rate(a, c));
    }

    #[test]
    fn rates_order_by_value(a in any_rate(), b in any_rate()) {
        prop_assert_eq!(a.cmp(&b), exact(a).cmp(&exact(b)));
        prop_assert_eq!(a.partial_cmp(&b), Some(exact(a).cmp(&exact(b))));
    }

    #[test]
    fn one_span_is_scaled_and_floored(speed in any_rate(), span in any_i64()) {
        prop_assert_eq!(speed.scale_floor(us(span)), floor_span(&(exact(speed) * whole(span))));
    }
}

#[test]
fn floats_mean_what_their_author_wrote() {
    for (float, num, den) in [
        (0.1, 1, 10),
        (1e-9, 1, 1_000_000_000),
        (1e12, 1_000_000_000_000, 1),
        (-0.0, 0, 1),
    ] {
        assert_eq!(Rate::from_f64(float), Rate::new(num, den));
    }
    assert_eq!(Rate::from_f32(0.7), Rate::new(7, 10));
}

/// Floats are twice as dense below a power of two, so what rounds to one is lopsided.
#[test]
fn floats_at_and_beside_a_power_of_two_keep_their_value() {
    for power in (-63..64).map(|exponent| 2f64.powi(exponent)) {
        for float in [power.next_down(), power, power.next_up()] {
            assert!(
                is_nearest_f64(float, &exact(Rate::from_f64(float).unwrap())),
                "{float:e}"
            );
        }
        for float in [
            (power as f32).next_down(),
            power as f32,
            (power as f32).next_up(),
        ] {
            assert!(
                is_nearest_f32(float, &exact(Rate::from_f32(float).unwrap())),
                "{float:e}"
            );
        }
    }
    // 1/n rounds to 2^-30 up to half a step of 2^-53 above it, which is down to n = 2^30 - 63.
    assert_eq!(Rate::from_f32(2f32.powi(-30)), Rate::new(1, (1 << 30) - 63));
}

#[test]
fn a_fade_slows_to_a_stop_without_an_error() {
    let (mut float, mut last) = (1.0, Rate::MAX);
    while float > 1e-320 {
        let now = Rate::from_f64(float).unwrap();
        assert!(now <= last);
        (float, last) = (float * 0.9, now);
    }
    assert_eq!(last, Rate::ZERO);
    assert_eq!(Rate::from_f64(2f64.powi(-64).next_down()), Ok(Rate::ZERO));
    assert!(Rate::from_f64(2f64.powi(-64)).unwrap() > Rate::ZERO);
}

#[test]
fn floats_that_are_no_rate_are_refused() {
    use ErrorKind::{Negative, NotFinite, OutOfRange};
    for (float, expected) in [
        (f32::NAN, NotFinite),
        (f32::INFINITY, NotFinite),
        (f32::NEG_INFINITY, NotFinite),
        (-1e-40, Negative),
        (2f32.powi(64), OutOfRange),
        (f32::MAX, OutOfRange),
    ] {
        assert_eq!(
            (
                kind(Rate::from_f32(float)),
                kind(Rate::from_f64(float.into()))
            ),
            (expected, expected)
        );
    }
    assert_eq!(
        Rate::from_f64(2f64.powi(64).next_down()),
        Rate::new(u64::MAX - 2_047, 1)
    );
}

#[test]
fn products_reach_both_ends_of_the_range() {
    assert_eq!(Rate::MAX * Rate::ONE, rate(u64::MAX, 1));
    assert_eq!(rate(1 << 63, 1).checked_mul(Rate::from(2)), None);
    assert_eq!(rate(1, u64::MAX) * Rate::ONE, rate(1, u64::MAX));
    assert_eq!(rate(1, u64::MAX) * rate(1, 3), Rate::ZERO);
}

#[test]
fn rates_too_close_for_a_float_still_differ() {
    assert!(rate(u64::MAX - 2, u64::MAX - 1) < rate(u64::MAX - 1, u64::MAX));
}

#[test]
#[should_panic(expected = "overflow when multiplying rates")]
fn the_product_operator_panics_on_overflow() {
    let _ = Rate::MAX * Rate::from(2);
}

#[test]
#[should_panic(expected = "denominator must be at least 1")]
fn a_literal_with_a_zero_denominator_panics() {
    Rate::constant(1, 0);
}
