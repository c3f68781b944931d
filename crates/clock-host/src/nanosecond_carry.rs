//! Slowing an engine's frames, which count in nanoseconds, by a scope, which counts in microseconds.

use core::time::Duration;

use clock_core::{Micros, Rate};

use crate::error::Error;
use crate::scope::TimeScope;

/// Lets a [`TimeScope`] slow an engine's own deltas, so that an effect costs exactly its span and
/// no nanosecond besides. A frame in which the scope stands still is empty.
///
/// # Examples
/// ```
/// use clock_host::{Effect, Micros, NanosecondCarry, Rate, TimeScope};
/// use std::time::Duration;
///
/// let (mut world, mut carry) = (TimeScope::new(), NanosecondCarry::default());
/// world.add_effect(Effect::new(Rate::ZERO).hold(Micros::from_millis(20)))?;
/// let frame = Duration::from_nanos(16_666_667);
/// assert_eq!(carry.update(&mut world, frame, Rate::ONE, frame)?, Duration::ZERO);
/// assert_eq!(carry.update(&mut world, frame, Rate::ONE, frame)?, Duration::from_nanos(13_333_334));
/// assert!(carry.is_settled());
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NanosecondCarry {
    /// Real time that has not yet made a whole microsecond.
    spare: Duration,
    /// Spare nanoseconds that the engine has not had, since a stopped frame must be empty.
    owed: i128,
}

impl NanosecondCarry {
    /// Starts a frame of `scope`, as [`TimeScope::update`] does, and returns the delta that the engine
    /// is to have in place of its own `engine_delta`, which is about `real_delta` × `engine_rate`.
    ///
    /// # Errors
    /// Returns an error if the scope's time would overflow. Nothing changes then.
    pub fn update(
        &mut self,
        scope: &mut TimeScope,
        real_delta: Duration,
        engine_rate: Rate,
        engine_delta: Duration,
    ) -> Result<Duration, Error> {
        let whole = real_delta.saturating_add(self.spare);
        let spare = Duration::from_nanos((whole.subsec_nanos() % 1_000).into());
        scope.update(Micros::try_from(whole - spare)?, engine_rate)?;
        let spare_before = core::mem::replace(&mut self.spare, spare);
        if engine_delta.is_zero() {
            return Ok(Duration::ZERO);
        }

        let nanos = |span: Duration| span.as_nanos().cast_signed();
        let slowed = i128::from(scope.delta().as_micros()) * 1_000;
        self.owed += match scope.pace() {
            Rate::ONE => nanos(engine_delta),
            _ => slowed + nanos(spare) - nanos(spare_before),
        };
        let given = match scope.pace() {
            Rate::ZERO => 0,
            _ => u64::try_from(self.owed.max(0)).unwrap_or(u64::MAX),
        };
        self.owed -= i128::from(given);
        Ok(Duration::from_nanos(given))
    }

    /// Returns whether the engine has had all its time. If so, and the scope runs at 1 with no
    /// effects, [`update`](Self::update) would return the engine's own delta.
    pub const fn is_settled(&self) -> bool {
        self.owed == 0
    }
}
