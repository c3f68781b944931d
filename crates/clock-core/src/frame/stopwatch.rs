use std::time::{Duration, Instant};

/// Measures real time between frames, for a loop that has no engine to do it.
///
/// Each lap starts at the instant the last one ended, so laps add up to the real time that passed.
///
/// # Panics
/// It reads [`Instant`], which panics on `wasm32-unknown-unknown`, since that target has no clock.
/// In a browser, subtract the times that `requestAnimationFrame` gives instead, as the manual's
/// page on other loops shows.
///
/// # Examples
/// ```
/// use clock_core::{Stopwatch, TimeData};
///
/// let mut stopwatch = Stopwatch::start();
/// let mut time = TimeData::new();
/// time.update(stopwatch.lap())?;
/// assert_eq!(time.frame_count(), 1);
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stopwatch {
    lap_start: Instant,
}

impl Stopwatch {
    /// Creates a stopwatch, and starts its first lap now.
    pub fn start() -> Self {
        Self {
            lap_start: Instant::now(),
        }
    }

    /// Ends this lap, starts the next, and returns how long it took.
    pub fn lap(&mut self) -> Duration {
        let start = std::mem::replace(&mut self.lap_start, Instant::now());
        self.lap_start.saturating_duration_since(start)
    }

    /// Returns how long this lap has run.
    pub fn elapsed(&self) -> Duration {
        self.lap_start.elapsed()
    }
}
