//! Cycles of names, named years and named weeks.

use clock_calendar::limits::{LIST_ENTRIES, NAMED_CYCLES};
use clock_host::CycleCount;

use super::months::Month;
use crate::assembly::cycles::{Basis, Cycle, EraCount};
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::error::Error;
use crate::input::json::Json;

/// The module's `length` for a cycle that states none.
const USUAL_LENGTH: i64 = 12;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &[Month],
    file: &Json<'_>,
    era: EraCount,
) -> Result<(), Error> {
    let list = file.get("cycles");
    let tables = list.members(NAMED_CYCLES)?;
    let names = draft.names_in(&tables, "Cycle")?;
    for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
        let bases = ["month", "year", "eraYear", "monthDay", "yearDay", "day"];
        let basis = match table.get("basedOn").choice(&bases)? {
            "month" => Basis::Plain(CycleCount::MonthOfYear),
            "year" => Basis::Plain(CycleCount::Years),
            "eraYear" => Basis::EraYears(era),
            "monthDay" => Basis::Plain(CycleCount::DayOfMonth),
            "yearDay" => day_of_year(draft, months, &table.path),
            _ => Basis::Plain(CycleCount::Days),
        };
        // Older files call them entries.
        let stages = table.get("stages").or(table.get("entries"));
        let cycle = Cycle {
            key: &table.path,
            name: &name,
            stages: draft.names_in(&stages.members(LIST_ENTRIES)?, "Stage")?,
            basis,
            length: table.get("length").integer_or(USUAL_LENGTH)?,
            offset: table.get("offset").integer_or(0)?,
            holds_last: false,
        };
        cycle.add(draft, layout);
    }
    add_year_names(draft, layout, &file.get("years").get("names"))?;
    add_weeks(draft, layout, months, &file.table("weeks")?)
}

fn day_of_year(draft: &mut Draft, months: &[Month], key: &str) -> Basis {
    let (_, earlier) = months.split_last().unzip();
    let has_leap_days = |month: &Month| month.days[1] != month.common_days;
    if earlier.unwrap_or_default().iter().any(has_leap_days) {
        let message = "it counts every day of a leap year, whereas the module numbers the days as in a common year, so its names differ after a leap day";
        draft.warn(key, message);
    }
    Basis::Plain(CycleCount::DayOfYear)
}

/// The names for `count` numbers from `first`. Each number has its first entry's, or an empty one.
fn by_number(entries: &[(i64, String)], first: i64, count: i64) -> Vec<String> {
    let name = |number: i64| {
        let entry = entries.iter().find(|entry| entry.0 == number);
        entry.map(|entry| entry.1.clone()).unwrap_or_default()
    };
    (first..first + count).map(name).collect()
}

fn add_year_names(draft: &mut Draft, layout: &Layout, list: &Json<'_>) -> Result<(), Error> {
    let tables = list.members(LIST_ENTRIES)?;
    let mut entries: Vec<(i64, String)> = Vec::new();
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Year")?) {
        match table.get("year").integer()? {
            Some(year) => entries.push((year, name)),
            None => draft.leave_out(&table.path, &name, "it has no year"),
        }
    }
    let Some(last) = entries.iter().map(|entry| entry.0).max() else {
        return Ok(());
    };
    // The list has a gap at each end, which holds for all the years beyond it.
    let reach = LIST_ENTRIES as i64 - 2;
    let mut first = last;
    for (year, name) in &entries {
        if last - year < reach {
            first = first.min(*year);
        } else {
            let reason = format!("named years must lie within {reach} years of the last");
            draft.leave_out(&list.path, name, reason);
        }
    }
    entries.retain(|entry| entry.0 >= first);
    let cycle = Cycle {
        key: &list.path,
        name: "Year name",
        stages: by_number(&entries, first - 1, last - first + 3),
        basis: Basis::Plain(CycleCount::Years),
        length: 1,
        offset: 1 - first,
        holds_last: true,
    };
    cycle.add(draft, layout);
    Ok(())
}

fn add_weeks(
    draft: &mut Draft,
    layout: &Layout,
    months: &[Month],
    weeks: &Json<'_>,
) -> Result<(), Error> {
    let tables = weeks.get("names").members(LIST_ENTRIES)?;
    let mut entries: Vec<(i64, String)> = Vec::new();
    for ((position, table), name) in (1..).zip(&tables).zip(draft.names_in(&tables, "Week")?) {
        let number = table.get("weekNumber").integer_or(position)?;
        if (1..LIST_ENTRIES as i64).contains(&number) {
            entries.push((number, name));
        } else {
            let reason = format!("its weekNumber is not from 1 to {}", LIST_ENTRIES - 1);
            draft.leave_out(&table.path, &name, reason);
        }
    }
    let Some(highest) = entries.iter().map(|entry| entry.0).max() else {
        return Ok(());
    };
    let length = match layout.calendar.weekday_names().len() {
        0 => 7,
        days => days as i64,
    };
    let (basis, longest) = match weeks.get("type").choice(&["year-based", "month-based"])? {
        "year-based" => (
            day_of_year(draft, months, &weeks.path),
            layout.shapes.iter().map(|shape| shape.days()).max(),
        ),
        _ => (
            Basis::Plain(CycleCount::DayOfMonth),
            months.iter().flat_map(|month| month.days).max(),
        ),
    };
    let runs_out = i64::from(longest.unwrap_or(0)) > highest * length;
    let ends_in_gap = !weeks.get("repeat").is_on()? && runs_out;
    let cycle = Cycle {
        key: &weeks.path,
        name: "Week",
        stages: by_number(&entries, 1, highest + i64::from(ends_in_gap)),
        basis,
        length,
        offset: 0,
        holds_last: ends_in_gap,
    };
    cycle.add(draft, layout);
    Ok(())
}
