//! Random calls, good and bad, that any stateful type can be put through.

use std::fmt::Debug;
use std::time::Duration;

use clock_core::{
    Effect, Ema, Error, ExcessSteps, FixedStep, Micros, Ramp, Rate, Scaler, SpeedEffects, TimeData,
    TimeStack, Timer, VsyncSnap,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// Each type reads a call in the nearest way that it has.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Advance(Micros),
    AdvanceSecs(f64),
    SetRate(Rate),
    SetFactor(f64),
    SetLimit(Option<u32>),
    Toggle(bool),
    Begin(Micros),
    Reset,
}

pub fn any_calls() -> impl Strategy<Value = Vec<Call>> {
    let span = || prop_oneof![0..100_000i64, any_i64()].prop_map(us);
    let float = |usual| prop_oneof![3 => 0.0..usual, 1 => any::<u64>().prop_map(f64::from_bits), 1 => Just(f64::NAN)];
    let call = prop_oneof![
        6 => span().prop_map(Call::Advance),
        4 => float(0.1).prop_map(Call::AdvanceSecs),
        3 => prop_oneof![simple_rate(), any_rate()].prop_map(Call::SetRate),
        1 => float(1.2).prop_map(Call::SetFactor),
        1 => prop::option::of(prop_oneof![0..4u32, any::<u32>()]).prop_map(Call::SetLimit),
        1 => any::<bool>().prop_map(Call::Toggle),
        2 => span().prop_map(Call::Begin),
        1 => Just(Call::Reset),
    ];
    vec(call, 0..24)
}

pub trait Subject: Clone + Debug + Eq {
    fn start() -> Self;

    /// Makes the call, and describes what a user could then see.
    fn call(&mut self, call: Call) -> Result<String, Error>;
}

impl Subject for Scaler {
    fn start() -> Self {
        Self::default()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        match call {
            Call::Advance(span) | Call::Begin(span) => return Ok(self.scale(span)?.to_string()),
            Call::SetRate(rate) => self.set_rate(rate),
            _ => {}
        }
        Ok(self.rate().to_string())
    }
}

impl Subject for Ema {
    fn start() -> Self {
        Self::default()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        match call {
            Call::Advance(span) => self.update(span),
            Call::SetFactor(factor) | Call::AdvanceSecs(factor) => self.set_factor(factor)?,
            Call::Reset => self.reset(),
            _ => {}
        }
        Ok(format!("{:?}", (self.value(), self.factor())))
    }
}

impl Subject for TimeData {
    fn start() -> Self {
        Self::new()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        let mut report = None;
        match call {
            Call::Advance(span) | Call::Begin(span) => report = Some(self.update(span)?),
            Call::AdvanceSecs(secs) => report = Some(self.update(secs)?),
            Call::SetRate(rate) => self.set_time_scale(rate),
            Call::SetFactor(factor) => self.set_smooth_factor(factor)?,
            Call::SetLimit(nanos) => {
                self.set_max_delta(nanos.map(|nanos| Duration::from_nanos(nanos.into())))
            }
            Call::Toggle(true) => self.pause(),
            Call::Toggle(false) => self.resume(),
            Call::Reset => self.reset(),
        }
        Ok(format!(
            "{:?}",
            (
                report,
                self.time(),
                self.unscaled_time(),
                self.smooth_delta(),
                self.frame_count()
            )
        ))
    }
}

impl Subject for TimeStack<3> {
    fn start() -> Self {
        Self::new()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        match call {
            Call::Begin(_) => self
                .push(self.top().clone())
                .map(|()| self.depth().to_string()),
            Call::Reset => self.pop().map(|context| format!("{context:?}")),
            _ => self.top_mut().call(call),
        }
    }
}

