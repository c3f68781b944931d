//! Saves that someone has edited.

use clock_core::{
    Effect, ErrorKind, FixedStep, Rate, Scaler, SpeedEffects, TimeData, TimeStack, Timer,
};
use serde_json::{Value, json};

use crate::calls::{Call, Subject};
use crate::formats::{Format, Save};
use crate::save_fixtures::{
    ema, fixed_step, scaler, speed_effects, time_data, time_stack, timer, vsync_snap,
};
use crate::save_laws::assert_refused_or_sound;
use crate::shared::json::pointers;
use crate::support::*;

fn inside_version(save: &mut Value) -> &mut Value {
    save.as_object_mut().unwrap().values_mut().next().unwrap()
}

/// Loads `original` with some values replaced. Paths are JSON pointers from inside the version.
fn edited<T: Save>(original: &T, edits: &[(&str, Value)]) -> Result<T, String> {
    let mut save = serde_json::to_value(original).unwrap();
    for (path, value) in edits {
        *inside_version(&mut save).pointer_mut(path).unwrap() = value.clone();
    }
    serde_json::from_value(save).map_err(|error| error.to_string())
}

fn refusal<T: Save>(original: &T, path: &str, value: impl Into<Value>) -> String {
    let value = value.into();
    format!(
        "{path} = {value}\n    {}",
        edited(original, &[(path, value.clone())]).unwrap_err()
    )
}

macro_rules! for_each_fixture {
    ($check:ident) => {
        $check(&scaler());
        $check(&ema());
        $check(&time_data());
        $check(&time_stack());
        $check(&fixed_step());
        $check(&timer());
        $check(&speed_effects());
        $check(&vsync_snap());
    };
}

#[test]
fn an_impossible_value_is_refused_by_name() {
    let longest = edited(
        &ema(),
        &[("/fraction", json!(0)), ("/micros", json!(i64::MAX))],
    )
    .unwrap();
    let whole_carry = edited(&scaler(), &[("/remainder", json!(7)), ("/aside", json!(0))]).unwrap();
    let refusals = [
        refusal(&scaler(), "/rate", "600/0"),
        refusal(&scaler(), "/rate", "fast"),
        refusal(&scaler(), "/rate", -1),
        refusal(&scaler(), "/rate", -0.5),
        refusal(&scaler(), "/rate", true),
        refusal(&scaler(), "/remainder", "7"),
        refusal(&whole_carry, "/remainder", "8"),
        refusal(&scaler(), "/remainder", -1),
        refusal(&scaler(), "/aside", "18446744073709551616"),
        refusal(&ema(), "/factor", "0"),
        refusal(&ema(), "/factor", "3/2"),
        refusal(&ema(), "/micros", u64::MAX),
        refusal(&ema(), "/micros", 1.5),
        refusal(&longest, "/fraction", 1),
        refusal(&time_data(), "/delta", "-1"),
        refusal(&time_data(), "/time", "5"),
        refusal(&time_data(), "/unscaled_time", "5"),
        refusal(&time_data(), "/smoothing/micros", "-1"),
        refusal(&time_data(), "/unscaled_nanos", 1_000),
        refusal(&time_data(), "/time_scale/nanos", 1_000),
        refusal(&time_data(), "/time_scale/scaler/remainder", "9"),
        refusal(&time_data(), "/max_delta/at/1", 1_000_000_000),
        refusal(&time_stack(), "/contexts", json!([])),
        refusal(&time_stack(), "/contexts/0/delta", "5001"),
        refusal(&time_stack(), "/contexts/1/delta", "-1"),
        refusal(&fixed_step(), "/period_micros", "0"),
        refusal(&fixed_step(), "/period_micros", "1/3"),
        refusal(&fixed_step(), "/period_micros", "7/3"),
        refusal(&fixed_step(), "/period_micros", "9223372036854775808"),
        refusal(&fixed_step(), "/phase", 3),
        refusal(&fixed_step(), "/accumulated", "-1"),
        refusal(&fixed_step(), "/dropped", "-1"),
        refusal(&timer(), "/period", "0"),
        refusal(&timer(), "/period", "-1"),
        refusal(&timer(), "/elapsed", "-1"),
        refusal(&timer(), "/elapsed", "100000"),
        refusal(&timer(), "/state", "ringing"),
        refusal(&Timer::once(ms(1)), "/elapsed", "1000"),
        refusal(&Timer::repeating(ms(1)).unwrap(), "/period", "0"),
    ];
    insta::assert_snapshot!("impossible_values", refusals.join("\n"));
}

