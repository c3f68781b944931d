//! Speed effects beside a model in exact fractions, which lists every piece of every effect on one
//! timeline and adds up the area under their product.

use std::collections::BTreeSet;

use clock_core::{Effect, EffectId, Micros, Ramp, Rate, SpeedEffects};
use num_rational::BigRational;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

#[derive(Clone, Copy, Debug)]
struct Plan {
    rate: Rate,
    ease_in: i64,
    hold: Option<i64>,
    ease_out: i64,
    ramp: Ramp,
}

impl Plan {
    fn effect(self) -> Effect {
        let effect = Effect::new(self.rate)
            .ease_in(us(self.ease_in))
            .ease_out(us(self.ease_out))
            .ramp(self.ramp);
        self.hold.map_or(effect, |hold| effect.hold(us(hold)))
    }
}

/// A rate, and the moment until which it lasts.
type Piece = (BigRational, i64);

fn ease(start: i64, length: i64, from: &BigRational, to: &BigRational, ramp: Ramp) -> Vec<Piece> {
    let piece = |begin: i64| {
        let end = length.min(begin + 1_000);
        let x = ratio(begin + end, 2) / whole(length);
        let made = match ramp {
            Ramp::Smooth => whole(3) * x.pow(2) - whole(2) * x.pow(3),
            _ => x,
        };
        (from + (to - from) * made, start + end)
    };
    (0..length).step_by(1_000).map(piece).collect()
}

struct Modelled {
    plan: Plan,
    pieces: Vec<Piece>,
    is_released: bool,
}

impl Modelled {
    fn new(plan: Plan, now: i64) -> Self {
        let (normal, held) = (whole(1), exact(plan.rate));
        let mut pieces = ease(now, plan.ease_in, &normal, &held, plan.ramp);
        let held_until = plan.hold.map(|hold| now + plan.ease_in + hold);
        pieces.push((held.clone(), held_until.unwrap_or(i64::MAX)));
        if let Some(start) = held_until {
            pieces.extend(ease(start, plan.ease_out, &held, &normal, plan.ramp));
        }
        Self {
            plan,
            pieces,
            is_released: false,
        }
    }

    fn rate_at(&self, now: i64) -> Option<&BigRational> {
        let piece = self.pieces.iter().find(|(_, until)| now < *until);
        piece.map(|(rate, _)| rate)
    }

    fn release(&mut self, now: i64) -> bool {
        let Some(from) = self.rate_at(now).filter(|_| !self.is_released) else {
            return false;
        };
        self.pieces = ease(now, self.plan.ease_out, from, &whole(1), self.plan.ramp);
        self.is_released = true;
        true
    }
}

#[derive(Default)]
struct Model {
    effects: Vec<Modelled>,
    now: i64,
    total: BigRational,
    /// Whether some rate or product has been too long for 64 bits, and so may be rounded.
    is_rounded: bool,
}

impl Model {
    fn rate(&mut self) -> BigRational {
        let fits = |rate: &BigRational| rate.numer().bits().max(rate.denom().bits()) <= 64;
        let mut product = whole(1);
        for rate in self.effects.iter().filter_map(|e| e.rate_at(self.now)) {
            product *= rate;
            self.is_rounded |= !fits(rate) || !fits(&product);
        }
        product
    }

    fn pass(&mut self, span: i64) {
        let end = self.now + span;
        let pieces = self.effects.iter().flat_map(|effect| &effect.pieces);
        let mut cuts: BTreeSet<i64> = pieces.map(|(_, until)| *until).collect();
        cuts.insert(end);
        for &cut in cuts.range(self.now..=end) {
            let area = self.rate() * whole(cut - self.now);
            self.total += area;
            self.now = cut;
        }
    }

