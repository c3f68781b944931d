//! Dates as text, and back, by strftime-style patterns.

mod field;
mod parse;
mod pattern;
mod write;

pub use write::Formatted;
