use core::time::Duration;

use clock_core::Micros;

/// Which of the engine's callbacks moves a [`TimeHost`](crate::TimeHost).
///
/// Wire up both callbacks once, and let the mode choose: the other then does nothing, so time is
/// never counted twice. The default follows drawn frames, which keeps a sky or a clock face smooth.
///
/// # Examples
/// ```
/// use clock_host::{DriveMode, TimeHost};
///
/// let mut host = TimeHost::new();
/// host.set_drive_mode(DriveMode::PhysicsProcess);
/// assert!(!host.process(0.016)?.advanced());
/// assert!(host.physics_process(0.02)?.advanced());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "auto_increment_time")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DriveMode {
    /// [`process`](crate::TimeHost::process), once for each drawn frame.
    #[default]
    Process,
    /// [`physics_process`](crate::TimeHost::physics_process), once for each fixed step.
    PhysicsProcess,
    /// Neither. Time moves only when you drive it: for turns, lockstep and tests.
    Manual,
}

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
