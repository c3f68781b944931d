//! Putting a clock at another time or in another calendar, with no time passing.

use clock_calendar::GameCalendar;
use clock_core::Timestamp;

use super::Timekeeper;
use crate::agenda::Agenda;
use crate::agenda::following::Travel;
use crate::clock::GameClock;
use crate::clock::jump::{Jump, Keep};
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::report::Report;
use crate::scheduler::event::Follow;

/// Jumps.
impl<E: Clone> Timekeeper<E> {
    /// Teleports `clock` to `to`, forwards or back. No time passes, so nothing grows, and the
    /// clock's sleeps end. A jump to its present reading does nothing.
    ///
    /// An event from [`When::at`](crate::When::at) or [`When::next`](crate::When::next) keeps its
    /// date, and comes at once if that has now passed. One from [`When::after`](crate::When::after),
    /// and an interval, keep the time that they have left. Calendar rules and routines go on after
    /// the new reading, so what lay between never comes.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or an event would pass the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Recurrence, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let bread = time.schedule(When::after(10.minutes()), "bread")?;
    /// time.schedule(When::each(Recurrence::each_day()), "bell")?;
    ///
    /// let next_year = time.main().date_time().add_days(365)?.timestamp();
    /// let _report = time.jump(time.main_id(), next_year)?;
    /// assert_eq!(time.next_event()?, None);
    /// assert_eq!(time.due_at(bread), Some(next_year + Micros::from_secs(600)));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("set_now", "teleport"))]
    pub fn jump(&mut self, clock: ClockId, to: Timestamp) -> Result<Report<E>, Error> {
        self.travel(clock, None, |clock| Ok(clock.set_now(to)))
    }

    /// Jumps as [`jump`](Self::jump) does, but all events keep what `follow` says, however they
    /// were scheduled.
    ///
    /// # Errors
    /// As [`jump`](Self::jump).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Follow, HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(10.minutes()), "bread")?;
    /// let tomorrow = time.main().date_time().add_days(1)?.timestamp();
    /// let _report = time.jump_keeping(time.main_id(), tomorrow, Follow::KeepDate)?;
    /// assert_eq!(time.next_event()?.map(|fired| *fired.payload()), Some("bread"));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn jump_keeping(
        &mut self,
        clock: ClockId,
        to: Timestamp,
        follow: Follow,
    ) -> Result<Report<E>, Error> {
        self.travel(clock, Some(follow), |clock| Ok(clock.set_now(to)))
    }

    /// Gives `clock` another calendar, as a [`patch`](Self::patch) does.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, if the calendar lacks the time of one of its day
    /// shares, or if anything would pass the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Follow, GameCalendar, HostSettings, Keep, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let (world, seasons) = (time.main_id(), GameCalendar::four_seasons());
    /// let _report = time.set_calendar(world, seasons)?;
    /// assert_eq!(time[world].date_time().format("%-d %B %Y")?.to_string(), "1 Spring 1970");
    ///
    /// let (now, earth) = (time[world].now(), GameCalendar::gregorian());
    /// let _report = time.set_calendar_keeping(world, earth, Keep::Timestamp, Follow::KeepRemaining)?;
    /// assert_eq!(time[world].now(), now);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn set_calendar(
        &mut self,
        clock: ClockId,
        calendar: GameCalendar,
    ) -> Result<Report<E>, Error> {
        self.travel(clock, None, |clock| {
            clock.patch_calendar(calendar, Keep::Date)
        })
    }

    /// Gives `clock` another calendar. The clock keeps what `keep` says, and all its events what
    /// `follow` says.
    ///
    /// # Errors
    /// As [`set_calendar`](Self::set_calendar).
    pub fn set_calendar_keeping(
        &mut self,
        clock: ClockId,
        calendar: GameCalendar,
        keep: Keep,
        follow: Follow,
    ) -> Result<Report<E>, Error> {
        self.travel(clock, Some(follow), |clock| {
            clock.patch_calendar(calendar, keep)
        })
    }

    /// The work is done on copies, so that a failure changes nothing.
    fn travel(
        &mut self,
        id: ClockId,
        follow: Option<Follow>,
        jump: impl FnOnce(&mut GameClock) -> Result<Jump, Error>,
    ) -> Result<Report<E>, Error> {
        let (old, agenda) = self.parts(id)?;
        let (mut clock, mut report) = (self.own_clock(id)?, Report::new());
        let jump = jump(&mut clock)?;
        if jump.from == jump.to && jump.calendar == old.calendar {
            return Ok(report);
        }
        let travel = Travel {
            jump: &jump,
            follow,
            old_names: &self.played.names,
            names: &self.played.names,
        };
        let agenda = agenda.after(&travel, &mut report)?;
        self.lead_again(id, &mut clock);
        self.host[id] = clock;
        self.arrive(agenda)?;
        if jump.is_teleport() {
            self.interrupt_clock(id);
        }
        report.jumps.push((id, jump));
        Ok(report)
    }

    /// Takes on an agenda that has followed its clock.
    pub(super) fn arrive(&mut self, new: Agenda<E>) -> Result<(), Error> {
        let is_due = self.edit(new.clock, |clock, agenda| {
            *agenda = new;
            Ok(agenda.soonest().is_some_and(|at| at <= clock.now))
        })?;
        if is_due {
            self.note_due_at_once();
        }
        Ok(())
    }
}
