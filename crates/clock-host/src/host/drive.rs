use core::time::Duration;

use clock_core::Micros;

/// Which of the engine's callbacks moves a [`TimeHost`](crate::TimeHost).
///
/// Wire up both callbacks once, and let the mode choose: the other then does nothing, so time is
/// never counted twice. The default follows drawn frames, which keeps a sky or a clock face smooth.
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

    /// Whether the time was passed on to the clocks. It was not in the wrong mode, or through the
    /// host's pause.
    #[inline]
    pub const fn advanced(self) -> bool {
        self.advanced
    }

    /// The host's game time in this call, before each clock's own speed.
    #[inline]
    pub const fn delta(self) -> Micros {
        self.delta
    }

    /// The engine time that the hitch cap cut off.
    #[inline]
    pub const fn dropped(self) -> Duration {
        self.dropped
    }
}
