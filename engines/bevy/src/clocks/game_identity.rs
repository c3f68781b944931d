//! Telling one game from the next, since ids mean something only in the game that gave them.

use std::sync::{Arc, OnceLock};

use clock_host::{ClockId, GameClock, Timestamp};

/// Stands for one `Clocks` from its start or its last load. What outlives the game keeps a clone,
/// and learns from it where the clocks stopped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Game(Arc<OnceLock<Vec<LastReading>>>);

#[derive(Debug)]
pub(crate) struct LastReading {
    clock: ClockId,
    pub(crate) name: String,
    pub(crate) time: Timestamp,
}

impl Game {
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn end<'a>(&self, clocks: impl Iterator<Item = (ClockId, &'a str, &'a GameClock)>) {
        let reading = |(id, name, clock): (ClockId, &str, &GameClock)| LastReading {
            clock: id,
            name: name.into(),
            time: clock.now(),
        };
        self.0.get_or_init(|| clocks.map(reading).collect());
    }

    /// Where `clock` stopped, if the game has ended and had that clock.
    pub(crate) fn last_reading(&self, clock: ClockId) -> Option<&LastReading> {
        self.0.get()?.iter().find(|last| last.clock == clock)
    }
}
