//! Numbers as bytes, and bytes as text.

use core::fmt;

/// The two digits of `number`, which must be below 100.
#[inline(always)]
pub(super) fn digit_pair(number: u32) -> [u8; 2] {
    // A power of two long, so that the lookup needs no check of bounds.
    static PAIRS: [[u8; 2]; 128] = {
        let (mut pairs, mut number) = ([[0; 2]; 128], 0);
        while number < 100 {
            pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
            number += 1;
        }
        pairs
    };
    PAIRS[number as usize % PAIRS.len()]
}

/// Bytes that are to become text. `N` is a multiple of 16, and the unused bytes are ASCII.
#[repr(align(16))]
pub(super) struct Aligned<const N: usize>(pub(super) [u8; N]);

impl<const N: usize> Aligned<N> {
    /// The first `length` bytes.
    #[inline]
    pub(super) fn start(&self, length: usize) -> Result<&str, fmt::Error> {
        // UTF-8 is checked much faster in whole, aligned runs of 16 bytes. But reading what was
        // just written in pieces stalls, which a short text cannot repay.
        let checked = match length {
            ..=8 => length,
            _ => length.next_multiple_of(16),
        };
        let text = core::str::from_utf8(&self.0[..checked]).map_err(|_| fmt::Error)?;
        text.get(..length).ok_or(fmt::Error)
    }
}