impl Subject for FixedStep {
    fn start() -> Self {
        Self::from_hz(60).unwrap()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        let mut steps = Vec::new();
        match call {
            Call::Advance(span) => steps.extend(self.advance(span)?.take(3)),
            Call::SetRate(rate) => self.set_hz(rate.numerator() as u32)?,
            Call::Begin(period) => self.set_period(period)?,
            Call::SetLimit(steps) => self.set_max_steps(steps)?,
            Call::Toggle(keep) => self.set_excess_steps(if keep {
                ExcessSteps::Keep
            } else {
                ExcessSteps::Drop
            }),
            _ => {}
        }
        assert!((0.0..=1.0).contains(&self.alpha()));
        Ok(format!(
            "{:?}",
            (steps, self.alpha(), self.step_count(), self.dropped())
        ))
    }
}

impl Subject for Timer {
    fn start() -> Self {
        Self::repeating(ms(70)).unwrap()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        let mut fires = 0;
        match call {
            Call::Advance(span) => fires = self.tick(span)?,
            Call::Begin(span) if span.as_micros() % 2 == 0 => *self = Self::repeating(span)?,
            Call::Begin(span) => *self = Self::once(span),
            Call::SetLimit(None) => *self = Self::finished(self.period()),
            Call::SetLimit(Some(left)) => fires = self.set_remaining(us(left.into()))?,
            Call::SetRate(rate) => fires = self.set_period(us(rate.numerator() as i64))?,
            Call::Toggle(true) => self.pause(),
            Call::Toggle(false) => self.resume(),
            Call::Reset => self.reset(),
            _ => {}
        }
        assert!((0.0..=1.0).contains(&self.progress()));
        Ok(format!("{:?}", (fires, self.remaining(), self.overshoot())))
    }
}

impl Subject for SpeedEffects<3> {
    fn start() -> Self {
        Self::new()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        let eased = |rate| Effect::new(rate).ease_in(us(2_500)).ease_out(us(3_001));
        match call {
            Call::Advance(span) => return Ok(self.scale(span)?.to_string()),
            Call::SetRate(rate) => _ = self.add(eased(rate).ramp(Ramp::Smooth))?,
            Call::Begin(span) => _ = self.add(eased(rate(1, 3)).hold(span))?,
            Call::Toggle(_) => {
                let id = self.add(eased(rate(7, 2)))?;
                self.release(id);
            }
            Call::Reset => self.clear(),
            _ => {}
        }
        Ok(format!("{:?}", (self.rate(), self.len())))
    }
}

impl Subject for VsyncSnap {
    fn start() -> Self {
        Self::new(rate(144_000, 1_001)).unwrap()
    }

    fn call(&mut self, call: Call) -> Result<String, Error> {
        let mut snapped = None;
        match call {
            Call::Advance(span) => snapped = Some(self.snap(span)?),
            Call::AdvanceSecs(secs) => snapped = Some(self.snap(secs)?),
            Call::SetRate(rate) => self.set_refresh_rate(rate)?,
            _ => {}
        }
        Ok(format!("{:?}", (snapped, &self)))
    }
}

/// Calls a generic function once for each stateful type.
macro_rules! for_each_subject {
    ($check:ident($($argument:expr),*)) => {
        $check::<clock_core::Scaler>($($argument),*);
        $check::<clock_core::Ema>($($argument),*);
        $check::<clock_core::TimeData>($($argument),*);
        $check::<clock_core::TimeStack<3>>($($argument),*);
        $check::<clock_core::FixedStep>($($argument),*);
        $check::<clock_core::Timer>($($argument),*);
        $check::<clock_core::SpeedEffects<3>>($($argument),*);
        $check::<clock_core::VsyncSnap>($($argument),*);
    };
}
#[cfg(feature = "serde")]
pub(crate) use for_each_subject;

fn assert_failures_change_nothing<T: Subject>(calls: &[Call]) {
    let mut subject = T::start();
    for &call in calls {
        let before = subject.clone();
        if subject.call(call).is_err() {
            assert_eq!(subject, before, "{call:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_failed_call_changes_nothing(calls in any_calls()) {
        for_each_subject!(assert_failures_change_nothing(&calls));
    }
}