#[test]
fn a_newer_version_is_named_as_such() {
    fn check<T: Save>(original: &T) {
        for format in [Format::Json, Format::Ron, Format::Toml] {
            let save = String::from_utf8(format.save(original))
                .unwrap()
                .replace("v1", "v3")
                .replace("v2", "v3");
            let message = format.load::<T>(save.as_bytes()).unwrap_err();
            assert!(
                message.contains("has format v3, from a newer release; this one reads up to v"),
                "{message}"
            );
        }
        let mut save = Format::Postcard.save(original);
        save[0] += 2;
        assert!(Format::Postcard.load::<T>(&save).is_err());
    }
    for_each_fixture!(check);
}

#[test]
fn what_is_not_a_save_is_refused() {
    let saves = [
        json!({"v12": {}}),
        json!({"v0": {}}),
        json!({"period": "5"}),
        json!({"v1": {}}),
    ];
    let mut lines = Vec::from(saves.map(|save| {
        serde_json::from_value::<Timer>(save)
            .unwrap_err()
            .to_string()
    }));
    lines.push(Format::Toml.load::<Timer>(b"").unwrap_err());
    let not_an_enum = serde::de::value::BoolDeserializer::<serde::de::value::Error>::new(true);
    lines.push(
        <Timer as serde::Deserialize>::deserialize(not_an_enum)
            .unwrap_err()
            .to_string(),
    );
    insta::assert_snapshot!("not_a_save", lines.join("\n"));
}

#[test]
fn a_missing_or_unknown_key_is_refused() {
    fn check<T: Save>(original: &T) {
        let save = inside_version(&mut serde_json::to_value(original).unwrap()).take();
        for path in pointers(&save) {
            let Some(Value::Object(fields)) = save.pointer(&path) else {
                continue;
            };
            let mut extended = fields.clone();
            extended.insert("typo".into(), json!(1));
            assert!(
                edited(original, &[(&path, extended.into())]).is_err(),
                "{path}/typo"
            );
            for key in fields.keys() {
                let mut shortened = fields.clone();
                shortened.remove(key);
                assert!(
                    edited(original, &[(&path, shortened.into())]).is_err(),
                    "{path}/{key}"
                );
            }
        }
    }
    for_each_fixture!(check);
}

#[test]
fn an_extreme_value_in_any_field_is_refused_or_harmless() {
    fn check<T: Subject + Save>(original: &T) {
        let calls = [
            Call::Toggle(false),
            Call::Advance(us(0)),
            Call::Advance(ms(40)),
            Call::SetRate(rate(7, u64::MAX)),
            Call::AdvanceSecs(0.3),
            Call::Advance(us(i64::MAX)),
            Call::Reset,
            Call::Advance(us(1)),
        ];
        let extremes = json!([
            0,
            1,
            -1,
            999,
            u32::MAX,
            i64::MIN,
            i64::MAX,
            u64::MAX,
            "1/18446744073709551615"
        ]);
        let intact = serde_json::to_value(original).unwrap();
        for path in pointers(&intact) {
            for extreme in extremes.as_array().unwrap() {
                let mut save = intact.clone();
                *save.pointer_mut(&path).unwrap() = extreme.clone();
                assert_refused_or_sound::<T>(Format::Json, save.to_string().as_bytes(), &calls);
            }
        }
    }
    for_each_fixture!(check);
}

