//! How far a rule's `every_nth` layers have counted, kept from one question to the next.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::panic::AssertUnwindSafe;

use clock_core::Timestamp;
use spin::mutex::SpinMutex;

use crate::limits;

/// For each layer that counts, a moment and the ordinal of the first occurrence after it.
pub(super) type Ordinals = [Option<(Timestamp, i128)>; limits::NESTING];

/// They are facts about the rule, and only save counting from its zero again. So they are no part
/// of its value, and copies of a game on several threads may share them.
#[derive(Default)]
pub(super) struct KnownOrdinals(AssertUnwindSafe<SpinMutex<Ordinals>>);

impl KnownOrdinals {
    pub(super) fn get(&self) -> Ordinals {
        *self.0.lock()
    }

    pub(super) fn set(&self, ordinals: Ordinals) {
        *self.0.lock() = ordinals;
    }
}

impl PartialEq for KnownOrdinals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for KnownOrdinals {}

impl Hash for KnownOrdinals {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for KnownOrdinals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KnownOrdinals").finish_non_exhaustive()
    }
}
