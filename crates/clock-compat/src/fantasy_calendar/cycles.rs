//! Cycles of names.

use clock_calendar::limits::{LIST_ENTRIES, NAMED_CYCLES};
use clock_host::CycleCount;

use super::years::YearCount;
use crate::assembly::cycles::{Basis, Cycle, EraCount};
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::error::Error;
use crate::input::json::Json;

const TYPES: [&str; 7] = [
    "year",
    "epoch",
    "timespan_index",
    "day",
    "year_day",
    "era_year",
    "num_timespans",
];

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    section: &Json<'_>,
    count: YearCount,
    era: EraCount,
) -> Result<(), Error> {
    for (position, table) in (1..).zip(section.get("data").tables(NAMED_CYCLES)?) {
        let name = format!("Cycle {position}");
        // What the site counts is ours plus `ahead`.
        let (basis, ahead) = match table.get("type").choice(&TYPES)? {
            "year" => (Basis::Plain(CycleCount::Years), -count.first()),
            "epoch" => (Basis::Plain(CycleCount::Days), 0),
            "timespan_index" => (Basis::Plain(CycleCount::MonthOfYear), 0),
            "day" => (Basis::Plain(CycleCount::DayOfMonth), 0),
            "year_day" => (Basis::Plain(CycleCount::DayOfYear), 1),
            "era_year" => (Basis::EraYears(era), 0),
            _ if layout.calendar.months().any(|part| part.is_intercalary()) => {
                draft.leave_out(&table.path, &name, "it counts intercalary months too");
                continue;
            }
            _ => (Basis::Plain(CycleCount::Months), 1),
        };
        let length = table.get("length").integer_or(1)?;
        let offset = table.get("offset").integer_or(0)?;
        // The site moves a cycle by whole stages only.
        let part_of_a_stage = offset.checked_rem_euclid(length).unwrap_or(0);
        let cycle = Cycle {
            key: &table.path,
            name: &name,
            stages: draft.names(table.get("names").at_most(LIST_ENTRIES)?, "Stage")?,
            basis,
            length,
            offset: ahead + offset - part_of_a_stage,
            holds_last: false,
        };
        cycle.add(draft, layout);
    }
    Ok(())
}
