//! How far a rule's `every_nth` layers have counted, kept from one question to the next.

use core::panic::AssertUnwindSafe;

use clock_core::Timestamp;
use spin::mutex::SpinMutex;

use crate::incidental::Incidental;
use crate::limits;

/// For each layer that counts, a moment and the ordinal of the first occurrence after it.
pub(super) type Ordinals = [Option<(Timestamp, i128)>; limits::NESTING];

/// They are facts about the rule, and only save counting from its zero again. So they are no part
/// of its value, and copies of a game on several threads may share them.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct KnownOrdinals(Incidental<AssertUnwindSafe<SpinMutex<Ordinals>>>);

impl KnownOrdinals {
    pub(super) fn get(&self) -> Ordinals {
        *self.0.0.lock()
    }

    pub(super) fn set(&self, ordinals: Ordinals) {
        *self.0.0.lock() = ordinals;
    }
}
