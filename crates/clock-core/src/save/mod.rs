//! Saves. The structs here are the stored formats: change one only by adding a version.

mod frame;
pub(crate) mod parts;
mod stepping;
mod values;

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
