//! Gathers the small pieces of a text, since each call to the writer behind a formatter costs more
//! than the piece.

use core::fmt::{self, Write};

use super::digits::{Aligned, digit_pair};
use super::letters::Letters;
use super::style::{Padding, Style, WIDEST};

/// Enough for the widest number.
const CAPACITY: usize = WIDEST as usize;

/// What a [`Buffer`] fills, and where that goes.
struct Store<'w> {
    bytes: Aligned<CAPACITY>,
    out: &'w mut dyn Write,
}

impl Store<'_> {
    #[inline]
    fn write(&mut self, length: usize) -> fmt::Result {
        self.out.write_str(self.bytes.start(length)?)
    }

    #[cold]
    fn flush(&mut self, length: usize) -> fmt::Result {
        self.write(length)?;
        self.bytes.0 = [0; CAPACITY];
        Ok(())
    }
}

pub(super) struct Buffer<'s, 'w> {
    store: &'s mut Store<'w>,
    length: usize,
}

/// Writes to `out` what `print` puts in a buffer.
#[inline(always)]
pub(super) fn buffered(
    out: &mut dyn Write,
    print: impl FnOnce(&mut Buffer<'_, '_>) -> fmt::Result,
) -> fmt::Result {
    let store = &mut Store {
        bytes: Aligned([0; CAPACITY]),
        out,
    };
    let mut buffer = Buffer { store, length: 0 };
    print(&mut buffer)?;
    buffer.store.write(buffer.length)
}

impl<'w> Buffer<'_, 'w> {
    /// Lends a copy of this buffer to a call that is not inlined. Lending the buffer itself would
    /// keep its length in memory, where each piece would have to wait for the last to store it.
    #[inline(always)]
    pub(super) fn lend<T>(&mut self, call: impl FnOnce(&mut Buffer<'_, 'w>) -> T) -> T {
        let mut copy = Buffer {
            store: self.store,
            length: self.length,
        };
        let result = call(&mut copy);
        self.length = copy.length;
        result
    }

    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) -> fmt::Result {
        match *text.as_bytes() {
            [] => Ok(()),
            [byte] => self.push(&[byte]),
            [first, second] => self.push(&[first, second]),
            ref bytes if bytes.len() <= CAPACITY => self.push(bytes),
            _ => {
                self.store.flush(core::mem::take(&mut self.length))?;
                self.store.out.write_str(text)
            }
        }
    }

    /// Adds one byte of a text, whose other bytes must follow.
    #[inline(always)]
    pub(super) fn byte(&mut self, byte: u8) -> fmt::Result {
        if self.length <= CAPACITY - 4 {
            return self.push(&[byte]);
        }
        self.lend(|buffer| buffer.byte_near_the_end(byte))
    }

    /// A character must not be cut by a flush, so there is room for the longest when it begins.
    #[cold]
    fn byte_near_the_end(&mut self, byte: u8) -> fmt::Result {
        let begins_character = byte & 0b1100_0000 != 0b1000_0000;
        if begins_character {
            self.store.flush(core::mem::take(&mut self.length))?;
        }
        self.push(&[byte])
    }

    #[cold]
    pub(super) fn styled_text(
        &mut self,
        text: &str,
        style: Style,
        letters: Letters,
    ) -> fmt::Result {
        let filler = match style.padding {
            Padding::Zeros => "0",
            Padding::Spaces => " ",
            Padding::None => "",
        };
        (text.chars().count()..style.width_or(0) as usize).try_for_each(|_| self.text(filler))?;
        let mut write = |character: char| self.text(character.encode_utf8(&mut [0; 4]));
        letters.write(text, style.case, &mut write)
    }

    #[inline(always)]
    pub(super) fn number(&mut self, value: i64, width: u32, padding: Padding) -> fmt::Result {
        let small = value as u32;
        match (value, width, padding) {
            (0..100, 2, Padding::Zeros) => self.push(&digit_pair(small)),
            (0..100, _, Padding::None) => {
                // A leading zero is shifted out and overwritten, since a branch would often miss.
                let zeros = usize::from(small < 10);
                let pair = u16::from_le_bytes(digit_pair(small)) >> (8 * zeros);
                self.push(&pair.to_le_bytes())?;
                self.length -= zeros;
                Ok(())
            }
            (0..10_000, 4, Padding::Zeros) | (1_000..10_000, _, Padding::None) => {
                self.push(&digit_pair(small / 100))?;
                self.push(&digit_pair(small % 100))
            }
            _ => self.lend(|buffer| buffer.any_number(value, width, padding)),
        }
    }

    #[inline(never)]
    fn any_number(&mut self, value: i64, width: u32, padding: Padding) -> fmt::Result {
        let mut rest = value.unsigned_abs();
        let digits = rest.checked_ilog10().unwrap_or(0) + 1;
        let (spaces, digits) = match padding {
            Padding::Zeros => (0, digits.max(width)),
            Padding::Spaces => (width.saturating_sub(digits), digits),
            Padding::None => (0, digits),
        };
        (0..spaces).try_for_each(|_| self.text(" "))?;
        if value < 0 {
            self.text("-")?;
        }
        for digit in self.reserve(digits as usize)?.iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) -> fmt::Result {
        self.reserve(bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn reserve(&mut self, length: usize) -> Result<&mut [u8], fmt::Error> {
        if self.length > CAPACITY - length {
            self.store.flush(core::mem::take(&mut self.length))?;
        }
        self.length += length;
        Ok(&mut self.store.bytes.0[self.length - length..self.length])
    }
}
