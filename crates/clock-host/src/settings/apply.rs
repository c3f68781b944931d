//! Making a host from settings, and bringing a patch to one.

use alloc::vec::Vec;

use clock_calendar::__private::names::quote;

use super::HostSettings;
use super::calendars::Calendars;
use crate::clock::GameClock;
use crate::clock::jump::{Jump, Keep};
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;

impl HostSettings {
    /// Makes the host for a new game.
    ///
    /// # Errors
    /// None at present, since settings are checked as they are made.
    pub fn build(&self) -> Result<TimeHost, Error> {
        let mut host = TimeHost::new();
        self.apply(&mut host, Keep::Timestamp)?;
        Ok(host)
    }

    /// Brings `host` in line with what these settings state, and leaves the rest as it is.
    ///
    /// Clocks are matched by name. Missing ones are added, at their start; the others keep their
    /// time and pauses. It returns a [`Jump`] for each clock whose calendar changed: pass it to
    /// that clock's scheduler.
    ///
    /// # Errors
    /// With [`Keep::Date`], if a new calendar lacks its clock's date. Nothing changes then.
    pub fn apply(&self, host: &mut TimeHost, keep: Keep) -> Result<Vec<(ClockId, Jump)>, Error> {
        // The work is done on a copy, so that a failure changes nothing.
        let mut patched = host.clone();
        patched.set_pacing(self.pacing.unwrap_or(host.pacing()));
        patched.set_drive_mode(self.drive_mode.unwrap_or(host.drive_mode()));
        patched.set_max_delta(self.max_delta.unwrap_or(host.max_delta()));

        let mut calendars = Calendars::of(self);
        let mut jumps: Vec<(ClockId, Jump)> = Vec::new();
        for settings in &self.clocks {
            let (name, calendar) = calendars.find(settings.calendar())?;
            // Defining a calendar under the default's name states it for clocks that name none.
            let is_stated = settings.calendar().is_some() || self.calendars.contains_key(name);
            let id = match patched.clock_id(settings.name()) {
                Some(id) if !is_stated || *patched[id].calendar() == calendar => id,
                Some(id) => {
                    let jump = patched[id].set_calendar(calendar, keep).map_err(|error| {
                        error.during(format_args!("clock {}", quote(settings.name())))
                    })?;
                    jumps.push((id, jump));
                    id
                }
                None => {
                    let mut clock = GameClock::new(calendar);
                    clock.set_now(settings.start());
                    patched.add_clock(settings.name(), clock)?
                }
            };
            if let Some(speed) = settings.speed_multiplier() {
                patched[id].set_speed_multiplier(speed);
            }
        }
        *host = patched;
        Ok(jumps)
    }
}
