//! Events that repeat become festivals.

use std::collections::BTreeMap;

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{CalendarUnits, GameCalendar};

use super::months::Months;
use crate::assembly::draft::Draft;
use crate::assembly::festivals::{
    Event, Festivals, HELD_ONCE, MOST_EVENTS, NOT_YEARLY, SingleYears,
};
use crate::assembly::layout::Layout;
use crate::assembly::shape::{Day, Shape};
use crate::assembly::years::Years;
use crate::error::Error;
use crate::input::json::Json;

/// An event whose first and last years are nearer than this has them all listed.
const MOST_LISTED_YEARS: i64 = 1_000;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &Months,
    list: &Json<'_>,
) -> Result<(), Error> {
    let tables = list.tables(MOST_EVENTS)?;
    let mut festivals = Festivals::new(layout);
    let mut exception_count: usize = 0;
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Event")?) {
        let rule = table.table("recurrence")?;
        let kind = rule.get("type").text()?.to_ascii_lowercase();
        let Some(years) = read_years(draft, table, &name, &kind)? else {
            continue;
        };
        let days = days_touched(draft, table, &layout.calendar)?;
        let event = Event::new(&table.path, &name, days, years);
        let start = Start::read(&rule, &kind, months)?;
        let exceptions = read_exceptions(table, months)?;
        exception_count += exceptions.len();
        list.check_count(tables.len() + exception_count, MOST_EVENTS)?;

        let bound = |key: &str, default| table.get(key).integer_or(default);
        let lifetime = bound("startYear", i64::MIN)?..=bound("endYear", i64::MAX)?;
        let mut usual = event.clone();
        if lifetime.end().saturating_sub(*lifetime.start()) < MOST_LISTED_YEARS {
            let years = lifetime
                .clone()
                .filter(|year| !exceptions.contains_key(year));
            usual.single_years = SingleYears::Only(years.collect());
        } else {
            usual.single_years = SingleYears::Except(exceptions.keys().copied().collect());
            if lifetime != (i64::MIN..=i64::MAX) {
                let message = format!(
                    "{} now has no first or last year, so it is held outside its years too",
                    quote(&name)
                );
                draft.warn(&table.path, message);
            }
        }
        start.add(draft, &mut festivals, layout, months, usual);
        let mut moves: BTreeMap<Day, Vec<i64>> = BTreeMap::new();
        for (year, moved_to) in exceptions {
            let is_held = lifetime.contains(&year) && start.occurs_in(layout.shape_of(year));
            if let Some(day) = moved_to.filter(|_| is_held) {
                moves.entry(day).or_default().push(year);
            }
        }
        for (day, years) in moves {
            let moved = Event {
                single_years: SingleYears::Only(years),
                ..event.clone()
            };
            festivals.on_day(draft, moved, |shape| shape.day_of_year(day));
        }
    }
    festivals.add(draft);
    Ok(())
}

/// Where in a year an event starts. `month` is the file's number, from 1.
enum Start {
    Weekday {
        month: i64,
        weekday: i64,
        nth: i64,
    },
    Day {
        month: i64,
        day: Day,
        if_missing: &'static str,
    },
}

impl Start {
    fn read(rule: &Json<'_>, kind: &str, months: &Months) -> Result<Self, Error> {
        let number = |key: &str| rule.get(key).required(Json::integer);
        let month = number("month")?;
        if kind == "ordinal" {
            return Ok(Self::Weekday {
                month,
                weekday: number("weekday")?,
                nth: number("occurrence")?,
            });
        }
        let choices = ["skip", "lastDay", "beforeDay", "afterDay"];
        Ok(Self::Day {
            month,
            day: Day::new(months.place(month).own, number("day")? - 1),
            if_missing: rule.get("ifDayNotExists").choice(&choices)?,
        })
    }

    fn occurs_in(&self, shape: &Shape) -> bool {
        match *self {
            Self::Day {
                day,
                if_missing: "skip",
                ..
            } => shape.day_of_year(day).is_some(),
            _ => true,
        }
    }

