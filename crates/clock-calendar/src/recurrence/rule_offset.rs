use alloc::format;
use core::fmt;
use core::str::FromStr;

use clock_core::__private::text::SecondFraction;
use clock_core::Micros;

use crate::day::hours_time::read_fraction;
use crate::day::span_parts::SpanParts;
use crate::day::span_text::read_span;
use crate::day::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::error::{Error, ErrorKind, quote};

/// How far [`Recurrence::offset`](crate::Recurrence::offset) moves a rule, earlier or later.
///
/// You rarely name this type: pass [`SpanParts`], whose days, hours and minutes are those of the
/// calendar that the rule meets, or [`Micros`]. As text it is `"-0:30"`, `"+1:00:30.5"` or
/// `"2d 6:00"`, or in words as `"-30m"` or `"2 days 6 hours"`. A part may be larger than the next
/// unit.
///
/// # Examples
/// ```
/// use clock_calendar::{RuleOffset, ToSpan};
///
/// assert_eq!("-0:30".parse::<RuleOffset>()?, (-30.minutes()).into());
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleOffset {
    is_earlier: bool,
    days: u64,
    hours: u32,
    minutes: u32,
    /// The seconds and their fraction, which are the same in every calendar.
    micros: u64,
}

impl RuleOffset {
    pub(crate) fn in_units(self, units: CalendarUnits) -> Result<Micros, Error> {
        let whole = units.join(SpanParts::new(self.days, self.hours, self.minutes, 0))?;
        let size = whole
            .as_micros()
            .checked_add_unsigned(self.micros)
            .ok_or_else(|| Error::overflow("the span"))?;
        Ok(Micros::from_micros(if self.is_earlier {
            -size
        } else {
            size
        }))
    }

    #[inline]
    fn read(text: &str) -> Option<Self> {
        let is_earlier = text.starts_with(['-', '−']);
        let size = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let in_words = read_span(size).ok().map(Self::from);
        let size = in_words.or_else(|| Self::read_clock_face(size))?;
        Some(Self { is_earlier, ..size })
    }

    /// Reads a span forwards that is written as in `2d 6:00`.
    #[inline]
    fn read_clock_face(text: &str) -> Option<Self> {
        let (days, time) = text.split_once(['d', 'D']).unwrap_or(("0", text));
        let (hours, rest) = time.split_once(':')?;
        let (minutes, rest) = rest.split_once(':').unwrap_or((rest, "0"));
        let (seconds, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
        let whole_micros = number::<u64>(seconds)?.checked_mul(MICROS_PER_SECOND)?;
        Some(Self {
            is_earlier: false,
            days: number(days)?,
            hours: number(hours)?,
            minutes: number(minutes)?,
            micros: whole_micros.checked_add(read_fraction(fraction)?.into())?,
        })
    }
}

fn number<T: FromStr>(digits: &str) -> Option<T> {
    let digits = digits.trim();
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

impl From<Micros> for RuleOffset {
    fn from(span: Micros) -> Self {
        Self {
            is_earlier: span.is_negative(),
            days: 0,
            hours: 0,
            minutes: 0,
            micros: span.as_micros().unsigned_abs(),
        }
    }
}

impl From<SpanParts> for RuleOffset {
    fn from(parts: SpanParts) -> Self {
        Self {
            is_earlier: parts.is_negative(),
            days: parts.days(),
            hours: parts.hours(),
            minutes: parts.minutes(),
            micros: u64::from(parts.seconds()) * MICROS_PER_SECOND
                + u64::from(parts.microseconds()),
        }
    }
}

impl fmt::Display for RuleOffset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_earlier { "-" } else { "+" })?;
        if self.days > 0 {
            write!(f, "{}d ", self.days)?;
        }
        write!(f, "{}:{:02}", self.hours, self.minutes)?;
        if self.micros > 0 {
            let fraction = SecondFraction((self.micros % MICROS_PER_SECOND) as u32);
            write!(f, ":{:02}{fraction}", self.micros / MICROS_PER_SECOND)?;
        }
        Ok(())
    }
}

impl FromStr for RuleOffset {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.trim()).ok_or_else(|| {
            let message = format!(
                "{} is not a span such as \"-0:30\", \"+1:00\" or \"2d 6:00\"",
                quote(text)
            );
            Error::new(ErrorKind::Parse, message)
        })
    }
}
