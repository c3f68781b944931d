//! Serde for the layer. What is written here is the stored format, and may only grow.

mod calendar;
mod depth;
pub(crate) mod lenient;
mod named_cycle;
mod recurrence;
pub(crate) mod span_parts;
pub(crate) mod table;
mod timetable;
mod v1;
mod v1_conversion;
mod values;
