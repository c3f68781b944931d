//! Changing the case of a name, for the `^` and `#` flags.

use core::fmt;

use super::style::Case;
use crate::incidental::Incidental;

/// The letters that some names are written in. Unicode's tables of cases take 25 kB, which a
/// program with only the presets' names does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Letters(Incidental<fn(&str, Case, Write<'_>) -> fmt::Result>);

type Write<'a> = &'a mut dyn FnMut(char) -> fmt::Result;

impl Letters {
    pub(crate) const ASCII: Self = Self(Incidental(write_ascii));
    pub(crate) const UNICODE: Self = Self(Incidental(write_unicode));

    /// Gives `write` each character of `text`, in `case`.
    pub(super) fn write(self, text: &str, case: Case, write: Write<'_>) -> fmt::Result {
        match case {
            Case::AsItIs => text.chars().try_for_each(write),
            Case::Upper | Case::Swapped => (self.0.0)(text, case, write),
        }
    }
}

fn write_ascii(text: &str, case: Case, write: Write<'_>) -> fmt::Result {
    let to_lower = case == Case::Swapped && !text.bytes().any(|byte| byte.is_ascii_lowercase());
    text.chars().try_for_each(|letter| match to_lower {
        true => write(letter.to_ascii_lowercase()),
        false => write(letter.to_ascii_uppercase()),
    })
}

fn write_unicode(text: &str, case: Case, write: Write<'_>) -> fmt::Result {
    let to_lower = case == Case::Swapped && !text.contains(char::is_lowercase);
    text.chars().try_for_each(|letter| match to_lower {
        true => letter.to_lowercase().try_for_each(&mut *write),
        false => letter.to_uppercase().try_for_each(&mut *write),
    })
}
