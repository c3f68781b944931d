//! Saves in each format version, which every later release must load. Never edit or regenerate the
//! files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use clock_core::{
    Age, Effect, Ema, ExcessSteps, FixedStep, Micros, Ramp, Scaler, SpeedEffects, TimeData,
    TimeStack, Timer, Timestamp, VsyncSnap,
};
use serde_json::Value;

use crate::formats::{Format, Save};
use crate::support::*;

pub fn scaler() -> Scaler {
    let mut scaler = Scaler::new(rate(1, 3));
    scaler.scale(us(1)).unwrap();
    scaler.set_rate(rate(600, 7));
    scaler
}

pub fn ema() -> Ema {
    let mut average = Ema::new(0.1).unwrap();
    average.update(us(16_667));
    average
}

pub fn time_data() -> TimeData {
    let mut time = TimeData::new();
    time.set_time_scale(rate(1_000, 3));
    // Past 2^53 µs of scaled time, which a bare JSON number would not survive.
    time.update(Micros::from_secs(40_000_000)).unwrap();
    time.set_time_scale(rate(600, 7));
    time.set_smooth_factor(0.1).unwrap();
    time.set_max_delta(Some(Duration::from_millis(1_250)));
    time.update(1.0 / 60.0).unwrap();
    time.pause();
    time
}

pub fn time_stack() -> TimeStack<3> {
    let mut stack = TimeStack::new();
    stack.update(ms(5)).unwrap();
    stack.push(time_data()).unwrap();
    stack
}

pub fn fixed_step() -> FixedStep {
    let mut fixed = FixedStep::from_hz(60).unwrap();
    fixed.set_max_steps(Some(4)).unwrap();
    _ = fixed.advance(ms(110)).unwrap();
    fixed
}

pub fn timer() -> Timer {
    let mut timer = Timer::repeating(ms(100)).unwrap();
    timer.tick(ms(250)).unwrap();
    timer.pause();
    timer
}

/// One effect is easing in, one is held without end, and one has been released.
pub fn speed_effects() -> SpeedEffects<3> {
    let mut effects = SpeedEffects::new();
    let slow = Effect::new(rate(1, 5)).ease_in(ms(250)).ease_out(ms(500));
    effects
        .add(slow.hold(ms(1_000)).ramp(Ramp::Smooth))
        .unwrap();
    effects.add(Effect::new(rate(3, 2))).unwrap();
    let released = effects.add(slow).unwrap();
    effects.scale(us(16_667)).unwrap();
    effects.release(released);
    effects.scale(us(16_667)).unwrap();
    effects
}

pub fn vsync_snap() -> VsyncSnap {
    let mut vsync = VsyncSnap::new(rate(60_000, 1_001)).unwrap();
    vsync.snap(0.0164).unwrap();
    vsync
}

/// Returns the fixture, in JSON and in postcard.
#[track_caller]
fn assert_loads(name: &str, expected: &impl Save) -> [Vec<u8>; 2] {
    fn load<T: Save>(format: Format, bytes: &[u8], _like: &T) -> T {
        format.load(bytes).unwrap()
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/v1")
        .join(name);
    let [json, postcard] =
        ["json", "postcard"].map(|extension| fs::read(path.with_extension(extension)).unwrap());
    assert_eq!(&load(Format::Json, &json, expected), expected);
    assert_eq!(&load(Format::Postcard, &postcard, expected), expected);
    [json, postcard]
}

/// For a fixture of the newest version, which is the one that is written.
#[track_caller]
fn assert_fixture(name: &str, expected: &impl Save) {
    let [json, postcard] = assert_loads(name, expected);
    assert_eq!(
        serde_json::to_value(expected).unwrap(),
        serde_json::from_slice::<Value>(&json).unwrap()
    );
    assert_eq!(Format::Postcard.save(expected), postcard);
}

#[test]
fn version_1_frame_saves_load() {
    assert_fixture("values", &(Micros::MIN, Timestamp::MAX, rate(600, 7)));
    assert_fixture("scaler", &scaler());
    assert_fixture("ema", &ema());
    assert_fixture("time_data", &time_data());
    assert_fixture("time_stack", &time_stack());
}

#[test]
fn version_1_fixed_steps_load() {
    let mut lockstep = FixedStep::from_period(ms(25)).unwrap();
    lockstep.set_max_steps(None).unwrap();
    lockstep.set_excess_steps(ExcessSteps::Keep);
    _ = lockstep.advance(ms(60)).unwrap();
    assert_fixture("fixed_steps", &[fixed_step(), lockstep]);
}

#[test]
fn version_1_timers_load() {
    let (mut waiting, mut finished) = (Timer::once(ms(300)), Timer::once(ms(300)));
    waiting.tick(ms(120)).unwrap();
    finished.tick(ms(340)).unwrap();
    assert_fixture("timers", &[timer(), waiting, finished]);
}

#[test]
fn version_1_ages_load_unless_impossible() {
    let mut age = Age::new(Timestamp::from_micros(-9));
    age.set_rate(Timestamp::from_micros(-4), rate(1, 3))
        .unwrap();
    age.set_rate(Timestamp::from_micros(3), rate(3, 2)).unwrap();
    assert_fixture("age", &age);

    let text = serde_json::to_string(&age).unwrap();
    for (from, to, complaint) in [
        (r#""grown":"7""#, r#""grown":"-7""#, "grown is -0.000007s"),
        (r#""remainder":"0""#, r#""remainder":"2""#, "remainder is 2"),
        ("v1", "v2", "from a newer release"),
    ] {
        let error = serde_json::from_str::<Age>(&text.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn version_1_speed_effects_load() {
    let (mut effects, hit_stop) = (speed_effects(), Effect::new(rate(0, 1)).hold(ms(80)));
    assert_loads("speed_effects", &effects);
    let save = Format::Postcard.save(&effects);
    assert_eq!(save[0], 1, "version 2 is written");
    assert_eq!(Format::Postcard.load(&save).as_ref(), Ok(&effects));
    effects.clear();
    assert_fixture("effect_and_id", &(hit_stop, effects.add(hit_stop).unwrap()));
}

#[test]
fn a_merged_hit_stop_is_stored_as_version_2() {
    let mut effects = speed_effects();
    effects.add(Effect::new(rate(0, 1)).hold(ms(80))).unwrap();
    assert_eq!(effects.scale(ms(30)), Ok(Micros::ZERO));
    assert_fixture("../v2/speed_effects", &effects);

    let text = serde_json::to_string(&effects).unwrap();
    let negative = text.replace(r#""merged_stop":"50000""#, r#""merged_stop":"-1""#);
    let error = serde_json::from_str::<SpeedEffects>(&negative).unwrap_err();
    assert!(error.to_string().contains("merged_stop is -"), "{error}");
}

#[test]
fn version_1_vsync_snapping_loads() {
    assert_fixture("vsync_snap", &vsync_snap());
}
