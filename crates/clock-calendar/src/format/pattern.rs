//! Splits a pattern into literal text and codes.

use super::field::{Name, Number};
use crate::error::quote;
use crate::{Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item<'p> {
    Literal(&'p str),
    Number(Number, Padding),
    Name(Name),
    Microseconds,
    OrdinalDay,
    /// A code that stands for several, such as `%F`.
    Shorthand(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Padding {
    Zeros,
    Spaces,
    None,
}

/// A pattern's items. An unknown code ends them, as an `Err` that holds the pattern from there on.
pub(super) struct Items<'p>(pub(super) &'p str);

impl<'p> Iterator for Items<'p> {
    type Item = Result<Item<'p>, &'p str>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (item, length) = match self.0.as_bytes() {
            [] => return None,
            [b'%', after_percent @ ..] => match code(after_percent) {
                Some((item, length)) => (item, length + 1),
                None => return Some(Err(core::mem::take(&mut self.0))),
            },
            bytes => {
                let length = bytes.iter().position(|&byte| byte == b'%').unwrap_or(bytes.len());
                (Item::Literal(&self.0[..length]), length)
            }
        };
        self.0 = &self.0[length..];
        Some(Ok(item))
    }
}

/// The item that `text` starts with, and its length in bytes.
#[inline]
fn code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    let padding = match text.first()? {
        b'-' => Padding::None,
        b'_' => Padding::Spaces,
        b'0' => Padding::Zeros,
        _ => return unflagged_code(text),
    };
    match unflagged_code(&text[1..])? {
        (Item::Number(number, _), length) => Some((Item::Number(number, padding), length + 1)),
        _ => None,
    }
}

#[inline]
fn unflagged_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    let zeros = |number: Number| Item::Number(number, Padding::Zeros);
    let spaces = |number: Number| Item::Number(number, Padding::Spaces);
    let item = match text.first()? {
        b'Y' => zeros(Number::Year),
        b'y' => zeros(Number::YearOfCentury),
        b'm' => zeros(Number::Month),
        b'd' => zeros(Number::Day),
        b'e' => spaces(Number::Day),
        b'j' => zeros(Number::DayOfYear),
        b'u' => zeros(Number::Weekday),
        b'w' => zeros(Number::WeekdayFromZero),
        b'H' => zeros(Number::Hour),
        b'k' => spaces(Number::Hour),
        b'I' => zeros(Number::HalfDayHour),
        b'l' => spaces(Number::HalfDayHour),
        b'M' => zeros(Number::Minute),
        b'S' => zeros(Number::Second),
        b's' => zeros(Number::UnixSeconds),
        b'f' => Item::Microseconds,
        b'B' => Item::Name(Name::Month),
        b'b' | b'h' => Item::Name(Name::MonthShort),
        b'A' => Item::Name(Name::Weekday),
        b'a' => Item::Name(Name::WeekdayShort),
        b'p' => Item::Name(Name::HalfDayUpper),
        b'P' => Item::Name(Name::HalfDayLower),
        b'F' => Item::Shorthand("%Y-%m-%d"),
        b'D' => Item::Shorthand("%m/%d/%y"),
        b'T' => Item::Shorthand("%H:%M:%S"),
        b'R' => Item::Shorthand("%H:%M"),
        b'r' => Item::Shorthand("%I:%M:%S %p"),
        b'n' => Item::Literal("\n"),
        b't' => Item::Literal("\t"),
        b'%' => Item::Literal("%"),
        _ => return long_code(text),
    };
    Some((item, 1))
}

const LONG_CODES: [(&str, Item<'static>); 9] = [
    ("EC", Item::Name(Name::Era)),
    ("Ey", Item::Number(Number::EraYear, Padding::None)),
    ("{era_abbreviation}", Item::Name(Name::EraShort)),
    ("{year_name}", Item::Name(Name::Year)),
    ("{month_number}", Item::Number(Number::ShownMonth, Padding::None)),
    ("{ordinal_day}", Item::OrdinalDay),
    ("{season}", Item::Name(Name::Season)),
    ("{season_day}", Item::Number(Number::SeasonDay, Padding::None)),
    ("{time_of_day}", Item::Name(Name::TimeOfDay)),
];

fn long_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    LONG_CODES.iter().find(|(code, _)| text.starts_with(code.as_bytes())).map(|&(code, item)| (item, code.len()))
}

#[inline]
pub(super) fn check(pattern: &str) -> Result<(), Error> {
    Items(pattern).find_map(Result::err).map_or(Ok(()), |rest| Err(unknown_code(rest)))
}

#[cold]
pub(super) fn unknown_code(rest: &str) -> Error {
    let long_codes = LONG_CODES.map(|(code, _)| code).join(" %");
    let message = format_args!(
        "the pattern has an unknown code at {}; the codes are %Y %y %m %d %e %j %u %w %H %k %I %l %M %S %s %f %B %b %h \
         %A %a %p %P %F %D %T %R %r %n %t %% %{long_codes}, and a number may have -, _ or 0 after the %",
        quote(rest)
    );
    Error::new(ErrorKind::Parse, message)
}
