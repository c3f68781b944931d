//! Time within a day: its units, the clock face, and its named parts.

pub(crate) mod hours_time;
pub(crate) mod part_start;
pub(crate) mod parts;
pub(crate) mod relative;
pub(crate) mod span_parts;
pub(crate) mod span_text;
pub(crate) mod split;
pub(crate) mod sun_parts;
pub(crate) mod time_of_day;
pub(crate) mod to_span;
pub(crate) mod units;
pub(crate) mod written_time;
