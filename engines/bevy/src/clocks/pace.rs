//! How Bevy's frames turn into game time.

use std::time::Duration;

use clock_host::{ClockPacing, DriveMode, Rate};

use super::Clocks;

/// Pacing and pauses.
impl Clocks {
    /// Returns how fast real time turns into game time, before the fast-forward.
    pub const fn pacing(&self) -> ClockPacing {
        self.time.pacing()
    }

    /// Sets how fast real time turns into game time. A load or a patch leaves it, unless the
    /// designer has changed the pacing too.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// clocks.set_pacing(ClockPacing::new(Rate::from(60)));
    /// assert_eq!(clocks.pacing().delta_multiplier(), Rate::from(60));
    /// ```
    pub fn set_pacing(&mut self, pacing: ClockPacing) {
        self.time.set_pacing(pacing);
    }

    /// Returns the factor of the player's speed buttons, which is 1 in a new game.
    pub const fn fast_forward(&self) -> Rate {
        self.time.fast_forward()
    }

    /// Sets the factor of the player's speed buttons. It speeds up frames on every clock, and not a
    /// sleep, a turn or time away. It is saved, and settings never touch it.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*, std::time::Duration};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_pacing(ClockPacing::new(Rate::from(60))));
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// clocks.set_fast_forward(Rate::from(6));
    /// clocks.run_engine_delta(Duration::from_secs(1));
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().minute(), 6);
    /// ```
    pub fn set_fast_forward(&mut self, rate: Rate) {
        self.time.set_fast_forward(rate);
    }

    /// Returns what moves the clocks: drawn frames, fixed steps, or only the game's own calls.
    pub const fn drive_mode(&self) -> DriveMode {
        self.time.drive_mode()
    }

    /// Sets what moves the clocks, as when a fight goes over to turns.
    pub const fn set_drive_mode(&mut self, mode: DriveMode) {
        self.time.set_drive_mode(mode);
    }

    /// Returns the most that one frame counts for, or `None` if only Bevy's own cap applies.
    pub const fn max_delta(&self) -> Option<Duration> {
        self.time.max_delta()
    }

    /// Sets the most that one frame counts for, or with `None` takes that cap away.
    pub const fn set_max_delta(&mut self, cap: Option<Duration>) {
        self.time.set_max_delta(cap);
    }

    /// Stops frames from moving the clocks, until every name has been resumed. In an observer it
    /// also discards the rest of the frame, so the game stops at that event at any frame rate.
    ///
    /// These pauses belong to the running program, so a load keeps the present ones and drops the
    /// saved ones. For a pause that belongs to the world, pause a [clock](Self::clock_mut).
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// clocks.pause("menu");
    /// clocks.pause("dialogue");
    /// clocks.resume("menu");
    /// assert!(clocks.pauses().eq(["dialogue"]));
    /// ```
    pub fn pause(&mut self, name: &str) {
        self.time.pause(name);
    }

    /// Releases the pause called `name`, if it is held.
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, name: &str) {
        self.time.resume(name);
    }

    /// Releases every pause of the host. Each clock keeps its own.
    pub fn resume_all(&mut self) {
        self.time.resume_all();
    }

    /// Returns whether the host holds any pause.
    pub fn is_paused(&self) -> bool {
        self.time.is_paused()
    }

    /// Returns the names of the pauses that the host holds, in alphabetical order.
    pub fn pauses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.time.pauses()
    }
}