    fn assert_matches(&mut self, effects: &SpeedEffects, total: Micros) {
        let expected_rate = self.rate();
        let slack = if self.is_rounded {
            two_to_the(-20)
        } else {
            whole(0)
        };
        assert!(distance(&exact(effects.rate()), &expected_rate) <= &slack * &slack);
        let allowed = floor_span(&(&self.total - &slack))..=floor_span(&(&self.total + &slack));
        assert!(allowed.contains(&Some(total)), "{total} for {allowed:?}");
    }
}

#[derive(Clone, Debug)]
enum Action {
    Add(Plan),
    Release(Index),
    /// These frames pass.
    Pass(Vec<i64>),
}

fn any_actions() -> impl Strategy<Value = Vec<Action>> {
    // Round spans make steps and frames end together, and totals land on whole microseconds.
    let span = || prop_oneof![(0..12i64).prop_map(|halves| halves * 500), 0..6_000i64];
    let ramp = prop_oneof![3 => Just(Ramp::Linear), 1 => Just(Ramp::Smooth)];
    let plan = (
        simple_rate(),
        span(),
        prop::option::of(span()),
        span(),
        ramp,
    );
    let action = prop_oneof![
        2 => plan.prop_map(|(rate, ease_in, hold, ease_out, ramp)| {
            Action::Add(Plan { rate, ease_in, hold, ease_out, ramp })
        }),
        2 => any::<Index>().prop_map(Action::Release),
        3 => vec(prop_oneof![0..700i64, span()], 1..5).prop_map(Action::Pass),
    ];
    vec(action, 1..20)
}

/// Goes through a save, where there are saves.
fn reloaded(effects: &SpeedEffects) -> SpeedEffects {
    #[cfg(feature = "serde")]
    return postcard::from_bytes(&postcard::to_allocvec(effects).unwrap()).unwrap();
    #[cfg(not(feature = "serde"))]
    effects.clone()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_frames_and_saves_give_the_models_total(actions in any_actions()) {
        let mut model = Model::default();
        let (mut in_frames, mut at_once) = (SpeedEffects::new(), SpeedEffects::new());
        let mut ids: Vec<EffectId> = Vec::new();
        let mut total = Micros::ZERO;
        for action in actions {
            match action {
                Action::Add(plan) if in_frames.len() < 8 => {
                    ids.push(in_frames.add(plan.effect()).unwrap());
                    at_once.add(plan.effect()).unwrap();
                    model.effects.push(Modelled::new(plan, model.now));
                }
                Action::Release(which) if !ids.is_empty() => {
                    let which = which.index(ids.len());
                    let expected = model.effects[which].release(model.now);
                    assert_eq!(in_frames.release(ids[which]), expected);
                    at_once.release(ids[which]);
                }
                Action::Pass(frames) => {
                    let before = total;
                    for &frame in &frames {
                        total += in_frames.scale(us(frame)).unwrap();
                        in_frames = reloaded(&in_frames);
                        model.pass(frame);
                        model.assert_matches(&in_frames, total);
                    }
                    assert_eq!(at_once.scale(us(frames.iter().sum())), Ok(total - before));
                }
                _ => {}
            }
            assert_eq!(in_frames, at_once);
            model.assert_matches(&in_frames, total);
            for (id, effect) in ids.iter().zip(&model.effects) {
                assert_eq!(in_frames.contains(*id), effect.rate_at(model.now).is_some());
            }
        }
    }

    #[test]
    fn a_ramp_too_long_for_64_bits_is_rounded_closely(
        target in any_rate(),
        length in 1..=60_000_000i64,
    ) {
        let mut effects: SpeedEffects = SpeedEffects::new();
        effects.add(Effect::new(target).ease_in(us(length)).ramp(Ramp::Smooth)).unwrap();
        let x = ratio(length.min(1_000), 2 * length);
        let made = whole(3) * x.pow(2) - whole(2) * x.pow(3);
        let expected = whole(1) + (exact(target) - whole(1)) * made;
        let bound = exact(target.max(Rate::ONE)) * two_to_the(-62);
        assert!(distance(&exact(effects.rate()), &expected) <= bound);
    }
}
