//! Searching and summing day by day, for rules, timetables and routines.

pub(crate) mod budget;
pub(crate) mod period;
pub(crate) mod rhythm;
pub(crate) mod wheel;
