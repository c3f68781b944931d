//! Letting an engine say how much time each of its phases sees.

use clock_core::Micros;

use super::Timekeeper;
use crate::host::clock_table::ClockId;

impl<E> Timekeeper<E> {
    /// Replaces each clock's [`delta`](crate::GameClock::delta) with what `replace` makes of it, in
    /// the order of the clocks. A negative one counts as zero, and no clock moves.
    ///
    /// Use it in an engine that has both drawn frames and fixed steps, so that the code of each sees
    /// all the time that has passed since its own last run.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let mut drawn = Micros::ZERO;
    /// for _step in 0..3 {
    ///     time.run_for(Micros::from_secs(5))?;
    ///     while time.next_event()?.is_some() {}
    ///     time.replace_deltas(|_, delta| {
    ///         drawn += delta;
    ///         Micros::ZERO
    ///     });
    /// }
    /// time.replace_deltas(|_, _| drawn);
    /// assert_eq!(time.main().delta(), Micros::from_secs(15));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn replace_deltas(&mut self, mut replace: impl FnMut(ClockId, Micros) -> Micros) {
        for (id, _, clock) in self.host.clocks_mut() {
            clock.delta = replace(id, clock.delta).max(Micros::ZERO);
        }
    }
}
