//! Printing without an allocator.

use core::fmt::{self, Alignment, Write};

/// Writes what `render` writes, within the formatter's width and alignment, without allocating.
///
/// # Errors
/// If the formatter fails.
#[inline]
pub fn pad(
    f: &mut fmt::Formatter<'_>,
    render: impl Fn(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let Some(width) = f.width() else {
        return render(f);
    };
    let mut length = CharCount(0);
    render(&mut length)?;
    let spare = width.saturating_sub(length.0);
    let before = match f.align() {
        Some(Alignment::Right) => spare,
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Left) | None => 0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    render(f)?;
    (before..spare).try_for_each(|_| f.write_char(fill))
}

struct CharCount(usize);

impl Write for CharCount {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}

/// Prints microseconds, below a million, as the digits after a decimal point: `.25` for 250,000,
/// and nothing for zero.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "a transparent wrapper")]
pub struct SecondFraction(pub u32);

impl fmt::Display for SecondFraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut digits, mut width): (u32, usize) = (self.0, 6);
        if digits == 0 {
            return Ok(());
        }
        while digits.is_multiple_of(10) {
            digits /= 10;
            width -= 1;
        }
        write!(f, ".{digits:0width$}")
    }
}
