#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod day_starts;
mod extremes;
#[cfg(feature = "toml")]
mod file;
#[cfg(feature = "toml")]
mod file_messages;
mod gregorian;
mod harbour;
mod limits;
mod long_cycles;
mod messages;
#[cfg(feature = "serde")]
mod save_fixtures;
#[cfg(feature = "serde")]
mod save_laws;
mod strftime;
mod support;
mod text;
#[cfg(feature = "toml")]
mod timetables;
mod traits;
mod units;
mod walked_dates;
mod walked_rules;
mod walked_timetables;
mod walker;
mod world;
