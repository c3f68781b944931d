//! Reads text by a pattern, and takes down what each code says.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt::Display;

use clock_core::Timestamp;

use super::code::{Name, Number};
use super::language::Language;
use super::optional_parts::{OptionalPart, absent_part_sets};
use super::parsed_fields::ParsedFields;
use super::pattern::{self, Item, Items};
use super::style::Padding;
use crate::calendar::GameCalendar;
use crate::day::hours_time::read_fraction;
use crate::error::{Error, ErrorKind, quote};
use crate::names::{Spelling, list_choices};
use crate::on_demand::on_demand;

impl GameCalendar {
    /// Reads `text` in the form of `pattern`, whose codes are those of
    /// [`DateTime::format`](crate::DateTime::format).
    ///
    /// The text must give `%s`, or a year with a month and day, a day of the year, or a week and
    /// weekday. What it leaves out of the time is zero, and with no time it is the start of the
    /// date. A name may be full or short, whichever the code. Letter case, padding and spaces do
    /// not matter, but two numbers with nothing between them must be padded.
    ///
    /// # Errors
    /// Returns an error if the text does not fit the pattern, the calendar has no such moment, or
    /// the text contradicts itself, as with a wrong weekday.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let read = calendar.parse("%d %B %Y, %I:%M %p", "3 fall 2, 6:30 pm")?;
    /// assert_eq!(read, calendar.timestamp(Date::new(2, 3, 3), HoursTime::new(18, 30, 0))?);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[doc(alias("strptime", "get_unix_time_from_datetime_string"))]
    #[inline]
    pub fn parse(&self, pattern: &str, text: &str) -> Result<Timestamp, Error> {
        on_demand(|| self.parse_in(Language::OWN, pattern, text))
    }

    #[inline]
    pub(crate) fn parse_in(
        &self,
        language: Language<'_>,
        pattern: &str,
        text: &str,
    ) -> Result<Timestamp, Error> {
        pattern::check(pattern)?;
        let mut items: Vec<Item<'_>> = Vec::with_capacity(16);
        for item in Items(pattern).flatten() {
            match item {
                Item::Shorthand(codes) => items.extend(Items(codes).flatten()),
                item => items.push(item),
            }
        }
        let ways = absent_part_sets(&items, &self.model.definition);
        let mut furthest: Option<Failure> = None;
        // A loose match could take text that belongs to the next code, so exact ones come first.
        for spelling in [Spelling::Exact, Spelling::Loose] {
            for lacks in &ways {
                let mut reader = Reader {
                    parsed: ParsedFields::new(self, language),
                    rest: text,
                    lacks,
                    spelling,
                };
                let error = match reader.read_all(&items) {
                    Ok(timestamp) => return Ok(timestamp),
                    Err(error) => error,
                };
                let unread = reader.rest.trim_start().len();
                if furthest.as_ref().is_none_or(|it| unread < it.unread) {
                    furthest = Some(Failure { error, unread });
                }
            }
        }
        let misfit = || Error::new(ErrorKind::Parse, "the text does not fit the pattern");
        Err(furthest.map_or_else(misfit, |it| it.error))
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
            Item::Number(..) | Item::Fraction(_) | Item::OrdinalDay
        ),
    }
}

/// One attempt at reading a text.
struct Reader<'a> {
    rest: &'a str,
    /// The optional parts that the date is taken to lack.
    lacks: &'a [OptionalPart],
    /// With `Loose`, a name may also have the other length than its code asks for.
    spelling: Spelling,
    parsed: ParsedFields<'a>,
}

