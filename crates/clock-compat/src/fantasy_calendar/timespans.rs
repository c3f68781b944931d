//! Timespans, which are months, and the leap days that lengthen or divide them.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::{LIST_ENTRIES, WEEKDAYS};

use super::years::{Appearances, YearCount};
use crate::assembly::draft::Draft;
use crate::assembly::layout::{Layout, Part};
use crate::assembly::years::Years;
use crate::error::{Error, ErrorKind};
use crate::input::json::Json;
use crate::input::names::DistinctNames;

/// An inserted day that players see by its number, so that its name must become a festival.
pub(super) struct NamedDay {
    pub(super) key: String,
    pub(super) name: String,
    /// Of its part, from 1.
    pub(super) position: u32,
}

struct Timespan {
    /// All of it but its days.
    blank: Part,
    length: u32,
    appearances: Appearances,
    /// The years of each leap day that only makes it longer.
    longer_in: Vec<Years>,
    inserted: Vec<Inserted>,
}

/// A day outside the week.
struct Inserted {
    key: String,
    name: String,
    /// The ordinary days that come before it. With none, it ends the month.
    after: Option<u32>,
    is_numbered: bool,
    years: Years,
}

pub(super) fn lay_out(
    draft: &mut Draft,
    year_data: &Json<'_>,
    count: YearCount,
    weekdays: &[String],
) -> Result<(Layout, Vec<NamedDay>), Error> {
    let list = year_data.get("timespans");
    let tables = list.tables(LIST_ENTRIES)?;
    let mut taken = DistinctNames::default();
    let mut timespans: Vec<Timespan> = Vec::new();
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Month")?) {
        let name = draft.claim(&mut taken, &name, &list.path);
        timespans.push(Timespan::read(draft, table, &name, count, weekdays)?);
    }
    let leap_days = year_data.get("leap_days").tables(LIST_ENTRIES)?;
    for (table, name) in leap_days
        .iter()
        .zip(draft.names_in(&leap_days, "Leap day")?)
    {
        let index = usize::try_from(table.get("timespan").integer_or(0)?).ok();
        match index.and_then(|index| timespans.get_mut(index)) {
            Some(timespan) => timespan.add_leap_day(draft, table, name, &mut taken)?,
            None => draft.leave_out(&table.path, &name, "the calendar lacks its timespan"),
        }
    }

    let mut months: Vec<Vec<Part>> = Vec::new();
    let mut named_days: Vec<NamedDay> = Vec::new();
    for timespan in timespans {
        let parts_before = months.iter().map(Vec::len).sum();
        months.push(timespan.into_parts(parts_before, &mut named_days)?);
    }
    Ok((Layout::new(draft, &list.path, &months)?, named_days))
}

impl Timespan {
    fn read(
        draft: &mut Draft,
        table: &Json<'_>,
        name: &str,
        count: YearCount,
        weekdays: &[String],
    ) -> Result<Self, Error> {
        let mut blank = Part::new(name, 0);
        blank.is_intercalary = table.get("type").choice(&["month", "intercalary"])? != "month";
        blank.is_in_week = !blank.is_intercalary;
        let week = table.get("week");
        let own_names = draft.names(week.at_most(WEEKDAYS)?, "Day")?;
        if blank.is_in_week && !own_names.is_empty() && own_names != weekdays {
            if own_names.len() != weekdays.len() {
                return Err(changes_the_week(&week, name, "a week of its own"));
            }
            draft.warn_of_own_weekdays(&week.path, name);
        }
        Ok(Self {
            blank,
            length: table.get("length").required(Json::count)?,
            appearances: Appearances::read(table, count)?,
            longer_in: Vec::new(),
            inserted: Vec::new(),
        })
    }

    fn add_leap_day(
        &mut self,
        draft: &mut Draft,
        table: &Json<'_>,
        mut name: String,
        month_names: &mut DistinctNames,
    ) -> Result<(), Error> {
        let years = self.appearances.years_of(table)?;
        if years.constant() == Some(false) {
            draft.leave_out(&table.path, &name, "no year has it");
            return Ok(());
        }
        let adds_weekday = table.get("adds_week_day");
        if self.blank.is_in_week && adds_weekday.is_on()? {
            return Err(changes_the_week(
                &adds_weekday,
                &self.blank.name,
                "a further weekday",
            ));
        }
        if !(self.blank.is_in_week && table.get("intercalary").is_on()?) {
            if table.get("show_text").is_on()? {
                let message = format!(
                    "{} only makes its month longer, so its day has no name",
                    quote(&name)
                );
                draft.warn(&table.path, message);
            }
            self.longer_in.push(years);
            return Ok(());
        }
        let day = table.get("day");
        let after = Some(day.count()?.unwrap_or(0)).filter(|&after| after <= self.length);
        if after.is_none() {
            let message = format!("is past the month's end, so {} ends it", quote(&name));
            draft.warn(&day.path, message);
        }
        let is_numbered = !table.get("not_numbered").is_on()?;
        if !is_numbered {
            name = draft.claim(month_names, &name, &table.path);
        }
        self.inserted.push(Inserted {
            key: table.path.clone(),
            name,
            after,
            is_numbered,
            years,
        });
        Ok(())
    }

    fn into_parts(
        mut self,
        parts_before: usize,
        named_days: &mut Vec<NamedDay>,
    ) -> Result<Vec<Part>, Error> {
        let years = self.appearances.years()?;
        let ordinary = |days: u32| {
            let mut part = self.blank.clone();
            part.add(days.into(), &years);
            part
        };
        let last_ordinary = |days: u32| {
            let mut part = ordinary(days);
            self.longer_in.iter().for_each(|years| part.add(1, years));
            part
        };

        // The sort is stable, so days that are inserted at one place keep their order.
        self.inserted
            .sort_by_key(|day| day.after.unwrap_or(u32::MAX));
        let mut parts: Vec<Part> = Vec::new();
        // `None` once all the ordinary days are laid out.
        let mut laid_out = Some(0);
        for day in self.inserted {
            let stretch = laid_out.map(|done: u32| match day.after {
                Some(after) => ordinary(after - done),
                None => last_ordinary(self.length - done),
            });
            parts.extend(stretch.filter(|part| !part.is_empty()));
            laid_out = day.after;

            let mut part = self.blank.clone();
            (part.is_in_week, part.is_numbered) = (false, day.is_numbered);
            part.add(1, &day.years);
            if day.is_numbered {
                named_days.push(NamedDay {
                    key: day.key,
                    name: day.name,
                    position: (parts_before + parts.len() + 1) as u32,
                });
            } else {
                part.name = day.name;
            }
            parts.push(part);
        }
        let rest = laid_out.map_or(self.blank.clone(), |done| last_ordinary(self.length - done));
        // A month needs a numbered part, even if it has no day.
        if !rest.is_empty() || !parts.iter().any(|part| part.is_numbered) {
            parts.push(rest);
        }
        Ok(parts)
    }
}

fn changes_the_week(value: &Json<'_>, month: &str, change: &str) -> Error {
    let predicate = format!(
        "gives {} {change}, but a calendar has one week for all months, so weekdays would be wrong",
        quote(month)
    );
    value.refusal(ErrorKind::InvalidValue, predicate)
}
