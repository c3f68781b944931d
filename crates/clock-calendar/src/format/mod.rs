//! Dates as text, and back, by strftime-style patterns.

mod buffer;
pub(crate) mod code;
pub(crate) mod date_pattern;
mod digits;
mod display;
pub(crate) mod field;
pub(crate) mod language;
pub(crate) mod letters;
mod namesakes;
mod optional_parts;
mod parse;
mod parsed_day;
mod parsed_fields;
mod pattern;
pub(crate) mod print;
mod style;
pub(crate) mod widths;
pub(crate) mod write;
