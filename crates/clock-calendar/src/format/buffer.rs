use core::fmt::{self, Write};

use super::style::{Case, Padding, Style, WIDEST};

/// Gathers the small pieces, since each call to the writer behind a formatter costs more than the
/// piece.
pub(super) struct Buffer<'a> {
    bytes: [u8; Buffer::CAPACITY],
    length: usize,
    out: &'a mut dyn Write,
}

impl<'a> Buffer<'a> {
    /// Enough for the widest number.
    const CAPACITY: usize = WIDEST as usize;

    #[inline]
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self {
            bytes: [0; Buffer::CAPACITY],
            length: 0,
            out,
        }
    }

    #[cold]
    pub(super) fn styled_text(&mut self, text: &str, style: Style) -> fmt::Result {
        let filler = match style.padding {
            Padding::Zeros => "0",
            Padding::Spaces => " ",
            Padding::None => "",
        };
        (text.chars().count()..style.width_or(0) as usize).try_for_each(|_| self.text(filler))?;
        let mut write = |character: char| self.text(character.encode_utf8(&mut [0; 4]));
        match style.case {
            Case::AsItIs => text.chars().try_for_each(&mut write),
            Case::Swapped if !text.contains(char::is_lowercase) => text
                .chars()
                .flat_map(char::to_lowercase)
                .try_for_each(&mut write),
            Case::Upper | Case::Swapped => text
                .chars()
                .flat_map(char::to_uppercase)
                .try_for_each(&mut write),
        }
    }

    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) -> fmt::Result {
        match *text.as_bytes() {
            [byte] => self.push([byte]),
            _ => self.any_text(text),
        }
    }

    fn any_text(&mut self, text: &str) -> fmt::Result {
        if text.len() > Self::CAPACITY {
            self.flush()?;
            return self.out.write_str(text);
        }
        self.reserve(text.len())
            .map(|room| room.copy_from_slice(text.as_bytes()))
    }

    #[inline(always)]
    pub(super) fn number(&mut self, value: i64, width: u32, padding: Padding) -> fmt::Result {
        let pair = |number: u32| [b'0' + (number / 10) as u8, b'0' + (number % 10) as u8];
        match (value, width, padding) {
            (0..100, 2, Padding::Zeros) => self.push(pair(value as u32)),
            (0..10_000, 4, Padding::Zeros) => self
                .push(pair(value as u32 / 100))
                .and_then(|()| self.push(pair(value as u32 % 100))),
            _ => self.any_number(value, width, padding),
        }
    }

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
    fn push<const N: usize>(&mut self, bytes: [u8; N]) -> fmt::Result {
        self.reserve(N).map(|room| room.copy_from_slice(&bytes))
    }

    #[inline(always)]
    fn reserve(&mut self, length: usize) -> Result<&mut [u8], fmt::Error> {
        if self.length > Self::CAPACITY - length {
            self.flush()?;
        }
        self.length += length;
        Ok(&mut self.bytes[self.length - length..self.length])
    }

    pub(super) fn flush(&mut self) -> fmt::Result {
        let length = core::mem::take(&mut self.length);
        self.out
            .write_str(str::from_utf8(&self.bytes[..length]).map_err(|_| fmt::Error)?)
    }
}
