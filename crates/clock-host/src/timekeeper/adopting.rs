//! What an older save may hold beside its host, schedulers and frames.

use clock_core::{Micros, Timestamp};

use super::Timekeeper;
use crate::agenda::growths::Entered;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::GrowthId;

/// Games that were saved as bare parts, and had more to tell.
impl<E> Timekeeper<E> {
    /// Takes `origin` as [where](Self::origin) `clock` started. Call it before
    /// you add listeners, since those that are there keep their next time.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let start = Timestamp::EPOCH - Micros::from_secs(90);
    /// time.adopt_origin(time.main_id(), start)?;
    /// assert_eq!(time.origin(time.main_id())?, start);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn adopt_origin(&mut self, clock: ClockId, origin: Timestamp) -> Result<(), Error> {
        self.edit(clock, |_, agenda| {
            agenda.origin = origin;
            Ok(())
        })
    }

    /// Has a growth announce the stage that it was in at `age`, and each one that it has entered
    /// since, for a game that had not yet heard of them. If it is not that old yet, nothing changes.
    ///
    /// # Errors
    /// Returns an error if the growth was ended, or its clock was removed.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let mut age = Age::new(Timestamp::EPOCH);
    /// age.set(Timestamp::EPOCH, Micros::from_secs(9_000))?;
    /// let cress = Stages::new([("seed", 1.hours()), ("sprout", 1.hours())], "ripe")?;
    /// let crop = time.grow_from(time.main_id(), cress, age, ())?;
    ///
    /// time.announce_stages_from(crop, Micros::from_secs(3_600))?;
    /// assert_eq!(time.next_event()?.ok_or("no stage")?.name(), Some("sprout"));
    /// assert_eq!(time.next_event()?.ok_or("no stage")?.name(), Some("ripe"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn announce_stages_from(&mut self, id: GrowthId, age: Micros) -> Result<(), Error> {
        if age > self.growth(id)?.age() {
            return Ok(());
        }
        self.edit(id.clock(), |_, agenda| {
            agenda.growths.lives.edit(id.event(), |life| {
                // As the successor of a known stage, it comes with the time at which it began.
                life.entered = match life.table.ordinal_at(age).checked_sub(1) {
                    Some(known) => Entered::new(known, true),
                    None => Entered::new(0, false),
                };
            });
            Ok(())
        })
    }

    /// Returns whether the game knows the settings that it has been played under. One that was made
    /// of a bare host does not, until it is patched or [adopts](Self::adopt_settings) some.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// assert!(Timekeeper::<()>::new(&HostSettings::new())?.remembers_settings());
    /// assert!(!Timekeeper::<()>::from(TimeHost::new()).remembers_settings());
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn remembers_settings(&self) -> bool {
        self.played.host.is_some()
    }

    /// Forgets the pacing, drive mode, hitch cap and clocks of the settings that the game has been
    /// played under, so that the next patch changes all that it states, and nothing else.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut settings = HostSettings::new();
    /// settings.set_pacing(ClockPacing::new(Rate::from(60)));
    /// let mut time = Timekeeper::<()>::new(&settings)?;
    /// time.set_pacing(ClockPacing::new(Rate::ONE));
    ///
    /// time.forget_settings();
    /// let _report = time.patch(&settings)?;
    /// assert_eq!(time.pacing().delta_multiplier(), Rate::from(60));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn forget_settings(&mut self) {
        self.played.host = None;
        self.played.clocks.clear();
    }
}
