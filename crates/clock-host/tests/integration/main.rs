#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod adopting;
mod calls;
mod captures;
mod clocks;
mod compound_rules;
mod crowds;
mod day_shares;
mod engine_needs;
mod errors;
mod events;
mod exactness;
mod follow;
#[path = "../../../clock-core/tests/shared/formats.rs"]
mod formats;
mod fractions;
mod frame_laws;
mod frames;
#[path = "../../../clock-calendar/tests/shared/harbour.rs"]
mod harbour;
mod loading;
mod model;
mod month_parts;
mod naive;
mod naive_jump;
mod naive_nearest;
mod nearest_dates;
mod other_calendar;
mod owed;
mod patch_laws;
mod patches;
mod rents;
mod rescheduled;
mod retain;
mod save_edits;
mod save_fixtures;
mod save_laws;
mod scheduler;
mod server;
mod server_network;
mod server_restarts;
mod server_saves;
mod settings;
mod settings_file;
mod settings_lists;
#[path = "../../../clock-core/tests/shared/mod.rs"]
mod shared;
mod stages;
mod support;
mod traits;
mod unused_results;
mod valley;
