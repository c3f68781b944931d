//! Dated and periodic seasons.

use clock_calendar::limits::LIST_ENTRIES;

use super::events;
use super::months::{Month, common_day, year_days};
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::seasons::{
    Lasting, Span, add_dated, add_lasting, report_kept_leap_day, warn_of_leap_days,
};
use crate::assembly::shape::Day;
use crate::assembly::ticks::{DAY, ticks};
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &[Month],
    file: &Json<'_>,
) -> Result<(), Error> {
    let section = file.table("seasons")?;
    let list = section.get("values");
    let tables = list.members(LIST_ENTRIES)?;
    let seasons = tables.iter().zip(draft.names_in(&tables, "Season")?);
    if section.get("type").choice(&["dated", "periodic"])? == "periodic" {
        let mut lasting: Vec<Lasting> = Vec::new();
        for (table, name) in seasons {
            let (duration, share) = (
                table.get("duration"),
                year_days(months, 0) / tables.len() as u32,
            );
            let ticks = if duration.is_set() {
                ticks(&duration)?
            } else {
                i128::from(share) * DAY
            };
            lasting.push(Lasting {
                key: table.path.clone(),
                name,
                ticks,
                sun: None,
            });
        }
        return add_lasting(draft, &list.path, &lasting, ticks(&section.get("offset"))?);
    }

    let first_month = i64::from(events::tables(file)?.iter().any(events::is_older));
    let mut spans: Vec<Span> = Vec::new();
    for (table, name) in seasons {
        let number = |key: &str| table.get(key).integer();
        let days = (number("dayStart")?, number("dayEnd")?);
        let (start, last) = match (number("monthStart")?.zip(number("monthEnd")?), days) {
            (Some((from, to)), (first, last)) => (
                Day::new(from - first_month, first.unwrap_or(0)),
                Day::new(to - first_month, last.unwrap_or(i32::MAX.into())),
            ),
            (None, (Some(first), Some(last))) => {
                if is_shared_with_leap_day(months, first)
                    || is_shared_with_leap_day(months, last + 1)
                {
                    warn_of_leap_days(draft, &table.path, &name);
                }
                (common_day(months, first), common_day(months, last))
            }
            _ => {
                draft.leave_out(&table.path, &name, "it has no first and last day");
                continue;
            }
        };
        let grows = |month: &Month| month.days[1] > month.common_days;
        if days.1.is_none() && months.get(last.month as usize).is_some_and(grows) {
            report_kept_leap_day(draft, &table.path, &name);
        }
        let end = Day::new(last.month, last.day + 1);
        spans.push(Span {
            key: table.path.clone(),
            name,
            start,
            end,
            wraps: start > last,
        });
    }
    add_dated(draft, layout, &list.path, &spans);
    Ok(())
}

/// The module numbers the days of every year as those of a common one, so a month's leap days share
/// the numbers of the days after it. A season that changes at such a number changes on two days.
fn is_shared_with_leap_day(months: &[Month], number: i64) -> bool {
    let mut before: i64 = 0;
    months.iter().any(|month| {
        let [common, leap] = [month.common_days, month.days[1]].map(i64::from);
        before += common;
        (before..before + leap - common).contains(&number)
    })
}
