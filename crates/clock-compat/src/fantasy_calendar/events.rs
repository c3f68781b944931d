//! Events that come on one day of each year become festivals.

use super::timespans::NamedDay;
use crate::assembly::draft::Draft;
use crate::assembly::festivals::{Event, Festivals, HELD_ONCE, MOST_EVENTS, NOT_YEARLY};
use crate::assembly::layout::Layout;
use crate::assembly::shape::Day;
use crate::assembly::years::Years;
use crate::error::Error;
use crate::input::json::Json;

/// The operator that tests a month, a day or a season for being one value.
const IS: i64 = 0;
/// The operator that tests the day of the season so.
const DAY_OF_SEASON_IS: i64 = 8;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    list: &Json<'_>,
    named_days: Vec<NamedDay>,
    season_starts: &[Day],
) -> Result<(), Error> {
    let yearly = |key: String, name: String, days: i64| Event {
        key,
        name,
        days,
        years: Years::all(),
    };
    let mut festivals = Festivals::new(layout);
    for day in named_days {
        festivals.on_part(draft, yearly(day.key, day.name, 1), day.position);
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
        match yearly_day(&data.get("conditions"), season_starts) {
            Some(day) if !skips_years => {
                let days = days_if(&data, "has_duration", "duration")?;
                let event = yearly(table.path.clone(), name, days);
                festivals.on_day(draft, event, |shape| shape.day_of_year(day));
            }
            _ => draft.leave_out(&table.path, &name, NOT_YEARLY),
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

/// The day of a month and a day, or of a season's start. Any other conditions give `None`.
fn yearly_day(conditions: &Json<'_>, season_starts: &[Day]) -> Option<Day> {
    let [first, joiner, second] = <[Json<'_>; 3]>::try_from(conditions.at_most(3).ok()?).ok()?;
    if joiner.entries().next()?.text().ok()? != "&&" {
        return None;
    }
    let mut tests = [test_in(&first)?, test_in(&second)?];
    tests.sort_unstable();
    match tests {
        [("Day", IS, day), ("Month", IS, month)] => Some(Day::new(month, day - 1)),
        [("Season", IS, season), ("Season", DAY_OF_SEASON_IS, 1)] => {
            season_starts.get(usize::try_from(season).ok()?).copied()
        }
        _ => None,
    }
}

/// A test's kind, its operator and its first value.
fn test_in<'a>(test: &Json<'a>) -> Option<(&'a str, i64, i64)> {
    let [kind, operator, values] = <[Json<'_>; 3]>::try_from(test.at_most(3).ok()?).ok()?;
    let value = values.entries().next()?;
    Some((
        kind.text().ok()?,
        operator.integer().ok()??,
        value.integer().ok()??,
    ))
}
