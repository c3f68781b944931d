//! A short stand-in for a value, by which an equal one is found quickly.

use core::hash::{Hash, Hasher};

/// Equal values have equal fingerprints. They differ between platforms, so none is ever stored.
pub fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Fnv(0xcbf2_9ce4_8422_2325);
    value.hash(&mut hasher);
    hasher.finish()
}

/// FNV-1a, since `core` has no hasher.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
