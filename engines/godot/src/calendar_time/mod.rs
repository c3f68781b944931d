//! Calendar Time's old names, and its contract for them: the class `TimeScale`, the property
//! `time_scale` of a host and of a calendar, and a host's `auto_increment_time`.
//!
//! Those two classes only declare the properties, and leave their meaning to this module.

pub(crate) mod auto_increment;
pub(crate) mod slots;
pub(crate) mod time_scale;
