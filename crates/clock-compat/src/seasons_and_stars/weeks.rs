//! Names for the weeks of a month.

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{CycleCount, NamedCycle};

use super::months::Months;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &Months,
    weeks: &Json<'_>,
) -> Result<(), Error> {
    let tables = weeks.get("names").tables(LIST_ENTRIES)?;
    if tables.is_empty() {
        return Ok(());
    }
    let weekdays = layout.calendar.weekday_names().len() as u32;
    let length = weeks.get("daysPerWeek").count()?.unwrap_or(weekdays);
    if length == 0 || weeks.get("type").choice(&["month-based", "year-based"])? != "month-based" {
        draft.pass_over(&weeks.path);
        draft.warn(
            &weeks.path,
            "were left out, since they are not weeks of a month",
        );
        return Ok(());
    }

    let mut names = draft.names_in(&tables, "Week")?;
    let choices = ["partial-last", "extend-last", "none"];
    let remainder = weeks.get("remainderHandling").choice(&choices)?;
    let lengths: Vec<u32> = months
        .own_places()
        .map(|month| layout.most_days(month))
        .collect();
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let stated = weeks.get("perMonth").count()?;
    let whole_weeks = stated.unwrap_or(longest / length).max(1) as usize;
    if remainder != "partial-last" {
        names.truncate(whole_weeks);
        let is_short =
            |days: &u32| days / length < longest / length && !days.is_multiple_of(length);
        if stated.is_none() && lengths.iter().any(is_short) {
            let message =
                "have no perMonth, so the last days of the shorter months are now in one more week";
            draft.warn(&weeks.path, message);
        }
    }
    let last_takes_the_rest = remainder == "extend-last" && whole_weeks == names.len();
    if !last_takes_the_rest && u64::from(longest) > names.len() as u64 * u64::from(length) {
        names.truncate(LIST_ENTRIES - 1);
        names.push(String::new());
    }
    let cycle = NamedCycle::new("Week", CycleCount::DayOfMonth, names);
    draft.change(&weeks.path, "cycles", "\"Week\"");
    draft.edit(|builder| builder.cycle(cycle.length(length).holds_last()));
    Ok(())
}
