//! Events that repeat become festivals.

use clock_calendar::__private::names::quote;
use clock_host::GameCalendar;

use super::months::Months;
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
    months: &Months,
    list: &Json<'_>,
) -> Result<(), Error> {
    let tables = list.tables(MOST_EVENTS)?;
    let mut festivals = Festivals::new(layout);
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Event")?) {
        let rule = table.table("recurrence")?;
        let kind = rule.get("type").text()?.to_ascii_lowercase();
        let Some(years) = read_years(draft, table, &name, &kind)? else {
            continue;
        };
        let event = Event {
            key: table.path.clone(),
            name,
            days: days_in(&table.get("duration"), &layout.calendar)?,
            years,
        };
        let number = |key: &str| rule.get(key).required(Json::integer);
        let month = number("month")?;
        let own = months.place(month).own;
        if kind == "ordinal" {
            festivals.on_weekday(
                draft,
                event,
                [own, number("weekday")?, number("occurrence")?],
            );
            continue;
        }
        let choices = ["skip", "lastDay", "beforeDay", "afterDay"];
        let if_missing = rule.get("ifDayNotExists").choice(&choices)?;
        let stand_in = |shape: &Shape| match if_missing {
            "skip" => None,
            "afterDay" => shape.day_of_year(Day::new(months.place(month + 1).own, 0)),
            _ => shape.day_of_year(Day::new(own, i64::from(shape.month_days(own)) - 1)),
        };
        let day = Day::new(own, number("day")? - 1);
        festivals.on_day(draft, event, |shape| {
            shape.day_of_year(day).or_else(|| stand_in(shape))
        });
    }
    festivals.add(draft);
    Ok(())
}

/// The years that hold an event. It is `None`, with a warning, if it can be no festival.
fn read_years(
    draft: &mut Draft,
    event: &Json<'_>,
    name: &str,
    kind: &str,
) -> Result<Option<Years>, Error> {
    let (first, last) = (
        event.get("startYear").integer()?,
        event.get("endYear").integer()?,
    );
    let rule = event.get("recurrence");
    let years = match kind {
        _ if first.is_some() && first == last => Err(HELD_ONCE.to_owned()),
        "fixed" | "ordinal" => Ok(Years::all()),
        "interval" => {
            let interval = rule.get("intervalYears").integer_or(1)?.max(1);
            let anchor = rule.get("anchorYear").integer_or(0)?;
            Years::every(interval, anchor).map_err(|error| error.to_string())
        }
        _ => Err(NOT_YEARLY.to_owned()),
    };
    match &years {
        Err(reason) => draft.leave_out(&event.path, name, reason),
        Ok(_) if first.or(last).is_some() => {
            let message = format!("{} now has no first or last year", quote(name));
            draft.warn(&event.path, message);
        }
        Ok(_) => {}
    }
    Ok(years.ok())
}

/// A duration such as `16d`, rounded up to whole days.
fn days_in(duration: &Json<'_>, calendar: &GameCalendar) -> Result<i64, Error> {
    let text = duration.text()?.trim().to_ascii_lowercase();
    if text.is_empty() {
        return Ok(1);
    }
    let (units, week) = (
        calendar.units(),
        calendar.weekday_names().len().max(1) as u64,
    );
    let seconds_in = [
        ('s', 1),
        ('m', units.seconds_per_minute()),
        ('h', units.seconds_per_hour()),
        ('d', units.seconds_per_day()),
        ('w', units.seconds_per_day() * week),
    ];
    let seconds = seconds_in.into_iter().find_map(|(letter, seconds)| {
        let count: u32 = text.strip_suffix(letter)?.trim().parse().ok()?;
        Some(u128::from(count) * u128::from(seconds))
    });
    let seconds = seconds.ok_or_else(|| duration.must_be("a number and s, m, h, d or w"))?;
    Ok(seconds.div_ceil(units.seconds_per_day().into()) as i64)
}
