//! Loading one clock in the place of another.

use super::Timekeeper;
use super::owed::Time;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;

impl<E> Timekeeper<E> {
    /// Takes the clock `other_id` out of `other`, with all that is on it, and puts it in the place
    /// of the clock `id`. Use it to load one clock while the rest of the game goes on.
    ///
    /// The place keeps its id, its name and its turn in the order. What was on it is dropped. What
    /// arrives keeps its numbers, as with [`move_clock`](Self::move_clock).
    ///
    /// # Errors
    /// Returns an error if either clock was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let world = time.main_id();
    /// let mut saved = time.clone();
    /// let letter = time.schedule(When::after(1.hours()), "letter")?;
    ///
    /// time.replace_clock(world, &mut saved, world)?;
    /// assert_eq!((time.due_at(letter), saved.clocks().len()), (None, 0));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn replace_clock(
        &mut self,
        id: ClockId,
        other: &mut Self,
        other_id: ClockId,
    ) -> Result<(), Error> {
        self.clock(id)?;
        let (clock, mut agenda, sleeps) = other.take_out(other_id)?;
        agenda.move_to(id);
        self.release_clock(id);
        (self.owed).retain(|time| !matches!(time, Time::Sleep(sleep) if sleep.clock() == id));
        self.next_unsaved = self.next_unsaved.max(other.next_unsaved);
        for sleep in sleeps {
            self.ask(Time::Sleep(ScheduledId::new(id, sleep.event())));
        }
        self.edit(id, |old_clock, old_agenda| {
            agenda.stretch = old_agenda.stretch.next(old_clock.now, clock.now);
            (*old_clock, *old_agenda) = (clock, agenda);
            Ok(())
        })
    }
}
