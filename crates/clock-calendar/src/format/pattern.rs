//! Splits a pattern into literal text and codes.

use alloc::format;
use alloc::string::String;

use super::code::{Name, Number};
use super::style::{Flags, Padding, Style, WIDEST};
use crate::error::{Error, ErrorKind, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item<'p> {
    Literal(&'p str),
    Number(Number, Style),
    Name(Name, Style),
    /// So many digits of the second's fraction.
    Fraction(u8),
    OrdinalDay,
    /// A code that stands for several, such as `%F`.
    Shorthand(&'static str),
    /// Opens a part that is left out if any code in it gives nothing.
    GroupStart,
    GroupEnd,
}

/// A pattern's items. An unknown code ends them, as an `Err` that holds the pattern from there on.
#[derive(Clone)]
pub(super) struct Items<'p>(pub(super) &'p str);

impl<'p> Iterator for Items<'p> {
    type Item = Result<Item<'p>, &'p str>;

    fn next(&mut self) -> Option<Self::Item> {
        let (item, length) = match *self.0.as_bytes() {
            [] => return None,
            [b'%', ref code @ ..] => {
                if let Some(&item) = letter_at(code) {
                    (item, 2)
                } else if let Some((item, length)) = rarer_code(code) {
                    (item, length + 1)
                } else {
                    return Some(Err(core::mem::take(&mut self.0)));
                }
            }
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

impl<'p> Items<'p> {
    /// The items up to the end of the group that has just been opened.
    pub(super) fn rest_of_group(&mut self) -> impl Iterator<Item = Item<'p>> {
        self.flatten().take_while(|&item| item != Item::GroupEnd)
    }
}

/// The code of one letter that `text` starts with.
#[inline(always)]
pub(super) fn letter_at(text: &[u8]) -> Option<&'static Item<'static>> {
    LETTER_CODES[usize::from(*text.first()?)].as_ref()
}

/// The number that `text` starts with, and the text after it, if its code is like `d` or `-d`. No
/// other flag is nearly as common.
#[inline(always)]
pub(super) fn usual_number(text: &[u8]) -> Option<(Number, Style, &[u8])> {
    let unpadded = text.strip_prefix(b"-");
    let code = unpadded.unwrap_or(text);
    let &Item::Number(number, style) = letter_at(code)? else {
        return None;
    };
    Some((number, unpadded.map_or(style, |_| Style::PLAIN), &code[1..]))
}

/// The flagged or long code that `text` starts with, and its length in bytes.
fn rarer_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    let (flags, code) = Flags::read(text)?;
    if code.len() == text.len() {
        return long_code(text);
    }
    let (item, length) = match LETTER_CODES[usize::from(*code.first()?)] {
        Some(item) => (item, 1),
        None => long_code(code)?,
    };
    let item = match item {
        Item::Number(number, usual) => Item::Number(number, flags.over(usual, Padding::Zeros)),
        Item::Name(name, usual) => Item::Name(name, flags.over(usual, Padding::Spaces)),
        Item::Fraction(_) => Item::Fraction(flags.width().filter(|&digits| digits <= 9)?),
        _ => return None,
    };
    Some((item, text.len() - code.len() + length))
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
    Some(match letter {
        b'Y' => Item::Number(Number::Year, Style::ZEROS),
        b'y' => Item::Number(Number::YearOfCentury, Style::ZEROS),
        b'm' => Item::Number(Number::Month, Style::ZEROS),
        b'd' => Item::Number(Number::Day, Style::ZEROS),
        b'e' => Item::Number(Number::Day, Style::SPACES),
        b'j' => Item::Number(Number::DayOfYear, Style::ZEROS),
        b'u' => Item::Number(Number::Weekday, Style::ZEROS),
        b'w' => Item::Number(Number::WeekdayFromZero, Style::ZEROS),
        b'H' => Item::Number(Number::Hour, Style::ZEROS),
        b'k' => Item::Number(Number::Hour, Style::SPACES),
        b'I' => Item::Number(Number::HalfDayHour, Style::ZEROS),
        b'l' => Item::Number(Number::HalfDayHour, Style::SPACES),
        b'M' => Item::Number(Number::Minute, Style::ZEROS),
        b'S' => Item::Number(Number::Second, Style::ZEROS),
        b's' => Item::Number(Number::UnixSeconds, Style::ZEROS),
        b'f' => Item::Fraction(6),
        b'N' => Item::Fraction(9),
        b'C' => Item::Number(Number::Century, Style::ZEROS),
        b'U' => Item::Number(Number::WeekFromLast, Style::ZEROS),
        b'W' => Item::Number(Number::Week, Style::ZEROS),
        b'B' => Item::Name(Name::Month, Style::PLAIN),
        b'b' | b'h' => Item::Name(Name::MonthShort, Style::PLAIN),
        b'A' => Item::Name(Name::Weekday, Style::PLAIN),
        b'a' => Item::Name(Name::WeekdayShort, Style::PLAIN),
        b'p' => Item::Name(Name::HalfDayUpper, Style::PLAIN),
        b'P' => Item::Name(Name::HalfDayLower, Style::PLAIN),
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

const LONG_CODES: [(&str, Item<'static>); 14] = [
    ("[", Item::GroupStart),
    ("]", Item::GroupEnd),
    ("{date}", Item::Shorthand("%[%A, %]%[%{day_in_month} %]%B")),
    (
        "{day_in_month}",
        Item::Number(Number::DayInMonth, Style::PLAIN),
    ),
    ("EC", Item::Name(Name::Era, Style::PLAIN)),
    ("Ey", Item::Number(Number::EraYear, Style::PLAIN)),
    (
        "{extended_hour}",
        Item::Number(Number::ExtendedHour, Style::ZEROS),
    ),
    (
        "{era_abbreviation}",
        Item::Name(Name::EraShort, Style::PLAIN),
    ),
    ("{year_name}", Item::Name(Name::Year, Style::PLAIN)),
    (
        "{month_number}",
        Item::Number(Number::ShownMonth, Style::PLAIN),
    ),
    ("{ordinal_day}", Item::OrdinalDay),
    ("{season}", Item::Name(Name::Season, Style::PLAIN)),
    (
        "{season_day}",
        Item::Number(Number::SeasonDay, Style::PLAIN),
    ),
    ("{time_of_day}", Item::Name(Name::TimeOfDay, Style::PLAIN)),
];

fn long_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    LONG_CODES
        .iter()
        .find(|(code, _)| text.starts_with(code.as_bytes()))
        .map(|&(code, item)| (item, code.len()))
        .or_else(|| cycle_code(text))
}

/// Reads a code such as `{cycle:2}`, which gives a cycle's position.
fn cycle_code(text: &[u8]) -> Option<(Item<'static>, usize)> {
    let (position, rest) = match text.strip_prefix(b"{cycle:")? {
        [ones @ b'1'..=b'9', b'}', rest @ ..] => (ones - b'0', rest),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'}', rest @ ..] => {
            ((tens - b'0') * 10 + (ones - b'0'), rest)
        }
        _ => return None,
    };
    let item = Item::Name(Name::Cycle(position - 1), Style::PLAIN);
    Some((item, text.len() - rest.len()))
}

/// Refuses an unknown code or a faulty group. It passes over the usual items without making them,
/// since it runs before each print.
pub(super) fn check(pattern: &str) -> Result<(), Error> {
    let mut rest = pattern.as_bytes();
    let mut is_in_group = false;
    let is_number = |letter: u8| matches!(letter_at(&[letter]), Some(Item::Number(..)));
    loop {
        rest = match rest {
            [] if is_in_group => return Err(faulty_group("has a %[ with no %] after it")),
            [] => return Ok(()),
            [b'%', b'-', letter, after @ ..] if is_number(*letter) => after,
            [b'%', letter, after @ ..] if LETTER_CODES[usize::from(*letter)].is_some() => after,
            [b'%', code @ ..] => {
                let Some((item, length)) = rarer_code(code) else {
                    return Err(unknown_code(&pattern[pattern.len() - rest.len()..]));
                };
                is_in_group = match item {
                    // The one shorthand that is a long code has groups of its own.
                    Item::GroupStart | Item::Shorthand(_) if is_in_group => {
                        return Err(faulty_group(
                            "has a %[ or %{date} within a %[, but groups do not nest",
                        ));
                    }
                    Item::GroupEnd if !is_in_group => {
                        return Err(faulty_group("has a %] with no %[ before it"));
                    }
                    Item::GroupStart => true,
                    Item::GroupEnd => false,
                    _ => is_in_group,
                };
                &code[length..]
            }
            [_, after @ ..] => {
                &after[after
                    .iter()
                    .position(|&byte| byte == b'%')
                    .unwrap_or(after.len())..]
            }
        };
    }
}

#[cold]
fn faulty_group(fault: &str) -> Error {
    Error::new(ErrorKind::Parse, format_args!("the pattern {fault}"))
}

#[cold]
fn unknown_code(rest: &str) -> Error {
    let letters = (0..=u8::MAX).filter(|&letter| letter_code(letter).is_some());
    let letters: String = letters
        .flat_map(|letter| ['%', letter.into(), ' '])
        .collect();
    let long_codes = LONG_CODES.map(|(code, _)| code).join(" %");
    let message = format!(
        "the pattern has an unknown code at {}; the codes are {letters}%{long_codes} \
         %{{cycle:1}}, and a number or name may have one of - _ 0 ^ # and a width of up to \
         {WIDEST} after the %",
        quote(rest)
    );
    Error::new(ErrorKind::Parse, message)
}
