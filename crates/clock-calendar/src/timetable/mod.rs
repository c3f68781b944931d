//! Which days and which hours: day filters, timetables and routines.

pub(crate) mod bound;
pub(crate) mod day_filter;
pub(crate) mod day_test;
mod hidden_plans;
pub(crate) mod hours;
pub(crate) mod routine;
pub(crate) mod windows;
