use core::fmt::{self, Write};

use clock_core::__private::text::pad;

use super::field::ordinal_suffix;
use super::pattern;
use super::pattern::{Item, Items, Padding};
use crate::date::date_time::DateTime;
use crate::error::Error;

/// A date and a checked pattern, from [`DateTime::format`]. Printing it allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formatted<'a> {
    now: DateTime<'a>,
    pattern: &'a str,
}

impl<'a> DateTime<'a> {
    /// This date in the form of `pattern`, ready to print.
    ///
    /// | Code | Gives | Code | Gives |
    /// | --- | --- | --- | --- |
    /// | `%Y` `%y` | year; its last two digits | `%H` `%k` | hour; padded with spaces |
    /// | `%m` | month's position | `%I` `%l` | hour of the half day; padded with spaces |
    /// | `%B` `%b` `%h` | month's name; short name | `%p` `%P` | `AM` or `PM`; in lower case |
    /// | `%d` `%e` | displayed day; padded with spaces | `%M` `%S` `%f` | minute; second; six digits of microseconds |
    /// | `%j` | day of the year | `%s` | seconds since the epoch |
    /// | `%A` `%a` | weekday's name; short name | `%F` `%D` | `%Y-%m-%d`; `%m/%d/%y` |
    /// | `%u` `%w` | weekday from 1; with the last as 0 | `%T` `%R` `%r` | `%H:%M:%S`; `%H:%M`; `%I:%M:%S %p` |
    /// | `%EC` `%{era_abbreviation}` | era's name; short name | `%Ey` | year as its era numbers it |
    /// | `%{season}` `%{season_day}` | season; day of it | `%{year_name}` | year's name |
    /// | `%{ordinal_day}` | `1st`, `22nd`, in English | `%{month_number}` | month's number for players |
    /// | `%{time_of_day}` | name of the time of day | `%n` `%t` `%%` | newline; tab; `%` |
    ///
    /// Numbers are padded as strftime pads them, or wider if this calendar's values need it. After
    /// the `%`, `-` turns padding off, `_` pads with spaces and `0` with zeros. A code gives
    /// nothing where the date has no such thing, such as a weekday outside the week.
    ///
    /// # Errors
    /// If the pattern has an unknown code.
    ///
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let now = calendar.date_time(Timestamp::EPOCH);
    /// assert_eq!(now.format("%a %-d %B, year %-Y, %-I:%M %P")?.to_string(), "Mon 1 Spring, year 1, 12:00 am");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn format(&self, pattern: &'a str) -> Result<Formatted<'a>, Error> {
        pattern::check(pattern)?;
        Ok(Formatted {
            now: *self,
            pattern,
        })
    }
}

impl fmt::Display for DateTime<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Formatted {
            now: *self,
            pattern: "%Y-%m-%d %H:%M:%S",
        }
        .fmt(f)
    }
}

impl fmt::Display for Formatted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| {
            let mut buffer = Buffer {
                bytes: [0; Buffer::CAPACITY],
                length: 0,
                out,
            };
            write_items(&self.now, self.pattern, &mut buffer)?;
            buffer.flush()
        })
    }
}

fn write_items(now: &DateTime<'_>, pattern: &str, buffer: &mut Buffer<'_>) -> fmt::Result {
    let (mut items, time) = (Items(pattern), now.time());
    while let Some(Ok(item)) = items.next() {
        match item {
            Item::Literal(text) => buffer.text(text)?,
            Item::Number(number, padding) => {
                if let Some(value) = number.value(now, time) {
                    buffer.number(value, number.width(now.model()), padding)?;
                }
            }
            Item::Name(name) => buffer.text(name.value(now).unwrap_or_default())?,
            Item::Microseconds => buffer.number(time.microsecond().into(), 6, Padding::Zeros)?,
            Item::OrdinalDay => {
                buffer.number(now.displayed_day().into(), 1, Padding::None)?;
                buffer.text(ordinal_suffix(now.displayed_day()))?;
            }
            Item::Shorthand(codes) => write_items(now, codes, buffer)?,
        }
    }
    Ok(())
}

/// Gathers the small pieces, since each call to the writer behind a formatter costs more than the
/// piece.
struct Buffer<'a> {
    bytes: [u8; Buffer::CAPACITY],
    length: usize,
    out: &'a mut dyn Write,
}

impl Buffer<'_> {
    const CAPACITY: usize = 64;

    #[inline(always)]
    fn text(&mut self, text: &str) -> fmt::Result {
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
    fn number(&mut self, value: i64, width: u32, padding: Padding) -> fmt::Result {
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

    fn flush(&mut self) -> fmt::Result {
        let length = core::mem::take(&mut self.length);
        self.out
            .write_str(str::from_utf8(&self.bytes[..length]).map_err(|_| fmt::Error)?)
    }
}
