//! Running a frame from one stop to the next.

use core::time::Duration;

use clock_calendar::GameCalendar;
use clock_core::{Micros, Timestamp};

use super::TimeHost;
use super::clock_table::{ClockId, no_such_clock};
use super::frame::{Frame, Source};
use super::pacer::HostStep;
use crate::clock::{DeltaUpdate, GameClock};
use crate::error::{Error, ErrorKind};
use crate::scheduler::Scheduler;
use crate::scheduler::event::Due;

/// Running a frame from event to event.
impl TimeHost {
    /// Runs `frame` up to the next event of `agenda`, which belongs to `clock`, and delivers it.
    /// Call it in a loop until it gives `None`, which is the frame's end.
    ///
    /// Every clock of the host moves, and `clock` has just reached the event's time. The handler
    /// may change a speed, pause, skip or schedule, and the rest of the frame obeys. So the outcome
    /// is the same at any frame rate, and after any absence.
    ///
    /// Clocks move in steps, so one may have passed the event by less than a step, and by the same
    /// amount at any frame rate. After a skip it may be far past. Handlers therefore still act as
    /// of [`Due::at`]. Events that catch up with [`CatchUp::Latest`](crate::CatchUp::Latest) do not
    /// stop a frame: they are folded up to each other event and to the frame's end. Only their
    /// totals between those are fixed, so their handlers should not change a clock.
    ///
    /// # Errors
    /// Returns an error if `clock` was removed, if `agenda` has another calendar than `clock`, or
    /// if any clock would overflow. Nothing moves in that call, and the frame keeps the time that
    /// it had left.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockPacing, GameClock, Micros, Rate, Scheduler, TimeHost, Timestamp};
    ///
    /// let mut host = TimeHost::new();
    /// host.set_pacing(ClockPacing::new(Rate::ONE));
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    ///
    /// // A boost that wears off after 1,200 game seconds, which take 600 real ones.
    /// host[world].set_speed_multiplier(Rate::from(2));
    /// agenda.schedule_at(Timestamp::EPOCH + Micros::from_secs(1_200), Rate::ONE);
    ///
    /// let mut frame = host.begin_process(Micros::from_secs(1_000))?;
    /// while let Some(due) = host.next_event(&mut frame, world, &mut agenda)? {
    ///     host[world].set_speed_multiplier(due.into_payload());
    /// }
    /// assert_eq!(host[world].delta(), Micros::from_secs(1_600));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn next_event<E: Clone>(
        &mut self,
        frame: &mut Frame,
        clock: ClockId,
        agenda: &mut Scheduler<E>,
    ) -> Result<Option<Due<E>>, Error> {
        if self.run_if_idle(frame, clock, agenda.calendar(), agenda.next_due()) {
            return Ok(None);
        }
        self.run_to_event(frame, clock, agenda)
    }

    /// Runs the whole of an ordinary frame that surely ends before `next_due`, as most do, and
    /// returns whether it did. After `false`, nothing has changed.
    #[inline(always)]
    fn run_if_idle(
        &mut self,
        frame: &mut Frame,
        clock: ClockId,
        calendar: &GameCalendar,
        next_due: Option<Timestamp>,
    ) -> bool {
        if frame.source != Source::Engine
            || frame.has_ended
            || !frame.report.advanced
            || self.is_paused()
        {
            return false;
        }
        let (Some(step), Some(clock)) = (self.pacer.plan(frame.left), self.get(clock)) else {
            return false;
        };
        // Equal calendars share their tables, so this compares two pointers.
        frame.has_ended = clock.calendar == *calendar
            && clock.surely_stays_before(next_due.unwrap_or(Timestamp::MAX), step.delta())
            && self.spend(frame, frame.left, Some(step)).is_ok();
        frame.has_ended
    }

    #[inline(never)]
    fn run_to_event<E: Clone>(
        &mut self,
        frame: &mut Frame,
        clock: ClockId,
        agenda: &mut Scheduler<E>,
    ) -> Result<Option<Due<E>>, Error> {
        let driven = self.get(clock).ok_or_else(|| no_such_clock(clock))?;
        check_calendars(driven, agenda)?;
        loop {
            let now = self.get(clock).ok_or_else(|| no_such_clock(clock))?.now();
            if let Some(due) = agenda.pop_due(now) {
                return Ok(Some(due));
            }
            // Nothing is due, so no stop is reached, and a frame that has ended is done.
            if frame.has_ended {
                return Ok(None);
            }
            self.run_until(frame, [(clock, agenda.next_stop())])?;
        }
    }

    /// Runs `frame` until one of several clocks reaches its stop, so that the events of several
    /// schedulers come in one causal order. [`next_event`](Self::next_event) is this, for one.
    ///
    /// After each call that gives `true`, deliver whatever is due, and call again. It gives `false`
    /// once it has reported the frame's end and no stop is reached.
    ///
    /// It finds the fewest whole nanoseconds that bring any clock to its stop. If that is more than
    /// one, it spends all but the last, so that each backlog of
    /// [`CatchUp::Latest`](crate::CatchUp::Latest) is delivered before the stop; the next call
    /// spends the last. It spends nothing if a stop is reached already, and never more than the
    /// frame has left. If the host is paused, it discards the rest of a frame that obeys that
    /// pause.
    ///
    /// # Errors
    /// Returns an error if a clock of `stops` was removed, or if any clock would overflow. Nothing
    /// moves in that call, and the frame keeps the time that it had left.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, Rate, Scheduler, TimeHost, Timestamp};
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let dream = host.add_clock("dream", GameClock::default())?;
    /// host[dream].set_speed_multiplier(Rate::from(10));
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    /// let mut dreams = Scheduler::new(host[dream].calendar().clone());
    /// agenda.schedule_at(at(2), "a knock");
    /// dreams.schedule_at(at(10), "falling");
    /// dreams.schedule_at(at(30), "drums");
    ///
    /// let mut log = Vec::new();
    /// let mut frame = host.begin_process(1.0)?;
    /// loop {
    ///     if let Some(due) = agenda.pop_due(host[world].now()) {
    ///         log.push(due.into_payload());
    ///     } else if let Some(due) = dreams.pop_due(host[dream].now()) {
    ///         log.push(due.into_payload());
    ///     } else if !host
    ///         .run_until(&mut frame, [(world, agenda.next_stop()), (dream, dreams.next_stop())])?
    ///     {
    ///         break;
    ///     }
    /// }
    /// assert_eq!(log, ["falling", "a knock", "drums"]);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn run_until(
        &mut self,
        frame: &mut Frame,
        stops: impl IntoIterator<Item = (ClockId, Option<Timestamp>)>,
    ) -> Result<bool, Error> {
        // A handler may have changed the clock, and so the length of the way.
        if let Source::Until(clock, target) = frame.source
            && !frame.has_ended
        {
            frame.left = self.way_to(clock, target);
        }
        // Most frames reach no stop. Trying the whole frame tells that without a division.
        let whole = self.plan_spending(frame.source, frame.left);
        let mut is_at_a_stop = false;
        let mut nearest: Option<Micros> = None;
        for (id, stop) in stops {
            let clock = self.get(id).ok_or_else(|| no_such_clock(id))?;
            let Some(stop) = stop else { continue };
            if clock.now() >= stop {
                is_at_a_stop = true;
            } else if !whole.is_some_and(|step| clock.stays_before(stop, step.delta())) {
                nearest = nearest.into_iter().chain(clock.host_time_until(stop)).min();
            }
        }

        let is_held = frame.source == Source::Engine && self.is_paused();
        if is_held {
            frame.left = Duration::ZERO;
        }
        if is_at_a_stop || frame.has_ended {
            return Ok(is_at_a_stop);
        }
        if frame.report.advanced && !is_held {
            match nearest {
                None => self.spend(frame, frame.left, whole)?,
                Some(host_time) => self.approach(frame, host_time)?,
            }
        }
        frame.has_ended = frame.left.is_zero();
        Ok(true)
    }

    /// Returns the least engine time that brings clock `id` to `at`, if no speed or pause changes:
    /// for a countdown, or for a server to sleep until the next event.
    ///
    /// It is zero if the clock is there already. It is `None` if the clock is stopped or was
    /// removed, or if the host would need over 2⁶³ µs. It counts every carry and the day shares, so
    /// this much time is just enough if no hitch cap cuts it: pass a long wait to
    /// [`drive_engine_delta`](Self::drive_engine_delta).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, TimeHost};
    /// use std::time::Duration;
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let ripe = host[world].now() + Micros::from_secs(3_600);
    /// assert_eq!(host.real_time_until(world, ripe), Some(Duration::from_millis(3_600)));
    /// host.pause("menu");
    /// assert_eq!(host.real_time_until(world, ripe), None);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn real_time_until(&self, id: ClockId, at: Timestamp) -> Option<Duration> {
        let clock = self.get(id)?;
        if at <= clock.now() {
            return Some(Duration::ZERO);
        }
        if self.is_paused() {
            return None;
        }
        // Back through the two stages of a frame, the last one first.
        let host_time = clock.host_time_until(at)?;
        self.pacer.engine_time_for(host_time)
    }

    /// Spends all but the last tick of the way to a stop that is `host_time` away, or else that
    /// tick.
    fn approach(&mut self, frame: &mut Frame, host_time: Micros) -> Result<(), Error> {
        let way = match frame.source {
            Source::Engine | Source::Absence => self.pacer.engine_time_for(host_time),
            Source::Host | Source::Until(..) => Duration::try_from(host_time).ok(),
        };
        let tick = frame.source.tick();
        let time = match way {
            Some(way) if way > tick => way - tick,
            Some(way) => way,
            None => frame.left,
        };
        let time = time.min(frame.left);
        let step = self.plan_spending(frame.source, time);
        self.spend(frame, time, step)
    }

    #[inline(always)]
    pub(super) fn plan_spending(&self, source: Source, time: Duration) -> Option<HostStep> {
        match source {
            Source::Engine | Source::Absence => self.pacer.plan(time),
            Source::Host | Source::Until(..) => {
                Some(self.pacer.plan_unpaced(Micros::try_from(time).ok()?))
            }
        }
    }

    /// Takes `step`, which is the plan for `time` of `frame`, unless there is none.
    #[inline(always)]
    fn spend(
        &mut self,
        frame: &mut Frame,
        time: Duration,
        step: Option<HostStep>,
    ) -> Result<(), Error> {
        let delta = self.take_step(step, DeltaUpdate::Add)?;
        frame.left -= time;
        frame.report.delta = frame.report.delta.saturating_add(delta);
        Ok(())
    }

    /// Moves every clock by `step`, or none of them, and returns the host's time in it.
    #[inline(always)]
    pub(super) fn take_step(
        &mut self,
        step: Option<HostStep>,
        update: DeltaUpdate,
    ) -> Result<Micros, Error> {
        let step = step.ok_or_else(|| Error::overflow("the host's delta"))?;
        self.clocks.drive(step.delta(), update)?;
        self.pacer.commit(step);
        Ok(step.delta())
    }
}

/// Refuses a scheduler that would read its rules in another calendar than its clock shows.
#[inline]
pub(crate) fn check_calendars<E>(clock: &GameClock, agenda: &Scheduler<E>) -> Result<(), Error> {
    if clock.calendar == *agenda.calendar() {
        return Ok(());
    }
    let message = "the scheduler has another calendar than its clock; make it with the clock's \
                   calendar, and have it follow each jump of the clock";
    Err(Error::new(ErrorKind::Inconsistent, message))
}
