//! Reads text by a pattern, and takes down what each code says.

use alloc::vec::Vec;
use core::fmt::Display;

use clock_core::Timestamp;

use super::code::{Name, Number};
use super::field::ordinal_suffix;
use super::lacking::{OptionalPart, ways_of_lacking};
use super::pattern::{Item, Items, Padding, unknown_code};
use super::said::Said;
use crate::calendar::GameCalendar;
use crate::day::hours_time::read_fraction;
use crate::error::{Error, ErrorKind, quote};
use crate::names::{fold_case, list_choices};

impl GameCalendar {
    /// Reads `text` in the form of `pattern`, whose codes are those of
    /// [`DateTime::format`](crate::DateTime::format).
    ///
    /// The text must give a year, and a month and day or a day of the year; or else `%s`. What it
    /// leaves out of the time is zero. Letter case, padding and spaces do not matter, but two
    /// numbers with nothing between them must be padded.
    ///
    /// # Errors
    /// If the text does not fit the pattern, the calendar has no such moment, or the text
    /// contradicts itself, as with a wrong weekday.
    ///
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let read = calendar.parse("%d %B %Y, %I:%M %p", "3 fall 2, 6:30 pm")?;
    /// assert_eq!(read, calendar.timestamp(Date::new(2, 3, 3), HoursTime::new(18, 30, 0))?);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn parse(&self, pattern: &str, text: &str) -> Result<Timestamp, Error> {
        let mut items: Vec<Item<'_>> = Vec::new();
        for item in Items(pattern) {
            match item.map_err(unknown_code)? {
                Item::Shorthand(codes) => items.extend(Items(codes).flatten()),
                item => items.push(item),
            }
        }
        let attempt = |lacks: &[OptionalPart]| {
            let mut reader = Reader {
                said: Said::new(self),
                rest: text,
                lacks,
            };
            reader.read_all(&items).map_err(|error| Failure {
                error,
                unread: reader.rest.trim_start().len(),
            })
        };
        let mut furthest = match attempt(&[]) {
            Ok(timestamp) => return Ok(timestamp),
            Err(failure) => failure,
        };
        for lacks in ways_of_lacking(&items) {
            match attempt(&lacks) {
                Ok(timestamp) => return Ok(timestamp),
                Err(failure) if failure.unread < furthest.unread => furthest = failure,
                Err(_) => {}
            }
        }
        Err(furthest.error)
    }
}

/// Why one attempt failed. The one that read furthest is the likeliest to name the real mistake.
struct Failure {
    error: Error,
    /// In bytes.
    unread: usize,
}

fn starts_with_digit(item: &Item<'_>) -> bool {
    match item {
        Item::Literal(text) => text.starts_with(|first: char| first.is_ascii_digit()),
        _ => matches!(
            item,
            Item::Number(..) | Item::Microseconds | Item::OrdinalDay
        ),
    }
}

/// One attempt at reading a text.
struct Reader<'a> {
    rest: &'a str,
    /// The optional parts that the date is taken to lack.
    lacks: &'a [OptionalPart],
    said: Said<'a>,
}

