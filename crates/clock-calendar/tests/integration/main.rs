#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod catalogs;
mod centred_phases;
mod day_starts;
mod differences;
#[cfg(feature = "toml")]
mod discordian;
mod edges;
#[cfg(feature = "toml")]
mod eras_and_cycles;
mod extremes;
#[cfg(feature = "toml")]
mod file;
#[cfg(feature = "toml")]
mod file_messages;
mod gregorian;
mod harbour;
#[path = "../shared/harbour.rs"]
mod harbour_calendar;
mod limits;
mod long_cycles;
mod messages;
#[cfg(feature = "toml")]
mod month_parts;
mod moon_position;
mod namesakes;
mod parts;
mod patterns;
mod random_world;
mod reckoning;
#[cfg(feature = "serde")]
mod save_fixtures;
#[cfg(feature = "serde")]
mod save_laws;
mod searches;
#[cfg(feature = "toml")]
mod seasons_and_sun;
mod sky;
mod sorted_map;
mod spans;
mod strftime;
mod support;
mod text;
#[cfg(feature = "toml")]
mod timetables;
mod traits;
mod translations;
mod units;
mod walked_dates;
mod walked_reckoning;
mod walked_rules;
mod walked_timetables;
mod walker;
mod walker_festivals;
mod walker_parts;
mod warnings;
#[cfg(feature = "toml")]
mod weekday_festivals;
mod world;
