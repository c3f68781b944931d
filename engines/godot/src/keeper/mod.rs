//! The timekeeper on which the classes stand, and which of Godot's objects each of its ids means.
//!
//! A host has one `Game`, and so has a clock that is in no host. Nothing here knows the classes or
//! runs a script, so it is all safe under the game's lock.

pub(crate) mod cue;
pub(crate) mod game;
mod growing;
pub(crate) mod loading;
pub(crate) mod place;
pub(crate) mod plots;
pub(crate) mod seat;
pub(crate) mod waits;
