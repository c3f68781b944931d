//! `TimeScope`, against exact arithmetic and a model that goes microsecond by microsecond.
#![allow(clippy::unwrap_used)]

use clock_host::{Effect, ErrorKind, Micros, Ramp, Rate, SpeedEffects, TimeScope};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const HIT_STOP: Effect = Effect::new(Rate::ZERO).hold(ms(80));

const fn ms(millis: i64) -> Micros {
    Micros::from_millis(millis)
}

/// Runs a frame of scopes of which each is within the one before.
fn frame(scopes: &mut [TimeScope], delta: impl clock_host::Delta, engine_rate: Rate) {
    scopes[0].update(delta, engine_rate).unwrap();
    for inner in 1..scopes.len() {
        let (around, rest) = scopes.split_at_mut(inner);
        rest[0].update_within(&around[inner - 1]).unwrap();
    }
}

#[test]
fn hit_stops_at_once_in_nested_scopes_cost_80_ms_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        let mut scopes: [TimeScope; 3] = Default::default();
        scopes[0].add_effect(HIT_STOP).unwrap();
        scopes[2].add_effect(HIT_STOP).unwrap();
        let (delta, mut animation) = (1.0 / f64::from(fps), 0.0);
        for _ in 0..fps {
            frame(&mut scopes, delta, Rate::ONE);
            animation += delta * scopes[2].pace().as_f64();
        }
        assert_eq!(scopes.each_ref().map(TimeScope::time), [ms(920); 3]);
        assert!((animation - 0.92).abs() < 1e-6, "{animation} at {fps}");
        assert_eq!(scopes[2].pace(), Rate::ONE);
    }
}

#[test]
fn effects_last_real_time_under_any_scale() {
    let mut scopes: [TimeScope; 2] = Default::default();
    scopes[0].set_time_scale(Rate::constant(1, 3)).unwrap();
    scopes[1].add_effect(HIT_STOP).unwrap();
    for _ in 0..144 {
        frame(&mut scopes, 1.0 / 144.0, Rate::from(3));
    }
    assert_eq!(scopes.each_ref().map(TimeScope::time), [ms(1000), ms(920)]);
    assert_eq!(scopes[1].pace(), Rate::constant(1, 3));
}

#[test]
fn a_thousand_effects_run_at_once() {
    let mut scope = TimeScope::new();
    for _ in 0..500 {
        for rate in [Rate::constant(100, 101), Rate::constant(101, 100)] {
            scope.add_effect(Effect::new(rate).hold(ms(10))).unwrap();
        }
    }
    for _ in 0..10 {
        let half = Effect::new(Rate::constant(1, 2)).hold(ms(1024));
        scope.add_effect(half).unwrap();
    }
    scope.update(ms(2024), Rate::ONE).unwrap();
    assert_eq!(scope.time(), ms(1001));
}

#[test]
fn a_pause_holds_effects_and_lets_inner_scopes_run() {
    let mut scopes: [TimeScope; 2] = Default::default();
    scopes[0].add_effect(HIT_STOP).unwrap();
    frame(&mut scopes, ms(50), Rate::ONE);
    scopes[0].set_paused(true);
    frame(&mut scopes, ms(500), Rate::ONE);
    assert_eq!(scopes.each_ref().map(TimeScope::delta), [ms(0), ms(500)]);
    scopes[0].set_paused(false);
    frame(&mut scopes, ms(50), Rate::ONE);
    assert_eq!(scopes.each_ref().map(TimeScope::delta), [ms(20); 2]);
    assert_eq!(scopes[0].frame_count(), 3);
}

