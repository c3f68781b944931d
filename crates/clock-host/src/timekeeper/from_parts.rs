//! Making a timekeeper of a host, schedulers and frames, as a game's older saves hold them.

use clock_calendar::__private::rules::is_interval;
use clock_core::{Micros, Rate};

use super::Timekeeper;
use super::owed::{RealTime, Source, Time};
use super::played::Played;
use crate::agenda::{Agenda, Entry};
use crate::error::{Error, ErrorKind};
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::host::frame::{self, Frame};
use crate::host::running::check_calendars;
use crate::scheduler::Scheduler;
use crate::scheduler::event::Follow;
use crate::settings::HostSettings;

/// A timekeeper with the host's clocks, which may be none, and its pacing, hitch cap and pauses.
///
/// It remembers no settings. So its first patch changes what the settings state, and nothing else.
impl<E> From<TimeHost> for Timekeeper<E> {
    #[inline]
    fn from(host: TimeHost) -> Self {
        let agendas = host.clocks().map(|(id, _, clock)| Agenda::new(id, clock));
        let agendas = agendas.collect();
        Self::with_agendas(host, agendas)
    }
}

/// Games that were saved as bare parts. Start with `Timekeeper::from(host)`.
impl<E> Timekeeper<E> {
    /// Takes on the events of `scheduler`, which belongs to `clock`. They keep their numbers, and
    /// through later jumps and patches they keep what `follow` says.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, has another calendar than the scheduler, or has
    /// had anything scheduled on it here.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Follow, HostSettings, Micros, ScheduledId, Scheduler, Timekeeper};
    ///
    /// let settings = HostSettings::from_toml("clocks = [{ name = 'world' }]")?;
    /// let mut host = settings.build()?;
    /// let world = host.clock_id("world").ok_or("no world")?;
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    /// let bread = agenda.schedule_at(host[world].now() + Micros::from_secs(600), "bread");
    /// let frame = host.begin_process(1.0)?;
    ///
    /// let mut time = Timekeeper::from(host);
    /// time.adopt_events(world, &agenda, Follow::KeepRemaining)?;
    /// time.adopt_frame(&frame)?;
    /// time.adopt_settings(&settings)?;
    /// assert_eq!(time.next_event()?.map(|fired| fired.id()), Some(ScheduledId::new(world, bread)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn adopt_events(
        &mut self,
        clock: ClockId,
        scheduler: &Scheduler<E>,
        follow: Follow,
    ) -> Result<(), Error>
    where
        E: Clone,
    {
        self.edit(clock, |clock, agenda| {
            check_calendars(clock, scheduler)?;
            if agenda.events.next_id.get() > 1 {
                let message = "the clock has given out ids already, so it cannot adopt events";
                return Err(Error::new(ErrorKind::Inconsistent, message));
            }
            agenda.events = scheduler.try_map(|event| {
                let is_by_calendar = event.recurrence().is_some_and(|rule| !is_interval(rule));
                let keeps_date = follow == Follow::KeepDate || is_by_calendar;
                let value = event.payload().clone();
                Ok::<Entry<E>, Error>(Entry { keeps_date, value })
            })?;
            Ok(())
        })
    }

    /// Takes on what is left of `frame`, after all the time that is owed already.
    ///
    /// # Errors
    /// Returns an error if the time owed would overflow.
    pub fn adopt_frame(&mut self, frame: &Frame) -> Result<(), Error> {
        let time = match frame.source {
            _ if frame.has_ended => return Ok(()),
            frame::Source::Engine => return self.owed.add_frame_time(Source::Frames, frame.left),
            frame::Source::Absence => Time::Real(RealTime::new(Source::Absence, frame.left)),
            frame::Source::Host => Time::Turn(Micros::try_from(frame.left)?),
            frame::Source::Until(id, until) => {
                // Such a frame ends if its clock is gone or stopped.
                return match self.host.get(id) {
                    Some(clock) if until > clock.now && clock.speed_multiplier() != Rate::ZERO => {
                        self.run_until(id, until)
                    }
                    _ => Ok(()),
                };
            }
        };
        self.owed.ask(time, false);
        Ok(())
    }

    /// Takes `settings` as those that the game has been played under, and changes nothing else. A
    /// later patch then brings only what differs from them.
    ///
    /// # Errors
    /// This cannot fail at present, since settings are checked as they are made.
    pub fn adopt_settings(&mut self, settings: &HostSettings) -> Result<(), Error> {
        self.played = Played::of(settings);
        Ok(())
    }
}
