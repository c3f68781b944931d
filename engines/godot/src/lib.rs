//! The Godot extension: hosts, clocks, calendars, events and saves as nodes and resources.
//!
//! The doc comments on the classes are the editor's help, so they speak to GDScript users.
//!
//! Two rules keep scripts safe. No object is bound and no timeline is locked while a signal is
//! emitted, since a handler may call back in or free its host. And a call that fails reports its
//! cause and changes nothing.

// godot-rust's entry point is an `unsafe impl`, and its macros make items that nothing can reach.
#![allow(unsafe_code, unreachable_pub)]
// The classes are for scripts. No Rust program can name them.
#![allow(missing_debug_implementations)]

mod ageing;
mod calendar;
mod clock;
mod day_night;
mod dispatch;
mod edits;
mod fault;
mod host;
mod save;
mod timeline;
mod values;

use godot::init::InitStage;
use godot::prelude::*;

struct ClockExtension;

#[gdextension]
unsafe impl ExtensionLibrary for ClockExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            values::enums::register();
            calendar::file::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            calendar::file::unregister();
        }
    }
}
