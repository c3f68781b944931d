//! A calendar that is being put together, with its report.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::mem;

use clock_calendar::__private::names::quote;
use clock_host::{
    CalendarBuilder, CalendarUnits, ClockSettings, GameCalendar, HostSettings, Timestamp, Weekday,
};

use super::unread_keys::KnownKeys;
use crate::error::Error;
use crate::import::Import;
use crate::input::json::Json;
use crate::input::names::{self, DistinctNames};
use crate::place::Place;
use crate::report::Report;

/// Turns a name as a format stores it into the text that players see. The flag says that it is a
/// translation key whose text is in some other file, so that this is only a guess.
pub(crate) type Decode = fn(&str) -> (Cow<'_, str>, bool);

pub(crate) struct Draft {
    pub(crate) builder: CalendarBuilder,
    pub(crate) report: Report,
    name: String,
    decode: Decode,
    /// The paths whose unread keys need no warning.
    passed_over: HashSet<String>,
}

impl Draft {
    pub(crate) fn new(name: &Json<'_>, decode: Decode) -> Result<Self, Error> {
        let mut draft = Self {
            builder: GameCalendar::builder(),
            report: Report::default(),
            name: String::new(),
            decode,
            passed_over: HashSet::new(),
        };
        if !draft.decoded(name)?.trim().is_empty() {
            let name = draft.name(name, "")?;
            draft.edit(|builder| builder.name(&name));
            draft.name = name;
        }
        Ok(draft)
    }

    pub(crate) fn edit(&mut self, edit: impl FnOnce(CalendarBuilder) -> CalendarBuilder) {
        self.builder = edit(mem::take(&mut self.builder));
    }

    pub(crate) fn warn(&mut self, key: &str, message: impl Display) {
        self.report.warn(&Place::NONE, key, message);
    }

    pub(crate) fn change(&mut self, key: &str, new_key: &str, message: impl Display) {
        self.report.change(&Place::NONE, key, new_key, message);
    }

    /// The text of `value` as players see it, which may be blank or very long.
    pub(crate) fn decoded(&self, value: &Json<'_>) -> Result<String, Error> {
        Ok((self.decode)(&value.wording()?).0.into_owned())
    }

    /// The text of `value`, or else `fallback`, as a name that a calendar accepts.
    pub(crate) fn name(&mut self, value: &Json<'_>, fallback: &str) -> Result<String, Error> {
        let stored = value.wording()?;
        let (text, is_guess) = (self.decode)(&stored);
        if is_guess {
            let message = format!(
                "{} is a translation key whose text is not in the file; it became {}, so players see another name",
                quote(&stored),
                quote(&text)
            );
            self.warn(&value.path, message);
        }
        Ok(names::usable(
            &text,
            fallback,
            &Place::NONE,
            &value.path,
            &mut self.report,
        ))
    }

    /// The names in `values`. One that is blank becomes `noun` and its position.
    pub(crate) fn names<'a>(
        &mut self,
        values: impl IntoIterator<Item = Json<'a>>,
        noun: &str,
    ) -> Result<Vec<String>, Error> {
        (1..)
            .zip(values)
            .map(|(position, value)| self.name(&value, &format!("{noun} {position}")))
            .collect()
    }

    /// As [`names`](Self::names), for the `name` of each table.
    pub(crate) fn names_in(
        &mut self,
        tables: &[Json<'_>],
        noun: &str,
    ) -> Result<Vec<String>, Error> {
        self.names(tables.iter().map(|table| table.get("name")), noun)
    }

    /// `name`, with a number after it if `taken` has it.
    pub(crate) fn claim(&mut self, taken: &mut DistinctNames, name: &str, key: &str) -> String {
        taken.claim(name, &Place::NONE, key, &mut self.report)
    }

    /// Numbers the repeats in the list under `key`.
    pub(crate) fn distinct(&mut self, names: &[String], key: &str) -> Vec<String> {
        let mut taken = DistinctNames::default();
        names
            .iter()
            .map(|name| self.claim(&mut taken, name, key))
            .collect()
    }

    /// The abbreviation in `value`, unless it is blank or the one that `name` gets anyway.
    pub(crate) fn abbreviation(
        &mut self,
        value: &Json<'_>,
        name: &str,
    ) -> Result<Option<String>, Error> {
        let text = self.decoded(value)?;
        let is_own = !text.trim().is_empty() && !text.chars().eq(name.trim().chars().take(3));
        is_own.then(|| self.name(value, "")).transpose()
    }

    /// Takes the seconds in a minute, the minutes in an hour and the hours in a day, from the table
    /// under `key`. Those that are absent are Earth's.
    pub(crate) fn set_units(&mut self, key: &str, counts: [Option<u32>; 3]) -> Result<(), Error> {
        let [seconds, minutes, hours] = counts;
        let units = CalendarUnits::new(
            seconds.unwrap_or(60),
            minutes.unwrap_or(60),
            hours.unwrap_or(24),
        );
        let units = units.map_err(|error| Error::from(error).under(key))?;
        self.edit(|builder| builder.units(units));
        Ok(())
    }

    /// Takes each weekday's name and abbreviation, and the epoch's weekday from 0. Returns the
    /// names as the file has them, repeats included.
    pub(crate) fn set_week(
        &mut self,
        key: &str,
        days: &[[Json<'_>; 2]],
        first: i64,
    ) -> Result<Vec<String>, Error> {
        let names = self.names(days.iter().map(|[name, _]| name.clone()), "Day")?;
        let mut weekdays: Vec<Weekday> = Vec::new();
        for (name, [_, short]) in self.distinct(&names, key).iter().zip(days) {
            weekdays.push(match self.abbreviation(short, name)? {
                Some(short) => Weekday::new(name).abbreviation(short),
                None => Weekday::new(name),
            });
        }
        if let Some(first) = first.checked_rem_euclid(weekdays.len() as i64) {
            self.change(key, "weekdays", format_args!("{} in all", weekdays.len()));
            self.edit(|builder| builder.weekdays(weekdays).epoch_weekday(first as u32 + 1));
        }
        Ok(names)
    }

    /// Warns that the entry `name` under `key` is not in the calendar.
    pub(crate) fn leave_out(&mut self, key: &str, name: &str, reason: impl Display) {
        self.pass_over(key);
        self.warn(
            key,
            format_args!("{} was left out, since {reason}", quote(name)),
        );
    }

    /// Takes what is under `key` as a whole, so that its unread keys get no warning.
    pub(crate) fn pass_over(&mut self, key: &str) {
        self.passed_over.insert(key.into());
    }

    /// Comes last, once all that will be read under `roots` has been.
    pub(crate) fn warn_of_unread(&mut self, known: &KnownKeys, roots: &[&Json<'_>]) {
        known.warn_of_unread(roots, &self.passed_over, &mut self.report);
    }

    /// Warns that a month's own names for the weekdays, which are under `key`, are lost.
    pub(crate) fn warn_of_own_weekdays(&mut self, key: &str, month: &str) {
        let message = format!(
            "a calendar has one week, so the days of {} now have the usual weekdays' names",
            quote(month)
        );
        self.warn(key, message);
    }

    pub(crate) fn build(&self) -> Result<GameCalendar, Error> {
        self.builder.clone().build().map_err(|error| {
            Error::from(error)
                .during("the calendar cannot be converted")
                .without_key_path()
        })
    }

    /// Gives settings with the calendar and one clock, `world`.
    pub(crate) fn finish(self, start: Timestamp) -> Result<Import, Error> {
        let (mut settings, key) = (HostSettings::new(), names::calendar_key(&self.name));
        settings.add_calendar(&key, self.build()?)?;
        settings.add_clock(
            ClockSettings::new("world")
                .with_calendar(key)
                .with_start(start),
        )?;
        Ok(Import::new(&self.name, settings, self.report))
    }
}
