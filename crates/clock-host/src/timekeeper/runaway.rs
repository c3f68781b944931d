//! Telling a handler that will never let time pass from one that has much to do.

use super::Timekeeper;
use super::owed::MOST_DEPTH;
use super::standstill::Standstill;
use crate::error::{Error, ErrorKind};

/// How many more events than there were may be scheduled for moments already reached.
const MOST_ADDED: u64 = 1_000_000;

impl<E> Timekeeper<E> {
    /// Notes that something has been made due at once.
    pub(super) fn note_due_at_once(&mut self) {
        if self.handler.is_none() {
            return;
        }
        if self.standstill.added == 0 {
            let others: usize = self.agendas().map(|agenda| agenda.len()).sum();
            let others = (others as u64).saturating_sub(1);
            self.standstill.present = self.standstill.delivered.saturating_add(others);
        }
        self.standstill.added = self.standstill.added.saturating_add(1);
    }

    #[inline]
    pub(super) fn check_for_runaway(&mut self) -> Result<(), Error> {
        let Standstill { added, present, .. } = self.standstill;
        let depth = self.owed.queue.front().map_or(0, |debt| debt.depth);
        if added.saturating_sub(present) >= MOST_ADDED || depth >= MOST_DEPTH {
            return Err(self.stop_runaway(depth));
        }
        Ok(())
    }

    #[cold]
    fn stop_runaway(&mut self, depth: u32) -> Error {
        if depth >= MOST_DEPTH {
            self.owed.queue.iter_mut().for_each(|debt| debt.depth = 0);
            return Error::new(
                ErrorKind::Runaway,
                format_args!(
                    "time that handlers asked for is nested {MOST_DEPTH} deep: check for a handler \
                     that asks for enough time to bring its own event round again"
                ),
            );
        }
        self.standstill = Standstill::default();
        Error::new(
            ErrorKind::Runaway,
            format_args!(
                "with no time passing, handlers have scheduled {MOST_ADDED} more events for moments \
                 already reached: check for one that always schedules for its own moment"
            ),
        )
    }
}
