//! Dates as text, and back, by strftime-style patterns.

mod buffer;
pub(crate) mod code;
pub(crate) mod date_pattern;
mod digits;
mod display;
pub(crate) mod field;
mod lacking;
pub(crate) mod language;
mod namesakes;
mod parse;
mod pattern;
pub(crate) mod print;
mod said;
mod said_day;
mod style;
pub(crate) mod widths;
pub(crate) mod write;
