//! The next few events of a clock, however many it has.

use alloc::vec::Vec;

use super::Timekeeper;
use super::events::Scheduled;
use crate::error::Error;
use crate::host::clock_table::ClockId;

impl<E> Timekeeper<E> {
    /// Returns the first `count` of [`events`](Self::events). It does not go through the rest, so a
    /// debug view can call it often.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// for day in (1..=1_000).rev() {
    ///     time.schedule(When::after(day.days()), day)?;
    /// }
    /// assert!(time.upcoming(time.main_id(), 2)?.map(|event| *event.payload()).eq([1, 2]));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn upcoming(
        &self,
        clock: ClockId,
        count: usize,
    ) -> Result<impl ExactSizeIterator<Item = Scheduled<'_, E>>, Error> {
        let (_, agenda) = self.parts(clock)?;
        let mut ids: Vec<_> = agenda.overdue.iter().map(|due| due.id).collect();
        // An event that is owed is listed at that time, so its place in the queue does not count.
        let wanted = count.saturating_add(ids.len());
        ids.extend(agenda.events.queue.earliest_ids(wanted));
        ids.sort_unstable();
        ids.dedup();
        let events = ids.into_iter().filter_map(|id| Scheduled::of(agenda, id));
        let mut events: Vec<_> = events.collect();
        events.sort_unstable_by_key(|event| (event.at(), event.id()));
        events.truncate(count);
        Ok(events.into_iter())
    }
}
