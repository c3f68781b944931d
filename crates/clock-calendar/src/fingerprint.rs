//! A short stand-in for a value, by which an equal one is found quickly.

use core::hash::{Hash, Hasher};

/// Equal values have equal fingerprints. The peers of an online game compare those of their
/// calendars, so they must not depend on the width of a pointer. None is ever saved.
pub fn fingerprint(value: &impl Hash) -> u64 {
    Fnv::<false>::of(value)
}

/// As [`fingerprint`], for a value with hundreds of fields. Each is then a call, where it would be
/// a copy of the hasher's loop.
pub(crate) fn fingerprint_of_large(value: &impl Hash) -> u64 {
    Fnv::<true>::of(value)
}

/// FNV-1a, since `core` has no hasher.
struct Fnv<const BY_CALLS: bool>(u64);

impl<const BY_CALLS: bool> Fnv<BY_CALLS> {
    fn of(value: &impl Hash) -> u64 {
        let mut hasher = Self(0xcbf2_9ce4_8422_2325);
        value.hash(&mut hasher);
        hasher.finish()
    }
}

#[inline]
fn mix(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[inline(never)]
fn mix_by_call(hash: u64, bytes: &[u8]) -> u64 {
    mix(hash, bytes)
}

impl<const BY_CALLS: bool> Hasher for Fnv<BY_CALLS> {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = match BY_CALLS {
            true => mix_by_call(self.0, bytes),
            false => mix(self.0, bytes),
        };
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
