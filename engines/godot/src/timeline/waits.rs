//! What scripts `await`. A coroutine cannot be saved, so neither are these.

use std::collections::BTreeMap;

use clock_host::Timestamp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WaitId(pub(crate) u64);

/// What a wait keeps when its clock jumps or is loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeps {
    TimeLeft,
    Timestamp,
}

#[derive(Default)]
pub(crate) struct Waits {
    by_end: BTreeMap<(Timestamp, WaitId), Keeps>,
    last_id: WaitId,
}

impl Waits {
    pub(crate) fn new_id(&mut self) -> WaitId {
        self.last_id.0 += 1;
        self.last_id
    }

    pub(crate) fn add(&mut self, id: WaitId, end: Timestamp, keeps: Keeps) {
        self.by_end.insert((end, id), keeps);
    }

    pub(super) fn next_end(&self) -> Option<Timestamp> {
        self.by_end.keys().next().map(|&(end, _)| end)
    }

    pub(super) fn pop_ended(&mut self, now: Timestamp) -> Option<WaitId> {
        let first = self.by_end.first_entry()?;
        let (end, id) = *first.key();
        (end <= now).then(|| {
            first.remove();
            id
        })
    }

    pub(super) fn follow(&mut self, before: Timestamp, after: Timestamp) {
        for ((end, id), keeps) in std::mem::take(&mut self.by_end) {
            let end = match keeps {
                Keeps::TimeLeft => after.saturating_add(end.saturating_since(before)),
                Keeps::Timestamp => end,
            };
            self.add(id, end, keeps);
        }
    }
}
