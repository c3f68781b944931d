#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod aliases;
mod cli;
mod damaged_files;
mod deprecation;
mod folders;
mod godot;
mod godot_conversion;
mod godot_copy;
mod godot_errors;
mod godot_hand_work;
mod godot_instances;
#[cfg(target_os = "linux")]
mod godot_memory;
mod godot_references;
mod key_paths;
mod large_files;
mod naive_calendar;
mod names;
mod old_settings;
mod real_calendars;
mod scripts;
mod simple_calendar;
mod simple_calendar_laws;
mod simple_calendar_quirks;
mod support;
mod worlds;
#[cfg(unix)]
mod written_files;
