//! Serde for the layer. What is written here is the stored format, and may only grow.

mod calendar;
mod depth;
pub(crate) mod lenient;
mod named_cycle;
mod recurrence;
mod span_parts;
pub(crate) mod table;
mod timetable;
pub(crate) mod v1;
pub(crate) mod v1_conversion;
mod values;
