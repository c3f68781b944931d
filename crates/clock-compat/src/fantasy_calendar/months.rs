//! Timespans and leap days. A leap day outside the week divides its month into parts.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::{CYCLE_YEARS, LIST_ENTRIES, WEEKDAYS};

use super::eras::YearZero;
use crate::assembly::draft::Draft;
use crate::assembly::layout::{Layout, Part};
use crate::assembly::shape::Day;
use crate::assembly::years::{Term, Years};
use crate::error::{Error, ErrorKind};
use crate::input::json::Json;

/// A leap day that is a numbered part of its month, and so needs a festival to keep its name.
pub(super) struct NamedDay {
    pub(super) key: String,
    pub(super) name: String,
    /// The position of its part, from 1.
    pub(super) part: u32,
}

struct Timespan {
    name: String,
    length: u32,
    is_intercalary: bool,
    /// It exists in `first_year`, which is the first from day 0 that has it, and each `interval`
    /// years before and after.
    interval: i64,
    first_year: i64,
    years: Years,
    /// The years of each leap day that lengthens it.
    added: Vec<Years>,
    inserted: Vec<Inserted>,
}

/// A leap day with no weekday, inside a month.
struct Inserted {
    key: String,
    name: String,
    /// The ordinary days before it.
    after: u32,
    is_numbered: bool,
    years: Years,
}

/// The `timespan` and `day` of a table.
pub(super) fn day_in(table: &Json<'_>) -> Result<Day, Error> {
    Ok(Day::new(
        table.get("timespan").integer_or(0)?,
        table.get("day").integer_or(1)? - 1,
    ))
}

pub(super) fn lay_out(
    draft: &mut Draft,
    year: &Json<'_>,
    year_zero: YearZero,
    weekdays: &[String],
) -> Result<(Layout, Vec<NamedDay>), Error> {
    let list = year.get("timespans");
    let tables = list.tables(LIST_ENTRIES)?;
    let names = draft.names_in(&tables, "Month")?;
    let mut timespans: Vec<Timespan> = Vec::new();
    for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
        let timespan = Timespan::read(table, name, year_zero)?;
        if !timespan.is_intercalary {
            check_week(draft, &table.get("week"), &timespan.name, weekdays)?;
        }
        timespans.push(timespan);
    }
    let leap_days = year.get("leap_days").tables(LIST_ENTRIES)?;
    for (table, name) in leap_days
        .iter()
        .zip(draft.names_in(&leap_days, "Leap day")?)
    {
        let index = usize::try_from(table.get("timespan").integer_or(0)?).ok();
        match index.and_then(|index| timespans.get_mut(index)) {
            Some(timespan) => timespan.add_leap_day(draft, table, name, year_zero)?,
            None => draft.leave_out(&table.path, &name, "its timespan does not exist"),
        }
    }

    let mut months: Vec<Vec<Part>> = Vec::new();
    let mut named_days: Vec<NamedDay> = Vec::new();
    let mut earlier_parts: usize = 0;
    for timespan in &mut timespans {
        let parts = timespan.parts(earlier_parts, &mut named_days);
        earlier_parts += parts.len();
        months.push(parts);
    }
    Ok((Layout::new(draft, &list.path, &months)?, named_days))
}

fn check_week(
    draft: &mut Draft,
    week: &Json<'_>,
    month: &str,
    usual: &[String],
) -> Result<(), Error> {
    if !week.has_content() || draft.names(week.at_most(WEEKDAYS)?, "Day")? == usual {
        return Ok(());
    }
    let predicate = format_args!(
        "gives {} a week of its own, but a calendar has one week for all months, so weekdays would be wrong",
        quote(month)
    );
    Err(week.refusal(ErrorKind::InvalidValue, predicate))
}

impl Timespan {
    fn read(table: &Json<'_>, name: String, year_zero: YearZero) -> Result<Self, Error> {
        let stated = table.get("interval");
        let interval = stated.integer_or(1)?;
        if interval < 1 {
            return Err(stated.must_be("at least 1"));
        }
        let (offset, epoch) = (table.get("offset").integer_or(0)?, year_zero.first_year());
        Ok(Self {
            name,
            length: table.get("length").required(Json::count)?,
            is_intercalary: table.get("type").choice(&["month", "intercalary"])? == "intercalary",
            interval,
            first_year: epoch + (offset - epoch).rem_euclid(interval),
            years: Years::every(interval, offset).map_err(|error| error.under(&stated.path))?,
            added: Vec::new(),
            inserted: Vec::new(),
        })
    }

