//! Works out the moment that a text means from some of what it says, and checks all of it against
//! that moment.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use clock_core::Timestamp;

use super::code::{Name, Number};
use super::language::Language;
use crate::calendar::GameCalendar;
use crate::date::Date;
use crate::date::date_time::DateTime;
use crate::day::hours_time::HoursTime;
use crate::error::{Error, ErrorKind, Locate, check_range, quote};
use crate::names::{find_name, same_name};
use crate::recurrence::day_rule::DayRule;
use crate::year::cycle::Year;

/// What a text gave for each code of its pattern.
pub(super) struct ParsedFields<'a> {
    pub(super) calendar: &'a GameCalendar,
    pub(super) language: Language<'a>,
    /// `None` for what the date lacks.
    pub(super) numbers: Vec<(Number, Option<i64>)>,
    /// Empty for what the date lacks.
    pub(super) names: Vec<(Name, &'a str)>,
    pub(super) microsecond: Option<u32>,
    pub(super) meant: NameIndices,
}

/// The indices of what a text's names are taken to mean.
#[derive(Clone, Copy, Default)]
pub(super) struct NameIndices {
    pub(super) month: Option<usize>,
    pub(super) era: Option<usize>,
    pub(super) weekday: Option<usize>,
}

impl<'a> ParsedFields<'a> {
    pub(super) fn new(calendar: &'a GameCalendar, language: Language<'a>) -> Self {
        Self {
            calendar,
            language,
            numbers: Vec::with_capacity(8),
            names: Vec::new(),
            microsecond: None,
            meant: NameIndices::default(),
        }
    }

    /// The moment that agrees with everything that was said, if the names are as they are `meant`.
    #[inline]
    pub(super) fn meant_moment(&self) -> Result<Timestamp, Error> {
        let timestamp = self.timestamp()?;
        self.check_against(&self.calendar.date_time(timestamp))?;
        Ok(timestamp)
    }

