//! A short stand-in for a value, by which an equal one is found quickly.

use core::hash::{Hash, Hasher};

/// Equal values have equal fingerprints, within one program. None is ever saved.
pub fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = ByWords(START);
    value.hash(&mut hasher);
    hasher.finish()
}

/// As [`fingerprint`], but slower. The peers of an online game compare those of their calendars, so
/// they must not depend on the width of a pointer.
pub fn portable_fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Fnv(START);
    value.hash(&mut hasher);
    hasher.finish()
}

const START: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, since `core` has no hasher.
struct Fnv(u64);

impl Hasher for Fnv {
    // Inlined, each of a calendar's hundreds of fields would have a copy of the loop.
    #[inline(never)]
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

/// Takes in each number with one multiplication.
struct ByWords(u64);

impl Hasher for ByWords {
    fn write(&mut self, bytes: &[u8]) {
        let mut text = Fnv(self.0);
        text.write(bytes);
        self.0 = text.0;
    }

    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        // A product carries bits only upwards, so the halves change places first.
        self.0 = (self.0.rotate_left(32) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
