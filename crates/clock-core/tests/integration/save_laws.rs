//! What holds for every save, in every format.

use std::fmt::Debug;

use clock_core::{Rate, Timestamp};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::calls::{Call, Subject, any_calls, for_each_subject};
use crate::formats::{Format, Save};
use crate::scaler::carrying_one_whole;
use crate::support::*;

fn after<T: Subject>(calls: &[Call]) -> T {
    let mut subject = T::start();
    calls.iter().for_each(|&call| drop(subject.call(call)));
    subject
}

fn assert_saves_are_invisible<T: Subject + Save>(calls: &[Call]) {
    for format in Format::ALL {
        let (mut unbroken, mut reloaded) = (T::start(), T::start());
        for &call in calls {
            assert_eq!(reloaded.call(call), unbroken.call(call));
            reloaded = format.reload(&reloaded);
            assert_eq!(reloaded, unbroken);
        }
        assert_eq!(format.save(&reloaded), format.save(&unbroken));
    }
}

fn assert_no_prefix_loads_wrong<T: Subject + Save>(calls: &[Call]) {
    let subject: T = after(calls);
    for format in Format::ALL {
        let bytes = format.save(&subject);
        for length in 0..bytes.len() {
            if let Ok(loaded) = format.load::<T>(&bytes[..length]) {
                assert_eq!(loaded, subject, "{format:?} cut to {length} bytes");
            }
        }
    }
}

/// Whatever loads must run without a panic, and still be worth saving afterwards.
pub fn assert_refused_or_sound<T: Subject + Save>(format: Format, bytes: &[u8], calls: &[Call]) {
    if let Ok(mut loaded) = format.load::<T>(bytes) {
        for &call in calls {
            let before = loaded.clone();
            assert!(loaded.call(call).is_ok() || loaded == before);
            Format::Postcard.reload(&loaded);
        }
    }
}

fn assert_damage_is_survived<T: Subject + Save>(calls: &[Call], changes: &[(Index, u8)]) {
    for format in Format::ALL {
        let intact = format.save(&after::<T>(calls));
        let mut all_changed = intact.clone();
        for &(place, byte) in changes {
            let mut one_changed = intact.clone();
            *place.get_mut(&mut one_changed) = byte;
            *place.get_mut(&mut all_changed) = byte;
            assert_refused_or_sound::<T>(format, &one_changed, calls);
            assert_refused_or_sound::<T>(format, &all_changed, calls);
        }
    }
}

fn assert_bare_numbers_fit_32_bits(json: &Value) {
    match json {
        Value::Number(number) => assert!(
            number
                .as_u64()
                .is_some_and(|number| number <= u32::MAX.into()),
            "{number}"
        ),
        Value::Array(items) => items.iter().for_each(assert_bare_numbers_fit_32_bits),
        Value::Object(fields) => fields.values().for_each(assert_bare_numbers_fit_32_bits),
        _ => {}
    }
}

fn assert_wide_values_are_strings<T: Subject + Save>(calls: &[Call]) {
    assert_bare_numbers_fit_32_bits(&serde_json::to_value(after::<T>(calls)).unwrap());
}

/// TOML has no bare values, so these are saved as a game would: in a struct of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Plain {
    span: clock_core::Micros,
    at: Timestamp,
    speed: Rate,
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn saving_after_every_call_equals_never_saving(calls in any_calls()) {
        for_each_subject!(assert_saves_are_invisible(&calls));
    }

    #[test]
    fn changed_bytes_never_cause_a_panic(
        calls in any_calls(),
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', 0..3u8]), 12),
    ) {
        for_each_subject!(assert_damage_is_survived(&calls, &changes));
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_save_cut_short_never_loads_as_something_else(calls in any_calls()) {
        for_each_subject!(assert_no_prefix_loads_wrong(&calls));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_bare_number_is_wide_enough_to_be_rounded(calls in any_calls()) {
        for_each_subject!(assert_wide_values_are_strings(&calls));
    }

    #[test]
    fn plain_values_are_strings_that_load_back(span in any_i64(), at in any_i64(), speed in any_rate()) {
        let plain = Plain { span: us(span), at: Timestamp::from_micros(at), speed };
        let json = format!(r#"{{"span":"{span}","at":"{at}","speed":"{}"}}"#, exact(speed));
        prop_assert_eq!(serde_json::to_string(&plain)?, json);
        for format in Format::ALL {
            format.reload(&plain);
        }
    }
}

#[test]
fn equal_values_reached_in_different_ways_give_equal_bytes() {
    fn check<T: Subject + Save>(one: &[Call], other: &[Call]) {
        let (one, other): (T, T) = (after(one), after(other));
        assert_eq!(one, other);
        Format::ALL
            .iter()
            .for_each(|format| assert_eq!(format.save(&one), format.save(&other)));
    }
    let (whole, split) = (
        [Call::Advance(ms(90))],
        [Call::Advance(ms(1)), Call::Advance(ms(89))],
    );
    check::<clock_core::FixedStep>(&whole, &split);
    check::<clock_core::Timer>(&whole, &split);
    check::<clock_core::TimeData>(&[], &[Call::AdvanceSecs(0.1), Call::Reset]);
    check::<clock_core::TimeStack<3>>(
        &[],
        &[Call::Begin(us(0)), Call::AdvanceSecs(0.1), Call::Reset],
    );
}

#[test]
fn states_that_random_calls_seldom_reach_load_back() {
    let longest: clock_core::Ema = after(&[Call::SetFactor(1.0), Call::Advance(us(i64::MAX))]);
    for format in Format::ALL {
        format.reload(&carrying_one_whole(rate(2, 7)));
        format.reload(&longest);
        format.reload(&clock_core::Ema::new(1e-300).unwrap());
        format.reload(&clock_core::Timer::once(us(0)));
        format.reload(&clock_core::FixedStep::from_period(us(i64::MAX)).unwrap());
        format.reload(&clock_core::FixedStep::from_hz(1_000_000).unwrap());
    }
}

#[test]
fn plain_values_may_be_typed_as_bare_numbers() {
    let expected = |speed| {
        Ok(Plain {
            span: us(-5),
            at: Timestamp::from_micros(7),
            speed,
        })
    };
    for (text, speed) in [
        ("1000", rate(1_000, 1)),
        ("0.1", rate(1, 10)),
        ("\"2x\"", rate(2, 1)),
    ] {
        for (format, save) in [
            (
                Format::Json,
                format!(r#"{{"span": -5, "at": 7, "speed": {text}}}"#),
            ),
            (Format::Ron, format!("(span: -5, at: 7, speed: {text})")),
            (Format::Toml, format!("span = -5\nat = 7\nspeed = {text}")),
        ] {
            assert_eq!(format.load(save.as_bytes()), expected(speed), "{save}");
        }
    }
}
