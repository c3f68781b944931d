//! Reads text by a pattern: takes down what each code says, works out the moment from some of that, and checks
//! all of it against that moment.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Display;

use clock_core::Timestamp;

use super::field::{Name, Number, morning_hours, ordinal_suffix};
use super::pattern::{Item, Items, unknown_code};
use crate::era::numbering;
use crate::error::{Locate, check_range, quote};
use crate::hours_time::read_fraction;
use crate::names::{abbreviate, find_name, fold_case, list_choices, same_name};
use crate::{Date, DateTime, Error, ErrorKind, GameCalendar, HoursTime};

impl GameCalendar {
    /// Reads `text` in the form of `pattern`, whose codes are those of [`DateTime::format`].
    ///
    /// The text must give a year, and a month and day or a day of the year; or else `%s`. What it leaves out of
    /// the time is zero. Letter case, padding and spaces do not matter, but two numbers with nothing between
    /// them must be padded.
    ///
    /// # Errors
    /// If the text does not fit the pattern, the calendar has no such moment, or the text contradicts itself, as
    /// with a wrong weekday.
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
        let mut reader = Reader { calendar: self, rest: text, numbers: Vec::new(), names: Vec::new(), microsecond: 0 };
        for (index, &item) in items.iter().enumerate() {
            let touches_next =
                matches!(items.get(index + 1), Some(Item::Number(..) | Item::Microseconds | Item::OrdinalDay));
            reader.read(item, touches_next)?;
        }
        if !reader.rest.trim().is_empty() {
            return Err(reader.expected("the end of the text"));
        }
        let timestamp = reader.timestamp()?;
        reader.check_against(&self.date_time(timestamp))?;
        Ok(timestamp)
    }
}

struct Reader<'a> {
    calendar: &'a GameCalendar,
    rest: &'a str,
    numbers: Vec<(Number, i64)>,
    names: Vec<(Name, &'a str)>,
    microsecond: u32,
}

/// Taking down what the text says.
impl<'a> Reader<'a> {
    fn read(&mut self, item: Item<'_>, touches_next: bool) -> Result<(), Error> {
        let untrimmed = self.rest.len();
        self.rest = self.rest.trim_start();
        match item {
            Item::Literal(literal) => {
                for word in literal.split_whitespace() {
                    self.rest = strip_name(self.rest.trim_start(), word).ok_or_else(|| self.expected(quote(word)))?;
                }
            }
            Item::Number(number, _) => {
                let spaces = untrimmed - self.rest.len();
                let width = (number.width(&self.calendar.model) as usize).saturating_sub(spaces).max(1);
                self.read_number(number, if touches_next { width } else { usize::MAX })?;
            }
            Item::Name(name) => self.read_name(name)?,
            Item::Microseconds => {
                let (digits, rest) = split_digits(self.rest, if touches_next { 6 } else { usize::MAX });
                self.microsecond =
                    read_fraction(digits).ok_or_else(|| self.expected("up to six digits of a second"))?;
                self.rest = rest;
            }
            Item::OrdinalDay => {
                self.read_number(Number::Day, usize::MAX)?;
                let suffix = ordinal_suffix(self.numbers.last().map_or(0, |&(_, day)| day as u32));
                self.read(Item::Literal(suffix), false)?;
            }
            Item::Shorthand(_) => {}
        }
        Ok(())
    }

    fn read_number(&mut self, number: Number, most_digits: usize) -> Result<(), Error> {
        use Number::{EraYear, SeasonDay, ShownMonth, UnixSeconds, Weekday, WeekdayFromZero, Year};
        let unsigned = self.rest.strip_prefix('-').filter(|_| matches!(number, Year | EraYear | UnixSeconds));
        let (digits, rest) = split_digits(unsigned.unwrap_or(self.rest), most_digits);
        if digits.is_empty() && matches!(number, ShownMonth | SeasonDay | Weekday | WeekdayFromZero) {
            return Ok(());
        }
        let size: i64 = digits.parse().map_err(|_| self.expected(format_args!("the {} in digits", number.label())))?;
        self.numbers.push((number, if unsigned.is_some() { -size } else { size }));
        self.rest = rest;
        Ok(())
    }

    fn read_name(&mut self, name: Name) -> Result<(), Error> {
        let choices = self.choices(name);
        let matches = choices.iter().filter_map(|choice| Some((*choice, strip_name(self.rest, choice.trim())?)));
        match matches.min_by_key(|(_, rest)| rest.len()) {
            Some((longest, rest)) => {
                self.names.push((name, longest));
                self.rest = rest;
            }
            None if matches!(name, Name::Month | Name::MonthShort | Name::HalfDayUpper | Name::HalfDayLower) => {
                return Err(self.expected(format_args!("one of {}", list_choices(choices.into_iter()))));
            }
            // Some dates have none, which is checked once the date is known.
            None => self.names.push((name, "")),
        }
        Ok(())
    }

    fn choices(&self, name: Name) -> Vec<&'a str> {
        let (calendar, definition) = (self.calendar, &self.calendar.model.definition);
        match name {
            Name::Month => calendar.month_names().collect(),
            Name::MonthShort => {
                definition.months.iter().map(|month| abbreviate(&month.name, month.abbreviation.as_deref())).collect()
            }
            Name::Weekday => calendar.weekday_names().collect(),
            Name::WeekdayShort => calendar.weekday_abbreviations().collect(),
            Name::HalfDayUpper | Name::HalfDayLower => ["AM", "PM"].into(),
            Name::Era => definition.eras.iter().map(|era| era.name.as_str()).collect(),
            Name::EraShort => definition.eras.iter().map(|era| era.short_name()).collect(),
            Name::Year => {
                definition.year_names.iter().flat_map(|years| &years.names).map(|name| name.as_str()).collect()
            }
            Name::Season => calendar.season_names().collect(),
            Name::TimeOfDay => calendar.time_of_day_names().collect(),
        }
    }

    fn expected(&self, what: impl Display) -> Error {
        match self.rest.trim_start() {
            "" => Error::new(ErrorKind::Parse, format_args!("expected {what}, but the text ends")),
            rest => Error::new(ErrorKind::Parse, format_args!("expected {what}, but found {}", quote(rest))),
        }
    }
}

