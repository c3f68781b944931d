use alloc::format;
use core::fmt;
use core::str::FromStr;

use clock_core::Micros;

use super::hours_time::HoursTime;
use super::written_time::WrittenTime;
use crate::error::{Error, ErrorKind, quote};
use crate::recurrence::rule_offset::RuleOffset;
use crate::season::sun_event::SunEvent;

/// When a time of day starts, as a file may give it: `6:00`, `sunrise` or `sunset-0:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PartStart {
    Fixed(WrittenTime),
    Sun(SunEvent, RuleOffset),
}

impl From<HoursTime> for PartStart {
    fn from(time: HoursTime) -> Self {
        Self::Fixed(time.into())
    }
}

impl fmt::Display for PartStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fixed(time) => time.fmt(f),
            Self::Sun(event, by) if by == Micros::ZERO.into() => f.write_str(event.word()),
            Self::Sun(event, by) => write!(f, "{}{by}", event.word()),
        }
    }
}

impl FromStr for PartStart {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        let after = |word: &str| {
            let (start, rest) = text.trim().split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then(|| rest.trim())
        };
        if after("sun").is_none() {
            return text.parse().map(Self::Fixed);
        }
        let with_event = |event: SunEvent| match after(event.word())? {
            "" => Some(Self::Sun(event, Micros::ZERO.into())),
            by if by.starts_with(['+', '-', '−']) => Some(Self::Sun(event, by.parse().ok()?)),
            _ => None,
        };
        let start = SunEvent::BOTH.into_iter().find_map(with_event);
        start.ok_or_else(|| {
            let message = format!(
                "{} is not a time such as \"sunrise\", \"sunrise+1:00\" or \"sunset-0:30\"",
                quote(text)
            );
            Error::new(ErrorKind::Parse, message)
        })
    }
}