    fn add_leap_day(
        &mut self,
        draft: &mut Draft,
        table: &Json<'_>,
        name: String,
        year_zero: YearZero,
    ) -> Result<(), Error> {
        let years = self.years_of(table, year_zero)?;
        if years.constant() == Some(false) {
            draft.leave_out(&table.path, &name, "no year has it");
            return Ok(());
        }
        let adds_weekday = table.get("adds_week_day");
        if adds_weekday.is_on()? && !self.is_intercalary {
            let predicate = format_args!(
                "lengthens the week of {} in some years, but a calendar has one week for all months, so weekdays would be wrong",
                quote(&self.name)
            );
            return Err(adds_weekday.refusal(ErrorKind::InvalidValue, predicate));
        }
        if self.is_intercalary || !table.get("intercalary").is_on()? {
            draft.change(
                &table.path,
                "months",
                format_args!("{} lengthens {}", quote(&name), quote(&self.name)),
            );
            if table.get("show_text").is_on()? {
                draft.warn(
                    &table.path,
                    format_args!("the day is kept, but not its name, {}", quote(&name)),
                );
            }
            self.added.push(years);
            return Ok(());
        }
        let place = table.get("day");
        let after = place.count()?.unwrap_or(0);
        if after > self.length {
            let message = format_args!(
                "is past the {} days of {}, so the leap day ends it",
                self.length,
                quote(&self.name)
            );
            draft.warn(&place.path, message);
        }
        draft.change(
            &table.path,
            "months",
            format_args!("{} is a part of {}", quote(&name), quote(&self.name)),
        );
        let is_numbered = !table.get("not_numbered").is_on()?;
        self.inserted.push(Inserted {
            key: table.path.clone(),
            name,
            after,
            is_numbered,
            years,
        });
        Ok(())
    }

    /// A leap day's rule tests the count of its timespan's appearances, which starts where the
    /// years do. So a step of one in the rule is a step of `interval` years.
    fn years_of(&self, leap_day: &Json<'_>, year_zero: YearZero) -> Result<Years, Error> {
        let year_of =
            |count: i64| self.first_year + (count - year_zero.first_year()) * self.interval;
        let (rule, offset) = (leap_day.get("interval"), leap_day.get("offset"));
        let in_rule = |error: Error| error.under(&rule.path);
        if leap_day.get("cyclic_interval").is_on()? {
            let length = offset.integer()?.filter(|&length| length > 0);
            let length =
                length.ok_or_else(|| offset.must_be("the length of the cycle, above 0"))?;
            let places = places_in(&rule)?.into_iter().map(year_of);
            return Years::default()
                .with(length * self.interval, places, true)
                .map_err(in_rule);
        }
        let mut years = Years::default();
        for term in Term::read_all(&rule)? {
            let start = if term.ignores_offset {
                0
            } else {
                offset.integer_or(0)?
            };
            years = years
                .with(
                    term.every * self.interval,
                    [year_of(start)],
                    !term.is_exception,
                )
                .map_err(in_rule)?;
        }
        Ok(years)
    }

    /// `earlier_parts` is how many the timespans before it have.
    fn parts(&mut self, earlier_parts: usize, named_days: &mut Vec<NamedDay>) -> Vec<Part> {
        self.inserted.sort_by_key(|day| day.after);
        let (inside, beyond) = self.inserted.split_at(
            self.inserted
                .partition_point(|day| day.after <= self.length),
        );
        let mut insert = |parts: &mut Vec<Part>, day: &Inserted| {
            let mut part = Part::new(
                if day.is_numbered {
                    &self.name
                } else {
                    &day.name
                },
                0,
            );
            (part.is_in_week, part.is_numbered) = (false, day.is_numbered);
            part.add(1, &day.years);
            parts.push(part);
            if day.is_numbered {
                let part = (earlier_parts + parts.len()) as u32;
                named_days.push(NamedDay {
                    key: day.key.clone(),
                    name: day.name.clone(),
                    part,
                });
            }
        };
        let mut parts: Vec<Part> = Vec::new();
        let mut days_laid: u32 = 0;
        for day in inside {
            if day.after > days_laid {
                parts.push(self.ordinary(day.after - days_laid));
                days_laid = day.after;
            }
            insert(&mut parts, day);
        }
        let mut rest = self.ordinary(self.length - days_laid);
        self.added.iter().for_each(|years| rest.add(1, years));
        // A month needs a numbered part, even if it has no days.
        if !rest.is_empty() || self.length == 0 {
            parts.push(rest);
        }
        beyond.iter().for_each(|day| insert(&mut parts, day));
        parts
    }

    fn ordinary(&self, days: u32) -> Part {
        let mut part = Part::new(&self.name, 0);
        (part.is_intercalary, part.is_in_week) = (self.is_intercalary, !self.is_intercalary);
        part.add(days.into(), &self.years);
        part
    }
}

/// The places in a cycle that have a leap day.
fn places_in(rule: &Json<'_>) -> Result<Vec<i64>, Error> {
    let text = rule.wording()?;
    let places = text
        .split(',')
        .map(str::trim)
        .filter(|place| !place.is_empty());
    rule.check_count(places.clone().count(), CYCLE_YEARS as usize)?;
    let read = |place: &str| place.parse::<i32>().map(i64::from);
    let places: Result<Vec<i64>, _> = places.map(read).collect();
    places.map_err(|_| rule.must_be("whole numbers between commas, such as \"2,5,7\""))
}
