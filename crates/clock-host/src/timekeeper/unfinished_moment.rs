//! Taking on a moment that an older save left half delivered.

use alloc::format;
use alloc::vec::Vec;

use clock_core::Timestamp;

use super::Timekeeper;
use crate::agenda::Entry;
use crate::agenda::listeners::{Listeners, Progress};
use crate::agenda::overdue::Overdue;
use crate::boundary::Boundary;
use crate::error::{Error, ErrorKind};
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;
use crate::scheduler::event::Due;

/// Games that were saved as bare parts, in a handler.
impl<E: Clone> Timekeeper<E> {
    /// Takes on occurrences that the game had taken from its scheduler and not yet handled. Each is
    /// its event's id, its time, how many it stands for beside itself, and its payload. They come
    /// at once. Call [`adopt_events`](Self::adopt_events) first.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or has not given out one of the ids.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Follow, HostSettings, ScheduledId, Scheduler, Timekeeper, Timestamp};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let world = time.main_id();
    /// let mut agenda = Scheduler::new(time[world].calendar().clone());
    /// let id = ScheduledId::new(world, agenda.schedule_at(Timestamp::EPOCH, "bread"));
    /// let due = agenda.pop_due(Timestamp::EPOCH).ok_or("it is not due")?;
    ///
    /// time.adopt_events(world, &agenda, Follow::KeepRemaining)?;
    /// time.adopt_occurrences(world, [(id, due.at(), due.missed(), "bread")])?;
    /// assert_eq!(time.next_event()?.map(|fired| fired.id()), Some(id));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn adopt_occurrences(
        &mut self,
        clock: ClockId,
        occurrences: impl IntoIterator<Item = (ScheduledId, Timestamp, u64, E)>,
    ) -> Result<(), Error> {
        self.edit(clock, |_, agenda| {
            let mut owed: Vec<_> = agenda.overdue.iter().cloned().collect();
            for (id, at, missed, value) in occurrences {
                if id.clock() != clock || id.event().0 >= agenda.events.next_id {
                    let message = format!("the clock has had no event {}", id.event().0);
                    return Err(Error::new(ErrorKind::UnknownEvent, message));
                }
                let (id, keeps_date) = (id.event(), true);
                let payload = Entry { keeps_date, value };
                owed.push(Due {
                    at,
                    id,
                    missed,
                    payload,
                });
            }
            agenda.overdue = Overdue::new(owed);
            Ok(())
        })
    }

    /// Has listeners hear of the boundaries that lie at the reading of `clock`, from `first` on. Of
    /// the festivals that start then, only the last `festivals_left` are heard of. Call it before
    /// you [`listen`](Self::listen) or [`load`](Self::load).
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or has listeners already.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Boundary, HostSettings, Timekeeper};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?; // At midnight.
    /// let world = time.main_id();
    /// time.adopt_boundaries(world, Boundary::Hour, 0)?;
    /// time.listen(world, Boundary::Day, "day")?;
    /// time.listen(world, Boundary::Hour, "hour")?;
    /// assert_eq!(time.next_event()?.map(|fired| *fired.payload()), Some("hour"));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn adopt_boundaries(
        &mut self,
        clock: ClockId,
        first: Boundary,
        festivals_left: u32,
    ) -> Result<(), Error> {
        self.edit(clock, |clock, agenda| {
            if !agenda.listeners.list.is_empty() {
                let message = "the clock has listeners already, so it cannot adopt boundaries";
                return Err(Error::new(ErrorKind::Inconsistent, message));
            }
            let moment = clock.date_time();
            let starts = |index: &u32| first.name_at(&moment, *index as usize).is_some();
            let count = match first {
                Boundary::Festival => (festivals_left..u32::MAX).take_while(starts).count() as u32,
                _ => 0,
            };
            let rank = first as u8;
            agenda.listeners = Listeners::new(Some(Progress { rank, count }));
            Ok(())
        })
    }
}
