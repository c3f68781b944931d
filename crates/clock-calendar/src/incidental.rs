//! Fields that are no part of a value.

use core::fmt;
use core::hash::{Hash, Hasher};

/// Something that follows from the rest of its owner, so equality and hashes pass it by.
#[derive(Clone, Copy, Default)]
#[expect(clippy::exhaustive_structs, reason = "it only wraps")]
pub struct Incidental<T>(pub T);

impl<T> PartialEq for Incidental<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Incidental<T> {}

impl<T> Hash for Incidental<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> fmt::Debug for Incidental<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
