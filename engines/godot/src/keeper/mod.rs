//! The timekeeper on which the classes stand, and which of Godot's objects each of its ids means.
//!
//! A host has one `Game`, and so has a clock that is in no host. Nothing here knows the classes, and
//! nothing that runs under a game's lock runs a script.

pub(crate) mod coroutines;
pub(crate) mod cue;
pub(crate) mod file_rules;
pub(crate) mod followers;
mod following;
pub(crate) mod game;
mod growing;
mod last_load;
mod late;
pub(crate) mod loading;
pub(crate) mod place;
pub(crate) mod plots;
pub(crate) mod seat;
mod timers;
pub(crate) mod waits;
