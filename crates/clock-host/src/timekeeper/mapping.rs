//! Giving a timekeeper's payloads another type.

use alloc::vec::Vec;

use super::Timekeeper;
use crate::agenda::Agenda;
use crate::ids::ScheduledId;

impl<E> Timekeeper<E> {
    /// Returns a copy of all that a save holds, in which `convert` has replaced each payload. Use it
    /// to save payloads in another form than they are run in.
    ///
    /// # Errors
    /// Returns the first error of `convert`.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let id = time.schedule(When::after(1.hours()), "42")?;
    /// let numbers = time.try_map(|_, text| text.parse::<u32>())?;
    /// assert_eq!((numbers.payload(id), numbers.due_at(id)), (Some(&42), time.due_at(id)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_map<T, Failure>(
        &self,
        mut convert: impl FnMut(ScheduledId, &E) -> Result<T, Failure>,
    ) -> Result<Timekeeper<T>, Failure> {
        let agendas = self.clocks().zip(self.agendas());
        let agendas = agendas.map(|((_, _, clock), agenda)| agenda.try_map(clock, &mut convert));
        let agendas: Vec<Agenda<T>> = agendas.collect::<Result<_, _>>()?;
        Ok(Timekeeper {
            pacing: self.pacing,
            fast_forward: self.fast_forward,
            owed: self.owed.clone(),
            handler: self.handler,
            is_folding: self.is_folding,
            standstill: self.standstill,
            last_seen: self.last_seen.clone(),
            played: self.played.clone(),
            ..Timekeeper::with_agendas(self.own_host().into_owned(), agendas)
        })
    }
}
