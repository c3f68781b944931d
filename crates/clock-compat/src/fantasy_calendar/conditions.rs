//! The conditions of an event, where they come to one day of each year.

use crate::assembly::draft::Draft;
use crate::assembly::shape::Day;
use crate::input::json::Json;

/// More than any such conditions have, with their joiners.
const MOST_ENTRIES: usize = 16;

/// What a test may refer to.
pub(super) struct Names<'a> {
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
}

/// Any other conditions give `None`.
pub(super) fn yearly(draft: &Draft, conditions: &Json<'_>, names: &Names<'_>) -> Option<Yearly> {
    let mut tests: Vec<Test> = Vec::new();
    gather(draft, conditions, names, &mut tests)?;
    tests.sort_unstable();
    tests.dedup();
    Some(match tests[..] {
        [Test::Month(month), Test::Day(day)] => Yearly::Day(Day::new(month, day)),
        [Test::Month(month), Test::DaysLeft(days)] => Yearly::FromMonthEnd(Day::new(month, days)),
        [Test::DayOfYear(day)] => Yearly::DayOfYear(day),
        [Test::Month(month), Test::Weekday(day), Test::Nth(nth)] => {
            Yearly::Weekday([month, day, nth])
        }
        [Test::Season(season), Test::DayOfSeason(day @ 0..)] => {
            let (index, starts) = (usize::try_from(season).ok()?, names.season_starts);
            let first = *starts.get(index)?;
            Yearly::InSeason([first, starts[(index + 1) % starts.len()]], day)
        }
        _ => return None,
    })
}

/// Adds the tests of a list in which all must hold. Gives `None` at anything else.
fn gather(draft: &Draft, list: &Json<'_>, names: &Names<'_>, tests: &mut Vec<Test>) -> Option<()> {
    for entry in list.at_most(MOST_ENTRIES).ok()? {
        match &entry.at_most(3).ok()?[..] {
            [joiner] if joiner.text() == Ok("&&") => {}
            [mode, group] if mode.text() == Ok("") => gather(draft, group, names, tests)?,
            [kind, operator, values] => {
                let (kind, operator) = (kind.text().ok()?, operator.integer().ok()??);
                let value = values.entries().next()?;
                tests.push(if (kind, operator) == ("Weekday", 0) {
                    weekday(draft, &value, names.weekdays)?
                } else {
                    test(kind, operator, value.integer().ok()??)?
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
