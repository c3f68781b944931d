//! A timekeeper under GGRS. [`Game`] is the state, [`Runner`] does what GGRS asks of it, and
//! [`Peer`] is one player's loop. [`play_match`] runs two peers in one process.

#![allow(
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    reason = "this code is for copying into a game"
)]

mod error;
mod game;
mod input;
mod local_match;
mod peer;
mod runner;

pub use error::Result;
pub use game::{Event, Game, Logged, STEPS_PER_SECOND};
pub use input::{Input, Speed};
pub use local_match::play_match;
pub use peer::Peer;
pub use runner::{GgrsConfig, Runner};
