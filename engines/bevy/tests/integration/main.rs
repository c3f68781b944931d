//! The plugin in a real `App`.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod action;
mod assets;
mod conditions;
mod deltas;
mod designer;
mod driving;
mod events;
mod game;
mod growth;
mod inspector;
mod jumps;
mod life;
mod online;
mod patches;
mod reflection;
mod restarts;
mod routines;
mod same_log;
mod saves;
mod scenario;
mod sleep;
mod starts;
mod states;
mod ticks;
mod timers;
mod valley;
