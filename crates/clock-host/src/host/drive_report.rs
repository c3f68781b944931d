use core::time::Duration;

use clock_core::Micros;

/// What one call that drives a [`TimeHost`](crate::TimeHost) did.
///
/// # Examples
/// ```
/// use core::time::Duration;
///
/// use clock_host::{DriveReport, Micros, TimeHost};
///
/// let mut host = TimeHost::new(); // It runs at 1000×.
/// host.set_max_delta(Some(Duration::from_millis(250)));
/// let report: DriveReport = host.process(1.0)?;
/// assert_eq!(report.delta(), Micros::from_secs(250));
/// assert_eq!(report.dropped(), Duration::from_millis(750));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DriveReport {
    pub(crate) advanced: bool,
    pub(crate) delta: Micros,
    pub(crate) dropped: Duration,
}

impl DriveReport {
    pub(crate) const STILL: Self = Self {
        advanced: false,
        delta: Micros::ZERO,
        dropped: Duration::ZERO,
    };

    /// Returns whether the time was passed on to the clocks. It is not passed on in the wrong mode,
    /// or while the host is paused.
    #[inline]
    pub const fn advanced(self) -> bool {
        self.advanced
    }

    /// Returns the host's game time in this call, before each clock's own speed.
    #[inline]
    pub const fn delta(self) -> Micros {
        self.delta
    }

    /// Returns the engine time that the hitch cap cut off.
    #[inline]
    pub const fn dropped(self) -> Duration {
        self.dropped
    }
}
