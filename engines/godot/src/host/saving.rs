//! Saving and loading a host with all its clocks.

use std::mem;

use godot::global::Error;
use godot::prelude::*;

use super::TimeHost;
use crate::clock::{GameClock, signals};
use crate::edits;
use crate::fault::{Fault, Outcome, attempt, error_code};
use crate::save::{HostV1, HostedClockV1, Save};

#[godot_api(secondary)]
impl TimeHost {
    /// Returns the state of the host and of every clock that it moves, as text to keep in your own
    /// save. A game that loads it goes on exactly as this one does, even if it was saved in a
    /// handler.
    #[func]
    fn save_state(&mut self) -> GString {
        self.host.set_drive_mode(self.mode());
        self.refresh();
        let clocks = self.roster.seats.iter().map(|seat| HostedClockV1 {
            id: seat.clock.bind().id(),
            timeline: seat.timeline.lock().save(),
        });
        let save = HostV1 {
            clocks: clocks.collect(),
            host: self.roster.lend(&mut self.host, |host, _| host.clone()),
            owed: self.owed.iter().cloned().collect(),
        };
        attempt("TimeHost.save_state", || {
            Save::TimeHostV1(Box::new(save)).write()
        })
        .unwrap_or_default()
    }

    /// Loads the text from `save_state`: the pacing, mode and pauses, and each clock as by
    /// `GameClock.load_state`. A damaged save is an error, and changes nothing.
    ///
    /// Clocks are matched by `clock_id`, and those of one id by their order. A saved clock that the
    /// host lacks is an error. A clock that the save lacks stays as it is.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: GString) -> Error {
        error_code("TimeHost.load_state", || {
            let save = match Save::read(&text)? {
                Save::TimeHostV1(save) => save,
                other => return Err(other.misplaced()),
            };
            let (loaded, pacing) = {
                let mut host = this.bind_mut();
                (host.load(*save)?, host.pacing_source())
            };
            pacing.announce_change();
            loaded.iter().for_each(signals::emit_loaded);
            Ok(())
        })
    }
}

impl TimeHost {
    /// Returns the clocks that were loaded.
    fn load(&mut self, save: HostV1) -> Outcome<Vec<Gd<GameClock>>> {
        let HostV1 {
            mut host,
            owed,
            clocks,
        } = save;
        if host.clocks().len() != clocks.len() {
            return Err(Fault::data(
                "the save's two lists of clocks differ in length",
            ));
        }
        self.refresh();
        let mut unmatched: Vec<_> = self
            .roster
            .seats
            .iter()
            .map(|seat| seat.clock.clone())
            .collect();
        let mut checked = Vec::new();
        for (saved, (.., state)) in clocks.into_iter().zip(host.clocks_mut()) {
            let id = saved.id;
            let position = unmatched.iter().position(|clock| clock.bind().id() == id);
            let mut clock = unmatched.remove(position.ok_or_else(|| {
                Fault::data(format_args!(
                    "the save has a clock {id:?}, which this host does not move"
                ))
            })?);
            let loadable = clock
                .bind_mut()
                .check_save(mem::take(state), saved.timeline);
            checked.push((
                clock,
                loadable.map_err(|fault| fault.within(format_args!("clock {id:?}")))?,
            ));
        }

        // Nothing can fail from here on.
        self.pacing_source()
            .set_rate(host.pacing().delta_multiplier());
        let mode = host.drive_mode();
        self.host = host;
        self.choose_mode(mode);
        self.owed = owed.into();
        let mut loaded = Vec::new();
        for (mut clock, loadable) in checked {
            clock.bind_mut().load(loadable);
            loaded.push(clock);
        }
        edits::note();
        self.refresh();
        Ok(loaded)
    }
}
