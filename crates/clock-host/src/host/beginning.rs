//! The calls that begin a frame, for the game to run from event to event.

use core::time::Duration;

use clock_core::__private::driving::cap_delta;
use clock_core::{Delta, Timestamp};

use super::TimeHost;
use super::clock_table::{ClockId, no_such_clock};
use super::drive_mode::DriveMode;
use super::engine_frame::Start;
use super::frame::{Frame, Source};
use super::last_seen::LastSeen;
use crate::error::Error;

/// Beginning a frame that runs from event to event.
impl TimeHost {
    /// Begins a drawn frame of `delta`, to be run with [`next_event`](Self::next_event).
    ///
    /// It moves no clock, but sets each one's [`delta`](crate::GameClock::delta) to zero. If no
    /// handler changes anything, running the frame does exactly what [`process`](Self::process)
    /// does. The frame is empty if the host is paused. In another mode than [`DriveMode::Process`]
    /// it is empty too, and nothing changes.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, Scheduler, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    /// agenda.schedule_at(host[world].now() + Micros::from_secs(10), "kettle boils");
    ///
    /// let mut frame = host.begin_process(0.02)?;
    /// let due = host.next_event(&mut frame, world, &mut agenda)?;
    /// assert_eq!(due.map(|due| due.into_payload()), Some("kettle boils"));
    /// assert!(host.next_event(&mut frame, world, &mut agenda)?.is_none());
    /// assert_eq!(host[world].delta(), Micros::from_secs(20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("_process", "Update"))]
    #[inline]
    pub fn begin_process(&mut self, delta: impl Delta) -> Result<Frame, Error> {
        self.callback_frame(DriveMode::Process, delta)
    }

    /// Begins a physics step of `delta`. It is [`begin_process`](Self::begin_process) for
    /// [`DriveMode::PhysicsProcess`].
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{DriveMode, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// assert_eq!(host.begin_physics_process(0.02)?.left(), Duration::ZERO);
    /// host.set_drive_mode(DriveMode::PhysicsProcess);
    /// assert_eq!(host.begin_physics_process(0.02)?.left(), Duration::from_millis(20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("_physics_process", "FixedUpdate"))]
    #[inline]
    pub fn begin_physics_process(&mut self, delta: impl Delta) -> Result<Frame, Error> {
        self.callback_frame(DriveMode::PhysicsProcess, delta)
    }

    /// Begins a frame of `delta` in any mode and with no hitch cap: for a fixed step, a replay or a
    /// server. It is the frame form of [`drive_engine_delta`](Self::drive_engine_delta).
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DriveMode, FixedStep, GameClock, Micros, Scheduler, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// host.set_drive_mode(DriveMode::Manual);
    /// let mut agenda = Scheduler::<()>::new(host[world].calendar().clone());
    ///
    /// let step = FixedStep::from_hz(50)?.step()?;
    /// let mut frame = host.begin_engine_delta(step.delta())?;
    /// while let Some(_due) = host.next_event(&mut frame, world, &mut agenda)? {}
    /// assert_eq!(host[world].delta(), Micros::from_secs(20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn begin_engine_delta(&mut self, delta: impl Delta) -> Result<Frame, Error> {
        self.engine_frame(delta, None)
    }

