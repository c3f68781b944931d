//! The plugin in a real `App`.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod assets;
mod conditions;
mod deltas;
mod driving;
mod events;
mod game;
mod growth;
mod inspector;
mod jumps;
mod life;
mod patches;
mod routines;
mod same_log;
mod saves;
mod scenario;
mod sleep;
mod valley;
