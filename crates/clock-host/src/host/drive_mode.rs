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
