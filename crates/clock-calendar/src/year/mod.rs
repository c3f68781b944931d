//! The structure of years: months, weeks, leap rules and eras, and the tables made from them.

pub(crate) mod cycle;
mod date_lookup;
pub(crate) mod day_lookup;
pub(crate) mod era;
pub(crate) mod labels;
pub(crate) mod leap_years;
pub(crate) mod marks;
pub(crate) mod month;
mod packed;
pub(crate) mod part_names;
pub(crate) mod parts;
pub(crate) mod pattern;
pub(crate) mod periodic;
pub(crate) mod search;
pub(crate) mod shape;
mod shape_months;
pub(crate) mod week;
pub(crate) mod week_restart;
