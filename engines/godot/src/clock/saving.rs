//! Saving and loading one clock.

use godot::global::Error;
use godot::prelude::*;

use super::{GameClock, signals};
use crate::fault::{Outcome, attempt, error_code, warn};
use crate::save::{ClockV1, Save};
use crate::timeline::saving::{Loadable, TimelineV1};

#[godot_api(secondary)]
impl GameClock {
    /// Returns all of its state as text: its time, speed, day shares, pauses and events, and the
    /// ages that have a `save_id`. For a clock in a host, use `TimeHost.save_state` instead.
    #[func]
    fn save_state(&mut self) -> GString {
        let save = {
            let timeline = self.timeline().lock();
            ClockV1 {
                clock: timeline.clock.clone(),
                timeline: timeline.save(),
            }
        };
        attempt("GameClock.save_state", || {
            Save::GameClockV1(Box::new(save)).write()
        })
        .unwrap_or_default()
    }

    /// Loads the text from `save_state`, and emits `state_loaded`. The save's events replace those
    /// that are pending. A damaged save is an error, and changes nothing.
    ///
    /// If the calendar has changed since the save, the clock keeps its date, and its events keep
    /// the time that they had left. An event that no longer fits is dropped with a warning.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: GString) -> Error {
        error_code("GameClock.load_state", || {
            let save = match Save::read(&text)? {
                Save::GameClockV1(save) => save,
                other => return Err(other.misplaced()),
            };
            let loadable = this.bind_mut().check_save(save.clock, save.timeline)?;
            this.bind_mut().load(loadable);
            signals::emit_loaded(&this);
            Ok(())
        })
    }
}

impl GameClock {
    pub(crate) fn check_save(
        &mut self,
        clock: clock_host::GameClock,
        saved: TimelineV1,
    ) -> Outcome<Loadable> {
        self.require_sound_calendar()?;
        self.timeline().lock().check_save(clock, saved)
    }

    pub(crate) fn load(&mut self, loadable: Loadable) {
        for warning in &loadable.warnings {
            warn(format_args!("{}: {warning}", self.label()));
        }
        self.timeline.lock().load(loadable);
        self.adopt_loaded_settings();
    }

    /// A save that was moved to a stand-in for a faulty calendar would lose events.
    fn require_sound_calendar(&mut self) -> Outcome {
        if let Some(mut calendar) = self.calendar_slot.get().cloned() {
            calendar
                .bind_mut()
                .compiled()
                .map_err(|fault| fault.within("calendar"))?;
        }
        Ok(())
    }
}
