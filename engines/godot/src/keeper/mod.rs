//! The timekeeper on which the classes stand, and which of Godot's objects each of its ids means.
//!
//! A host has one `Game`, and so has a clock that is in no host. Nothing here knows the classes, and
//! nothing that runs under a game's lock runs a script.

pub(crate) mod clock_location;
pub(crate) mod clock_state;
pub(crate) mod coroutines;
pub(crate) mod file_rules;
pub(crate) mod followers;
mod following;
pub(crate) mod game;
mod growing;
pub(crate) mod growth_owners;
mod last_load;
mod late_settings;
pub(crate) mod loading;
pub(crate) mod signal_cues;
mod timers;
pub(crate) mod waits;