#[test]
fn the_smooth_delta_starts_from_the_first_frame() {
    let mut scope = TimeScope::new();
    scope.set_time_scale(Rate::constant(1, 2)).unwrap();
    scope.update(ms(20), Rate::ONE).unwrap();
    assert_eq!(scope.smooth_delta(), ms(10));
    scope.update(ms(100), Rate::ONE).unwrap();
    assert_eq!(scope.smooth_delta(), ms(20));
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut scope = TimeScope::new();
    scope.add_effect(Effect::new(Rate::from(1000))).unwrap();
    scope.update(ms(10), Rate::ONE).unwrap();
    while scope
        .add_effect(HIT_STOP)
        .is_ok_and(|id| id.as_i64() < 9_999)
    {}
    let before = scope.clone();
    let kinds = [
        scope.update(f64::NAN, Rate::ONE).unwrap_err(),
        scope.update(ms(100), Rate::MAX).unwrap_err(),
        scope.set_time_scale(Rate::from(1001)).unwrap_err(),
        scope.add_effect(Effect::new(Rate::from(1001))).unwrap_err(),
        scope.add_effect(HIT_STOP.hold(ms(-1))).unwrap_err(),
    ];
    use ErrorKind::{LimitExceeded, Negative, NotFinite, OutOfRange, Overflow};
    let expected = [NotFinite, Overflow, OutOfRange, OutOfRange, Negative];
    assert_eq!(kinds.map(|error| error.kind()), expected);
    assert_eq!(scope, before);
    scope.add_effect(HIT_STOP).unwrap();
    assert_eq!(
        scope.add_effect(HIT_STOP).unwrap_err().kind(),
        LimitExceeded
    );
}

#[cfg(feature = "serde")]
mod saves {
    use super::*;

    const JSON: &str = include_str!("fixtures/v1/time_scope.json");

    fn in_mid_ease() -> TimeScope {
        let mut scope = TimeScope::new();
        scope.set_time_scale(Rate::constant(2, 3)).unwrap();
        let slow = Effect::new(Rate::constant(1, 5)).ease_in(ms(250));
        scope.add_effect(slow.ease_out(ms(100))).unwrap();
        scope.update(1.0 / 60.0, Rate::ONE).unwrap();
        scope
    }

    #[test]
    fn a_save_is_invisible() {
        let scope = in_mid_ease();
        let bytes = include_bytes!("fixtures/v1/time_scope.postcard");
        assert_eq!(serde_json::from_str::<TimeScope>(JSON).unwrap(), scope);
        assert_eq!(postcard::from_bytes::<TimeScope>(bytes).unwrap(), scope);
        let text = toml::to_string(&scope).unwrap();
        assert_eq!(toml::from_str::<TimeScope>(&text).unwrap(), scope);
    }

    #[test]
    fn an_impossible_save_is_refused() {
        for (key, value) in [("next_id", "1"), ("time", "0"), ("time_scale", "2000000")] {
            let mut save: serde_json::Value = serde_json::from_str(JSON).unwrap();
            save["v1"][key] = value.into();
            assert!(serde_json::from_value::<TimeScope>(save).is_err(), "{key}");
        }
    }
}

fn effect() -> impl Strategy<Value = Effect> {
    let span = || prop_oneof![Just(0), 0..6_000_i64].prop_map(Micros::from_micros);
    let ramp = prop_oneof![Just(Ramp::Linear), Just(Ramp::Smooth)];
    (0..9_u64, span(), span(), span(), ramp).prop_map(|(quarters, ease_in, hold, out, ramp)| {
        let effect = Effect::new(Rate::constant(quarters, 4)).ramp(ramp);
        effect.ease_in(ease_in).hold(hold).ease_out(out)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(60),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nested_rates_multiply_at_every_microsecond(
        frames in prop::collection::vec((0..3_usize, effect(), 0..2_500_i64), 1..12),
    ) {
        let mut scopes: [TimeScope; 3] = Default::default();
        let mut model: Vec<(usize, SpeedEffects<1>)> = Vec::new();
        let mut expected = [0.0_f64; 3];
        for (depth, effect, micros) in frames {
            scopes[depth].add_effect(effect).unwrap();
            let mut alone = SpeedEffects::new();
            alone.add(effect).unwrap();
            model.push((depth, alone));

            frame(&mut scopes, Micros::from_micros(micros), Rate::ONE);
            for _ in 0..micros {
                let mut rates = [1.0; 3];
                for (depth, alone) in &mut model {
                    rates[*depth..].iter_mut().for_each(|rate| *rate *= alone.rate().as_f64());
                    alone.scale(Micros::from_micros(1)).unwrap();
                }
                expected = [0, 1, 2].map(|depth| expected[depth] + rates[depth]);
            }
            for (scope, expected) in scopes.iter().zip(expected) {
                let short = expected - scope.time().as_micros() as f64;
                prop_assert!((-1e-5..1.0).contains(&short), "{short}");
            }
        }
    }
}