#[test]
fn counts_at_their_limit_do_not_wrap() {
    let mut time = edited(&TimeData::new(), &[("/frame_count", json!(u64::MAX - 1))]).unwrap();
    time.update(ms(1)).unwrap();
    let error = time.update(ms(1)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the frame count would pass the limit of 2^64 - 1"
    );
    assert_eq!((time.frame_count(), time.time()), (u64::MAX, ms(1)));

    let mut fixed = edited(
        &FixedStep::default(),
        &[("/step_count", json!(u64::MAX - 1))],
    )
    .unwrap();
    assert_eq!(kind(fixed.advance(ms(40))), ErrorKind::Overflow);
    assert!(
        fixed
            .advance(ms(20))
            .unwrap()
            .map(|step| step.index())
            .eq([u64::MAX])
    );
}

#[test]
fn a_single_step_past_the_last_number_is_refused_and_changes_nothing() {
    let mut fixed = edited(
        &FixedStep::from_hz(60).unwrap(),
        &[("/step_count", json!(u64::MAX - 1))],
    )
    .unwrap();
    assert_eq!(fixed.step().unwrap().index(), u64::MAX);
    let before = fixed.clone();
    assert_eq!(kind(fixed.step()), ErrorKind::Overflow);
    assert_eq!(fixed, before);
}

#[test]
fn a_stack_loads_into_any_capacity_that_holds_it() {
    let save = Format::Json.save(&time_stack());
    assert_eq!(
        Format::Json.load::<TimeStack<2>>(&save).unwrap().top(),
        &time_data()
    );
    let message = Format::Json.load::<TimeStack<1>>(&save).unwrap_err();
    assert!(
        message.starts_with("invalid length 2, expected 1 to 1 time contexts"),
        "{message}"
    );
}

#[test]
fn a_binary_rate_is_checked_and_reduced() {
    assert_eq!(Format::Postcard.load(&[2, 4]), Ok(rate(1, 2)));
    assert!(Format::Postcard.load::<Rate>(&[2, 0]).is_err());
    assert!(Format::Postcard.load::<Scaler>(&[0, 1, 3, 2, 0]).is_ok());
    assert!(Format::Postcard.load::<Scaler>(&[0, 1, 3, 4, 0]).is_err());
}

#[test]
fn impossible_effects_and_debts_are_refused_by_name() {
    let (effects, vsync) = (speed_effects(), vsync_snap());
    let of_effects = |path, value: &str| refusal(&effects, path, value);
    for (message, words) in [
        (of_effects("/state/next_id", "2"), "above every effect's id"),
        (
            of_effects("/state/effects/1/id", "0"),
            "above the id before it",
        ),
        (
            of_effects("/state/effects/0/elapsed", "1750000"),
            "within the effect's spans",
        ),
        (
            of_effects("/state/effects/1/elapsed", "1"),
            "within the effect's spans",
        ),
        (
            of_effects("/state/effects/0/effect/ease_in", "60000001"),
            "at most 60 seconds",
        ),
        (
            of_effects("/state/effects/0/effect/hold/for", "-1"),
            "must not be negative",
        ),
        (
            of_effects("/state/effects/1/effect/rate", "1/9"),
            "the product of the effects' rates",
        ),
        (
            refusal(&effects, "/state/effects/0/released", true),
            "must be false",
        ),
        (refusal(&vsync, "/refresh_rate", "0"), "at least 1 Hz"),
        (
            refusal(&vsync, "/phase", "60000"),
            "below the refresh rate's numerator",
        ),
        (
            refusal(&vsync, "/owed_nanos", "-4000001"),
            "within 4000000 of 0",
        ),
    ] {
        assert!(message.contains(words), "{message}");
    }
    assert!(serde_json::to_value(Effect::new(Rate::ZERO).hold(us(-1))).is_err());
}

#[test]
fn speed_effects_load_into_any_capacity_that_holds_them() {
    let save = Format::Json.save(&speed_effects());
    let roomy = Format::Json.load::<SpeedEffects<20>>(&save).unwrap();
    assert_eq!(Format::Json.save(&roomy), save);
    let message = Format::Json.load::<SpeedEffects<2>>(&save).unwrap_err();
    assert!(
        message.contains("expected at most 2 speed effects"),
        "{message}"
    );
}
