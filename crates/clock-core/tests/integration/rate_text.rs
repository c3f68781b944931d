use clock_core::{ErrorKind, Rate};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;

use crate::rate::assert_rounded_as_documented;
use crate::support::*;

/// A decimal of up to `length` digits on each side of its point, with its exact value.
fn decimal(length: usize) -> impl Strategy<Value = (String, BigRational)> {
    let digits = || {
        prop::collection::vec(prop::char::range('0', '9'), 1..=length).prop_map(String::from_iter)
    };
    (digits(), digits(), -50..30i32).prop_map(|(before, after, exponent)| {
        let digits: BigInt = format!("{before}{after}").parse().unwrap();
        (
            format!("{before}.{after}e{exponent}"),
            whole(digits) * whole(10).pow(exponent - after.len() as i32),
        )
    })
}

#[track_caller]
fn assert_reads_as(text: &str, value: &BigRational) {
    if *value >= two_to_the(64) {
        assert_eq!(kind(text.parse::<Rate>()), ErrorKind::OutOfRange, "{text}");
    } else {
        assert_rounded_as_documented(text.parse().unwrap(), value);
    }
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_rate_reads_back_from_its_text(speed in any_rate()) {
        prop_assert_eq!(speed.to_string().parse(), Ok(speed));
    }

    #[test]
    fn a_decimal_is_exact_or_rounded_like_a_product((text, value) in prop_oneof![decimal(6), decimal(45)]) {
        assert_reads_as(&text, &value);
    }

    #[test]
    fn a_fraction_is_divided_before_it_is_rounded((top, above) in decimal(8), (bottom, below) in decimal(8)) {
        prop_assume!(below != whole(0));
        assert_reads_as(&format!("{top}/{bottom}"), &(above / below));
    }

    #[test]
    fn any_text_gives_a_sound_rate_or_an_error(text in "\\PC{0,12}|[-+0-9eE./x× ]{0,9}|[0-9]{1,50}e-?[0-9]{1,12}") {
        if let Ok(speed) = text.parse::<Rate>() {
            prop_assert_eq!(Rate::new(speed.numerator(), speed.denominator()), Ok(speed));
        }
    }
}

#[test]
fn rates_are_read_as_people_write_them() {
    for (texts, expected) in [
        (
            &[
                "1000",
                "1e3",
                "1E+3",
                "+1000",
                "1000.",
                "001000.000",
                " 1000\r\n",
            ][..],
            rate(1_000, 1),
        ),
        (
            &["0.5", ".5", "5e-1", "1/2", " 2 / 4 ", "1.5/3", "1/2x"],
            rate(1, 2),
        ),
        (&["2x", "2X", "2×", "2 x", "1/0.5"], rate(2, 1)),
        (
            &[
                "0",
                "0/7",
                "0e99",
                "0e2147483647",
                "1e-99",
                "1e-2147483648",
                "1/1e99",
            ],
            Rate::ZERO,
        ),
        (&["1e-25/1e-18", "1e30/1e37"], rate(1, 10_000_000)),
        (
            &["18446744073709551615", "36893488147419103230/2"],
            Rate::MAX,
        ),
    ] {
        for text in texts {
            assert_eq!(text.parse(), Ok(expected), "{text:?}");
        }
    }
    let padding = "0".repeat(200);
    assert_eq!(format!("{padding}1.5{padding}").parse(), Rate::new(3, 2));
    assert_eq!(format!("0.{padding}15e201").parse(), Rate::new(3, 2));
}

/// A one and zeros is the smallest number of its length, so it is the first to slip past a limit on
/// digits.
#[test]
fn a_power_of_ten_may_be_written_at_any_length() {
    for count in 0..60 {
        let zeros = "0".repeat(count);
        for text in [
            format!("1.{zeros}"),
            format!("1{zeros}e-{count}"),
            format!("1{zeros}/1{zeros}"),
        ] {
            assert_eq!(text.parse(), Ok(Rate::ONE), "{text}");
        }
    }
}

/// 2^-n has n decimal places, so these need more digits than a rate's parts hold.
#[test]
fn a_long_decimal_that_reduces_is_exact() {
    for places in 1..=37 {
        let text = format!("0.{:0>width$}", 5u128.pow(places), width = places as usize);
        assert_eq!(text.parse(), Rate::new(1, 1 << places), "{text}");
    }
}

#[test]
fn other_text_is_refused_by_its_cause() {
    for (texts, expected) in [
        (
            &[
                "", " ", "x", ".", "e3", "1e", "1/", "/2", "1/2/3", "1.2.3", "2xx", "x2", "++1",
            ][..],
            ErrorKind::Parse,
        ),
        (
            &[
                "0,5", "1,000", "1 000", "1_000", "50%", "NaN", "inf", "0x10", "1a", "٣",
            ],
            ErrorKind::Parse,
        ),
        (&["-1", "-0.5x", "1/-2"], ErrorKind::Negative),
        (
            &[
                "1/0",
                "0/0",
                "1/0.0",
                "18446744073709551616",
                "1e39",
                "1e2147483647",
                "1/1e-20",
            ],
            ErrorKind::OutOfRange,
        ),
    ] {
        for text in texts {
            assert_eq!(kind(text.parse::<Rate>()), expected, "{text:?}");
        }
    }
}

#[test]
fn a_whole_rate_is_written_without_a_denominator() {
    assert_eq!(
        [rate(2_000, 2), rate(600, 7), Rate::ZERO].map(|rate| rate.to_string()),
        ["1000", "600/7", "0"]
    );
}
