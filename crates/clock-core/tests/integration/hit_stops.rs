//! More hit-stops at once than there are slots.

use clock_core::{Effect, ErrorKind, Micros, Rate, SpeedEffects};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

fn stop(millis: i64) -> Effect {
    Effect::new(Rate::ZERO).hold(ms(millis))
}

#[test]
fn a_hundred_blows_at_once_stop_the_world_for_the_longest() {
    for longest in [0, 7, 8, 99] {
        let mut effects: SpeedEffects = SpeedEffects::new();
        for blow in 0..100 {
            let hold = if blow == longest { 120 } else { 80 };
            effects.add(stop(hold)).unwrap();
        }
        assert_eq!((effects.len(), effects.scale(ms(1_000))), (8, Ok(ms(880))));
        assert!(effects.is_empty());
    }
}

#[test]
fn hit_stops_and_other_effects_never_crowd_each_other_out() {
    let half = Effect::new(rate(1, 2));
    for order in [[stop(80), half, half], [half, half, stop(80)]] {
        let mut effects = SpeedEffects::<2>::new();
        for effect in order {
            effects.add(effect).unwrap();
        }
        assert_eq!(kind(effects.add(half)), ErrorKind::StackFull);
        assert_eq!(effects.rate(), Rate::ZERO);
        assert_eq!(effects.scale(ms(100)), Ok(ms(5)));
    }
}

#[test]
fn a_merged_stop_outlives_a_release_but_not_a_clearing() {
    let mut effects = SpeedEffects::<1>::new();
    let [short, long] = [80, 120].map(|hold| effects.add(stop(hold)).unwrap());
    assert!(!effects.release(short) && effects.release(long));
    assert_eq!((effects.len(), effects.is_empty()), (1, false));
    assert_eq!(effects.clone().scale(ms(100)), Ok(ms(20)));
    effects.clear();
    assert_eq!(effects.scale(ms(100)), Ok(ms(100)));
}

#[test]
fn eased_hit_stops_stand_still_and_end_when_the_last_of_them_would() {
    // At once, in every frame, and so far apart that the others are all easing out.
    for (ease_in, apart) in [(0, 0), (10, 0), (0, 16), (0, 90)] {
        let blow = stop(80).ease_in(ms(ease_in)).ease_out(ms(1_000));
        let mut effects: SpeedEffects = SpeedEffects::new();
        for _ in 0..30 {
            effects.scale(ms(apart)).unwrap();
            effects.add(blow).unwrap();
        }
        effects.scale(ms(ease_in)).unwrap();
        assert!(effects.scale(ms(80)).unwrap() <= us(1), "only the carry");
        effects.scale(ms(999)).unwrap();
        assert!(effects.rate() > Rate::ZERO && !effects.is_empty());
        effects.scale(ms(1)).unwrap();
        assert!(effects.is_empty());
    }
}

#[test]
fn the_only_eased_hit_stop_keeps_its_ease() {
    let mut effects = SpeedEffects::<1>::new();
    effects.add(stop(10).ease_out(ms(100))).unwrap();
    effects.add(stop(10)).unwrap();
    assert_eq!(
        kind(effects.add(Effect::new(Rate::ONE))),
        ErrorKind::StackFull
    );
    assert_eq!(effects.scale(ms(110)), Ok(ms(50)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn time_passes_only_where_no_stop_lies(blows in vec((0..9i64, 0..200i64), 1..60)) {
        let mut effects = SpeedEffects::<3>::new();
        effects.add(Effect::new(rate(2, 1))).unwrap();
        let (mut now, mut stopped_until) = (0, 0);
        for (frame, hold) in blows.into_iter().chain([(500, 0)]) {
            let running = (now + frame - stopped_until).clamp(0, frame);
            assert_eq!(effects.scale(ms(frame)), Ok::<Micros, _>(ms(2 * running)));
            now += frame;
            effects.add(stop(hold)).unwrap();
            stopped_until = stopped_until.max(now + hold);
        }
    }
}
