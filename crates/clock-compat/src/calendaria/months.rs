//! Months, as the file states them.

use clock_calendar::limits::{LIST_ENTRIES, WEEKDAYS, YEAR_DAYS};

use crate::assembly::draft::Draft;
use crate::assembly::layout::Part;
use crate::assembly::shape::Day;
use crate::assembly::years::Years;
use crate::error::{Error, ErrorKind};
use crate::input::json::Json;

pub(super) struct Month {
    /// All of it but its days.
    pub(super) part: Part,
    /// In a common year, and in a leap year. They are alike if there is only one kind.
    pub(super) days: [u32; 2],
    /// The module numbers the days of the year by these, even if every year is a leap year.
    pub(super) common_days: u32,
}

/// The `month` and `dayOfMonth` of a table. Older files have a `day` from 1 instead.
pub(super) fn day_in(table: &Json<'_>) -> Result<Day, Error> {
    let older = table.get("day").integer_or(1)? - 1;
    Ok(Day::new(
        table.get("month").integer_or(0)?,
        table.get("dayOfMonth").integer_or(older)?,
    ))
}

/// The day with this number, from 0, in a common year.
pub(super) fn common_day(months: &[Month], number: i64) -> Day {
    Day::numbered(number, months.iter().map(|month| month.common_days))
}

pub(super) fn year_days(months: &[Month], kind: usize) -> u32 {
    months.iter().map(|month| month.days[kind]).sum()
}

pub(super) fn read(
    draft: &mut Draft,
    file: &Json<'_>,
    leap_years: &Years,
    weekdays: &[String],
) -> Result<Vec<Month>, Error> {
    let list = file.table("months")?.get("values");
    let tables = list.members(LIST_ENTRIES)?;
    let mut months: Vec<Month> = Vec::new();
    if tables.len() <= 1 && !tables.iter().any(|table| table.get("name").has_content()) {
        draft.pass_over(&list.path);
        let days = length(&file.get("days").get("daysPerYear"))?;
        draft.change(
            &list.path,
            "months",
            "one for the whole year, named \"Year\"",
        );
        months.push(Month {
            part: Part::new("Year", 0),
            days: [days, days + 1],
            common_days: days,
        });
    } else {
        let names = draft.names_in(&tables, "Month")?;
        for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
            months.push(read_month(draft, table, &name, weekdays)?);
        }
    }
    if let Some(is_leap) = leap_years.constant() {
        months
            .iter_mut()
            .for_each(|month| month.days = [month.days[usize::from(is_leap)]; 2]);
    }
    let longest = year_days(&months, 0).max(year_days(&months, 1));
    if i64::from(longest) > YEAR_DAYS {
        let predicate = format!("make a year of {longest} days, but the limit is {YEAR_DAYS}");
        return Err(list.refusal(ErrorKind::LimitExceeded, predicate));
    }
    Ok(months)
}

fn length(value: &Json<'_>) -> Result<u32, Error> {
    let days = value.required(Json::count)?;
    if i64::from(days) > YEAR_DAYS {
        let predicate = format!("is {days}, but the limit of a year is {YEAR_DAYS} days");
        return Err(value.refusal(ErrorKind::LimitExceeded, predicate));
    }
    Ok(days)
}

fn read_month(
    draft: &mut Draft,
    table: &Json<'_>,
    name: &str,
    weekdays: &[String],
) -> Result<Month, Error> {
    let mut part = Part::new(name, 0);
    part.abbreviation = draft.abbreviation(&table.get("abbreviation"), name)?;
    part.is_intercalary = table
        .get("type")
        .text()?
        .eq_ignore_ascii_case("intercalary");
    part.is_in_week = !part.is_intercalary;
    let own_week = table.get("weekdays");
    let own_names = draft.names_in(&own_week.members(WEEKDAYS)?, "Day")?;
    if part.is_in_week && !own_names.is_empty() && own_names != weekdays {
        draft.warn_of_own_weekdays(&own_week.path, name);
    }
    let start = table.get("startingWeekday").integer()?;
    part.starts_on = start
        .and_then(|day| day.checked_rem_euclid(weekdays.len() as i64))
        .map(|day| day as u32);
    let days = table.get("days");
    let common_days = length(&days)?;
    Ok(Month {
        part,
        days: [common_days, length(&table.get("leapDays").or(days))?],
        common_days,
    })
}
