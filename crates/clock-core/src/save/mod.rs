//! Saves. `v1` holds the stored formats; the other modules convert to them, and check what is
//! loaded.

mod age;
pub(crate) mod compact;
mod effects;
mod frame;
pub(crate) mod numbers;
pub(crate) mod parts;
mod stepping;
mod v1;
mod values;
pub(crate) mod version;
mod vsync;

use core::fmt::Display;

use serde::de;

/// Refuses a loaded value that breaks its type's rule.
fn require<E: de::Error>(
    holds: bool,
    key: &str,
    value: impl Display,
    rule: impl Display,
) -> Result<(), E> {
    if holds {
        Ok(())
    } else {
        Err(E::custom(format_args!(
            "{key} is {value}, but must be {rule}"
        )))
    }
}
