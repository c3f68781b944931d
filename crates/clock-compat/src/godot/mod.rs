//! Finds the hosts and calendars of a Godot project that used World Time 1.x or Calendar Time 2.x,
//! and rewrites such a project for the `clock` add-on.

mod calendar;
mod class;
pub(crate) mod convert;
mod cycle_pairing;
mod find;
mod host;
mod object;
mod project;
pub(crate) mod save;
mod scenes;
pub(crate) mod script;
pub(crate) mod text_format;
pub(crate) mod upgrade;
mod years;