    /// The words that a text may give for `name`.
    #[inline]
    pub(super) fn choices(&self, name: Name) -> Vec<&'a str> {
        self.language.choices(name, |name| self.own_words(name))
    }

    /// The calendar's own words for `name`.
    #[inline]
    fn own_words(&self, name: Name) -> Vec<&'a str> {
        let (calendar, definition) = (self.calendar, &self.calendar.model.definition);
        match name {
            Name::Month => calendar.month_names().collect(),
            Name::MonthShort => definition.month_abbreviations().collect(),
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
            Name::Cycle(index) => {
                let cycle = definition.cycles.get(usize::from(index));
                let stages = cycle.into_iter().flat_map(|cycle| &cycle.names);
                let named = stages.filter(|name| !name.is_empty());
                named.map(String::as_str).collect()
            }
            Name::Season => calendar.season_names().collect(),
            Name::TimeOfDay => calendar.time_of_day_names().collect(),
        }
    }

    pub(super) fn number(&self, wanted: Number) -> Option<i64> {
        self.numbers
            .iter()
            .find(|(number, _)| *number == wanted)
            .and_then(|&(_, value)| value)
    }

    /// The first of `codes` for which the text gave a name, and that name.
    #[inline]
    pub(super) fn given(&self, codes: [Name; 2]) -> Option<(Name, &'a str)> {
        codes.iter().find_map(|wanted| {
            let mut names = self.names.iter().copied();
            names.find(|(code, text)| code == wanted && !text.is_empty())
        })
    }

    #[inline]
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

    #[inline]
    pub(super) fn year(&self) -> Result<i64, Error> {
        let model = &self.calendar.model;
        let plain = |displayed: i64| model.definition.plain_year(displayed);
        if let Some(year) = self.number(Number::Year) {
            return plain(year);
        }
        if let (Some(century), Some(year)) = (
            self.number(Number::Century),
            self.number(Number::YearOfCentury),
        ) {
            return plain(century.saturating_mul(100).saturating_add(year));
        }
        let year = self
            .number(Number::EraYear)
            .ok_or_else(|| missing("a year (%Y, or %Ey)"))?;
        match self.meant.era {
            Some(era) => model.eras[era].numbering.year(&model.definition, year),
            None => plain(year),
        }
    }

    #[inline]
    fn date(&self) -> Result<Date, Error> {
        let model = &self.calendar.model;
        let year = model.check_year(self.year()?)?;
        if let Some(day) = self.number(Number::DayOfYear) {
            let day = check_range(day, 1..=year.shape.total().days.into()).at("day of the year")?
                as u32
                - 1;
            let (month, day) = year.shape.month_and_day(day);
            return Ok(Date::new(year.number, month as u32 + 1, day + 1));
        }
        if let Some(day) = self.day_by_week(&year)? {
            return Ok(model.cycle.date_of(day));
        }
        let month = match (self.number(Number::Month), self.number(Number::ShownMonth)) {
            (Some(position), _) => {
                check_range(position, 1..=year.shape.month_count() as i64).at("month")? as usize - 1
            }
            (None, Some(number)) => {
                let number =
                    check_range(number, 1..=year.shape.total().months.into()).at("month number")?;
                year.shape
                    .before
                    .partition_point(|before| i64::from(before.months) < number)
                    - 1
            }
            (None, None) => self
                .meant
                .month
                .ok_or_else(|| missing("a month (%m or %B)"))?,
        };
        let (offset, days) = (
            model.definition.months[month].day_offset.0,
            year.shape.month_days(month),
        );
        let is_lone_day = self.numbers.contains(&(Number::DayInMonth, None));
        let day = self
            .day_of_month()
            .or(is_lone_day.then_some(1 + offset))
            .ok_or_else(|| missing("a day (%d or %j)"))?;
        if year.shape.parts_of(month).len() > 1 {
            return self.date_among_parts(&year, month, self.day_of_month());
        }
        if offset != 0 && days != 0 {
            check_range(day, 1 + offset..=i64::from(days) + offset).at("day")?;
        }
        Ok(Date::new(
            year.number,
            month as u32 + 1,
            narrow(day.saturating_sub(offset)).at("day")?,
        ))
    }

    fn day_of_month(&self) -> Option<i64> {
        self.number(Number::Day).or(self.number(Number::DayInMonth))
    }

    /// The day number of a week of `year` and a weekday, if the text gives those and no day.
    #[inline]
    fn day_by_week(&self, year: &Year<'_>) -> Result<Option<i64>, Error> {
        let model = &self.calendar.model;
        let weeks = [Number::Week, Number::WeekFromLast].into_iter();
        let mut weeks =
            weeks.filter_map(|code| Some((self.number(code)?, code.week_start(model)?)));
        let Some((week, week_start)) = weeks.next().filter(|_| self.day_of_month().is_none())
        else {
            return Ok(None);
        };
        let length = model.definition.weekdays.len() as i64;
        let weekday = match self
            .number(Number::Weekday)
            .or(self.number(Number::WeekdayFromZero))
        {
            Some(number) => (number - 1).rem_euclid(length) as usize,
            None => match self.meant.weekday {
                Some(index) => index,
                None => return Ok(None),
            },
        };
        check_range(week, 0..=year.shape.total().days.into()).at("week of the year")?;

        let first_from =
            |weekday: u32, day: i64| DayRule::Weekly { weekday }.first_from(model, day);
        let next_year = year.before.days + i64::from(year.shape.total().days);
        let mut week_begins = year.before.days;
        for passed in 0..week {
            // Week 1 may begin on the day that week 0 would, but no other week is empty.
            let next = first_from(week_start, week_begins + i64::from(passed > 0));
            week_begins = next.filter(|&day| day < next_year).ok_or_else(|| {
                Error::out_of_range(
                    week,
                    format_args!("year {} ends in week {passed}", year.number),
                )
                .at("week of the year")
            })?;
        }
        Ok(first_from(weekday as u32, week_begins))
    }

    #[inline]
    pub(super) fn time(&self) -> Result<HoursTime, Error> {
        let units = self.calendar.units();
        let whole_day_hour = self
            .number(Number::ExtendedHour)
            .or(self.number(Number::Hour));
        let other_parts =
            [Number::HalfDayHour, Number::Minute, Number::Second].map(|part| self.number(part));
        if whole_day_hour.is_none() && other_parts == [None; 3] && self.microsecond.is_none() {
            return Ok(self.calendar.day_starts());
        }
        let hour = match (whole_day_hour, self.number(Number::HalfDayHour)) {
            (None, Some(hour)) => {
                let (code, text) = (self.given([Name::HalfDayUpper, Name::HalfDayLower]))
                    .ok_or_else(|| missing("AM or PM (%p) with an hour of the half day"))?;
                let halves = find_name(text, self.choices(code).into_iter()).at(code.label())?;
                let unknown = || {
                    Error::out_of_range(
                        hour,
                        format_args!("must be from 1 to {}", units.morning_hours()),
                    )
                };
                units
                    .hour_of_day(hour, halves == 1)
                    .ok_or_else(unknown)
                    .at("hour")?
                    .into()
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

    #[inline]
    pub(super) fn check_against(&self, now: &DateTime<'_>) -> Result<(), Error> {
        let contradiction = |label: &str, sides: [Option<String>; 2]| {
            let [given, actual] = sides.map(|side| side.unwrap_or_else(|| "none".into()));
            let message =
                format!("the text gives the {label} as {given}, but at {now} it is {actual}");
            Err(Error::new(ErrorKind::Parse, message))
        };
        for &(number, given) in &self.numbers {
            let actual = number.value(now, now.time());
            let is_extended_hour =
                number == Number::Hour && given == Some(now.extended_hour() as i64);
            if actual != given && !is_extended_hour {
                return contradiction(
                    number.label(),
                    [given, actual].map(|side| side.map(|value| value.to_string())),
                );
            }
        }
        for &(name, given) in &self.names {
            let actual = self.language.name(name, now).unwrap_or_default();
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
