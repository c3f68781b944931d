//! Width, fill and alignment, against what the standard library does with the same text.

use std::fmt::Display;

use clock_core::{Micros, Rate, Timestamp};

use crate::support::*;

fn layouts(value: &dyn Display, width: usize) -> [String; 6] {
    [
        format!("{value:width$}"),
        format!("{value:<width$}"),
        format!("{value:^width$}"),
        format!("{value:>width$}"),
        format!("{value:·^width$}"),
        format!("{value:*>width$}"),
    ]
}

#[track_caller]
fn assert_pads_like(value: impl Display, text: &str) {
    for width in 0..text.len() + 6 {
        assert_eq!(
            layouts(&value, width),
            layouts(&text, width),
            "width {width}"
        );
    }
}

#[test]
fn spans_and_timestamps_are_padded_like_their_text() {
    for (span, text) in [
        (us(0), "0s"),
        (ms(-3_000), "-3s"),
        (ms(1_500), "1.5s"),
        (us(-20), "-0.00002s"),
        (Micros::MIN, "-9223372036854.775808s"),
    ] {
        assert_pads_like(span, text);
        assert_pads_like(Timestamp::EPOCH + span, text);
    }
}

#[test]
fn rates_are_padded_like_their_text() {
    for (speed, text) in [
        (Rate::ZERO, "0"),
        (rate(600, 7), "600/7"),
        (Rate::MAX, "18446744073709551615"),
    ] {
        assert_pads_like(speed, text);
    }
}

/// A string would be cut to the precision, and then read as another number.
#[test]
fn a_precision_cuts_nothing_off() {
    assert_eq!(
        format!("{:>8.2}|{:.2}", ms(1_250), rate(600, 7)),
        "   1.25s|600/7"
    );
}
