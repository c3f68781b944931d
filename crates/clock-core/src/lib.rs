#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

mod delta;
mod divisor;
mod ema;
mod error;
mod fixed_step;
mod fraction;
#[cfg(feature = "std")]
mod global;
mod micros;
mod nano_scaler;
mod pad;
mod rate;
mod rate_text;
#[cfg(feature = "serde")]
mod save;
mod scaler;
mod steps;
#[cfg(feature = "std")]
mod stopwatch;
mod time_data;
mod time_stack;
mod timer;
mod timestamp;
#[cfg(feature = "serde")]
mod wire;

pub use delta::Delta;
pub use ema::Ema;
pub use error::{Error, ErrorKind};
pub use fixed_step::{ExcessSteps, FixedStep};
#[cfg(feature = "std")]
pub use global::Time;
pub use micros::Micros;
pub use rate::Rate;
pub use scaler::Scaler;
pub use steps::{Step, Steps};
#[cfg(feature = "std")]
pub use stopwatch::Stopwatch;
pub use time_data::{FrameReport, TimeData};
pub use time_stack::TimeStack;
pub use timer::Timer;
pub use timestamp::Timestamp;

/// Shared with the layers above, so that no logic is written twice. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::delta::{DeltaRounder, cap_delta};
    pub use crate::divisor::Divisor;
    pub use crate::fraction::{gcd, narrow};
    pub use crate::nano_scaler::NanoScaler;
    pub use crate::pad::pad;
    pub use crate::scaler::{Scaled, ScalerSteps};
    #[cfg(feature = "serde")]
    pub use crate::wire::{Cap, End, Versioned, Wide};
}
