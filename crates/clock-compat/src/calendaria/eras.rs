//! Eras, which in the file may overlap or leave gaps.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::Era;

use crate::assembly::cycles::EraCount;
use crate::assembly::draft::Draft;
use crate::error::Error;
use crate::input::json::Json;

/// A year is in the first listed era that covers it. An era that another interrupts is added again
/// after it, with its count carried on.
pub(super) fn add(draft: &mut Draft, list: &Json<'_>) -> Result<EraCount, Error> {
    let tables = list.members(LIST_ENTRIES)?;
    let names = draft.names_in(&tables, "Era")?;
    // Each era's first year, and the year after its last.
    let mut spans: Vec<(i64, Option<i64>)> = Vec::new();
    for table in &tables {
        let end = table.get("endYear").integer()?.map(|last| last + 1);
        spans.push((table.get("startYear").required(Json::integer)?, end));
    }
    let mut cuts: Vec<i64> = spans
        .iter()
        .flat_map(|&(start, end)| [Some(start), end])
        .flatten()
        .collect();
    cuts.sort_unstable();
    let era_in = |year: i64| spans.iter().position(|span| covers(span, year));
    let mut runs: Vec<(i64, Option<usize>)> =
        cuts.into_iter().map(|year| (year, era_in(year))).collect();
    runs.dedup_by_key(|run| run.1);

    let mut starts = spans.iter().map(|span| span.0);
    if let Some(year) =
        starts.find(|&year| spans.iter().filter(|span| covers(span, year)).count() > 1)
    {
        let message = format!(
            "two eras cover year {year}; the first in the list has it, though parts of the module show the other"
        );
        draft.warn(&list.path, message);
    }

    let mut count = EraCount::default();
    let mut latest: Option<usize> = None;
    for &(year, index) in &runs {
        let Some(index) = index else {
            if let Some(ended) = latest {
                let message = format!(
                    "{} ends with year {} and no era follows at once; here it goes on, since an era lasts until the next starts",
                    quote(&names[ended]),
                    year - 1
                );
                draft.warn(&tables[ended].get("endYear").path, message);
            }
            continue;
        };
        let (table, zero) = (&tables[index], spans[index].0 - 1);
        let mut era = Era::new(&names[index], year);
        if zero != 0 {
            era = era.first_number(year - zero);
        }
        let short = table.get("abbreviation");
        if !draft.decoded(&short)?.trim().is_empty() {
            era = era.abbreviation(draft.name(&short, "")?);
        }
        draft.change(
            &table.path,
            "eras",
            format_args!("{}, from year {year}", quote(&names[index])),
        );
        draft.edit(|builder| builder.era(era));
        count = EraCount {
            zero,
            has_breaks: count.has_breaks || zero != 0,
        };
        latest = Some(index);
    }
    for (index, (table, name)) in tables.iter().zip(&names).enumerate() {
        if runs.iter().all(|run| run.1 != Some(index)) {
            draft.leave_out(&table.path, name, "it has no year of its own");
        }
    }
    Ok(count)
}

fn covers(&(start, end): &(i64, Option<i64>), year: i64) -> bool {
    start <= year && end.is_none_or(|end| year < end)
}
