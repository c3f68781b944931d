//! Festivals, and the condition trees that say when they are held.

use clock_calendar::__private::names::quote;

use crate::assembly::draft::Draft;
use crate::assembly::festivals::{Event, Festivals, NOT_YEARLY};
use crate::assembly::layout::Layout;
use crate::assembly::shape::Day;
use crate::assembly::years::Years;
use crate::error::Error;
use crate::input::json::Json;

/// Each may cost a walk through the days of a year, so there are fewer than of other events.
const MOST_FESTIVALS: usize = 10_000;

pub(super) struct Stated {
    pub(super) key: String,
    pub(super) name: String,
    pub(super) when: When,
    /// Its length in a common year and in a leap year, which is 0 if it is not held then.
    pub(super) days: [i64; 2],
    /// It is held only in years that this divides.
    interval: i64,
    pub(super) pauses_week: bool,
    /// The days for which the module shows it, in any year.
    shown_days: i64,
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Day(Day),
    /// From 0.
    DayOfYear(i64),
    /// A month, and the days that it has after this one.
    FromMonthEnd(Day),
    /// A month and a weekday from 0, and which of those weekdays.
    Weekday([i64; 3]),
    Other,
}

/// The conditions that a festival can follow, with values from 1. They are sorted into this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Test {
    Month(i64),
    Day(i64),
    DayOfYear(i64),
    /// From 0, on the month's last day.
    DaysLeft(i64),
    Weekday(i64),
    /// Negative from the month's end.
    Nth(i64),
    IsLeapYear(bool),
    YearsApart(i64),
}

pub(super) fn tables<'a>(file: &Json<'a>) -> Result<Vec<Json<'a>>, Error> {
    file.get("festivals").members(MOST_FESTIVALS)
}

/// Whether a festival counts its month and its days from 1, as older files do.
pub(super) fn is_older(festival: &Json<'_>) -> bool {
    festival.get("day").is_set() && !festival.get("dayOfMonth").is_set()
}

pub(super) fn read(draft: &mut Draft, file: &Json<'_>) -> Result<Vec<Stated>, Error> {
    let tables = tables(file)?;
    let names = draft.names_in(&tables, "Festival")?;
    tables
        .iter()
        .zip(names)
        .map(|(table, name)| Stated::read(table, name))
        .collect()
}

impl Stated {
    fn read(table: &Json<'_>, name: String) -> Result<Self, Error> {
        let common = table.get("duration").integer_or(1)?.max(1);
        let leap = table.get("leapDuration").integer_or(common)?.max(1);
        let first = i64::from(is_older(table));
        let day = table.get("dayOfMonth").or(table.get("day")).integer()?;
        let when = match (
            table.get("month").integer()?,
            day,
            table.get("dayOfYear").integer()?,
        ) {
            (.., Some(day)) => When::DayOfYear(day - first),
            (Some(month), Some(day), None) => When::Day(Day::new(month - first, day - first)),
            _ => When::Other,
        };
        let mut stated = Self {
            key: table.path.clone(),
            name,
            when,
            days: [
                if table.get("leapYearOnly").is_on()? {
                    0
                } else {
                    common
                },
                leap,
            ],
            interval: 1,
            shown_days: if table.get("hasDuration").switch_or(true)? {
                common
            } else {
                1
            },
            pauses_week: !table.get("countsForWeekday").switch_or(true)?,
        };
        let mut tests: Vec<Test> = Vec::new();
        match gather(&table.table("conditionTree")?, &mut tests) {
            None => stated.when = When::Other,
            Some(()) if tests.is_empty() => {}
            Some(()) => stated.follow(tests),
        }
        Ok(stated)
    }

    fn follow(&mut self, mut tests: Vec<Test>) {
        tests.sort_unstable();
        tests.dedup();
        if let Some(&Test::YearsApart(interval)) = tests.last() {
            self.interval = interval;
            tests.pop();
        }
        if let Some(&Test::IsLeapYear(is_leap)) = tests.last() {
            self.days[usize::from(!is_leap)] = 0;
            tests.pop();
        }
        self.when = match tests[..] {
            [Test::Month(month), Test::Day(day)] => When::Day(Day::new(month - 1, day - 1)),
            [Test::Month(month), Test::DaysLeft(days)] => {
                When::FromMonthEnd(Day::new(month - 1, days))
            }
            [Test::DayOfYear(day)] => When::DayOfYear(day - 1),
            [Test::Month(month), Test::Weekday(day), Test::Nth(nth)] => {
                When::Weekday([month - 1, day - 1, nth])
            }
            _ => When::Other,
        };
    }

