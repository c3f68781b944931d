//! Saves of fixed steps and timers.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::Wide;
use super::require;
use super::v1::{FixedStepV1, TimerV1};
use super::version::read_versioned;
use crate::fixed_step::steps::Grid;
use crate::fixed_step::{ExcessSteps, FixedStep};
use crate::micros::Micros;
use crate::rate::Rate;
use crate::timer::{Timer, TimerState};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum FixedStepSave {
    V1(FixedStepV1),
}

impl Serialize for FixedStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        FixedStepSave::V1(FixedStepV1 {
            period_micros: self.grid.period,
            phase: self.grid.phase as u32,
            max_steps: self.max_steps.unwrap_or(0),
            keep_excess: self.excess == ExcessSteps::Keep,
            step_count: Wide(self.step_count),
            accumulated: self.accumulated,
            dropped: self.dropped,
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FixedStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let FixedStepSave::V1(save) = read_versioned(deserializer)?;
        let (period, phase) = (save.period_micros, u64::from(save.phase));
        let is_whole = period.denominator() == 1 && i64::try_from(period.numerator()).is_ok();
        let is_from_hz = 1_000_000u64.is_multiple_of(period.numerator());
        let rule = "a whole number from 1 up, or 1,000,000 over a whole number of Hz";
        require(
            period >= Rate::ONE && (is_whole || is_from_hz),
            "period_micros",
            period,
            rule,
        )?;
        require(
            phase < period.denominator(),
            "phase",
            phase,
            "below the period's denominator",
        )?;
        require(
            !save.accumulated.is_negative(),
            "accumulated",
            save.accumulated,
            "at least 0",
        )?;
        require(
            !save.dropped.is_negative(),
            "dropped",
            save.dropped,
            "at least 0",
        )?;
        Ok(Self {
            grid: Grid { period, phase },
            max_steps: (save.max_steps != 0).then_some(save.max_steps),
            excess: if save.keep_excess {
                ExcessSteps::Keep
            } else {
                ExcessSteps::Drop
            },
            step_count: save.step_count.0,
            accumulated: save.accumulated,
            dropped: save.dropped,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum TimerSave {
    V1(TimerV1),
}

impl Serialize for Timer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TimerSave::V1(TimerV1 {
            state: self.state,
            paused: self.is_paused,
            period: self.period,
            elapsed: self.elapsed,
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Timer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let TimerSave::V1(TimerV1 {
            state,
            paused,
            period,
            elapsed,
        }) = read_versioned(deserializer)?;
        require(!period.is_negative(), "period", period, "at least 0")?;
        require(!elapsed.is_negative(), "elapsed", elapsed, "at least 0")?;
        let is_within_period = match state {
            TimerState::Repeating => elapsed < period,
            TimerState::Waiting => elapsed < period || elapsed == Micros::ZERO,
            TimerState::Finished => true,
        };
        require(
            is_within_period,
            "elapsed",
            elapsed,
            format_args!("below the period, {period}"),
        )?;
        Ok(Self {
            period,
            elapsed,
            state,
            is_paused: paused,
        })
    }
}