    fn add(
        &self,
        draft: &mut Draft,
        festivals: &mut Festivals<'_>,
        layout: &Layout,
        months: &Months,
        event: Event,
    ) {
        let (month, day, if_missing) = match *self {
            Self::Day {
                month,
                day,
                if_missing,
            } => (month, day, if_missing),
            Self::Weekday {
                month,
                weekday,
                nth,
            } => {
                if months.moves_weekdays_of(month, layout.calendar.weekday_names().len() as i64) {
                    let message = format!(
                        "{} is on that weekday, but the module finds it as if there were no intercalary days, so it mostly shows another day",
                        quote(&event.name)
                    );
                    draft.warn(&event.key, message);
                }
                return festivals.on_weekday(draft, event, [months.place(month).own, weekday, nth]);
            }
        };
        let first_of = |month: i64| Day::new(months.place(month).own, 0);
        let day_in = |shape: &Shape| {
            shape.day_of_year(day).or_else(|| match if_missing {
                "skip" => None,
                "afterDay" if month > 0 => shape.day_of_year(first_of(month + 1)),
                _ => shape.counted_back(first_of(month)),
            })
        };
        let is_missing = |shape: &Shape| day_in(shape).is_none();
        let is_last_month = months.own_places().last() == Some(day.month);
        if !(if_missing == "afterDay" && is_last_month && layout.shapes.iter().any(is_missing)) {
            return festivals.on_day(draft, event, day_in);
        }
        if !layout.shapes.iter().all(is_missing) {
            festivals.on_day(draft, event.clone(), day_in);
        }
        festivals.in_next_year(draft, event, first_of(1), is_missing);
    }
}

/// By year, the day to which an event moves, or `None` if it is skipped. A year's first one counts.
fn read_exceptions(event: &Json<'_>, months: &Months) -> Result<BTreeMap<i64, Option<Day>>, Error> {
    let mut all = BTreeMap::new();
    for table in event.get("exceptions").tables(LIST_ENTRIES)? {
        let number = |key: &str| table.get(key).required(Json::integer);
        let moved_to = match table.get("type").choice(&["skip", "move"])? {
            "skip" => None,
            _ => Some(Day::new(
                months.place(number("moveToMonth")?).own,
                number("moveToDay")? - 1,
            )),
        };
        all.entry(number("year")?).or_insert(moved_to);
    }
    Ok(all)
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
    if let Err(reason) = &years {
        draft.leave_out(&event.path, name, reason);
    }
    Ok(years.ok())
}

/// How many days an event's `startTime` and `duration` touch.
fn days_touched(
    draft: &mut Draft,
    event: &Json<'_>,
    calendar: &GameCalendar,
) -> Result<i64, Error> {
    let (time, units) = (event.get("startTime"), calendar.units());
    let start = seconds_at(&time.wording()?, units).unwrap_or_else(|| {
        let message = "is not a time of the day, so the event starts at midnight, as in the module";
        draft.warn(&time.path, message);
        0
    });
    let end = u128::from(start) + seconds_in(&event.get("duration"), calendar)?;
    Ok(end.div_ceil(units.seconds_per_day().into()) as i64)
}

/// The seconds after midnight of a time such as `22`, `22:30` or `22:30:15`.
fn seconds_at(time: &str, units: CalendarUnits) -> Option<u64> {
    let mut parts = time.trim().split_terminator(':');
    let mut seconds: u64 = 0;
    for count in [
        units.hours_per_day().into(),
        units.minutes_per_hour().into(),
        units.seconds_per_minute(),
    ] {
        let part: u64 = parts.next().map_or(Some(0), |part| part.parse().ok())?;
        seconds = seconds * count + Some(part).filter(|&part| part < count)?;
    }
    parts.next().is_none().then_some(seconds)
}

/// The seconds in a duration such as `16d`.
fn seconds_in(duration: &Json<'_>, calendar: &GameCalendar) -> Result<u128, Error> {
    let text = duration.text()?.trim().to_ascii_lowercase();
    if text.is_empty() {
        return Ok(calendar.units().seconds_per_day().into());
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
    seconds.ok_or_else(|| duration.must_be("a number and s, m, h, d or w"))
}
