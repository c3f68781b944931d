//! Random games played on a `Timekeeper`, against a naive model and against laws.
//!
//! Each test plays a fixed range of seeds. To play others, or the one that failed, set
//! `TIMEKEEPER_SEEDS` to a range such as `5000..90000`.

#![allow(clippy::unwrap_used)]

mod against_model;
mod dice;
mod laws;
mod model;
mod patches;
mod real;
mod script;
