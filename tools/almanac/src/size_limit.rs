//! A limit on the size of a year's text or page. Long names, repeated for each day or month, could
//! make gigabytes of a small file.

use std::cell::Cell;

use anyhow::{Result, ensure};
use maud::Markup;

const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub(crate) fn spend(&self, bytes: usize) -> Result<()> {
        self.0.set(self.0.get() + bytes);
        ensure!(
            self.0.get() <= MOST_BYTES,
            "the calendar is valid, but its year would take over the limit of {} MiB to show; it \
                needs shorter names, or fewer days, moons or cycles",
            MOST_BYTES >> 20
        );
        Ok(())
    }

    /// For a piece of the page, none of whose parts has been counted.
    pub(crate) fn admit(&self, piece: Markup) -> Result<Markup> {
        self.spend(piece.0.len()).map(|()| piece)
    }
}