impl<'a> Reader<'a> {
    #[inline]
    fn read_all(&mut self, items: &[Item<'_>]) -> Result<Timestamp, Error> {
        let items = self.printed_items(items);
        for (index, &item) in items.iter().enumerate() {
            self.read(item, items.get(index + 1))?;
        }
        if !self.rest.trim().is_empty() {
            return Err(self.expected("the end of the text"));
        }
        self.parsed.moment()
    }

    /// `items` without the groups' marks. Of a group that is left out, only the codes that give
    /// nothing stay, so that the date is checked to lack their parts.
    #[inline]
    fn printed_items<'i, 'p>(&self, items: &'i [Item<'p>]) -> Cow<'i, [Item<'p>]> {
        if !items.iter().any(|item| matches!(item, Item::GroupStart)) {
            return items.into();
        }
        let mut printed: Vec<Item<'p>> = Vec::new();
        let parts = items.split(|item| matches!(item, Item::GroupStart | Item::GroupEnd));
        for (index, part) in parts.enumerate() {
            // Groups do not nest, so every second part is one.
            let is_left_out = index % 2 == 1 && part.iter().any(|&item| self.gives_nothing(item));
            printed.extend(
                part.iter()
                    .filter(|&&item| !is_left_out || self.gives_nothing(item)),
            );
        }
        printed.into()
    }

    /// Whether the calendar has no such thing as `item` prints, or the date is taken to lack it.
    #[inline]
    fn gives_nothing(&self, item: Item<'_>) -> bool {
        let model = &self.parsed.calendar.model;
        let is_never_given = match item {
            Item::Number(Number::SeasonDay, _) => model.definition.seasons.is_empty(),
            Item::Number(Number::Week | Number::WeekFromLast, _) => model.week.is_none(),
            Item::Name(name, _) => self.parsed.choices(name).is_empty(),
            _ => false,
        };
        is_never_given
            || OptionalPart::printed_by(item, &model.definition)
                .is_some_and(|part| self.lacks.contains(&part))
    }

    #[inline]
    fn read(&mut self, item: Item<'_>, next: Option<&Item<'_>>) -> Result<(), Error> {
        let touches_next = next.is_some_and(starts_with_digit);
        // Seconds since the epoch have no width, so they take all but the fraction's digits.
        if let (Item::Number(Number::UnixSeconds, _), Some(&Item::Fraction(width))) = (item, next) {
            let unsigned = self.rest.trim_start().trim_start_matches('-');
            let (digits, _) = split_digits(unsigned, usize::MAX);
            self.read_number(
                Number::UnixSeconds,
                digits.len().saturating_sub(width.into()),
            )?;
            return Ok(());
        }
        let most_digits = |width: usize| if touches_next { width } else { usize::MAX };
        match item {
            Item::Literal(literal) => self.read_literal(literal)?,
            Item::Number(number, _) if self.gives_nothing(item) => {
                self.parsed.numbers.push((number, None))
            }
            Item::Number(number, style) => {
                let spaces = match style.padding {
                    Padding::Spaces => self.rest.len() - self.rest.trim_start().len(),
                    Padding::Zeros | Padding::None => 0,
                };
                let width = style.width_or(number.width(&self.parsed.calendar.model)) as usize;
                self.read_number(number, most_digits(width.saturating_sub(spaces).max(1)))?;
            }
            Item::Name(name, _) if self.gives_nothing(item) => self.parsed.names.push((name, "")),
            Item::Name(name, style) => {
                if style.padding == Padding::Zeros {
                    self.rest = self.rest.trim_start().trim_start_matches('0');
                }
                self.read_name(name)?;
            }
            Item::Fraction(width) => {
                let (digits, rest) =
                    split_digits(self.rest.trim_start(), most_digits(width.into()));
                let micros = read_fraction(digits)
                    .ok_or_else(|| self.expected("up to six digits of a second"))?;
                if *self.parsed.microsecond.get_or_insert(micros) != micros {
                    return Err(self.expected("the same fraction of a second as before"));
                }
                self.rest = rest;
            }
            Item::OrdinalDay => {
                let day = self.read_number(Number::Day, usize::MAX)?;
                self.read_literal(self.parsed.language.ordinal_ending(day as u32))?;
            }
            Item::Shorthand(_) | Item::GroupStart | Item::GroupEnd => {}
        }
        Ok(())
    }

    #[inline]
    fn read_literal(&mut self, literal: &str) -> Result<(), Error> {
        if let Some(rest) = self.rest.strip_prefix(literal)
            && self.spelling == Spelling::Exact
        {
            self.rest = rest;
            return Ok(());
        }
        for word in literal.split_whitespace() {
            self.rest = self
                .spelling
                .strip_name(self.rest.trim_start(), word)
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

    #[inline]
    fn read_number(&mut self, number: Number, most_digits: usize) -> Result<i64, Error> {
        let text = self.rest.trim_start();
        let is_signed = matches!(
            number,
            Number::Year | Number::Century | Number::EraYear | Number::UnixSeconds
        );
        let unsigned = text.strip_prefix('-').filter(|_| is_signed);
        let (digits, rest) = split_digits(unsigned.unwrap_or(text), most_digits);
        let form = if digits.is_empty() {
            "digits"
        } else {
            "at most 18 digits"
        };
        let size: i64 = digits
            .parse()
            .map_err(|_| self.expected(format_args!("the {} in {form}", number.label())))?;
        let value = if unsigned.is_some() { -size } else { size };
        self.parsed.numbers.push((number, Some(value)));
        self.rest = rest;
        Ok(value)
    }

    /// Takes the longest of the names that the text may give for `code`.
    #[inline]
    fn read_name(&mut self, code: Name) -> Result<(), Error> {
        let text = self.rest.trim_start();
        let other_length = code
            .other_length()
            .filter(|_| self.spelling == Spelling::Loose);
        let choices = [code].into_iter().chain(other_length).flat_map(|name| {
            self.parsed
                .choices(name)
                .into_iter()
                .map(move |choice| (name, choice))
        });
        let matches = choices
            .filter_map(|found| Some((found, self.spelling.strip_name(text, found.1.trim())?)));
        // The start of a misspelt name is not its abbreviation.
        let matches = matches.filter(|&((name, _), rest)| {
            name == code || !rest.starts_with(|next: char| next.is_ascii_alphabetic())
        });
        let Some((found, rest)) = matches.min_by_key(|(_, rest)| rest.len()) else {
            let choices = list_choices(&mut self.parsed.choices(code).into_iter());
            return Err(self.expected(format_args!("one of {choices}")));
        };
        self.parsed.names.push(found);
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

#[inline]
fn split_digits(text: &str, most: usize) -> (&str, &str) {
    text.split_at(
        text.bytes()
            .take(most)
            .take_while(u8::is_ascii_digit)
            .count(),
    )
}
