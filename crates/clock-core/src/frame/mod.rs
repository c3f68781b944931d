//! The time of one drawn frame: its delta, scale, smoothing and totals.

pub(crate) mod delta;
pub(crate) mod ema;
#[cfg(feature = "std")]
pub(crate) mod static_time;
#[cfg(feature = "std")]
pub(crate) mod stopwatch;
pub(crate) mod time_data;
pub(crate) mod time_stack;
pub(crate) mod vsync;
