//! A short stand-in for a value, by which an equal one is found quickly.

use core::hash::{Hash, Hasher};

/// Equal values have equal fingerprints. The peers of an online game compare those of their
/// calendars, so they must not depend on the width of a pointer. None is ever saved.
pub fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Fnv(0xcbf2_9ce4_8422_2325);
    value.hash(&mut hasher);
    hasher.finish()
}

/// As [`fingerprint`], for a value with hundreds of fields. Each is then a call, where it would be
/// a copy of the hasher's loop.
pub(crate) fn fingerprint_of_large(value: &impl Hash) -> u64 {
    fingerprint(&ByCalls(value))
}

struct ByCalls<'a, T>(&'a T);

impl<T: Hash> Hash for ByCalls<'_, T> {
    #[inline(never)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(&mut (state as &mut dyn Hasher));
    }
}

/// FNV-1a, since `core` has no hasher.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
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
