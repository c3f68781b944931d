//! The timekeeper, by examples whose values are worked out by hand.

#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod backlogs;
mod bare_parts;
mod busy;
mod clocks;
mod equality;
mod frames;
mod growth;
mod listeners;
mod marks;
mod memory;
mod owed_time;
mod patched_dates;
mod patched_settings;
mod rare_rules;
mod refusals;
mod saves;
mod sync;
mod sync_faults;
mod sync_frames;
mod table;
mod upcoming;
mod valley;
