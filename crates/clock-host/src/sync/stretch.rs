//! Telling a clock that has run to a reading from one that has been put there.

use core::sync::atomic::{AtomicUsize, Ordering};

use clock_core::Timestamp;

/// Returns a number that this program has not used before. No save holds one.
pub(crate) fn new_serial() -> u64 {
    static LAST: AtomicUsize = AtomicUsize::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) as u64 + 1
}

/// The time since a clock was made, loaded or last jumped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub(crate) serial: u64,
    pub(crate) start: Timestamp,
    /// The serial of the stretch before it, and where that ended.
    pub(crate) before: Option<(u64, Timestamp)>,
}

impl Stretch {
    pub(crate) fn new(start: Timestamp) -> Self {
        Self {
            serial: new_serial(),
            start,
            before: None,
        }
    }

    /// The stretch that begins at `start` when this one ends at `end`.
    pub(crate) fn next(self, end: Timestamp, start: Timestamp) -> Self {
        Self {
            before: Some((self.serial, end)),
            ..Self::new(start)
        }
    }
}
