//! Asking for time that does not come from Bevy's frames, and ending it early.

use std::time::Duration;

use clock_host::{ClockId, LastSeen, Span, Timestamp};

use super::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;

/// Turns, sleeps, skips and time away.
///
/// No call here moves a clock. The time is run from event to event before Bevy's next frame or
/// fixed step, or at [`run_clocks`](crate::ClockCommandsExt::run_clocks). If an observer of an event
/// asks for it, it is run before the rest of that event's frame.
impl Clocks {
    /// Lets `span` of the host's game time pass, whatever its mode, pacing and pause: for a turn.
    /// Each clock keeps its own speed and pauses, so one at 3× moves three times as far.
    ///
    /// # Errors
    /// Returns an error if `span` is negative.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_drive_mode(DriveMode::Manual));
    /// app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(600))?;
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().minute(), 10);
    /// # Ok::<(), BevyError>(())
    /// ```
    pub fn run_for(&mut self, span: impl Into<Span>) -> Result<(), ClockError> {
        Ok(self.time.run_for(span)?)
    }

    /// Lets time pass until `clock` reads `until`, and then fires `event`.
    ///
    /// Every clock moves, at its own speed and under its own pauses, except that the pauses of
    /// `clock` do not hold it. The event comes exactly once: at `until`, or
    /// [earlier](crate::Fired::is_early) if the sleep is [interrupted](Self::interrupt), the clock
    /// jumps, or its speed becomes zero.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, its speed is zero, or `until` is in its past.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// #[derive(Clone)]
    /// struct Woke;
    ///
    /// #[derive(Resource)]
    /// struct Rested(bool);
    ///
    /// fn sleep(mut clocks: ResMut<Clocks>) -> Result {
    ///     let world = clocks.main_id();
    ///     let morning = clocks[world].date_time().next_time(HoursTime::new(6, 0, 0))?;
    ///     Ok(clocks.sleep_until(world, morning, Woke)?)
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default()).add_systems(Startup, sleep);
    /// app.add_observer(|woke: On<Fired<Woke>>, mut commands: Commands| {
    ///     commands.insert_resource(Rested(!woke.is_early()));
    /// });
    /// app.update();
    /// assert!(app.world().resource::<Rested>().0);
    /// ```
    pub fn sleep_until<E>(
        &mut self,
        clock: ClockId,
        until: Timestamp,
        event: E,
    ) -> Result<(), ClockError>
    where
        E: Clone + Send + Sync + 'static,
    {
        self.clock(clock)?;
        let entry = Entry::event(None, event);
        Ok(self.time.sleep_until(clock, until, entry)?)
    }

    /// Lets time pass as [`sleep_until`](Self::sleep_until) does, with no event at its end.
    ///
    /// # Errors
    /// As [`sleep_until`](Self::sleep_until).
    pub fn run_until(&mut self, clock: ClockId, until: Timestamp) -> Result<(), ClockError> {
        self.clock(clock)?;
        Ok(self.time.run_until(clock, until)?)
    }

    /// Does [`run_until`](Self::run_until) on the main clock. It does nothing if `time` has been
    /// reached, and logs an error if the clock's speed is zero.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// fn sleep(mut clocks: ResMut<Clocks>) -> Result {
    ///     let morning = clocks.main().date_time().next_time(HoursTime::new(6, 0, 0))?;
    ///     clocks.run_to(morning);
    ///     Ok(())
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default()).add_systems(Startup, sleep);
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().hour(), 6);
    /// ```
    #[doc(alias("sleep"))]
    pub fn run_to(&mut self, time: Timestamp) {
        if time > self.main().now() {
            log_refusal("run_to", self.time.run_until(self.main_id(), time));
        }
    }

    /// Lets time pass on `clock` alone until it reads `until`, whatever its speed and pauses. Its
    /// events come on the way.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or `until` is in its past.
    #[doc(alias = "advance_to")]
    pub fn skip_to(&mut self, clock: ClockId, until: Timestamp) -> Result<(), ClockError> {
        self.clock(clock)?;
        Ok(self.time.skip_to(clock, until)?)
    }

    /// Skips as [`skip_to`](Self::skip_to) does, by `span` beyond the clock's reading, or beyond
    /// the end of its skips that are under way.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, `span` is negative, or the clock would overflow.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// let dream = clocks.add_clock("dream", GameClock::default())?;
    /// clocks.skip_by(dream, 3.hours())?;
    /// assert!(clocks.is_time_owed() && clocks.sleeps_until(dream).is_some());
    /// app.update();
    ///
    /// let clocks = app.world().resource::<Clocks>();
    /// assert_eq!((clocks[dream].date_time().hour(), clocks.main().date_time().hour()), (3, 0));
    /// # Ok::<(), BevyError>(())
    /// ```
    #[doc(alias = "advance")]
    pub fn skip_by(&mut self, clock: ClockId, span: impl Into<Span>) -> Result<(), ClockError> {
        self.clock(clock)?;
        Ok(self.time.skip_by(clock, span)?)
    }

    /// Returns when the innermost sleep or skip of `clock` is to end, if it has one.
    pub fn sleeps_until(&self, clock: ClockId) -> Option<Timestamp> {
        self.time.sleeps_until(clock)
    }

    /// Returns whether any time has been asked for that has not been run.
    pub fn is_time_owed(&self) -> bool {
        self.time.is_time_owed()
    }

    /// Ends the innermost sleep, skip or turn, as when wolves wake the player. What that displaced
    /// goes on, and the other events of this moment still come. With none, it does nothing.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.add_observer(|_: On<Fired<&'static str>>, mut clocks: ResMut<Clocks>| clocks.interrupt());
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// clocks.schedule(When::after(2.hours()), "wolves")?;
    /// clocks.run_for(8.hours())?;
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().hour(), 2);
    /// # Ok::<(), BevyError>(())
    /// ```
    pub fn interrupt(&mut self) {
        self.time.interrupt();
    }

    /// Ends every sleep, skip and turn, and what is left from
    /// [`run_engine_delta`](Self::run_engine_delta). Bevy's own frame and time away go on, and later
    /// events stay pending.
    #[doc(alias = "interrupt_all")]
    pub fn cancel_frames(&mut self) {
        self.time.interrupt_all();
    }

    /// Lets `delta` of real time pass, as a frame does but in any mode and with no hitch cap: for a
    /// step of a replay or a server. It comes after all the time that is owed, even in an observer.
    /// Like a frame, it is discarded in a pause, and outside the plugin's `run_in_state`.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*, std::time::Duration};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.world_mut().resource_mut::<Clocks>().run_engine_delta(Duration::from_secs(36));
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().hour(), 10);
    /// ```
    pub fn run_engine_delta(&mut self, delta: Duration) {
        if self.is_held {
            return;
        }
        log_refusal("run_engine_delta", self.time.run_engine_delta(delta));
        // That has cleared the deltas, which systems later in this frame may still read.
        if !self.is_delivering {
            self.tracks.show(&mut self.time, None);
        }
    }

    /// Records that the game runs at `wall_clock`, which is a `Duration` since any fixed moment.
    /// Call it just before saving, so that time played does not count as time away. The record is
    /// saved, and never moves back.
    pub fn see_wall_clock(&mut self, wall_clock: Duration) {
        self.time.see_wall_clock(wall_clock);
    }

    /// Lets the player's absence pass: the real time from the latest that the game has
    /// [seen](Self::see_wall_clock) to `wall_clock`, but at most `most`. If it has seen none, no
    /// time passes.
    ///
    /// The pacing applies, and the fast-forward does not. Time away passes even while the host is
    /// paused, though a clock's own pauses hold that clock.
    ///
    /// # Errors
    /// Returns an error if the pacing would make the time pass 2⁶³ microseconds.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*, std::time::Duration};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default()); // It runs at 1000×.
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// clocks.see_wall_clock(Duration::from_secs(5_000));
    /// clocks.run_time_since_seen(Duration::from_secs(5_036), Duration::MAX)?;
    /// assert_eq!(clocks.time_away_left(), Duration::from_secs(36));
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().hour(), 10);
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    #[doc(alias("offline", "idle"))]
    pub fn run_time_since_seen(
        &mut self,
        wall_clock: Duration,
        most: Duration,
    ) -> Result<(), ClockError> {
        Ok(self.time.run_time_away(wall_clock, most)?)
    }

    /// Does [`run_time_since_seen`](Self::run_time_since_seen) for a game that keeps its own
    /// `last_seen`. If the time would overflow, it logs that and changes nothing.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*, std::time::Duration};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default()); // It runs at 1000×.
    /// let mut last_seen = LastSeen::new(Duration::from_secs(5_000));
    ///
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// clocks.run_time_away(&mut last_seen, Duration::from_secs(5_036), Duration::MAX);
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().main().date_time().hour(), 10);
    /// ```
    pub fn run_time_away(
        &mut self,
        last_seen: &mut LastSeen,
        wall_clock: Duration,
        most: Duration,
    ) {
        let mut seen = last_seen.clone();
        let asked = self.time.run_time_away_for(seen.see(wall_clock).min(most));
        log_refusal("run_time_away", asked.map(|()| *last_seen = seen));
    }

    /// Lets an absence of `real_time` pass, as [`run_time_since_seen`](Self::run_time_since_seen)
    /// does, for a game whose server says how long the player was away.
    ///
    /// # Errors
    /// Returns an error if the pacing would make the time pass 2⁶³ microseconds.
    pub fn run_time_away_for(&mut self, real_time: Duration) -> Result<(), ClockError> {
        Ok(self.time.run_time_away_for(real_time)?)
    }

    /// Returns how much of the time away is still to be run.
    pub fn time_away_left(&self) -> Duration {
        self.time.time_away_left()
    }

    /// Gives up what is left of the time away.
    pub fn cancel_time_away(&mut self) {
        self.time.cancel_time_away();
    }
}

fn log_refusal(call: &str, result: Result<(), clock_host::Error>) {
    if let Err(error) = result {
        log::error!("{call} does nothing: {error}");
    }
}
