//! Eases of up to a minute, beside their area in big integers.

use clock_core::{Effect, ErrorKind, Micros, Ramp, Rate, SpeedEffects};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// An effect that eases in from `start`, and stays.
#[derive(Clone, Copy, Debug)]
struct Ease {
    start: i64,
    length: i64,
    rate: Rate,
    ramp: Ramp,
}

impl Ease {
    /// Its rate at `now`, over a denominator that never changes, and when that rate ends.
    fn step(self, now: i64) -> (BigInt, BigInt, i64) {
        let (into, all) = (now - self.start, 2 * i128::from(self.length));
        let (done, until) = match into {
            ..0 => (0, self.start),
            _ if into >= self.length => (all, i64::MAX),
            _ => {
                let begin = into - into % 1_000;
                let end = self.length.min(begin + 1_000);
                ((begin + end).into(), self.start + end)
            }
        };
        let (made, all) = match self.ramp {
            Ramp::Smooth => (done * done * (3 * all - 2 * done), all.pow(3)),
            _ => (done, all),
        };
        let [over, under] = [self.rate.numerator(), self.rate.denominator()].map(i128::from);
        let mean = made * over + (all - made) * under;
        (mean.into(), (all * under).into(), until)
    }
}

fn exact_area(eases: &[Ease], end: i64) -> Option<Micros> {
    let (mut now, mut sum) = (0, BigInt::ZERO);
    while now < end {
        let steps: Vec<_> = eases.iter().map(|ease| ease.step(now)).collect();
        let until = steps.iter().map(|step| step.2).fold(end, i64::min);
        sum += steps.iter().map(|step| &step.0).product::<BigInt>() * (until - now);
        now = until;
    }
    let denominator: BigInt = eases.iter().map(|ease| ease.step(0).1).product();
    floor_span(&ratio(sum, denominator))
}

/// Starts `eases`, which are in order, and runs up to `end` in frames of at most `frame`.
fn run(eases: &[Ease], end: i64, frame: i64) -> (Micros, SpeedEffects) {
    let (mut effects, mut now, mut total) = (SpeedEffects::new(), 0, Micros::ZERO);
    for next in eases.iter().map(Some).chain([None]) {
        let until = next.map_or(end, |ease| ease.start);
        while now < until {
            let delta = frame.min(until - now);
            total += effects.scale(us(delta)).unwrap();
            now += delta;
        }
        if let Some(ease) = next {
            let effect = Effect::new(ease.rate).ease_in(us(ease.length));
            effects.add(effect.ramp(ease.ramp)).unwrap();
        }
    }
    (total, effects)
}

fn eight_minutes(apart: i64) -> Vec<Ease> {
    let ease = |index: u64| Ease {
        start: index as i64 * apart,
        length: 60_000_000,
        rate: rate(3 + 2 * index, 11 - index),
        ramp: [Ramp::Smooth, Ramp::Linear][index as usize % 2],
    };
    (0..8).map(ease).collect()
}

#[test]
fn eight_eases_of_a_minute_give_their_exact_area_in_one_call() {
    let eases = eight_minutes(0);
    let total = run(&eases, 61_000_000, i64::MAX).0;
    assert_eq!(Some(total), exact_area(&eases, 61_000_000));
}

#[test]
fn eight_eases_of_a_minute_that_never_step_together_are_the_same_in_any_frames() {
    let eases = eight_minutes(117);
    let at_once = run(&eases, 59_000_001, i64::MAX);
    assert_eq!(run(&eases, 59_000_001, 33_333), at_once);
}

#[test]
fn long_eases_out_come_to_whole_totals_and_wait_out_a_stop() {
    for ramp in [Ramp::Linear, Ramp::Smooth] {
        for (held, expected) in [(rate(1, 3), 40), (rate(5, 3), 80), (Rate::ZERO, 30)] {
            let effect = Effect::new(held).hold(us(0)).ease_out(Effect::MAX_EASE);
            let mut effects: SpeedEffects = SpeedEffects::new();
            effects.add(effect.ramp(ramp)).unwrap();
            let mut stopped = effects.clone();
            assert_eq!(effects.scale(ms(60_000)), Ok(Micros::from_secs(expected)));

            let stop = Effect::new(Rate::ZERO).hold(ms(60_000));
            stopped.add(stop).unwrap();
            assert_eq!(stopped.scale(ms(60_001)), Ok(ms(1)));
        }
    }
}

#[test]
fn an_overflow_in_a_long_ease_changes_nothing() {
    let mut effects: SpeedEffects = SpeedEffects::new();
    let fastest = Effect::new(Rate::MAX).ease_in(Effect::MAX_EASE);
    effects.add(fastest).unwrap();
    let before = effects.clone();
    assert_eq!(kind(effects.scale(ms(60_000))), ErrorKind::Overflow);
    assert_eq!(effects, before);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_long_eases_give_their_exact_area_in_any_frames(
        plans in vec((0..3_000i64, 900_000..1_300_000i64, 0..40u64, 1..20u64, any::<bool>()), 1..7),
        frame in 700..40_000i64,
        end in 800_000..1_400_000i64,
    ) {
        let mut start = 0;
        let eases = plans.into_iter().map(|(gap, length, over, under, is_smooth)| {
            start += gap;
            let ramp = if is_smooth { Ramp::Smooth } else { Ramp::Linear };
            Ease { start, length, rate: rate(over, under), ramp }
        });
        let eases: Vec<Ease> = eases.collect();
        let at_once = run(&eases, end, i64::MAX);
        assert_eq!(Some(at_once.0), exact_area(&eases, end));
        assert_eq!(run(&eases, end, frame), at_once);
    }
}
