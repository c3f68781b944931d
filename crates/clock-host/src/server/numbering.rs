//! Telling an old message from one of a server that counts from the start again.
//!
//! No single message shows which it is. But old messages come in a burst, or between new ones,
//! while those of a restarted server keep coming, in order, with nothing newer between them.

use clock_core::{Micros, Timestamp};

/// A count is believed at this many messages in a row.
const ROW: u8 = 4;

/// The same for a count that may be a burst of recent messages, while no clock runs to tell.
const LONG_ROW: u8 = 32;

/// What a message weighs against one in a burst. Those count too, since a client that moves only by
/// turns sees every row as a burst.
const WEIGHT: u16 = MOST_DELAYED as u16;

#[cfg(feature = "serde")]
pub(crate) const MOST_LACKING: u16 = (LONG_ROW as u16 - 1) * WEIGHT;

/// Messages that come closer together than this real time are a burst.
pub(super) const BURST: Micros = Micros::from_millis(500);

/// A network is taken to hold back no more than this many messages.
pub(crate) const MOST_DELAYED: u8 = 64;

/// When a message arrives, by the client's clock.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) now: Timestamp,
    /// How far that clock runs in [`BURST`]. It is zero if the clock stands still.
    pub(super) burst: Micros,
}

/// Which of a server's numbers are new. The default has seen none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Numbering {
    pub(crate) latest: Option<u64>,
    pub(crate) rival: Option<Rival>,
    pub(crate) former: Option<Former>,
}

/// Messages out of turn that have come in a row, each with a greater number than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rival {
    pub(crate) latest: u64,
    /// The client's reading at the last of them that was not in a burst.
    pub(crate) counted_at: Timestamp,
    /// The weight that must still come. It is never zero.
    pub(crate) lacking: u16,
}

/// The count from before a restart, whose high numbers may still be on their way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Former {
    pub(crate) latest: u64,
    /// For how many more messages it is remembered. It is never zero.
    pub(crate) left: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    New,
    Restarted,
    Stale,
}

impl Numbering {
    #[inline]
    pub(super) fn admit(&mut self, sequence: u64, arrival: Arrival) -> Verdict {
        let Some(latest) = self
            .latest
            .filter(|&latest| !self.follows(latest, sequence))
        else {
            let former = self.former.filter(|it| it.left > 1 && it.latest > sequence);
            self.former = former.map(|it| Former {
                left: it.left - 1,
                ..it
            });
            (self.latest, self.rival) = (Some(sequence), None);
            return Verdict::New;
        };
        if sequence == latest || self.rival.is_some_and(|rival| rival.latest == sequence) {
            return Verdict::Stale;
        }
        let rival = match self.rival {
            Some(rival) if rival.latest < sequence && !leaps(rival.latest, sequence, latest) => {
                rival.after(sequence, latest, arrival)
            }
            _ => Rival::first(sequence, latest, arrival),
        };
        if rival.lacking > 0 {
            self.rival = Some(rival);
            return Verdict::Stale;
        }
        let left = MOST_DELAYED;
        self.former = (latest > sequence).then_some(Former { latest, left });
        (self.latest, self.rival) = (Some(sequence), None);
        Verdict::Restarted
    }

    fn follows(&self, latest: u64, sequence: u64) -> bool {
        latest < sequence && (self.former).is_none_or(|it| !leaps(latest, sequence, it.latest))
    }
}

impl Rival {
    fn first(sequence: u64, followed: u64, arrival: Arrival) -> Self {
        let is_recent = (followed / 2 + 1..followed).contains(&sequence);
        let row = match is_recent && arrival.burst == Micros::ZERO {
            true => LONG_ROW,
            false => ROW,
        };
        Self {
            latest: sequence,
            counted_at: arrival.now,
            lacking: u16::from(row - 1) * WEIGHT,
        }
    }

    fn after(mut self, sequence: u64, followed: u64, arrival: Arrival) -> Self {
        // What is too old to have been held back needs only a frame of its own.
        let is_ancient =
            sequence < (followed / 2).min(followed.saturating_sub(MOST_DELAYED.into()));
        let least = match is_ancient {
            true => arrival.burst.min(Micros::from_micros(1)),
            false => arrival.burst,
        };
        // A clock that has jumped back does not say how long it has been.
        let waited = arrival.now.saturating_since(self.counted_at);
        let mut weight = 1;
        if waited >= least || waited.is_negative() {
            (self.counted_at, weight) = (arrival.now, WEIGHT);
        }
        self.lacking = self.lacking.saturating_sub(weight);
        self.latest = sequence;
        self
    }
}

/// Whether `sequence` is no next number of the count at `from`, but belongs with that at `other`.
fn leaps(from: u64, sequence: u64, other: u64) -> bool {
    sequence.abs_diff(from) > sequence.abs_diff(other).max(ROW.into())
}
