//! Version 1 of each save. It is frozen: binary formats go by position, and RON may store a
//! struct's name, so no name, type or order here may change.

use serde::{Deserialize, Serialize};

use super::numbers::{Wide, read_whole};
use super::parts::{Cap, End};
use crate::effects::effect::Ramp;
use crate::effects::running::EffectId;
use crate::frame::delta::DeltaRounder;
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::nano_scaler::NanoScaler;
use crate::timer::TimerState;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScalerV1 {
    pub(super) rate: Rate,
    pub(super) remainder: Wide<u64>,
    pub(super) aside: Wide<u64>,
}

/// Only ever part of another save, whose version covers it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NanoScalerV1 {
    #[serde(deserialize_with = "read_whole")]
    pub(super) nanos: u32,
    pub(super) scaler: ScalerV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EmaV1 {
    pub(super) factor: Rate,
    #[serde(deserialize_with = "read_whole")]
    pub(super) fraction: u32,
    pub(super) micros: Micros,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimeDataV1 {
    pub(super) frame_count: Wide<u64>,
    pub(super) time: Micros,
    pub(super) delta: Micros,
    pub(super) unscaled_time: Micros,
    pub(super) unscaled_delta: Micros,
    #[serde(deserialize_with = "read_whole")]
    pub(super) unscaled_nanos: u32,
    pub(super) paused: bool,
    pub(super) float_residue: DeltaRounder,
    pub(super) max_delta: Cap,
    pub(super) time_scale: NanoScaler,
    pub(super) smoothing: EmaV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimeStackV1<C> {
    pub(super) contexts: C,
    pub(super) end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FixedStepV1 {
    pub(super) period_micros: Rate,
    #[serde(deserialize_with = "read_whole")]
    pub(super) phase: u32,
    /// Zero for no cap.
    #[serde(deserialize_with = "read_whole")]
    pub(super) max_steps: u32,
    pub(super) keep_excess: bool,
    pub(super) step_count: Wide<u64>,
    pub(super) accumulated: Micros,
    pub(super) dropped: Micros,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TimerState", rename_all = "snake_case")]
enum TimerStateV1 {
    Repeating,
    Waiting,
    Finished,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimerV1 {
    #[serde(with = "TimerStateV1")]
    pub(super) state: TimerState,
    pub(super) paused: bool,
    pub(super) period: Micros,
    pub(super) elapsed: Micros,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ramp", rename_all = "snake_case")]
enum RampV1 {
    Linear,
    Smooth,
}

/// An enum rather than an `Option`, which may be left out, so that a lost key is noticed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum HoldV1 {
    UntilReleased,
    For(Micros),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EffectV1 {
    pub(super) rate: Rate,
    #[serde(with = "RampV1")]
    pub(super) ramp: Ramp,
    pub(super) ease_in: Micros,
    pub(super) ease_out: Micros,
    pub(super) hold: HoldV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RunningEffectV1 {
    pub(super) id: EffectId,
    pub(super) elapsed: Wide<u64>,
    pub(super) released: bool,
    pub(super) effect: EffectV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpeedEffectsV1<L> {
    pub(super) next_id: Wide<u64>,
    pub(super) effects: L,
    pub(super) scaler: ScalerV1,
    pub(super) end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VsyncSnapV1 {
    pub(super) owed_nanos: Wide<i64>,
    pub(super) phase: Wide<u64>,
    pub(super) float_residue: DeltaRounder,
    pub(super) refresh_rate: Rate,
}
