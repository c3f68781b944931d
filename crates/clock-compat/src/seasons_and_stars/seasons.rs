//! Seasons.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;

use super::months::Months;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::seasons::{Span, add_dated, report_kept_leap_day};
use crate::assembly::shape::Day;
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &Months,
    list: &Json<'_>,
) -> Result<(), Error> {
    // The moment after so many days of a month. An intercalary entry goes with the day it adjoins.
    let after = |month: i64, days: i64| {
        let place = months.place(month);
        if days <= 0 {
            Day::new(place.with_neighbours.start, 0)
        } else if days >= layout.most_days(place.own).into() {
            Day::new(place.with_neighbours.end, 0)
        } else {
            Day::new(place.own, days)
        }
    };
    let tables = list.tables(LIST_ENTRIES)?;
    let mut spans: Vec<Span> = Vec::new();
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Season")?) {
        // Its other keys are not passed over, since one of them may be what was meant.
        let Some(first_month) = table.get("startMonth").integer()? else {
            let message = format!(
                "{} was left out, since it has no startMonth; the module shows the first such season all year",
                quote(&name)
            );
            draft.warn(&table.path, message);
            continue;
        };
        let last_month = table.get("endMonth").integer_or(first_month)?;
        let days_before = table.get("startDay").integer_or(1)? - 1;
        if !table.get("endDay").is_set() && months.grows(last_month) {
            report_kept_leap_day(draft, &table.path, &name);
        }
        spans.push(Span {
            key: table.path.clone(),
            name,
            start: after(first_month, days_before),
            end: after(last_month, table.get("endDay").integer_or(i64::MAX)?),
            wraps: first_month > last_month,
        });
    }
    add_dated(draft, layout, &list.path, &spans);
    Ok(())
}
