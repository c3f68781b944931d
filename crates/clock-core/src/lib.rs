#![doc = include_str!("../README.md")]
// A game's `cargo doc` renders no manual, but a crate that comes by path or by git has one beside it.
#![cfg_attr(doc, doc = concat!(
    "\n<a href=\"file://", env!("CARGO_MANIFEST_DIR"), "/../../docs/README.md\">Open the manual</a> ",
    "in this crate's checkout, or render it there with `cargo doc -p clock-manual --open`."
))]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

mod age;
mod divisor;
mod duration;
mod effects;
mod error;
mod fixed_step;
mod float;
mod frame;
mod micros;
mod rate;
#[cfg(feature = "serde")]
mod save;
mod sort;
mod text;
mod timer;
mod timestamp;

pub use age::Age;
pub use effects::SpeedEffects;
pub use effects::effect::{Effect, Ramp};
pub use effects::running::EffectId;
pub use error::{Error, ErrorKind};
pub use fixed_step::steps::{Step, Steps};
pub use fixed_step::{ExcessSteps, FixedStep};
pub use frame::delta::Delta;
pub use frame::ema::Ema;
#[cfg(feature = "std")]
pub use frame::static_time::Time;
#[cfg(feature = "std")]
pub use frame::stopwatch::Stopwatch;
pub use frame::time_data::{FrameReport, TimeData};
pub use frame::time_stack::TimeStack;
pub use frame::vsync::VsyncSnap;
pub use micros::Micros;
pub use rate::Rate;
pub use rate::scaler::Scaler;
pub use timer::Timer;
pub use timestamp::Timestamp;

/// Shared with the layers above, so that no logic is written twice. Not public API.
#[doc(hidden)]
pub mod __private {
    /// Integer arithmetic.
    pub mod arithmetic {
        pub use crate::divisor::{Divisor, FloorDivisor};
        pub use crate::rate::fraction::{gcd, narrow};
    }

    /// The stages between an engine's delta and a clock, for a caller that must be able to fail
    /// between them.
    pub mod driving {
        pub use crate::frame::delta::{DeltaRounder, cap_delta};
        pub use crate::rate::nano_scaler::{NanoScaler, Planned};
        pub use crate::rate::scaler::{Scaled, ScalerSteps};
    }

    /// The parts of speed effects, for a caller that has an allocator and so needs no slots.
    pub mod effects {
        pub use crate::effects::binary_sum::{Curve, Factor};
        pub use crate::effects::overlap::Overlap;
        pub use crate::effects::running::Running;
    }

    /// Sorting short lists.
    pub mod sorting {
        pub use crate::sort::{sort, sort_by};
    }

    /// What every layer's saves are made of.
    #[cfg(feature = "serde")]
    pub mod save {
        pub use crate::save::compact::{BothForms, Shape};
        pub use crate::save::numbers::{Whole, Wide, exactly_whole, read_whole};
        pub use crate::save::parts::{Cap, End};
        pub use crate::save::version::read_versioned;
    }

    /// Printing without an allocator.
    pub mod text {
        pub use crate::text::{SecondFraction, pad};
    }
}
