//! Finishing the present moment, and the handler that runs in it.

use super::Timekeeper;
use super::pulling::Reach;
use crate::boundary::Topic;
use crate::error::Error;
use crate::fired::Fired;
use crate::host::clock_table::ClockId;

impl<E: Clone> Timekeeper<E> {
    /// Ends the present handler, if there is one, and changes nothing else. Time that is asked for
    /// afterwards runs behind all that is owed. Use it on a game that was saved in a handler, when
    /// the code that loads it is no handler.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(1.minutes()), "autosave")?;
    /// time.process(0.25)?;
    /// assert!(time.next_event()?.is_some());
    /// time.end_handler();
    /// time.pause("menu"); // Outside a handler, this only holds the rest of the frame.
    /// assert!(time.is_time_owed());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn end_handler(&mut self) {
        if self.handler.is_some() {
            self.leave_handler();
        }
    }

    /// Does what [`next_due_event`](Self::next_due_event) does, and asks `is_heard` as
    /// [`next_heard_event`](Self::next_heard_event) does.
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
    /// assert!(time.next_heard_due_event(|_, _| false)?.is_none());
    /// assert!(time.next_heard_due_event(|_, _| true)?.is_some());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn next_heard_due_event(
        &mut self,
        is_heard: impl Fn(ClockId, Topic<'_, E>) -> bool,
    ) -> Result<Option<Fired<E>>, Error> {
        self.pull(Reach::Present, &is_heard)
    }

    /// Does what [`next_heard_due_event`](Self::next_heard_due_event) does, but when nothing more
    /// is due, the last handler goes on. Use it for code that runs at the end of a moment, such as
    /// an autosave: the time that it asks for still comes before the rest of the frame.
    ///
    /// # Errors
    /// Returns an error for a runaway handler, as [`next_event`](Self::next_event) does.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(1.minutes()), "raid")?;
    /// time.process(0.25)?;
    /// assert!(time.next_event()?.is_some());
    /// assert!(time.finish_moment(|_, _| true)?.is_none());
    /// time.pause("alert"); // As in any handler, this ends the frame.
    /// assert!(!time.is_time_owed());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn finish_moment(
        &mut self,
        is_heard: impl Fn(ClockId, Topic<'_, E>) -> bool,
    ) -> Result<Option<Fired<E>>, Error> {
        let (handler, standstill) = (self.handler, self.standstill);
        let fired = self.next_heard_due_event(is_heard)?;
        if fired.is_none() {
            (self.handler, self.standstill) = (handler, standstill);
        }
        Ok(fired)
    }
}
