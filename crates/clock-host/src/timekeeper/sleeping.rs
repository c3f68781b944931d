//! Asking for game time, as a turn, a sleep or a skip, and ending it early.

use alloc::format;
use alloc::vec::Vec;

use clock_core::{Micros, Rate, Timestamp};

use super::Timekeeper;
use super::owed::{Source, Time};
use crate::agenda::sleep::Sleep;
use crate::error::{Error, ErrorKind};
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;
use crate::when::Span;

/// Game time. It passes whatever the host's mode, pacing, fast-forward and pauses.
///
/// No call here moves a clock: [`next_event`](Self::next_event) does that. Time that a handler asks
/// for runs after that moment's other events and before the rest of the frame, in the order asked.
/// Otherwise it runs after all that is owed already.
impl<E> Timekeeper<E> {
    /// Lets `span` of the host's game time pass, as for a turn. Each clock's own speed and pauses
    /// apply, so one at 3× moves three times as far. Days and hours are the main clock's.
    ///
    /// # Errors
    /// Returns an error if `span` is negative.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.run_for(3.hours())?;
    /// while time.next_event()?.is_some() {}
    /// assert_eq!(time.main().date_time().hour(), 3);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn run_for(&mut self, span: impl Into<Span>) -> Result<(), Error> {
        let main = self.host.get(self.main_id());
        let units = main.map(|clock| clock.calendar.units());
        let span = forwards(span.into().in_units(units.unwrap_or_default())?)?;
        if span != Micros::ZERO {
            self.ask(Time::Turn(span));
        }
        Ok(())
    }

    /// Lets time pass until `clock` reads `until`, and then delivers `payload`.
    ///
    /// Every clock moves, at its own speed and under its own pauses, except that the pauses of
    /// `clock` do not hold it. The event comes exactly once: at `until`, or earlier if the sleep is
    /// [interrupted](Self::interrupt), the clock jumps, or its speed becomes zero.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, its speed is zero, or `until` is in its past.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, HoursTime, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(3.hours()), "wolves")?;
    /// let morning = time.main().date_time().next_time(HoursTime::new(6, 0, 0))?;
    /// time.sleep_until(time.main_id(), morning, "woke")?;
    ///
    /// while let Some(fired) = time.next_event()? {
    ///     match *fired.payload() {
    ///         "wolves" => time.interrupt(),
    ///         _ => assert!(fired.is_early()),
    ///     }
    /// }
    /// assert_eq!(time.main().date_time().hour(), 3);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn sleep_until(
        &mut self,
        clock: ClockId,
        until: Timestamp,
        payload: E,
    ) -> Result<(), Error> {
        self.begin_sleep(clock, until, false, Some(payload))
    }

    /// Lets time pass as [`sleep_until`](Self::sleep_until) does, with no event at its end.
    ///
    /// # Errors
    /// As [`sleep_until`](Self::sleep_until).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, HoursTime, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let noon = time.main().date_time().next_time(HoursTime::new(12, 0, 0))?;
    /// time.run_until(time.main_id(), noon)?;
    /// assert_eq!((time.next_event()?, time.main().now()), (None, noon));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn run_until(&mut self, clock: ClockId, until: Timestamp) -> Result<(), Error> {
        self.begin_sleep(clock, until, false, None)
    }

    /// Lets time pass on `clock` alone until it reads `until`, whatever its speed and pauses. Its
    /// events come on the way. The skip ends early if it is [interrupted](Self::interrupt), or the
    /// clock jumps.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or `until` is in its past.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, HostSettings, HoursTime, Timekeeper, ToSpan};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let dream = time.add_clock("dream", GameClock::default())?;
    /// time.skip_to(dream, time[dream].date_time().next_time(HoursTime::new(6, 0, 0))?)?;
    /// time.skip_by(dream, 2.hours())?;
    /// while time.next_event()?.is_some() {}
    /// assert_eq!((time[dream].date_time().hour(), time.main().date_time().hour()), (8, 0));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn skip_to(&mut self, clock: ClockId, until: Timestamp) -> Result<(), Error> {
        self.begin_sleep(clock, until, true, None)
    }

    /// Skips as [`skip_to`](Self::skip_to) does, by `span` beyond the clock's reading, or beyond
    /// the end of its skips that are under way.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, `span` is negative, or the clock would overflow.
    pub fn skip_by(&mut self, clock: ClockId, span: impl Into<Span>) -> Result<(), Error> {
        let (reading, agenda) = self.parts(clock)?;
        let span = forwards(span.into().in_units(reading.calendar.units())?)?;
        let skips = agenda.sleeps.iter().filter(|(_, sleep)| sleep.is_skip);
        let from = skips.fold(reading.now, |from, (_, skip)| from.max(skip.until));
        let until = from.checked_add(span);
        self.skip_to(clock, until.ok_or_else(|| Error::overflow("the clock"))?)
    }

    /// Returns when the innermost sleep or skip of `clock` is to end, if it has one.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, HoursTime, Timekeeper};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let (world, morning) = (time.main_id(), time.main().date_time().next_time(HoursTime::new(6, 0, 0))?);
    /// time.sleep_until(world, morning, "woke")?;
    /// assert_eq!(time.sleeps_until(world), Some(morning));
    /// time.interrupt_clock(world);
    /// assert_eq!(time.sleeps_until(world), None);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn sleeps_until(&self, clock: ClockId) -> Option<Timestamp> {
        let (_, agenda) = self.parts(clock).ok()?;
        self.owed.iter().find_map(|time| match time {
            Time::Sleep(id) if id.clock() == clock => Some(agenda.sleeps.get(id.event())?.until),
            _ => None,
        })
    }

    /// Ends the innermost sleep, skip or turn, as when wolves wake the player. What that displaced
    /// goes on, and the other events of this moment still come. With none, it does nothing.
    pub fn interrupt(&mut self) {
        let Some(index) = self.owed.position(|time| time.source().is_none()) else {
            return;
        };
        let clock = match self.owed.queue[index].time {
            Time::Sleep(id) => {
                self.end_sleep(id);
                id.clock()
            }
            _ => self.main_id(),
        };
        self.end_debt(index, self.handler.unwrap_or(clock));
    }

    /// Ends every sleep and skip of `clock`, and nothing else.
    pub fn interrupt_clock(&mut self, clock: ClockId) {
        self.end_debts(|time| matches!(time, Time::Sleep(id) if id.clock() == clock));
    }

    /// Ends every sleep, skip and turn, and what is left from
    /// [`run_engine_delta`](Self::run_engine_delta). The engine's own frames and time away go on.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.run_for(1.hours())?;
    /// time.process(0.1)?;
    /// time.interrupt_all();
    /// assert!(time.is_time_owed());
    /// time.discard_owed_time();
    /// assert!(!time.is_time_owed());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn interrupt_all(&mut self) {
        self.end_debts(|time| matches!(time.source(), None | Some(Source::Steps)));
    }

    /// Gives up all the time that is owed, of every kind, as after an overflow.
    pub fn discard_owed_time(&mut self) {
        self.end_debts(|_| true);
    }

    /// Returns whether any time has been noted or asked for that has not been spent.
    pub fn is_time_owed(&self) -> bool {
        self.owed.iter().any(|time| match time {
            Time::Real(real) => !real.is_spent(),
            Time::Turn(left) => left != Micros::ZERO,
            Time::Sleep(_) => true,
        })
    }

    pub(super) fn ask(&mut self, time: Time) {
        self.owed.ask(time, self.handler.is_some());
    }

    fn begin_sleep(
        &mut self,
        clock: ClockId,
        until: Timestamp,
        is_skip: bool,
        payload: Option<E>,
    ) -> Result<(), Error> {
        let (id, now) = self.edit(clock, |clock, agenda| {
            if until < clock.now {
                let (end, now) = (clock.calendar.date_time(until), clock.date_time());
                let message = format!(
                    "{end} is before the clock's time, {now}, and time does not run backwards: \
                     jump to go back"
                );
                return Err(Error::new(ErrorKind::OutOfRange, message));
            }
            if !is_skip && clock.speed_multiplier() == Rate::ZERO {
                let message = "the clock's speed is 0, so a sleep on it would never end";
                return Err(Error::new(ErrorKind::OutOfRange, message));
            }
            let sleep = Sleep {
                until,
                is_skip,
                is_early: false,
                payload,
            };
            let id = agenda.events.new_id();
            agenda.sleeps.push(id, sleep);
            Ok((agenda.id(id), clock.now))
        })?;
        self.ask(Time::Sleep(id));
        if until == now {
            self.note_due_at_once();
        }
        Ok(())
    }

    /// Ends the sleeps that `clock` can no longer finish, if its speed has become zero.
    pub(super) fn end_stalled_sleeps(&mut self, clock: ClockId) {
        let Ok((reading, agenda)) = self.parts(clock) else {
            return;
        };
        if reading.speed_multiplier() == Rate::ZERO {
            let sleeps = agenda.sleeps.iter().filter(|(_, sleep)| !sleep.is_skip);
            let stalled: Vec<ScheduledId> = sleeps.map(|(id, _)| agenda.id(id)).collect();
            self.end_debts(
                |time| matches!(time, Time::Sleep(id) if stalled.binary_search(id).is_ok()),
            );
        }
    }

    /// Makes a sleep's event due at once.
    fn end_sleep(&mut self, id: ScheduledId) {
        let is_early = self.edit(id.clock(), |clock, agenda| {
            Ok(agenda.sleeps.edit(id.event(), |sleep| {
                sleep.end_at(clock.now);
                sleep.is_early
            }))
        });
        if matches!(is_early, Ok(Some(true))) {
            self.note_due_at_once();
        }
    }

    /// Takes out a debt. If it was being spent, it ends exactly where `clock` stands.
    pub(super) fn end_debt(&mut self, index: usize, clock: ClockId) {
        if self.owed.remove(index) {
            self.drop_held(clock);
        }
    }

    pub(super) fn end_debts(&mut self, is_ended: impl Fn(&Time) -> bool) {
        // With nothing queued behind what handlers have just asked for, frame time was running.
        let running = self.owed.queue.get(self.owed.asked).map(|debt| debt.time);
        if let Some(clock) = self.handler
            && is_ended(&running.unwrap_or(Time::Real(self.owed.frames)))
        {
            self.drop_held(clock);
        }
        let mut sleeps: Vec<ScheduledId> = Vec::new();
        self.owed.retain(|time| {
            if let (Time::Sleep(id), true) = (time, is_ended(time)) {
                sleeps.push(*id);
            }
            !is_ended(time)
        });
        sleeps.into_iter().for_each(|id| self.end_sleep(id));
    }

    fn drop_held(&mut self, clock: ClockId) {
        if let Some(clock) = self.host.get_mut(clock) {
            clock.drop_held();
        }
    }
}

fn forwards(span: Micros) -> Result<Micros, Error> {
    if span.is_negative() {
        let message = format!("the span is {span}, but must not be negative: jump to go back");
        return Err(Error::new(ErrorKind::Negative, message));
    }
    Ok(span)
}
