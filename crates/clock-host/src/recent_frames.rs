//! Sharing a scope's frames out among the fixed steps that an engine cuts from them.

use alloc::collections::VecDeque;
use core::time::Duration;

use clock_core::Micros;

/// In nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Frame {
    engine: u64,
    own: u64,
}

/// What a [`TimeScope`](crate::TimeScope) made of the latest frames, for an engine that cuts its
/// fixed steps from them. A step gets the scope's share of the very span that it stands for, so the
/// steps and the frames add up to the same time.
///
/// # Examples
/// ```
/// use clock_host::{Micros, RecentFrames};
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut enemy = RecentFrames::default();
/// enemy.push(ms(10), Micros::ZERO, ms(0)); // Stunned, in a frame too short for a step.
/// enemy.push(ms(10), Micros::from_millis(5), ms(10)); // At half speed.
/// // A step of 16 ms leaves 4 unspent, so it has 6 ms of the second frame.
/// assert_eq!(RecentFrames::delta([&enemy], ms(16), ms(4)), ms(3));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecentFrames {
    /// Most questions reach no further back, so it is not on the heap. It may be empty.
    latest: Frame,
    /// The newest first.
    earlier: VecDeque<Frame>,
    /// How many of the engine's nanoseconds they cover.
    reach: u64,
}

impl RecentFrames {
    /// Adds a frame that took `engine_delta` for the engine and `own_delta` for the scope. Earlier
    /// frames are kept as far as they cover `unspent`, the engine's time that no step has had yet.
    /// A span counts for at least zero, and at most 2⁶⁴ nanoseconds, which is 584 years.
    #[inline]
    pub fn push(&mut self, engine_delta: Duration, own_delta: Micros, unspent: Duration) {
        let previous = core::mem::take(&mut self.latest);
        if previous.engine > 0 {
            self.earlier.push_front(previous);
        }
        while let Some(oldest) = self.earlier.back()
            && self.reach - oldest.engine >= nanos(unspent)
        {
            self.reach -= oldest.engine;
            self.earlier.pop_back();
        }
        let engine = nanos(engine_delta).min(u64::MAX - self.reach);
        if engine > 0 {
            let own = u64::try_from(own_delta.as_micros()).unwrap_or(0);
            let own = own.saturating_mul(1_000);
            self.reach += engine;
            self.latest = Frame { engine, own };
        }
    }

    /// Returns how long a frame or a step is for something that lives in `scopes`, which are listed
    /// from the innermost outwards. It took `engine_delta`, and ended `unspent` before the end of the
    /// latest frame. Before a scope's first frame the next one counts, and at last the engine's time.
    #[inline]
    pub fn delta<'a>(
        scopes: impl IntoIterator<Item = &'a Self>,
        engine_delta: Duration,
        unspent: Duration,
    ) -> Duration {
        // These count back from the end of the latest frame.
        let (mut covered, mut own) = (nanos(unspent), 0_u64);
        let start = covered.saturating_add(nanos(engine_delta));
        for scope in scopes {
            let reach = scope.reach.clamp(covered, start);
            own = own.saturating_add(scope.within_last(reach) - scope.within_last(covered));
            covered = reach;
            if covered == start {
                break;
            }
        }
        Duration::from_nanos(own.saturating_add(start - covered))
    }

    /// The scope's time within the engine's last `span`, rounded down.
    #[inline]
    fn within_last(&self, mut span: u64) -> u64 {
        let (mut own, mut next) = (0_u64, 0);
        let mut frame = &self.latest;
        while span > 0 {
            if span < frame.engine {
                let share = u128::from(frame.own) * u128::from(span) / u128::from(frame.engine);
                return own.saturating_add(share as u64);
            }
            span -= frame.engine;
            own = own.saturating_add(frame.own);
            let Some(earlier) = self.earlier.get(next) else {
                break;
            };
            (frame, next) = (earlier, next + 1);
        }
        own
    }
}

#[inline]
fn nanos(span: Duration) -> u64 {
    let whole = span.as_secs().saturating_mul(1_000_000_000);
    whole.saturating_add(span.subsec_nanos().into())
}