impl<'a> Reader<'a> {
    fn read_all(&mut self, items: &[Item<'_>]) -> Result<Timestamp, Error> {
        for (index, &item) in items.iter().enumerate() {
            self.read(item, items.get(index + 1).is_some_and(starts_with_digit))?;
        }
        if !self.rest.trim().is_empty() {
            return Err(self.expected("the end of the text"));
        }
        self.said.moment()
    }

    fn read(&mut self, item: Item<'_>, touches_next: bool) -> Result<(), Error> {
        let is_lacking =
            OptionalPart::printed_by(item).is_some_and(|part| self.lacks.contains(&part));
        let definition = &self.said.calendar.model.definition;
        match item {
            Item::Literal(literal) => self.read_literal(literal)?,
            Item::Number(number, _)
                if is_lacking || (number == Number::SeasonDay && definition.seasons.is_empty()) =>
            {
                self.said.numbers.push((number, None));
            }
            Item::Number(number, padding) => {
                let spaces = if padding == Padding::Spaces {
                    self.rest.len() - self.rest.trim_start().len()
                } else {
                    0
                };
                let width = (number.width(&self.said.calendar.model) as usize)
                    .saturating_sub(spaces)
                    .max(1);
                self.read_number(number, if touches_next { width } else { usize::MAX })?;
            }
            Item::Name(name) => self.read_name(
                name,
                if is_lacking {
                    Vec::new()
                } else {
                    self.said.choices(name)
                },
            )?,
            Item::Microseconds => {
                let (digits, rest) = split_digits(
                    self.rest.trim_start(),
                    if touches_next { 6 } else { usize::MAX },
                );
                let micros = read_fraction(digits)
                    .ok_or_else(|| self.expected("up to six digits of a second"))?;
                if *self.said.microsecond.get_or_insert(micros) != micros {
                    return Err(self.expected("the same fraction of a second as before"));
                }
                self.rest = rest;
            }
            Item::OrdinalDay => {
                let day = self.read_number(Number::Day, usize::MAX)?;
                self.read_literal(ordinal_suffix(day as u32))?;
            }
            Item::Shorthand(_) => {}
        }
        Ok(())
    }

    fn read_literal(&mut self, literal: &str) -> Result<(), Error> {
        for word in literal.split_whitespace() {
            self.rest = strip_name(self.rest.trim_start(), word)
                .ok_or_else(|| self.expected(quote(word)))?;
        }
        // Further spaces may be the padding of a number.
        for _ in literal[literal.trim_end().len()..].chars() {
            self.rest = self
                .rest
                .strip_prefix(char::is_whitespace)
                .unwrap_or(self.rest);
        }
        Ok(())
    }

    fn read_number(&mut self, number: Number, most_digits: usize) -> Result<i64, Error> {
        let (text, label) = (self.rest.trim_start(), number.label());
        let is_signed = matches!(number, Number::Year | Number::EraYear | Number::UnixSeconds);
        let unsigned = text.strip_prefix('-').filter(|_| is_signed);
        let (digits, rest) = split_digits(unsigned.unwrap_or(text), most_digits);
        let form = if digits.is_empty() {
            "digits"
        } else {
            "at most 18 digits"
        };
        let size: i64 = digits
            .parse()
            .map_err(|_| self.expected(format_args!("the {label} in {form}")))?;
        let value = if unsigned.is_some() { -size } else { size };
        self.said.numbers.push((number, Some(value)));
        self.rest = rest;
        Ok(value)
    }

    fn read_name(&mut self, name: Name, choices: Vec<&'a str>) -> Result<(), Error> {
        let text = self.rest.trim_start();
        let matches = choices
            .iter()
            .filter_map(|choice| Some((*choice, strip_name(text, choice.trim())?)));
        let (longest, rest) = match matches.min_by_key(|(_, rest)| rest.len()) {
            Some(found) => found,
            None if choices.is_empty() => ("", self.rest),
            None => {
                return Err(
                    self.expected(format_args!("one of {}", list_choices(choices.into_iter())))
                );
            }
        };
        self.said.names.push((name, longest));
        self.rest = rest;
        Ok(())
    }

    fn expected(&self, what: impl Display) -> Error {
        match self.rest.trim_start() {
            "" => Error::new(
                ErrorKind::Parse,
                format_args!("expected {what}, but the text ends"),
            ),
            rest => Error::new(
                ErrorKind::Parse,
                format_args!("expected {what}, but found {}", quote(rest)),
            ),
        }
    }
}

fn split_digits(text: &str, most: usize) -> (&str, &str) {
    text.split_at(
        text.bytes()
            .take(most)
            .take_while(u8::is_ascii_digit)
            .count(),
    )
}

/// `text` without `name` at its start, in any letter case.
fn strip_name<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let mut wanted = name.chars().flat_map(fold_case).peekable();
    let mut characters = text.chars();
    while wanted.peek().is_some() {
        if !fold_case(characters.next()?).all(|folded| wanted.next() == Some(folded)) {
            return None;
        }
    }
    Some(characters.as_str())
}
