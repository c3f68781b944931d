//! Splits a pattern into literal text and codes.

use super::code::{Name, Number};
use crate::error::{Error, ErrorKind, quote};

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

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (item, length) = match *self.0.as_bytes() {
            [] => return None,
            [b'%', letter, ..] if let Some(item) = LETTER_CODES[usize::from(letter)] => (item, 2),
            [b'%', ref rest @ ..] => match rarer_code(rest) {
                Some((item, length)) => (item, length + 1),
                None => return Some(Err(core::mem::take(&mut self.0))),
            },
            [_, ref rest @ ..] => {
                let length = 1 + rest
                    .iter()
                    .position(|&byte| byte == b'%')
                    .unwrap_or(rest.len());
                (Item::Literal(&self.0[..length]), length)
            }
        };
        self.0 = &self.0[length..];
        Some(Ok(item))
    }
}

/// The flagged or long code that `text` starts with, and its length in bytes.
fn rarer_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    let padding = match text.first()? {
        b'-' => Padding::None,
        b'_' => Padding::Spaces,
        b'0' => Padding::Zeros,
        _ => return long_code(text),
    };
    match LETTER_CODES[usize::from(*text.get(1)?)]
        .map(|item| (item, 1))
        .or_else(|| long_code(&text[1..]))?
    {
        (Item::Number(number, _), length) => Some((Item::Number(number, padding), length + 1)),
        _ => None,
    }
}

/// The item for each byte that is a code by itself.
static LETTER_CODES: [Option<Item<'static>>; 256] = {
    let mut table = [None; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = letter_code(byte as u8);
        byte += 1;
    }
    table
};

const fn letter_code(letter: u8) -> Option<Item<'static>> {
    use Padding::{Spaces, Zeros};
    Some(match letter {
        b'Y' => Item::Number(Number::Year, Zeros),
        b'y' => Item::Number(Number::YearOfCentury, Zeros),
        b'm' => Item::Number(Number::Month, Zeros),
        b'd' => Item::Number(Number::Day, Zeros),
        b'e' => Item::Number(Number::Day, Spaces),
        b'j' => Item::Number(Number::DayOfYear, Zeros),
        b'u' => Item::Number(Number::Weekday, Zeros),
        b'w' => Item::Number(Number::WeekdayFromZero, Zeros),
        b'H' => Item::Number(Number::Hour, Zeros),
        b'k' => Item::Number(Number::Hour, Spaces),
        b'I' => Item::Number(Number::HalfDayHour, Zeros),
        b'l' => Item::Number(Number::HalfDayHour, Spaces),
        b'M' => Item::Number(Number::Minute, Zeros),
        b'S' => Item::Number(Number::Second, Zeros),
        b's' => Item::Number(Number::UnixSeconds, Zeros),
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
        _ => return None,
    })
}

const LONG_CODES: [(&str, Item<'static>); 9] = [
    ("EC", Item::Name(Name::Era)),
    ("Ey", Item::Number(Number::EraYear, Padding::None)),
    ("{era_abbreviation}", Item::Name(Name::EraShort)),
    ("{year_name}", Item::Name(Name::Year)),
    (
        "{month_number}",
        Item::Number(Number::ShownMonth, Padding::None),
    ),
    ("{ordinal_day}", Item::OrdinalDay),
    ("{season}", Item::Name(Name::Season)),
    (
        "{season_day}",
        Item::Number(Number::SeasonDay, Padding::None),
    ),
    ("{time_of_day}", Item::Name(Name::TimeOfDay)),
];

fn long_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    LONG_CODES
        .iter()
        .find(|(code, _)| text.starts_with(code.as_bytes()))
        .map(|&(code, item)| (item, code.len()))
}

/// Refuses an unknown code. It passes over the items without making them, since it runs before each
/// print.
pub(super) fn check(pattern: &str) -> Result<(), Error> {
    let mut rest = pattern.as_bytes();
    loop {
        rest = match rest {
            [] => return Ok(()),
            [b'%', letter, after @ ..] if LETTER_CODES[usize::from(*letter)].is_some() => after,
            [b'%', code @ ..] => match rarer_code(code) {
                Some((_, length)) => &code[length..],
                None => return Err(unknown_code(&pattern[pattern.len() - rest.len()..])),
            },
            [_, after @ ..] => after,
        };
    }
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
