//! What a scope made of the frames from which Bevy cuts its fixed steps.

use std::collections::VecDeque;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) virtual_span: Duration,
    pub(super) scoped_span: Duration,
}

/// The latest frames, newest first. A fixed step gets the scope's share of the very span of
/// `Time<Virtual>` that it stands for, so steps and frames add up to the same time.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentFrames {
    frames: VecDeque<Frame>,
    reach: Duration,
}

impl RecentFrames {
    /// Adds `frame`, and keeps enough of those before it to cover `unspent` of virtual time.
    pub(super) fn push(&mut self, frame: Frame, unspent: Duration) {
        while let Some(oldest) = self.frames.back()
            && self.reach - oldest.virtual_span >= unspent
        {
            self.reach -= oldest.virtual_span;
            self.frames.pop_back();
        }
        if !frame.virtual_span.is_zero() {
            self.reach += frame.virtual_span;
            self.frames.push_front(frame);
        }
    }

    /// How much virtual time the frames cover.
    pub(super) const fn reach(&self) -> Duration {
        self.reach
    }

    /// The scope's time within the last `span` of virtual time.
    pub(super) fn within_last(&self, mut span: Duration) -> Duration {
        let mut scoped = Duration::ZERO;
        for frame in &self.frames {
            if span < frame.virtual_span {
                let share = span.div_duration_f64(frame.virtual_span);
                return scoped + frame.scoped_span.mul_f64(share);
            }
            span -= frame.virtual_span;
            scoped += frame.scoped_span;
        }
        scoped
    }
}
