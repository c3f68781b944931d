//! When things are open.

pub(crate) mod opening_hours;
mod weekday_set;
