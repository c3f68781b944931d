//! Events that come on one day of each year become festivals.

use clock_calendar::__private::names::quote;

use super::conditions::{Context, Yearly, yearly};
use super::timespans::NamedDay;
use crate::assembly::draft::Draft;
use crate::assembly::festivals::{Event, Festivals, HELD_ONCE, MOST_EVENTS, NOT_YEARLY};
use crate::assembly::layout::Layout;
use crate::assembly::shape::{Day, Shape};
use crate::assembly::years::Years;
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    list: &Json<'_>,
    named_days: Vec<NamedDay>,
    context: &Context<'_>,
) -> Result<(), Error> {
    let mut festivals = Festivals::new(layout);
    for day in named_days {
        let event = Event::new(&day.key, &day.name, 1, Years::all());
        festivals.on_part(draft, event, day.position);
    }
    let tables = list.tables(MOST_EVENTS)?;
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Event")?) {
        let data = table.table("data")?;
        if data.get("date").has_content() {
            draft.leave_out(&table.path, &name, HELD_ONCE);
            continue;
        }
        let pause = days_if(&data, "limited_repeat", "limited_repeat_num")?;
        let skips_years = pause >= layout.shapes[0].days().into();
        let when = yearly(draft, &data.get("conditions"), context);
        let Some((when, nth)) = when.filter(|_| !skips_years) else {
            draft.leave_out(&table.path, &name, NOT_YEARLY);
            continue;
        };
        let days = days_if(&data, "has_duration", "duration")?;
        let event = match Years::every(nth.interval, nth.offset) {
            Ok(years) => Event::new(&table.path, &name, days, years),
            Err(error) => {
                draft.leave_out(&table.path, &name, error);
                continue;
            }
        };
        if nth.interval > 1 && !context.has_year_zero {
            let message = format!(
                "{} keeps its interval across the missing year 0, so before year 1 it is a year earlier than on the site",
                quote(&name)
            );
            draft.warn(&table.path, message);
        }
        match when {
            Yearly::Day(day) => festivals.on_day(draft, event, |shape| shape.day_of_year(day)),
            Yearly::FromMonthEnd(day) => {
                festivals.on_day(draft, event, |shape| shape.counted_back(day));
            }
            Yearly::DayOfYear(day) => festivals.on_day(draft, event, |_| day.try_into().ok()),
            Yearly::Weekday(day) => festivals.on_weekday(draft, event, day),
            Yearly::InSeason(starts, days) => {
                let day_in = |shape: &Shape| in_season(shape, starts, days);
                let is_past_new_year = |shape: &Shape| day_in(shape) >= Some(shape.days());
                if layout.shapes.iter().any(is_past_new_year) {
                    draft.leave_out(&table.path, &name, "its day is counted across New Year");
                } else {
                    festivals.on_day(draft, event, day_in);
                }
            }
        }
    }
    festivals.add(draft);
    Ok(())
}

/// The days under `key`, which count only if `switch` is on.
fn days_if(data: &Json<'_>, switch: &str, key: &str) -> Result<i64, Error> {
    if data.get(switch).is_on()? {
        data.get(key).integer_or(1)
    } else {
        Ok(1)
    }
}

/// The day of the year that is so many days into a season, if the season is that long. It may be
/// past the year's end.
fn in_season(shape: &Shape, [first, next]: [Day; 2], days: i64) -> Option<u32> {
    let day = shape
        .day_of_year(first)?
        .checked_add(days.try_into().ok()?)?;
    (next <= first || day < shape.first_from(next)).then_some(day)
}
