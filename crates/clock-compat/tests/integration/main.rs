#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod aliases;
mod cli;
mod damaged_files;
mod deprecation;
mod godot;
mod godot_errors;
mod godot_instances;
mod godot_references;
mod key_paths;
mod naive_calendar;
mod old_settings;
mod real_calendars;
mod scripts;
mod simple_calendar;
mod simple_calendar_laws;
mod support;
