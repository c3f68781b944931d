use clock_core::{Effect, ErrorKind, Micros, Ramp, Rate, SpeedEffects};

use crate::support::*;

fn with(effect: Effect) -> SpeedEffects {
    let mut effects = SpeedEffects::new();
    effects.add(effect).unwrap();
    effects
}

fn bullet_time() -> Effect {
    Effect::new(rate(1, 5))
        .ease_in(ms(250))
        .hold(ms(1_000))
        .ease_out(ms(500))
}

/// Lets `span` pass in frames of at most `frame`.
fn run(effects: &mut SpeedEffects, span: Micros, frame: Micros) -> Micros {
    let (mut left, mut total) = (span, Micros::ZERO);
    while left > Micros::ZERO {
        let delta = left.min(frame);
        total += effects.scale(delta).unwrap();
        left -= delta;
    }
    total
}

fn frames() -> [Micros; 5] {
    [us(77), us(4_167), us(16_667), us(33_333), Micros::MAX]
}

#[test]
fn a_hit_stop_takes_exactly_its_hold() {
    for frame in frames() {
        let mut effects = with(Effect::new(Rate::ZERO).hold(ms(80)));
        assert_eq!(run(&mut effects, ms(1_000), frame), us(920_000));
    }
}

#[test]
fn bullet_time_gives_the_area_under_its_ramps() {
    // A smooth ramp is symmetric, so it has the same area as a straight one.
    for ramp in [Ramp::Linear, Ramp::Smooth] {
        for frame in frames() {
            let mut effects = with(bullet_time().ramp(ramp));
            let eased_in = run(&mut effects, ms(250), frame);
            assert_eq!((eased_in, effects.rate()), (us(150_000), rate(1, 5)));
            assert_eq!(eased_in + run(&mut effects, ms(1_750), frame), us(900_000));
            assert_eq!((effects.len(), effects.rate()), (0, Rate::ONE));
        }
    }
}

#[test]
fn overlapping_effects_multiply() {
    for frame in frames() {
        let mut effects = with(Effect::new(rate(1, 2)).hold(ms(1_000)));
        let alone = run(&mut effects, ms(500), frame);
        let quarter = Effect::new(rate(1, 4)).hold(ms(1_000));
        effects.add(quarter).unwrap();
        assert_eq!((effects.len(), effects.rate()), (2, rate(1, 8)));
        assert_eq!(alone + run(&mut effects, ms(1_500), frame), us(937_500));
    }
}

#[test]
fn the_last_step_of_an_ease_is_shorter() {
    let mut effects = with(Effect::new(Rate::ZERO).ease_in(us(2_500)));
    for (step, middle) in [(1_000, rate(4, 5)), (1_000, rate(2, 5)), (500, rate(1, 10))] {
        assert_eq!(effects.rate(), middle);
        effects.scale(us(step - 1)).unwrap();
        assert_eq!(effects.rate(), middle);
        effects.scale(us(1)).unwrap();
    }
    assert_eq!(effects.rate(), Rate::ZERO);
}

#[test]
fn a_release_eases_out_in_full_from_the_current_step_and_only_once() {
    let mut effects: SpeedEffects = SpeedEffects::new();
    let halt = Effect::new(Rate::ZERO).ease_in(ms(10)).ease_out(ms(100));
    let id = effects.add(halt).unwrap();
    effects.scale(ms(4)).unwrap();
    assert_eq!(effects.rate(), rate(55, 100));

    assert!(effects.release(id));
    let early = effects.scale(ms(30)).unwrap();
    let before = effects.clone();
    assert!(!effects.release(id));
    assert_eq!(effects, before);
    assert!(effects.contains(id));
    assert_eq!(early + effects.scale(ms(70)).unwrap(), us(77_500));
    assert!(!effects.contains(id));
}

#[test]
fn an_old_id_never_names_a_new_effect() {
    let mut effects = SpeedEffects::<1>::new();
    let old = effects.add(Effect::new(Rate::ZERO)).unwrap();
    effects.clear();
    assert_eq!(effects.rate(), Rate::ONE);
    let new = effects.add(Effect::new(Rate::ZERO)).unwrap();
    assert!(!effects.release(old));
    assert!(effects.contains(new));
}

#[test]
fn holds_of_any_length_pass_in_one_call() {
    let mut endless = with(Effect::new(rate(1, 7)).ease_in(ms(7)));
    endless.scale(ms(7)).unwrap();
    for _ in 0..3 {
        assert_eq!(endless.scale(Micros::MAX), Ok(us(i64::MAX / 7)));
    }

    let frozen = Effect::new(Rate::ZERO).ease_in(ms(2)).ease_out(ms(2));
    let mut longest = with(frozen.hold(Micros::MAX));
    assert_eq!(longest.scale(Micros::MAX), Ok(ms(1)));
    assert_eq!(longest.scale(ms(5)), Ok(ms(2)));
}

#[test]
fn the_longest_ease_is_exact() {
    let halt = Effect::new(Rate::ZERO).ramp(Ramp::Smooth);
    let mut effects = with(halt.ease_in(Effect::MAX_EASE));
    assert_eq!(effects.scale(Micros::MAX), Ok(Micros::from_secs(30)));
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut effects = SpeedEffects::<2>::new();
    let fast = Effect::new(rate(1 << 40, 1));
    effects.add(fast.ease_in(ms(3))).unwrap();
    let before = effects.clone();
    let slow = Effect::new(rate(1, 2));
    let too_long = Effect::MAX_EASE + us(1);
    for (effect, cause, words) in [
        (slow.ease_in(us(-1)), ErrorKind::Negative, "ease_in"),
        (slow.hold(us(-1)), ErrorKind::Negative, "hold"),
        (slow.ease_out(us(-1)), ErrorKind::Negative, "ease_out"),
        (slow.ease_in(too_long), ErrorKind::OutOfRange, "60 seconds"),
        (slow.ease_out(too_long), ErrorKind::OutOfRange, "60 seconds"),
        (fast, ErrorKind::Overflow, "product"),
    ] {
        let error = effects.add(effect).unwrap_err();
        assert_eq!(error.kind(), cause);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(kind(effects.scale(us(-1))), ErrorKind::Negative);
    // This overflows only after the ease has been run.
    assert_eq!(kind(effects.scale(ms(10_000))), ErrorKind::Overflow);
    assert_eq!(effects, before);

    effects.add(slow).unwrap();
    let full = effects.clone();
    let error = effects.add(slow).unwrap_err();
    assert_eq!((error.kind(), effects), (ErrorKind::StackFull, full));
    assert_eq!(
        error.to_string(),
        "the number of running effects is 2, but must be below the N of SpeedEffects<N> to add another"
    );
}

#[test]
fn a_stack_is_empty_only_while_no_effect_runs() {
    let mut effects: SpeedEffects = SpeedEffects::new();
    assert!(effects.is_empty());
    effects.add(Effect::new(Rate::ZERO)).unwrap();
    assert!(!effects.is_empty());
}
