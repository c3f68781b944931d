//! The time that the clocks are owed, and spending it up to the next event.

use std::time::Duration;

use clock_host::{ClockId, Frame, LastSeen, Micros, TimeHost, Timestamp};

use super::Clocks;
use super::agenda::Delivery;
use crate::error::ClockError;

#[derive(Clone, Debug)]
pub(crate) struct OwedFrame {
    pub(crate) frame: Frame,
    /// Whether `cancel_frames` drops it. Bevy's own frames and time away are not dropped.
    pub(crate) can_be_cancelled: bool,
}

impl OwedFrame {
    pub(crate) const fn certain(frame: Frame) -> Self {
        Self {
            frame,
            can_be_cancelled: false,
        }
    }

    const fn cancellable(frame: Frame) -> Self {
        Self {
            frame,
            can_be_cancelled: true,
        }
    }
}

/// Exists while an event's observers and their commands run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Delivering {
    /// `None` if the event's time no longer applies, as after a jump or a load.
    pub(crate) event: Option<EventMoment>,
    /// How many frames the observers have put ahead of the one that they interrupt.
    frames_added: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EventMoment {
    pub(crate) clock: ClockId,
    pub(crate) at: Timestamp,
    /// What the clock read when the event was delivered.
    pub(crate) reading: Timestamp,
}

/// How far to go in search of events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    AlreadyDue,
    AllFrames,
}

/// Time that does not come from Bevy.
impl Clocks {
    /// Lets `span` of the host's game time pass, whatever its mode, pacing and pause: for a turn.
    /// Each clock keeps its own speed and pauses, so one at 3× moves three times as far.
    ///
    /// Nothing moves in this call. The time is run from event to event before Bevy's next frame or
    /// fixed step, or at [`run_clocks`](crate::ClockCommandsExt::run_clocks). If an observer of an
    /// event asks for it, it is run before the rest of that event's frame.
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
    pub fn run_for(&mut self, span: Micros) -> Result<(), ClockError> {
        // The conversion is made for its error, which says that the span is negative.
        Duration::try_from(span)?;
        let frame = spare_host().begin_microseconds(span.as_micros().unsigned_abs())?;
        self.owe(OwedFrame::cancellable(frame));
        Ok(())
    }

    /// Lets time pass until the main clock reaches `time`, whatever the host's mode, pacing and
    /// pause: for a night's sleep. It is run as [`run_for`](Self::run_for) says.
    ///
    /// It ends at `time` even if an observer changes a speed on the way. It ends early if the main
    /// clock itself is paused, or at [`cancel_frames`](Self::cancel_frames).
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
    #[doc(alias("sleep", "skip_to"))]
    pub fn run_to(&mut self, time: Timestamp) {
        // This frame needs the clock, so a copy stands in for the spare host. It has that clock.
        if let Ok(frame) = self.host.clone().begin_until(self.main_id(), time) {
            self.owe(OwedFrame::cancellable(frame));
        }
    }

    /// Lets the player's absence pass: the real time from `last_seen` to `wall_clock`, but at most
    /// `most`. It goes through the pacing, and the host's pauses do not hold it, as
    /// [`TimeHost::begin_time_away`] describes. It is run as [`run_for`](Self::run_for) says.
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
        let frame = spare_host().begin_time_away(last_seen, wall_clock, most);
        self.owe(OwedFrame::certain(frame));
    }

    /// Lets `delta` of real time pass, through the host's pacing and pause but with no hitch cap:
    /// a step of a replay or a server. It is run as [`run_for`](Self::run_for) says.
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
        // Only a float can be refused.
        if let Ok(frame) = spare_host().begin_engine_delta(delta) {
            self.owe(OwedFrame::cancellable(frame));
        }
    }

    /// Drops what is left of the time from [`run_to`](Self::run_to), [`run_for`](Self::run_for) and
    /// [`run_engine_delta`](Self::run_engine_delta), as when wolves wake a sleeper. Bevy's own
    /// frame and time away go on, and later events stay pending.
    pub fn cancel_frames(&mut self) {
        if let Some(delivering) = &mut self.delivering {
            let added = self.frames.iter().take(delivering.frames_added);
            delivering.frames_added = added.filter(|owed| !owed.can_be_cancelled).count();
        }
        self.frames.retain(|owed| !owed.can_be_cancelled);
    }

    fn owe(&mut self, owed: OwedFrame) {
        match &mut self.delivering {
            Some(delivering) => {
                self.frames.insert(delivering.frames_added, owed);
                delivering.frames_added += 1;
            }
            None => self.frames.push_back(owed),
        }
    }

    /// Moves the clocks to the next event, and takes it.
    pub(crate) fn next_delivery(&mut self, reach: Reach) -> Result<Option<Delivery>, ClockError> {
        self.delivering = None;
        self.agenda.match_clocks(&self.host);
        if let Some(passed) = self.agenda.passed.pop_front() {
            self.delivering = Some(Delivering::default());
            return Ok(Some(passed));
        }
        loop {
            if let Some(delivery) = self.agenda.pop_due(&self.host) {
                let clock = delivery.occurrence.id.clock;
                let event = EventMoment {
                    clock,
                    at: delivery.occurrence.at,
                    reading: self.host[clock].now(),
                };
                self.delivering = Some(Delivering {
                    event: Some(event),
                    frames_added: 0,
                });
                return Ok(Some(delivery));
            }
            let (Some(owed), Reach::AllFrames) = (self.frames.front_mut(), reach) else {
                return Ok(None);
            };
            let timelines = self.agenda.timelines.iter();
            let stops = timelines.map(|(&clock, timeline)| (clock, timeline.events.next_stop()));
            let goes_on = self.host.run_until(&mut owed.frame, stops);
            // A frame that would overflow a clock goes too, or it would block all later ones.
            if goes_on != Ok(true) {
                self.frames.pop_front();
            }
            goes_on?;
        }
    }
}

/// Beginning a frame on the game's own host would clear each clock's `delta`, which systems later
/// in this frame may still read. A frame is only time owed, so any host can begin it.
fn spare_host() -> TimeHost {
    TimeHost::new()
}
