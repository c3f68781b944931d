//! The Godot extension: hosts, clocks, calendars, events and saves as nodes and resources.
//!
//! The doc comments on the classes are the editor's help, so they speak to GDScript users.
//!
//! Two rules keep scripts safe. No object is bound and no game is locked while a signal is
//! emitted, since a handler may call back in or free its host. And a call that fails reports its
//! cause and changes nothing.

// godot-rust's marker traits need `unsafe impl`, and its macros make items that nothing can reach.
#![allow(unsafe_code, unreachable_pub)]
// The classes are for scripts. No Rust program can name them.
#![allow(missing_debug_implementations)]

mod action;
mod ageing;
mod calendar;
mod calendar_time;
mod clock;
mod clock_watch;
mod coop;
mod day_night;
mod debugger;
mod dispatch;
mod editor;
mod edits;
mod fault;
mod frame_jobs;
mod growth;
mod handler_edits;
mod host;
mod keeper;
mod language;
mod lists;
mod memo;
mod pacing;
mod routine;
mod save;
mod signals;
mod toml_text;
mod units;
mod values;

use godot::init::InitStage;
use godot::prelude::*;

use self::clock::GameClock;
use self::host::TimeHost;
use self::values::enums::{CatchUpNumber, DriveModeNumber, TimeSourceNumber};

struct ClockExtension;

#[gdextension]
unsafe impl ExtensionLibrary for ClockExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            DriveModeNumber::register(TimeHost::class_id());
            TimeSourceNumber::register(TimeHost::class_id());
            CatchUpNumber::register(GameClock::class_id());
            calendar::file::register();
            debugger::listen();
        } else if stage == InitStage::Editor {
            editor::first_import::await_reload();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            calendar::file::unregister();
            debugger::stop_listening();
            action::clear();
            frame_jobs::clear();
            values::stages::clear();
            language::server::clear();
            keeper::coroutines::clear();
            signals::connections::clear();
            values::names::clear();
        }
    }
}
