//! Dates as text, and back, by strftime-style patterns.

mod code;
mod field;
mod lacking;
mod parse;
mod pattern;
mod said;
pub(crate) mod widths;
pub(crate) mod write;