    /// Begins a frame of `micros` of the host's *game* time, whatever its mode, pacing and pause:
    /// for a turn. It is the frame form of [`drive_microseconds`](Self::drive_microseconds).
    ///
    /// # Errors
    /// Returns an error if `micros` is 2⁶³ or more.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{CatchUp, GameClock, Recurrence, Scheduler, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    /// agenda.schedule_every(host[world].now(), Recurrence::each_minute(), CatchUp::Each, ())?;
    ///
    /// let mut turn = host.begin_microseconds(180_000_000)?;
    /// let mut minutes = Vec::new();
    /// while host.next_event(&mut turn, world, &mut agenda)?.is_some() {
    ///     minutes.push(host[world].date_time().minute());
    /// }
    /// assert_eq!(minutes, [1, 2, 3]);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn begin_microseconds(&mut self, micros: u64) -> Result<Frame, Error> {
        Ok(self.begin(Frame::of_micros(micros)?))
    }

    /// Begins a frame that lasts until `clock` reaches `target`, whatever the host's mode, pacing
    /// and pause: for a night's sleep, or a journey. The time passes on every clock, each at its
    /// own speed.
    ///
    /// It ends at `target` even if a handler changes the clock's speed on the way. It ends early if
    /// that clock is paused, stopped or removed, or at [`Frame::cancel`]. A clock that runs faster
    /// than its host may pass `target` by less than one microsecond of the host's time.
    ///
    /// # Errors
    /// Returns an error if `clock` was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{CatchUp, GameClock, HoursTime, Recurrence, Scheduler, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    /// agenda.schedule_every(host[world].now(), Recurrence::each_hour(), CatchUp::Each, "heal")?;
    ///
    /// let morning = host[world].date_time().next_time(HoursTime::new(6, 0, 0))?;
    /// let (mut sleep, mut health) = (host.begin_until(world, morning)?, 0);
    /// while let Some(_heal) = host.next_event(&mut sleep, world, &mut agenda)? {
    ///     health += 5;
    /// }
    /// assert_eq!((host[world].now(), health), (morning, 30));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("sleep", "skip_to"))]
    pub fn begin_until(&mut self, clock: ClockId, target: Timestamp) -> Result<Frame, Error> {
        self.get(clock).ok_or_else(|| no_such_clock(clock))?;
        let left = self.way_to(clock, target);
        Ok(self.begin(Frame::new(
            Source::Until(clock, target),
            left,
            Duration::ZERO,
        )))
    }

    /// The host's time that brings `clock` to `target` at its present speed, or zero if none does.
    pub(super) fn way_to(&self, clock: ClockId, target: Timestamp) -> Duration {
        let way = self
            .get(clock)
            .and_then(|clock| clock.host_time_until(target));
        way.and_then(|way| way.try_into().ok()).unwrap_or_default()
    }

    /// Begins the frame of a player's absence: the time from `last_seen` to `wall_clock`, but at
    /// most `most`. What is cut off is reported as [`dropped`](crate::DriveReport::dropped).
    ///
    /// `last_seen` moves up to `wall_clock`, and never back, so no stretch of time is earned twice.
    /// The frame goes through the pacing, and runs whatever the host's mode, hitch cap and pauses:
    /// the menu that the player saved from does not cancel it, and stays open. A clock's own pauses
    /// do hold that clock.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, LastSeen, Scheduler, TimeHost};
    /// use std::time::Duration;
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut agenda: Scheduler<()> = Scheduler::new(host[world].calendar().clone());
    /// let mut last_seen = LastSeen::new(Duration::from_secs(5_000));
    /// host.pause("inventory");
    ///
    /// let (wall_clock, most) = (Duration::from_secs(5_036), Duration::from_secs(3_600));
    /// let mut away = host.begin_time_away(&mut last_seen, wall_clock, most);
    /// while host.next_event(&mut away, world, &mut agenda)?.is_some() {}
    /// assert_eq!(host[world].date_time().hour(), 10); // 36 s at 1000×
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn begin_time_away(
        &mut self,
        last_seen: &mut LastSeen,
        wall_clock: Duration,
        most: Duration,
    ) -> Frame {
        let (away, dropped) = cap_delta(last_seen.see(wall_clock), Some(most));
        self.begin(Frame::new(Source::Absence, away, dropped))
    }

    #[inline(always)]
    fn begin(&mut self, frame: Frame) -> Frame {
        self.clocks.stand_still();
        frame
    }
}

/// Leaves the frame for the game to run from event to event.
impl Start for Frame {
    #[inline(always)]
    fn start(host: &mut TimeHost, _: &mut Frame) -> Result<(), Error> {
        host.clocks.stand_still();
        Ok(())
    }

    #[inline(always)]
    fn of(frame: Frame) -> Self {
        frame
    }
}
