//! Dates as text, and back, by strftime-style patterns.

mod field;
mod parse;
mod pattern;
mod write;

pub(crate) use field::Widths;
pub use write::Formatted;
