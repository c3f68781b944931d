//! Keeping a clock on a time that comes from outside, such as the device's.

use clock_core::Timestamp;

use super::Timekeeper;
use crate::error::Error;
use crate::host::clock_table::ClockId;

impl<E> Timekeeper<E> {
    /// Lets time pass until `clock` reads `reading`, for a game that is played in real time. Call
    /// it in each frame with the device's local time, in place of [`process`](Self::process).
    ///
    /// Every event on the way comes, and the other clocks move at their own speeds. If the device's
    /// clock is behind, the game waits for it, so no event comes twice. It also waits while the
    /// host or the clock is paused, the clock's speed is zero, other time is owed, or the game
    /// [follows a server](Self::synchronize).
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Recurrence, Timekeeper, Timestamp, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::each(Recurrence::each_hour()), "bell")?;
    /// let mut bells = 0;
    /// for hour in [2, 1, 3] {
    ///     time.keep_up_with(time.main_id(), Timestamp::EPOCH + Micros::from_secs(hour * 3_600))?;
    ///     while time.next_event()?.is_some() {
    ///         bells += 1;
    ///     }
    /// }
    /// assert_eq!(bells, 3);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn keep_up_with(&mut self, clock: ClockId, reading: Timestamp) -> Result<(), Error> {
        self.clock(clock)?;
        self.hand_drive.kept_up = Some(clock);
        let clock = &self[clock];
        if clock.is_paused() || self.is_paused() || self.is_time_owed() || self.led.is_some() {
            return Ok(());
        }
        match clock.host_time_to_drive_to(reading) {
            Some(span) => self.run_for(span),
            None => Ok(()),
        }
    }
}
