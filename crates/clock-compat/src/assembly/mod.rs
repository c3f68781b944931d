//! Puts a calendar together from what a worldbuilding program's file says.
//!
//! An importer reads its format's keys and knows its program's rules. What is the same for all of
//! them is here: finding a file's days among months in parts, and fitting seasons, phases, hours
//! and events to what a calendar can hold.

pub(crate) mod affixes;
pub(crate) mod clock_times;
pub(crate) mod cycles;
pub(crate) mod draft;
pub(crate) mod festivals;
pub(crate) mod layout;
pub(crate) mod moons;
pub(crate) mod seasons;
pub(crate) mod shape;
pub(crate) mod start;
pub(crate) mod sun;
pub(crate) mod ticks;
pub(crate) mod unread_keys;
pub(crate) mod years;
