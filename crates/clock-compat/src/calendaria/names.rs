//! Translation keys, cycles of names, and named weeks.

use std::borrow::Cow;

use clock_calendar::limits::{LIST_ENTRIES, NAMED_CYCLES};
use clock_host::{CycleCount, NamedCycle};

use crate::assembly::cycles::{Basis, Cycle, EraCount};
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::error::Error;
use crate::input::json::Json;

/// The English for a translation key is its last part, such as `NewMoon`, in words.
pub(super) fn in_english(name: &str) -> Cow<'_, str> {
    let Some(key) = name.strip_prefix("CALENDARIA.") else {
        return name.into();
    };
    let key = key.strip_suffix(".Name").unwrap_or(key);
    let last = key.rsplit('.').next().unwrap_or(key);
    // `MondayShort` stands for "Mon".
    if let Some(full) = last.strip_suffix("Short") {
        return full.chars().take(3).collect();
    }
    let mut words = String::new();
    for letter in last.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words.into()
}

pub(super) fn add_cycles(
    draft: &mut Draft,
    layout: &Layout,
    list: &Json<'_>,
    era: EraCount,
) -> Result<(), Error> {
    let tables = list.members(NAMED_CYCLES)?;
    let names = draft.names_in(&tables, "Cycle")?;
    for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
        let bases = ["month", "year", "eraYear", "monthDay", "yearDay", "day"];
        let basis = match table.get("basedOn").choice(&bases)? {
            "month" => Basis::Plain(CycleCount::MonthOfYear),
            "year" => Basis::Plain(CycleCount::Years),
            "eraYear" => Basis::EraYears(era),
            "monthDay" => Basis::Plain(CycleCount::DayOfMonth),
            "yearDay" => Basis::Plain(CycleCount::DayOfYear),
            _ => Basis::Plain(CycleCount::Days),
        };
        let stages = draft.names_in(&table.get("stages").members(LIST_ENTRIES)?, "Stage")?;
        let (length, offset) = (
            table.get("length").integer_or(1)?,
            table.get("offset").integer_or(0)?,
        );
        Cycle {
            key: &table.path,
            name: &name,
            stages,
            basis,
            length,
            offset,
        }
        .add(draft, layout);
    }
    Ok(())
}

pub(super) fn add_weeks(draft: &mut Draft, layout: &Layout, weeks: &Json<'_>) -> Result<(), Error> {
    let tables = weeks.get("names").members(LIST_ENTRIES)?;
    if tables.is_empty() || !weeks.get("enabled").is_on()? {
        return Ok(());
    }
    let length = match layout.calendar.weekday_names().len() {
        0 => 7,
        days => days as u32,
    };
    let mut counts = CycleCount::DayOfMonth;
    if weeks.get("type").choice(&["year-based", "month-based"])? == "year-based" {
        counts = CycleCount::DayOfYear;
        for (position, table) in (1..).zip(&tables) {
            if table.get("weekNumber").integer_or(position)? != position {
                draft.warn(
                    &weeks.path,
                    "were left out, since they name only some weeks of the year",
                );
                return Ok(());
            }
        }
        let is_short = layout
            .shapes
            .iter()
            .any(|shape| shape.days() > length * tables.len() as u32);
        if is_short && !weeks.get("repeat").is_on()? {
            draft.warn(
                &weeks.path,
                "the year has more weeks than names, so the names now repeat",
            );
        }
    }
    let cycle = NamedCycle::new("Week", counts, draft.names_in(&tables, "Week")?).length(length);
    draft.change(&weeks.path, "cycles", "\"Week\"");
    draft.edit(|builder| builder.cycle(cycle));
    Ok(())
}
