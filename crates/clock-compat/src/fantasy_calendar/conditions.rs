//! The conditions of an event, where they come to one day of each year.

use crate::assembly::draft::Draft;
use crate::assembly::shape::Day;
use crate::input::json::Json;

/// More than any such conditions have, with their joiners.
const MOST_ENTRIES: usize = 16;

/// What a test may refer to.
pub(super) struct Context<'a> {
    pub(super) has_year_zero: bool,
    pub(super) weekdays: &'a [String],
    /// In the order of the year. There are none if the seasons are periodic.
    pub(super) season_starts: &'a [Day],
}

/// All count from 0, but for which of a month's weekdays it is.
#[derive(Clone, Copy)]
pub(super) enum Yearly {
    Day(Day),
    /// A month, and the days that it has after this one.
    FromMonthEnd(Day),
    DayOfYear(i64),
    /// A season's first day, the next season's, and the days since the first.
    InSeason([Day; 2], i64),
    /// A month, a weekday, and which of those weekdays.
    Weekday([i64; 3]),
}

/// The tests that a festival can follow, with values from 0. They are sorted into this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Test {
    Month(i64),
    Day(i64),
    DaysLeft(i64),
    DayOfYear(i64),
    Weekday(i64),
    /// From 1, or back from -1.
    Nth(i64),
    Season(i64),
    DayOfSeason(i64),
    EveryNthYear(EveryNthYear),
}

/// The years that players see as a multiple of `interval` from `offset`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EveryNthYear {
    pub(super) interval: i64,
    pub(super) offset: i64,
}

/// Any other conditions give `None`.
pub(super) fn yearly(
    draft: &Draft,
    conditions: &Json<'_>,
    context: &Context<'_>,
) -> Option<(Yearly, EveryNthYear)> {
    let mut tests: Vec<Test> = Vec::new();
    gather(draft, conditions, context, &mut tests)?;
    tests.sort_unstable();
    tests.dedup();
    let mut years = EveryNthYear {
        interval: 1,
        offset: 0,
    };
    if let Some(&Test::EveryNthYear(stated)) = tests.last() {
        years = stated;
        tests.pop();
    }
    let day = match tests[..] {
        [Test::Month(month), Test::Day(day)] => Yearly::Day(Day::new(month, day)),
        [Test::Month(month), Test::DaysLeft(days)] => Yearly::FromMonthEnd(Day::new(month, days)),
        [Test::DayOfYear(day)] => Yearly::DayOfYear(day),
        [Test::Month(month), Test::Weekday(day), Test::Nth(nth)] => {
            Yearly::Weekday([month, day, nth])
        }
        [Test::Season(season), Test::DayOfSeason(day @ 0..)] => {
            let (index, starts) = (usize::try_from(season).ok()?, context.season_starts);
            let first = *starts.get(index)?;
            Yearly::InSeason([first, starts[(index + 1) % starts.len()]], day)
        }
        _ => return None,
    };
    Some((day, years))
}

/// Adds the tests of a list in which all must hold. Gives `None` at anything else.
fn gather(
    draft: &Draft,
    list: &Json<'_>,
    context: &Context<'_>,
    tests: &mut Vec<Test>,
) -> Option<()> {
    for entry in list.at_most(MOST_ENTRIES).ok()? {
        match &entry.at_most(3).ok()?[..] {
            [joiner] if joiner.text() == Ok("&&") => {}
            [mode, group] if mode.text() == Ok("") => gather(draft, group, context, tests)?,
            [kind, operator, values] => {
                let (kind, operator) = (kind.text().ok()?, operator.integer().ok()??);
                let value = values.entries().next()?;
                let number = |value: Json<'_>| value.integer().ok()?;
                tests.push(match (kind, operator) {
                    ("Weekday", 0) => weekday(draft, &value, context.weekdays)?,
                    ("Year", 6) => Test::EveryNthYear(EveryNthYear {
                        interval: number(value).filter(|&interval| interval > 0)?,
                        offset: values.entries().nth(1).map_or(Some(0), number)?,
                    }),
                    _ => test(kind, operator, number(value)?)?,
                });
            }
            _ => return None,
        }
    }
    Some(())
}

/// An operator is a position in the site's list of the tests of its kind.
fn test(kind: &str, operator: i64, value: i64) -> Option<Test> {
    Some(match (kind, operator) {
        ("Month", 0) => Test::Month(value),
        ("Day", 0) => Test::Day(value - 1),
        ("Day", 7) => Test::DayOfYear(value - 1),
        ("Day", 14) => Test::DaysLeft(value - 1),
        ("Weekday", 2) => Test::Weekday(value - 1),
        ("Weekday", 8) => Test::Nth(value.max(0)),
        ("Weekday", 14) => Test::Nth(-value.max(0)),
        ("Season", 0) => Test::Season(value),
        ("Season", 8) => Test::DayOfSeason(value - 1),
        _ => return None,
    })
}

/// The site compares names, so one that two weekdays share is no single day.
fn weekday(draft: &Draft, name: &Json<'_>, weekdays: &[String]) -> Option<Test> {
    let name = draft.decoded(name).ok()?;
    let mut found = (0..).zip(weekdays).filter(|(_, own)| **own == name);
    let (index, _) = found.next()?;
    found.next().is_none().then_some(Test::Weekday(index))
}
