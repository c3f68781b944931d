//! Lets a save hold each different value once, and refer to it by its index.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de;

/// Each different value, in the order of its first use.
pub(super) struct Distinct<'a, T> {
    pub(super) list: Vec<&'a T>,
    indexes_by_fingerprint: BTreeMap<u64, Vec<u32>>,
}

impl<'a, T: PartialEq> Distinct<'a, T> {
    pub(super) const fn new() -> Self {
        Self {
            list: Vec::new(),
            indexes_by_fingerprint: BTreeMap::new(),
        }
    }

    /// Adds `value` if it is new. Equal values must have equal fingerprints.
    #[inline]
    pub(super) fn index_of(&mut self, value: &'a T, fingerprint: u64) -> u32 {
        // Most saves have one.
        if self.list.first() == Some(&value) {
            return 0;
        }
        let alike = self.indexes_by_fingerprint.entry(fingerprint).or_default();
        if let Some(&known) = alike
            .iter()
            .find(|&&index| self.list[index as usize] == value)
        {
            return known;
        }
        let index = self.list.len() as u32;
        alike.push(index);
        self.list.push(value);
        index
    }
}

/// The value that `user` refers to in the list under `key`.
pub(super) fn referred<'a, T, E: de::Error>(
    list: &'a [T],
    index: u32,
    (user, key): (impl FnOnce() -> String, &str),
) -> Result<&'a T, E> {
    list.get(index as usize).ok_or_else(|| {
        let (user, count) = (user(), list.len());
        E::custom(format_args!(
            "{user} uses {key}[{index}], but the save has {count} {key}"
        ))
    })
}