/// Working out the moment.
impl Reader<'_> {
    fn number(&self, wanted: Number) -> Option<i64> {
        self.numbers.iter().find(|(number, _)| *number == wanted).map(|&(_, value)| value)
    }

    /// The index of what the text gave for the first of `wanted` that it has.
    fn index(&self, wanted: [Name; 2]) -> Result<Option<usize>, Error> {
        let given = |wanted: &Name| self.names.iter().find(|(name, text)| name == wanted && !text.is_empty());
        let Some(&(name, text)) = wanted.iter().find_map(given) else { return Ok(None) };
        find_name(text, self.choices(name).into_iter()).at(name.label()).map(Some)
    }

    fn timestamp(&self) -> Result<Timestamp, Error> {
        if let Some(seconds) = self.number(Number::UnixSeconds) {
            let micros = i128::from(seconds) * 1_000_000 + i128::from(self.microsecond);
            return micros.try_into().map(Timestamp::from_micros).map_err(|_| Error::overflow("the count of seconds"));
        }
        self.calendar.timestamp(self.date()?, self.time()?)
    }

    fn year(&self) -> Result<i64, Error> {
        if let Some(year) = self.number(Number::Year) {
            return Ok(year);
        }
        let year = self.number(Number::EraYear).ok_or_else(|| missing("a year (%Y, or %Ey)"))?;
        let era = self.index([Name::Era, Name::EraShort])?;
        let (zero, direction) = era.map_or((0, 1), |era| numbering(&self.calendar.model.definition.eras, era));
        Ok(zero.saturating_add(year * direction))
    }

    fn date(&self) -> Result<Date, Error> {
        let model = &self.calendar.model;
        let year = model.check_year(self.year()?)?;
        if let Some(day) = self.number(Number::DayOfYear) {
            let day = check_range(day, 1..=year.layout.total().days.into()).at("day of the year")? as u32 - 1;
            let month = year.layout.month_of(day);
            return Ok(Date::new(year.number, month as u32 + 1, day - year.layout.month_start(month) + 1));
        }
        let month = match (self.number(Number::Month), self.number(Number::ShownMonth)) {
            (Some(position), _) => {
                check_range(position, 1..=year.layout.month_count() as i64).at("month")? as usize - 1
            }
            (None, Some(number)) => {
                let number = check_range(number, 1..=year.layout.total().months.into()).at("month number")?;
                year.layout.before.partition_point(|before| i64::from(before.months) < number) - 1
            }
            (None, None) => {
                self.index([Name::Month, Name::MonthShort])?.ok_or_else(|| missing("a month (%m or %B)"))?
            }
        };
        let (offset, days) = (model.definition.months[month].day_offset.0, year.layout.month_days(month));
        let day = self.number(Number::Day).ok_or_else(|| missing("a day (%d or %j)"))?;
        if offset != 0 && days != 0 {
            check_range(day, 1 + offset..=i64::from(days) + offset).at("day")?;
        }
        Ok(Date::new(year.number, month as u32 + 1, narrow(day.saturating_sub(offset)).at("day")?))
    }

    fn time(&self) -> Result<HoursTime, Error> {
        let half = i64::from(morning_hours(self.calendar.units()));
        let hour = match (self.number(Number::Hour), self.number(Number::HalfDayHour)) {
            (None, Some(hour)) => {
                let halves = self.index([Name::HalfDayUpper, Name::HalfDayLower])?;
                let halves = halves.ok_or_else(|| missing("AM or PM (%p) with an hour of the half day"))? as i64;
                check_range(hour, 1..=half).at("hour")? % half + halves * half
            }
            (hour, _) => hour.unwrap_or(0),
        };
        let part = |number: Number| narrow(self.number(number).unwrap_or(0)).at(number.label());
        let time = HoursTime::new(narrow(hour).at("hour")?, part(Number::Minute)?, part(Number::Second)?);
        Ok(time.with_microsecond(self.microsecond))
    }

    fn check_against(&self, now: &DateTime<'_>) -> Result<(), Error> {
        let contradiction = |label: &str, given: &dyn Display, actual: &dyn Display| {
            Err(Error::new(
                ErrorKind::Parse,
                format_args!("the text gives the {label} as {given}, but at {now} it is {actual}"),
            ))
        };
        for &(number, given) in &self.numbers {
            let actual = number.value(now);
            if actual != Some(given) {
                return contradiction(number.label(), &given, &actual.map_or("none".into(), |value| value.to_string()));
            }
        }
        for &(name, given) in &self.names {
            let actual = name.value(now).unwrap_or_default();
            if !same_name(given, actual) {
                return contradiction(name.label(), &quote(given), &quote(actual));
            }
        }
        Ok(())
    }
}

fn missing(what: &str) -> Error {
    Error::new(ErrorKind::Parse, format_args!("the pattern and text must give {what}"))
}

fn narrow(value: i64) -> Result<u32, Error> {
    check_range(value, 0..=u32::MAX.into()).map(|value| value as u32)
}

fn split_digits(text: &str, most: usize) -> (&str, &str) {
    text.split_at(text.bytes().take(most).take_while(u8::is_ascii_digit).count())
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
