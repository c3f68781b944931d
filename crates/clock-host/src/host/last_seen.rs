use core::time::Duration;

/// The latest wall-clock time at which a game ran. Keep it in the save, to credit time away.
///
/// It never moves back. So a player who sets the device's clock forwards and back again earns that
/// stretch once, and then nothing until real time has caught up. A wall-clock time is a `Duration`
/// since any fixed moment, such as `SystemTime::now().duration_since(UNIX_EPOCH)`.
/// [`TimeHost::begin_time_away`](crate::TimeHost::begin_time_away) turns it into a frame.
///
/// # Examples
/// ```
/// use clock_host::LastSeen;
/// use std::time::Duration;
///
/// let mut last_seen = LastSeen::new(Duration::from_secs(100));
/// let earned =
///     [160, 100, 160, 170].map(|secs| last_seen.see(Duration::from_secs(secs)).as_secs());
/// assert_eq!(earned, [60, 0, 0, 10]);
/// ```
#[doc(alias("offline", "idle"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LastSeen(pub(crate) Duration);

impl LastSeen {
    /// Starts the record of a new game at `wall_clock`, which is the time since any fixed moment.
    ///
    /// # Examples
    /// ```
    /// use std::time::{SystemTime, UNIX_EPOCH};
    ///
    /// use clock_host::LastSeen;
    ///
    /// let now = SystemTime::now().duration_since(UNIX_EPOCH)?;
    /// let mut last_seen = LastSeen::new(now);
    /// assert!(last_seen.see(now).is_zero());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(wall_clock: Duration) -> Self {
        Self(wall_clock)
    }

    /// Records that the game runs at `wall_clock`, and returns how much later that is than any time
    /// seen before. Call it just before saving, so that time played does not count as time away.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::LastSeen;
    ///
    /// let secs = Duration::from_secs;
    /// let mut last_seen = LastSeen::new(secs(100));
    /// assert_eq!(last_seen.see(secs(40)), secs(0)); // The device's clock was set back.
    /// assert_eq!(last_seen.see(secs(130)), secs(30));
    /// ```
    pub fn see(&mut self, wall_clock: Duration) -> Duration {
        let unseen = wall_clock.saturating_sub(self.0);
        self.0 += unseen;
        unseen
    }
}
