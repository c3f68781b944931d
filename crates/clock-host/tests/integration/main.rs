#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod calls;
mod captures;
mod clocks;
mod errors;
mod events;
mod exactness;
mod follow;
mod formats;
mod harbour;
mod loading;
mod model;
mod naive;
mod naive_jump;
mod patches;
mod rescheduled;
mod save_edits;
mod save_fixtures;
mod save_laws;
mod scheduler;
mod settings;
mod settings_file;
mod support;
mod traits;