    /// Whether it has one first day in all common years, and one in all leap years.
    pub(super) fn follows_leap_years(&self) -> bool {
        self.interval == 1 && matches!(self.when, When::Day(_) | When::DayOfYear(_))
    }
}

/// Adds the tests of a tree in which all must hold. Gives `None` at anything else.
fn gather(node: &Json<'_>, tests: &mut Vec<Test>) -> Option<()> {
    let field = node.get("field").text().ok()?;
    if field.is_empty() {
        let children = node.get("children").members(MOST_FESTIVALS).ok()?;
        let mode = node.get("mode").text().ok()?;
        let is_all = matches!(mode, "" | "and") || (mode == "or" && children.len() <= 1);
        return children
            .iter()
            .try_for_each(|child| gather(child, tests).filter(|()| is_all));
    }
    let value = node.get("value");
    let number = || value.integer().ok()?.filter(|&number| number > 0);
    tests.push(match (field, node.get("op").text().ok()?) {
        ("month", "==") => Test::Month(number()?),
        ("day", "==") => Test::Day(number()?),
        ("dayOfYear", "==") => Test::DayOfYear(number()?),
        ("weekday", "==") => Test::Weekday(number()?),
        ("weekNumberInMonth" | "weekInMonth", "==") => Test::Nth(number()?),
        ("inverseWeekNumber", "==") => Test::Nth(-number()?),
        ("daysBeforeMonthEnd", "==") => Test::DaysLeft(value.count().ok()??.into()),
        ("isLeapYear", "==") => Test::IsLeapYear(value.is_on().ok()?),
        ("year", "%") => Test::YearsApart(number()?),
        _ => return None,
    });
    Some(())
}

pub(super) fn add(draft: &mut Draft, layout: &Layout, events: Vec<Stated>, leap_years: &Years) {
    let mut festivals = Festivals::new(layout);
    let only_kind = leap_years.constant();
    for Stated {
        key,
        name,
        when,
        days,
        interval,
        shown_days,
        ..
    } in events
    {
        // A festival has one length, so one with two becomes two festivals.
        let mut lengths = match (only_kind, days) {
            (Some(is_leap), _) => vec![(days[usize::from(is_leap)], Years::all())],
            (None, [common, leap]) if common == leap => vec![(common, Years::all())],
            (None, [common, leap]) => {
                vec![(common, leap_years.others()), (leap, leap_years.clone())]
            }
        };
        lengths.retain(|(days, _)| *days > 0);
        if lengths.is_empty() {
            draft.leave_out(&key, &name, "no year holds it");
        }
        if interval > 1 {
            let message = format!(
                "{} is held in the years that {interval} divides, since the file does not say from which year they count",
                quote(&name)
            );
            draft.warn(&key, message);
        }
        if let Some((days, _)) = lengths.iter().find(|(days, _)| *days != shown_days) {
            let message = format!(
                "{} lasts {days} days by its leapDuration or duration, but the module shows it for {shown_days}",
                quote(&name)
            );
            draft.warn(&key, message);
        }
        if matches!(when, When::Weekday([month, ..]) if !layout.is_all_in_week(month)) {
            let message = format!(
                "{} is on that nth weekday, but the module counts weeks through the month's days outside the week, so in some years it has another day, or none",
                quote(&name)
            );
            draft.warn(&key, message);
        }
        for (days, years) in lengths {
            let years = match Years::every(interval, 0).and_then(|some| some.and(&years)) {
                Ok(years) => years,
                Err(error) => {
                    draft.leave_out(&key, &name, error);
                    continue;
                }
            };
            let event = Event::new(&key, &name, days, years);
            match when {
                When::Day(day) => festivals.on_day(draft, event, |shape| shape.day_of_year(day)),
                When::DayOfYear(day) => festivals.on_day(draft, event, |_| day.try_into().ok()),
                When::FromMonthEnd(day) => {
                    festivals.on_day(draft, event, |shape| shape.counted_back(day));
                }
                When::Weekday(day) => festivals.on_weekday(draft, event, day),
                When::Other => draft.leave_out(&key, &name, NOT_YEARLY),
            }
        }
    }
    festivals.add(draft);
}
