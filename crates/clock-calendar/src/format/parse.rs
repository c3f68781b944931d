//! Reads text by a pattern: takes down what each code says, works out the moment from some of that,
//! and checks all of it against that moment.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use clock_core::Timestamp;

use super::field::{Name, Number, morning_hours, ordinal_suffix};
use super::pattern::{Item, Items, Padding, unknown_code};
use crate::calendar::GameCalendar;
use crate::date::Date;
use crate::date::date_time::DateTime;
use crate::day::hours_time::{HoursTime, read_fraction};
use crate::error::{Error, ErrorKind, Locate, check_range, quote};
use crate::names::{abbreviate, find_name, fold_case, list_choices, same_name};
use crate::year::era::numbering;

impl GameCalendar {
    /// Reads `text` in the form of `pattern`, whose codes are those of [`DateTime::format`].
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
        // A code that printed nothing could take the next one's text, so each way of lacking things
        // is tried.
        let may_lack = items
            .iter()
            .fold(0, |parts, &item| parts | optional_part(item));
        let attempt = |lacks: u8| {
            let (numbers, names) = (Vec::new(), Vec::new());
            let mut reader = Reader {
                calendar: self,
                rest: text,
                lacks,
                numbers,
                names,
                microsecond: None,
            };
            reader
                .read_all(&items)
                .map_err(|error| (reader.rest.trim_start().len(), error))
        };
        let mut best = attempt(0);
        for lacks in (1..=may_lack).filter(|lacks| lacks & !may_lack == 0) {
            let Err((least_unread, _)) = best else { break };
            match attempt(lacks) {
                Err((unread, _)) if unread >= least_unread => {}
                better => best = better,
            }
        }
        best.map_err(|(_, error)| error)
    }
}

