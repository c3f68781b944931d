//! Seasons, with their sunrises and sunsets.

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::HoursTime;

use super::months::Months;
use crate::assembly::draft::Draft;
use crate::assembly::hours::time_at;
use crate::assembly::layout::Layout;
use crate::assembly::seasons::{Span, add_dated, add_sun};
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
    let mut sun: Vec<(Day, [HoursTime; 2])> = Vec::new();
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Season")?) {
        let first_month = table.get("startMonth").required(Json::integer)?;
        let last_month = table.get("endMonth").integer_or(first_month)?;
        let days_before = table.get("startDay").integer_or(1)? - 1;
        spans.push(Span {
            key: table.path.clone(),
            name,
            start: after(first_month, days_before),
            end: after(last_month, table.get("endDay").integer_or(i64::MAX)?),
            wraps: first_month > last_month,
        });
        if let Some(times) = read_sun(draft, layout, table)? {
            sun.push((Day::new(months.place(first_month).own, days_before), times));
        }
    }
    add_dated(draft, layout, &list.path, &spans);
    add_sun(draft, layout, &list.path, &sun);
    Ok(())
}

fn read_sun(
    draft: &mut Draft,
    layout: &Layout,
    season: &Json<'_>,
) -> Result<Option<[HoursTime; 2]>, Error> {
    let texts = [season.get("sunrise").text()?, season.get("sunset").text()?];
    let [rise, set] = texts.map(|text| {
        let (hour, minute) = text.trim().split_once(':')?;
        time_at(
            layout.calendar.units(),
            hour.parse().ok()?,
            minute.parse().ok()?,
        )
    });
    let both = rise.zip(set);
    if both.is_none() && texts != [""; 2] {
        let message = "its sunrise and sunset were left out, since they are not both a time of the day, such as \"06:30\"";
        draft.warn(&season.path, message);
    }
    Ok(both.map(<[HoursTime; 2]>::from))
}
