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
        draft.warn(
            &weeks.path,
            "were left out, since they are not weeks of a month",
        );
        return Ok(());
    }

    let mut names = draft.names_in(&tables, "Week")?;
    let choices = ["partial-last", "extend-last", "none"];
    let remainder = weeks.get("remainderHandling").choice(&choices)?;
    let whole_weeks = weeks
        .get("perMonth")
        .count()?
        .map(|count| count.max(1) as usize);
    if let Some(count) = whole_weeks.filter(|_| remainder != "partial-last") {
        names.truncate(count);
    }
    let last_takes_the_rest = remainder == "extend-last" && whole_weeks == Some(names.len());
    let named_days = names.len() as u64 * u64::from(length);
    let mut lengths = months.own_places().map(|month| layout.most_days(month));
    if !last_takes_the_rest && lengths.any(|days| u64::from(days) > named_days) {
        draft.warn(
            &weeks.path,
            "the days after the last named week are now in it too",
        );
    }
    let cycle = NamedCycle::new("Week", CycleCount::DayOfMonth, names);
    draft.change(&weeks.path, "cycles", "\"Week\"");
    draft.edit(|builder| builder.cycle(cycle.length(length).holds_last()));
    Ok(())
}
