#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod age;
mod calls;
mod captures;
mod deltas;
mod divisor;
mod effects;
mod effects_model;
mod ema;
mod errors;
mod fixed_step;
#[cfg(feature = "serde")]
#[path = "../shared/formats.rs"]
mod formats;
mod hit_stops;
mod long_eases;
mod micros;
mod padding;
mod rate;
mod rate_text;
#[cfg(feature = "serde")]
mod save_edits;
#[cfg(feature = "serde")]
mod save_fixtures;
#[cfg(feature = "serde")]
mod save_laws;
mod scaler;
#[path = "../shared/mod.rs"]
mod shared;
mod sorting;
#[cfg(feature = "std")]
mod stopwatch;
mod support;
mod time_data;
mod time_stack;
mod timer;
mod traits;
mod unused_results;
mod vsync;
