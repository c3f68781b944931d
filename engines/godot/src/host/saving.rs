//! Saving, loading and restarting a host with all its clocks.

use std::collections::HashMap;

use clock_host::Timestamp;
use godot::global::Error;
use godot::prelude::*;

use super::TimeHost;
use crate::fault::{Fault, Outcome, attempt, error_code};
use crate::keeper::clock_state::HostDesign;
use crate::keeper::loading::{Loaded, Origin, Snapshot};
use crate::save::Save;
use crate::signals::emission::Emission;
use crate::{dispatch, edits};

#[godot_api(secondary)]
impl TimeHost {
    /// Returns the state of the host and of all its clocks, as text to keep in your own save. A
    /// game that loads it goes on exactly as this one does, even from the middle of a sleep. In a
    /// handler, save after `await host.settled()`.
    ///
    /// It gives an empty string with an error if one of its clocks stands still for a faulty
    /// calendar, or is moved by another host.
    #[func(gd_self)]
    fn save_state(mut this: Gd<Self>) -> GString {
        dispatch::check_for_waiting_handlers("TimeHost.save_state");
        attempt("TimeHost.save_state", || {
            let mut host = this.bind_mut();
            let design = host.require_all_clocks()?;
            let snapshot = host.game.lock().save(design)?;
            Save::TimeHostV2(Box::new(snapshot)).write()
        })
        .unwrap_or_default()
    }

    /// Loads the text from `save_state`, and emits `state_loaded` on each clock. The host's own
    /// pauses stay as they are. A damaged save is an error, and changes nothing.
    ///
    /// If you have changed the pacing, the mode, `max_delta`, or a clock's calendar, speed or day
    /// shares since the save was made, your change reaches it. What only the game changed is kept.
    /// A date that the calendar now lacks becomes the nearest, and an event that no longer fits is
    /// dropped, each with a warning. See `GameClock.get_called_off` and
    /// `GameClock.timestamp_from_save`.
    ///
    /// Clocks are matched by `clock_id`, and those of one id by their order. A saved clock that the
    /// host lacks is an error. A clock that the save lacks stays as it is.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, text: GString) -> Error {
        error_code("TimeHost.load_state", || {
            let (saved, origin) = Save::read_host(&text)?;
            Self::replace_game(this, origin, |_, _| Ok(saved))
        })
    }

    /// Starts a new game, and emits `state_loaded` on each clock. Every clock goes back to its
    /// `start`, with no events, growths or pauses. The pacing, the speeds and the day shares go
    /// back to what they were when the host first ran, and `fast_forward` to 1.
    ///
    /// As in a load, connections and the host's own pauses stay, and no `await` ever ends.
    #[func(gd_self)]
    fn restart(this: Gd<Self>) -> Error {
        error_code("TimeHost.restart", || {
            Self::replace_game(this, Origin::NewGame, Self::new_game)
        })
    }
}

impl TimeHost {
    /// A save or a load that passed over a listed clock would lose its time in silence.
    fn require_all_clocks(&mut self) -> Outcome<HostDesign> {
        let game = self.running_game();
        for clock in self.roster.listed() {
            let clock = clock.bind();
            let place = clock.running_place();
            let place = place.map_err(|fault| fault.within(clock.label()))?;
            if !place.game().is(&game) {
                let message = format_args!("{} is moved by another host", clock.label());
                return Err(Fault::new(Error::ERR_ALREADY_IN_USE, message));
            }
        }
        Ok(self.design.unwrap_or_default())
    }

    fn new_game(&self, design: HostDesign) -> Outcome<Snapshot> {
        let mut starts: HashMap<InstanceId, Timestamp> = HashMap::new();
        for (position, member) in self.roster.members.iter().enumerate() {
            let device = (position == 0).then(|| self.start_by_device()).flatten();
            let start = device.map_or_else(|| member.clock.bind().read_start(), Ok)?;
            starts.insert(member.place.object(), start);
        }
        self.game.lock().new_game(design, |clock| starts[&clock])
    }

    fn replace_game(
        mut this: Gd<Self>,
        origin: Origin,
        make: impl FnOnce(&Self, HostDesign) -> Outcome<Snapshot>,
    ) -> Outcome {
        let (loaded, pacing) = this.bind_mut().load(origin, make)?;
        let changed = pacing.map(|pacing| Emission::new(pacing.instance_id(), "changed", &[]));
        dispatch::announce_load(loaded, "TimeHost", changed)
    }

    /// Also returns the resource whose pacing it has changed, if any.
    fn load(
        &mut self,
        origin: Origin,
        make: impl FnOnce(&Self, HostDesign) -> Outcome<Snapshot>,
    ) -> Outcome<(Loaded, Option<Gd<Resource>>)> {
        let design = self.require_all_clocks()?;
        for member in &self.roster.members {
            member.clock.bind().require_sound_calendar()?;
        }
        let saved = make(self, design)?;
        let (loaded, pacing, mode) = {
            let mut game = self.game.lock();
            let loaded = game.load(saved, origin, design)?;
            (loaded, game.time.pacing(), game.time.drive_mode())
        };
        let resource = (pacing != self.chosen_pacing()).then(|| self.write_pacing(pacing));
        self.choose_mode(mode);
        for member in &mut self.roster.members {
            member.clock.bind_mut().show_loaded_shares();
        }
        self.last_tick = None;
        edits::note();
        Ok((loaded, resource.flatten()))
    }
}
