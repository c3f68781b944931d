//! The one loop: delivering what is due, and else spending time up to what is due next.

use core::time::Duration;

use clock_core::Micros;

use super::Timekeeper;
use super::lanes::Indexes;
use super::owed::Time;
use super::spending::Spent;
use super::standstill::Standstill;
use crate::agenda::delivery::{Hearing, Settled};
use crate::boundary::Topic;
use crate::error::Error;
use crate::fired::{Cause, Fired};
use crate::host::clock_table::ClockId;

/// Whether a pull may move the clocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Present,
    AllOwed,
}

/// Pulling events.
impl<E: Clone> Timekeeper<E> {
    /// Spends the time that is owed up to the next event on any clock, and delivers that. Call it
    /// in a loop until it gives `None`, which says that all the time is spent.
    ///
    /// Your code for an event is its *handler*, which lasts until the next call of this,
    /// [`process`](Self::process) or [`physics_process`](Self::physics_process). The event's clock
    /// reads the event's own moment there. A handler may change a speed, pause, sleep, jump,
    /// schedule or save, and the rest of the time obeys, in the same way at any frame rate.
    ///
    /// Events of one moment go by the order in which their clocks were added. On one clock,
    /// listeners come first, then events, stages, steps, waits and a sleep's end, each kind in the
    /// order of creation. You may stop pulling at any event, and the time that is left waits.
    ///
    /// # Errors
    /// Returns an error if a clock would overflow. The clocks then stay where they are, and the
    /// time is still owed.
    ///
    /// It also returns an error for a runaway handler. That is when handlers, with no time passing,
    /// have scheduled a million more events for moments already reached than were pending or
    /// growing, or when the time that they ask for nests 1,000 deep. Nothing is lost, and the next
    /// call starts to count again.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Rate, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let world = time.main_id();
    /// time.clock_mut(world)?.set_speed_multiplier(Rate::from(2));
    /// time.schedule(When::after(2.hours()), "the boost ends")?;
    ///
    /// time.run_for(8.hours())?;
    /// while let Some(_boost_ends) = time.next_event()? {
    ///     time.clock_mut(world)?.set_speed_multiplier(Rate::ONE);
    /// }
    /// assert_eq!(time[world].date_time().hour(), 9);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn next_event(&mut self) -> Result<Option<Fired<E>>, Error> {
        self.next_heard_event(hears_all)
    }

    /// Does what [`next_event`](Self::next_event) does, for a program that cannot tell when it
    /// starts or stops listening, as with an engine's signals.
    ///
    /// `is_heard` is asked only about what a clock is about to reach, and must give the same
    /// answers throughout one call. A listener that is not heard does not stop the clock. Events
    /// that are not heard stay pending, and come with their own times once they are.
    ///
    /// # Errors
    /// As [`next_event`](Self::next_event).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, Topic, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(1.hours()), "a letter")?;
    /// time.run_for(3.hours())?;
    /// assert_eq!(time.next_heard_event(|_, topic| topic != Topic::Events)?, None);
    ///
    /// let letter = time.next_event()?.ok_or("it was lost")?;
    /// assert_eq!(time.main().calendar().date_time(letter.at()).hour(), 1);
    /// assert_eq!(time.main().date_time().hour(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn next_heard_event(
        &mut self,
        is_heard: impl Fn(ClockId, Topic<'_, E>) -> bool,
    ) -> Result<Option<Fired<E>>, Error> {
        if self.run_idle_frame() {
            return Ok(None);
        }
        self.pull(Reach::AllOwed, &is_heard)
    }

    /// Delivers the next event that is due already, and spends no time. Use it to hear at once of
    /// what a jump or a load has brought, or to finish a moment before you stop pulling.
    ///
    /// # Errors
    /// Returns an error for a runaway handler, as [`next_event`](Self::next_event) does.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(0.hours()), "now")?;
    /// time.schedule(When::after(1.hours()), "later")?;
    /// time.run_for(1.days())?;
    /// assert_eq!(time.next_due_event()?.map(|fired| *fired.payload()), Some("now"));
    /// assert_eq!(time.next_due_event()?, None);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn next_due_event(&mut self) -> Result<Option<Fired<E>>, Error> {
        self.pull(Reach::Present, &hears_all)
    }

    /// Runs the whole of an ordinary frame that ends before anything is due, as most do, and
    /// returns whether it did. After `false`, nothing has changed.
    #[inline(always)]
    fn run_idle_frame(&mut self) -> bool {
        let frames = &self.owed.frames;
        if self.handler.is_some()
            || self.is_folding
            || !self.unsettled.is_empty()
            || !self.owed.queue.is_empty()
            || frames.paced != Micros::ZERO
        {
            return false;
        }
        if frames.left.is_zero() || self.host.is_paused() {
            return true;
        }
        let Some(step) = self.host.pacer.plan(frames.left) else {
            return false;
        };
        let is_idle = match (
            self.host.clocks.clocks.as_mut_slice(),
            self.lanes.as_slice(),
        ) {
            ([Some(clock)], [lane]) => clock.drive_short_of(lane.soonest, step.delta()),
            _ => self.drive_all_if_idle(step.delta()),
        };
        if is_idle {
            self.host.pacer.commit(step);
            self.owed.frames.left = Duration::ZERO;
        }
        is_idle
    }

    #[inline(never)]
    fn drive_all_if_idle(&mut self, host_time: Micros) -> bool {
        let clocks = self.host.clocks.clocks.iter().zip(&self.lanes);
        let mut clocks = clocks.filter_map(|(clock, lane)| Some((clock.as_ref()?, lane.soonest)));
        let is_idle = clocks.all(|(clock, soonest)| {
            clock.surely_stays_before(soonest, host_time) || clock.stays_before(soonest, host_time)
        });
        if is_idle {
            let clocks = self.host.clocks.clocks.iter_mut().flatten();
            let running = clocks.filter(|clock| !clock.is_paused());
            running.for_each(|clock| clock.run(host_time));
        }
        is_idle
    }

    #[inline(never)]
    pub(super) fn pull(
        &mut self,
        reach: Reach,
        hears: &impl Hearing<E>,
    ) -> Result<Option<Fired<E>>, Error> {
        self.check_for_runaway()?;
        if reach == Reach::Present {
            self.set_folding(false);
        }
        // Lanes whose due events nobody hears are asked again in the next call.
        let mut lingering = Indexes::NONE;
        let pulled = loop {
            if let Some(fired) = self.settle(reach, &mut lingering, hears) {
                break Ok(Some(fired));
            }
            if reach == Reach::Present {
                break Ok(None);
            }
            match self.spend(hears) {
                Ok(Spent::Some) => {}
                Ok(Spent::UpTo(fired)) => break Ok(Some(fired)),
                Ok(Spent::All) => break Ok(None),
                Err(error) => break Err(error),
            }
        };
        self.unsettled.join(lingering);
        match &pulled {
            Ok(Some(fired)) => {
                self.handler = Some(fired.clock());
                self.standstill.delivered = self.standstill.delivered.saturating_add(1);
            }
            Ok(None) => (self.handler, self.standstill) = (None, Standstill::default()),
            Err(_) => {}
        }
        pulled
    }

    /// Delivers the first thing that the clocks have reached.
    #[inline]
    fn settle(
        &mut self,
        reach: Reach,
        lingering: &mut Indexes,
        hears: &impl Hearing<E>,
    ) -> Option<Fired<E>> {
        while !self.unsettled.is_empty() {
            let index = self.unsettled.start;
            let lane = &mut self.lanes[index];
            if let Some(clock) = &mut self.host.clocks.clocks[index]
                && let Some(agenda) = &mut lane.agenda
                && (lane.soonest <= clock.driven() || clock.held != Micros::ZERO)
            {
                let limit = match reach {
                    Reach::Present => clock.now,
                    Reach::AllOwed => clock.driven(),
                };
                let (settled, id) = (
                    agenda.settle(clock, limit, self.is_folding, hears),
                    agenda.clock,
                );
                lane.refresh();
                match settled {
                    Settled::Fired(fired) => return Some(fired),
                    Settled::Woken => match self.wake(id) {
                        Some(fired) => return Some(fired),
                        None => continue,
                    },
                    Settled::Clear
                        if lane.soonest <= clock.driven() || clock.held != Micros::ZERO =>
                    {
                        lingering.include(index);
                    }
                    Settled::Clear => {}
                }
            }
            self.unsettled.start += 1;
        }
        self.unsettled = Indexes::NONE;
        None
    }

    /// Ends the first sleep of `clock`, and returns its event if it has one.
    #[cold]
    fn wake(&mut self, clock: ClockId) -> Option<Fired<E>> {
        let ended = self.edit(clock, |_, agenda| {
            let first = agenda.sleeps.first().map(|(_, id)| id);
            Ok(first.and_then(|id| Some((agenda.id(id), agenda.sleeps.remove(id)?))))
        });
        let (id, sleep) = ended.ok()??;
        if !sleep.is_early
            && let Some(index) = self.owed.position(|time| *time == Time::Sleep(id))
        {
            self.end_debt(index, clock);
        }
        let cause = match sleep.is_early {
            true => Cause::EarlyWaking,
            false => Cause::Event,
        };
        Some(Fired::new(id, sleep.until, sleep.payload?, cause))
    }
}

const fn hears_all<E>(_: ClockId, _: Topic<'_, E>) -> bool {
    true
}
