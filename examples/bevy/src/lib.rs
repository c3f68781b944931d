//! Game clocks in Bevy: [`ClockPlugin`] drives a host, and [`AgendaPlugin`] turns due events into
//! messages.

#![allow(
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    reason = "this code is for copying into a game"
)]

mod agenda;
mod clocks;

pub use agenda::{Agenda, AgendaPlugin, Fired};
pub use clocks::{ClockPlugin, ClockSystems, Clocks, FrameSource};