/// A bit for each thing that some of a calendar's dates have and others lack, or else 0.
const fn optional_part(item: Item<'_>) -> u8 {
    match item {
        Item::Name(Name::Weekday | Name::WeekdayShort)
        | Item::Number(Number::Weekday | Number::WeekdayFromZero, _) => 1,
        Item::Number(Number::ShownMonth, _) => 2,
        Item::Name(Name::Era | Name::EraShort) => 4,
        _ => 0,
    }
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

struct Reader<'a> {
    calendar: &'a GameCalendar,
    rest: &'a str,
    /// The optional parts that the date is taken to lack.
    lacks: u8,
    /// `None` for what it lacks.
    numbers: Vec<(Number, Option<i64>)>,
    /// Empty for what it lacks.
    names: Vec<(Name, &'a str)>,
    microsecond: Option<u32>,
}

/// Taking down what the text says.
impl<'a> Reader<'a> {
    fn read_all(&mut self, items: &[Item<'_>]) -> Result<Timestamp, Error> {
        for (index, &item) in items.iter().enumerate() {
            self.read(item, items.get(index + 1).is_some_and(starts_with_digit))?;
        }
        if !self.rest.trim().is_empty() {
            return Err(self.expected("the end of the text"));
        }
        let timestamp = self.timestamp()?;
        self.check_against(&self.calendar.date_time(timestamp))?;
        Ok(timestamp)
    }

    fn read(&mut self, item: Item<'_>, touches_next: bool) -> Result<(), Error> {
        let is_lacking = optional_part(item) & self.lacks != 0;
        let definition = &self.calendar.model.definition;
        match item {
            Item::Literal(literal) => self.read_literal(literal)?,
            Item::Number(number, _)
                if is_lacking || (number == Number::SeasonDay && definition.seasons.is_empty()) =>
            {
                self.numbers.push((number, None));
            }
            Item::Number(number, padding) => {
                let spaces = if padding == Padding::Spaces {
                    self.rest.len() - self.rest.trim_start().len()
                } else {
                    0
                };
                let width = (number.width(&self.calendar.model) as usize)
                    .saturating_sub(spaces)
                    .max(1);
                self.read_number(number, if touches_next { width } else { usize::MAX })?;
            }
            Item::Name(name) => self.read_name(
                name,
                if is_lacking {
                    Vec::new()
                } else {
                    self.choices(name)
                },
            )?,
            Item::Microseconds => {
                let (digits, rest) = split_digits(
                    self.rest.trim_start(),
                    if touches_next { 6 } else { usize::MAX },
                );
                let micros = read_fraction(digits)
                    .ok_or_else(|| self.expected("up to six digits of a second"))?;
                if *self.microsecond.get_or_insert(micros) != micros {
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
        self.numbers.push((number, Some(value)));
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
        self.names.push((name, longest));
        self.rest = rest;
        Ok(())
    }

    fn choices(&self, name: Name) -> Vec<&'a str> {
        let (calendar, definition) = (self.calendar, &self.calendar.model.definition);
        match name {
            Name::Month => calendar.month_names().collect(),
            Name::MonthShort => definition
                .months
                .iter()
                .map(|month| abbreviate(&month.name, month.abbreviation.as_deref()))
                .collect(),
            Name::Weekday => calendar.weekday_names().collect(),
            Name::WeekdayShort => calendar.weekday_abbreviations().collect(),
            Name::HalfDayUpper | Name::HalfDayLower => ["AM", "PM"].into(),
            Name::Era => definition
                .eras
                .iter()
                .map(|era| era.name.as_str())
                .collect(),
            Name::EraShort => definition.eras.iter().map(|era| era.short_name()).collect(),
            Name::Year => definition
                .year_names
                .iter()
                .flat_map(|years| &years.names)
                .map(|name| name.as_str())
                .collect(),
            Name::Season => calendar.season_names().collect(),
            Name::TimeOfDay => calendar.time_of_day_names().collect(),
        }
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

/// Working out the moment.
impl Reader<'_> {
    fn number(&self, wanted: Number) -> Option<i64> {
        self.numbers
            .iter()
            .find(|(number, _)| *number == wanted)
            .and_then(|&(_, value)| value)
    }

    /// The index of what the text gave for the first of `wanted` that it has.
    fn index(&self, wanted: [Name; 2]) -> Result<Option<usize>, Error> {
        let given = |wanted: &Name| {
            self.names
                .iter()
                .find(|(name, text)| name == wanted && !text.is_empty())
        };
        let Some(&(name, text)) = wanted.iter().find_map(given) else {
            return Ok(None);
        };
        find_name(text, self.choices(name).into_iter())
            .at(name.label())
            .map(Some)
    }

    fn timestamp(&self) -> Result<Timestamp, Error> {
        if let Some(seconds) = self.number(Number::UnixSeconds) {
            let micros =
                i128::from(seconds) * 1_000_000 + i128::from(self.microsecond.unwrap_or(0));
            return micros
                .try_into()
                .map(Timestamp::from_micros)
                .map_err(|_| Error::overflow("the count of seconds"));
        }
        self.calendar.timestamp(self.date()?, self.time()?)
    }

    fn year(&self) -> Result<i64, Error> {
        if let Some(year) = self.number(Number::Year) {
            return Ok(year);
        }
        let year = self
            .number(Number::EraYear)
            .ok_or_else(|| missing("a year (%Y, or %Ey)"))?;
        let era = self.index([Name::Era, Name::EraShort])?;
        let (zero, direction) = era.map_or((0, 1), |era| {
            numbering(&self.calendar.model.definition.eras, era)
        });
        Ok(zero.saturating_add(year * direction))
    }

    fn date(&self) -> Result<Date, Error> {
        let model = &self.calendar.model;
        let year = model.check_year(self.year()?)?;
        if let Some(day) = self.number(Number::DayOfYear) {
            let day = check_range(day, 1..=year.layout.total().days.into()).at("day of the year")?
                as u32
                - 1;
            let month = year.layout.month_of(day);
            return Ok(Date::new(
                year.number,
                month as u32 + 1,
                day - year.layout.month_start(month) + 1,
            ));
        }
        let month = match (self.number(Number::Month), self.number(Number::ShownMonth)) {
            (Some(position), _) => {
                check_range(position, 1..=year.layout.month_count() as i64).at("month")? as usize
                    - 1
            }
            (None, Some(number)) => {
                let number = check_range(number, 1..=year.layout.total().months.into())
                    .at("month number")?;
                year.layout
                    .before
                    .partition_point(|before| i64::from(before.months) < number)
                    - 1
            }
            (None, None) => self
                .index([Name::Month, Name::MonthShort])?
                .ok_or_else(|| missing("a month (%m or %B)"))?,
        };
        let (offset, days) = (
            model.definition.months[month].day_offset.0,
            year.layout.month_days(month),
        );
        let day = self
            .number(Number::Day)
            .ok_or_else(|| missing("a day (%d or %j)"))?;
        if offset != 0 && days != 0 {
            check_range(day, 1 + offset..=i64::from(days) + offset).at("day")?;
        }
        Ok(Date::new(
            year.number,
            month as u32 + 1,
            narrow(day.saturating_sub(offset)).at("day")?,
        ))
    }

    fn time(&self) -> Result<HoursTime, Error> {
        let half = i64::from(morning_hours(self.calendar.units()));
        let hour = match (self.number(Number::Hour), self.number(Number::HalfDayHour)) {
            (None, Some(hour)) => {
                let halves = self.index([Name::HalfDayUpper, Name::HalfDayLower])?;
                let halves = halves
                    .ok_or_else(|| missing("AM or PM (%p) with an hour of the half day"))?
                    as i64;
                check_range(hour, 1..=half).at("hour")? % half + halves * half
            }
            (hour, _) => hour.unwrap_or(0),
        };
        let part = |number: Number| narrow(self.number(number).unwrap_or(0)).at(number.label());
        let time = HoursTime::new(
            narrow(hour).at("hour")?,
            part(Number::Minute)?,
            part(Number::Second)?,
        );
        Ok(time.with_microsecond(self.microsecond.unwrap_or(0)))
    }

    fn check_against(&self, now: &DateTime<'_>) -> Result<(), Error> {
        let contradiction = |label: &str, sides: [Option<String>; 2]| {
            let [given, actual] = sides.map(|side| side.unwrap_or_else(|| "none".into()));
            let message =
                format_args!("the text gives the {label} as {given}, but at {now} it is {actual}");
            Err(Error::new(ErrorKind::Parse, message))
        };
        for &(number, given) in &self.numbers {
            let actual = number.value(now, now.time());
            if actual != given {
                return contradiction(
                    number.label(),
                    [given, actual].map(|side| side.map(|value| value.to_string())),
                );
            }
        }
        for &(name, given) in &self.names {
            let actual = name.value(now).unwrap_or_default();
            if !same_name(given, actual) {
                return contradiction(
                    name.label(),
                    [given, actual].map(|side| (!side.is_empty()).then(|| quote(side))),
                );
            }
        }
        Ok(())
    }
}

fn missing(what: &str) -> Error {
    Error::new(
        ErrorKind::Parse,
        format_args!("the pattern and text must give {what}"),
    )
}

fn narrow(value: i64) -> Result<u32, Error> {
    check_range(value, 0..=u32::MAX.into()).map(|value| value as u32)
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
