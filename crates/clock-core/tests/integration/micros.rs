//! Spans and timestamps, against 128-bit arithmetic.

use std::panic::{UnwindSafe, catch_unwind};
use std::time::Duration;

use clock_core::{ErrorKind, Micros, Timestamp};
use proptest::prelude::*;

use crate::support::*;

fn checked(wide: i128) -> Option<i64> {
    wide.try_into().ok()
}

fn clamped(wide: i128) -> i64 {
    wide.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

fn at(micros: i64) -> Timestamp {
    Timestamp::from_micros(micros)
}

/// An operator's result, or `None` if it panics.
fn operator<T>(operation: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    catch_unwind(operation).ok()
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn sums_are_exact_or_refused(a in any_i64(), b in any_i64()) {
        let sum = i128::from(a) + i128::from(b);
        prop_assert_eq!(us(a).checked_add(us(b)), checked(sum).map(us));
        prop_assert_eq!(us(a).saturating_add(us(b)), us(clamped(sum)));
        prop_assert_eq!(operator(|| us(a) + us(b)), checked(sum).map(us));
        prop_assert_eq!(operator(|| { let mut x = us(a); x += us(b); x }), checked(sum).map(us));
        prop_assert_eq!(operator(|| [us(a), us(b)].iter().sum()), checked(sum).map(us));
        prop_assert_eq!(at(a).checked_add(us(b)), checked(sum).map(at));
        prop_assert_eq!(at(a).saturating_add(us(b)), at(clamped(sum)));
        prop_assert_eq!(operator(|| at(a) + us(b)), checked(sum).map(at));
        prop_assert_eq!(operator(|| { let mut x = at(a); x += us(b); x }), checked(sum).map(at));
    }

    #[test]
    fn differences_are_exact_or_refused(a in any_i64(), b in any_i64()) {
        let gap = i128::from(a) - i128::from(b);
        prop_assert_eq!(us(a).checked_sub(us(b)), checked(gap).map(us));
        prop_assert_eq!(us(a).saturating_sub(us(b)), us(clamped(gap)));
        prop_assert_eq!(operator(|| us(a) - us(b)), checked(gap).map(us));
        prop_assert_eq!(operator(|| { let mut x = us(a); x -= us(b); x }), checked(gap).map(us));
        prop_assert_eq!(at(a).checked_sub(us(b)), checked(gap).map(at));
        prop_assert_eq!(at(a).saturating_sub(us(b)), at(clamped(gap)));
        prop_assert_eq!(operator(|| at(a) - us(b)), checked(gap).map(at));
        prop_assert_eq!(operator(|| { let mut x = at(a); x -= us(b); x }), checked(gap).map(at));
        prop_assert_eq!(at(a).checked_since(at(b)), checked(gap).map(us));
        prop_assert_eq!(at(a).saturating_since(at(b)), us(clamped(gap)));
        prop_assert_eq!(operator(|| at(a) - at(b)), checked(gap).map(us));
        prop_assert_eq!((us(a).cmp(&us(b)), at(a).cmp(&at(b))), (gap.cmp(&0), gap.cmp(&0)));
    }

    #[test]
    fn products_are_exact_or_refused(a in any_i64(), b in any_i64()) {
        let times = |factor: i64| i128::from(a) * i128::from(factor);
        prop_assert_eq!(us(a).checked_mul(b), checked(times(b)).map(us));
        prop_assert_eq!(us(a).saturating_mul(b), us(clamped(times(b))));
        prop_assert_eq!(operator(|| us(a) * b), checked(times(b)).map(us));
        prop_assert_eq!(us(a).checked_neg(), checked(times(-1)).map(us));
        prop_assert_eq!(operator(|| -us(a)), checked(times(-1)).map(us));
        prop_assert_eq!(Micros::checked_from_millis(a), checked(times(1_000)).map(us));
        prop_assert_eq!(operator(|| Micros::from_millis(a)), checked(times(1_000)).map(us));
        prop_assert_eq!(Micros::checked_from_secs(a), checked(times(1_000_000)).map(us));
        prop_assert_eq!(operator(|| Micros::from_secs(a)), checked(times(1_000_000)).map(us));
    }

    #[test]
    fn division_floors_for_every_sign(a in any_i64(), b in any_i64()) {
        let quotient = if b == 0 { None } else { floor_span(&ratio(a, b)) };
        prop_assert_eq!(us(a).checked_div(b), quotient);
        prop_assert_eq!(operator(|| us(a) / b), quotient);
        prop_assert_eq!(whole(us(a).as_millis()), ratio(a, 1_000).floor());
        prop_assert_eq!(whole(us(a).as_secs()), ratio(a, 1_000_000).floor());
        prop_assert_eq!((us(a).as_micros(), at(a).as_micros(), us(a).is_negative()), (a, a, a < 0));
    }

    #[test]
    fn text_is_exact_seconds_without_trailing_zeros(a in any_i64(), zeros in 0..8u32) {
        let a = a - a % 10i64.pow(zeros);
        let digits = format!("{:07}", a.unsigned_abs());
        let (secs, fraction) = digits.split_at(digits.len() - 6);
        let number = format!("{}{secs}.{}", if a < 0 { "-" } else { "" }, fraction.trim_end_matches('0'));
        let expected = format!("{}s", number.trim_end_matches('.'));
        prop_assert_eq!(&us(a).to_string(), &expected);
        prop_assert_eq!(&at(a).to_string(), &expected);
    }

    #[test]
    fn durations_convert_exactly_or_are_refused(duration in any_duration(), a in any_i64()) {
        let span = reading(duration.as_nanos(), rate(1, 1)).ok_or(ErrorKind::Overflow);
        prop_assert_eq!(Micros::try_from(duration).map_err(|error| error.kind()), span);
        let duration = u64::try_from(a).map(Duration::from_micros).map_err(|_| ErrorKind::Negative);
        prop_assert_eq!(Duration::try_from(us(a)).map_err(|error| error.kind()), duration);
    }
}

#[test]
fn the_ends_of_the_range_do_not_wrap() {
    assert_eq!(
        (Micros::MIN, Micros::ZERO, Micros::MAX),
        (us(i64::MIN), us(0), us(i64::MAX))
    );
    assert_eq!(
        (Timestamp::MIN, Timestamp::EPOCH, Timestamp::MAX),
        (at(i64::MIN), at(0), at(i64::MAX))
    );
    assert_eq!(at(i64::MAX - 2).checked_add(us(5)), None);
    assert_eq!(Micros::MIN.checked_div(-1), None);
    assert_eq!(Micros::MIN.to_string(), "-9223372036854.775808s");
}

#[test]
fn float_seconds_are_the_nearest_to_the_span() {
    assert_eq!(
        (us(16_667).as_secs_f64(), us(16_667).as_secs_f32()),
        (0.016_667, 0.016_667)
    );
    assert_eq!(
        (ms(-2_500).as_secs_f64(), ms(-2_500).as_secs_f32()),
        (-2.5, -2.5)
    );
}
