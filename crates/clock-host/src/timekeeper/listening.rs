//! What the running program listens and waits for, as against what the world has scheduled.

use clock_calendar::Recurrence;
use clock_core::Timestamp;

use super::Timekeeper;
use crate::agenda::listener::Listener;
use crate::boundary::Boundary;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;
use crate::scheduler::event::EventId;
use crate::when::When;

/// Listeners and waits. They belong to the running program, and are not saved.
impl<E> Timekeeper<E> {
    /// Has `payload` delivered at each `boundary` of `clock`, before that moment's events, until
    /// you [`cancel`](Self::cancel) it. In a calendar that has no such boundary it never comes.
    ///
    /// A listener stays through a [`load`](Self::load), on the clock of the same name. If the game
    /// was saved when only some of a moment's listeners had been told, the others still are. It
    /// changes nothing that other handlers read: if an earlier clock has an event in the same
    /// microsecond of the host's time, a fast clock goes past the boundary before it is told.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Boundary, HostSettings, Recurrence, Timekeeper, ToSpan};
    ///
    /// let settings = HostSettings::from_toml("clocks = [{ name = 'world', calendar = 'four_seasons' }]")?;
    /// let mut time = Timekeeper::new(&settings)?;
    /// time.listen(time.main_id(), Boundary::Season, "repaint")?;
    /// time.listen_to_rule(time.main_id(), Recurrence::each_month(), "autosave")?;
    ///
    /// time.run_for(30.days())?;
    /// assert_eq!(time.next_event()?.ok_or("no season")?.name(), Some("Summer"));
    /// assert_eq!(time.next_event()?.map(|fired| *fired.payload()), Some("autosave"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn listen(
        &mut self,
        clock: ClockId,
        boundary: Boundary,
        payload: E,
    ) -> Result<ScheduledId, Error> {
        self.add_listener(clock, Some(boundary), boundary.rule(), payload)
    }

    /// Listens as [`listen`](Self::listen) does, to each occurrence of `rule`. These come after the
    /// boundaries of their moment. An interval counts from the clock's [`origin`](Self::origin), so
    /// that it keeps the time that it has left through a save, a jump and a patch.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or the rule does not fit its calendar.
    pub fn listen_to_rule(
        &mut self,
        clock: ClockId,
        rule: Recurrence,
        payload: E,
    ) -> Result<ScheduledId, Error> {
        self.add_listener(clock, None, rule, payload)
    }

    /// Returns where `clock` started. Each jump and patch moves that as far as the clock, so the
    /// span from there to its reading is the time that has passed on it.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn origin(&self, clock: ClockId) -> Result<Timestamp, Error> {
        Ok(self.parts(clock)?.1.origin)
    }

    /// Schedules `payload` as [`schedule`](Self::schedule) does, for something that cannot be
    /// saved, such as a coroutine. It comes after the events, stages and steps of its moment. A
    /// [`load`](Self::load) drops it, since it was waiting in another game.
    ///
    /// # Errors
    /// As [`schedule`](Self::schedule).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let settings = HostSettings::new();
    /// let mut time = Timekeeper::new(&settings)?;
    /// let cutscene = time.wait(When::after(1.hours()), "go on")?;
    /// assert!(time.due_at(cutscene).is_some());
    /// let _report = time.load(Timekeeper::new(&settings)?, &settings)?;
    /// assert_eq!(time.due_at(cutscene), None);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("await", "WaitForSeconds"))]
    pub fn wait(&mut self, when: When, payload: E) -> Result<ScheduledId, Error> {
        let next_id = self.new_unsaved_id().0;
        self.schedule_in(when, payload, |agenda| {
            agenda.waits.next_id = next_id;
            &mut agenda.waits
        })
    }

    fn add_listener(
        &mut self,
        clock: ClockId,
        boundary: Option<Boundary>,
        rule: Recurrence,
        payload: E,
    ) -> Result<ScheduledId, Error> {
        let id = self.new_unsaved_id();
        self.edit(clock, |clock, agenda| {
            agenda.listen(Listener::new(id, boundary, rule, payload), clock.now)?;
            Ok(agenda.id(id))
        })
    }

    pub(super) const fn new_unsaved_id(&mut self) -> EventId {
        let id = EventId(self.next_unsaved);
        self.next_unsaved = self.next_unsaved.saturating_add(1);
        id
    }
}
