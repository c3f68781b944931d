//! Which years are leap years, and what years are called.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{CalendarBuilder, CycleCount, NamedCycle, YearPattern};

use super::source::{Source, text_as_name};
use crate::assembly::affixes;
use crate::error::Error;
use crate::input::json::Json;
use crate::place::Place;
use crate::report::Report;

#[derive(Clone, Copy)]
pub(super) enum LeapYears {
    Never,
    Gregorian { start: i64 },
    Every { years: i64, start: i64 },
}

impl LeapYears {
    pub(super) fn read(table: &Json<'_>) -> Result<Self, Error> {
        let (rule, start) = (table.get("rule"), table.get("startingYear").integer_or(0)?);
        match rule.text()? {
            "" | "none" => Ok(Self::Never),
            "gregorian" => Ok(Self::Gregorian { start }),
            "custom" => Ok(match table.get("customMod").integer_or(0)? {
                ..=0 => Self::Never,
                years => Self::Every { years, start },
            }),
            _ => Err(rule.must_be("none, gregorian or custom")),
        }
    }

    pub(super) fn includes(self, year: i64) -> bool {
        match self {
            Self::Never => false,
            Self::Gregorian { start } => {
                let since = year - start;
                since % 4 == 0 && (since % 100 != 0 || since % 400 == 0)
            }
            Self::Every { years, start } => (year - start) % years == 0,
        }
    }

    pub(super) fn pattern(self) -> YearPattern {
        let at = |start: i64, years: i64| [start.rem_euclid(years) as u32];
        match self {
            Self::Never => YearPattern::new(),
            Self::Gregorian { start } => YearPattern::new()
                .every_at(400, at(start, 400))
                .except_every_at(100, at(start, 100))
                .every_at(4, at(start, 4)),
            Self::Every { years, start } => {
                YearPattern::new().every_at(years as u32, at(start, years))
            }
        }
    }

    /// A leap year, if there are any. The next is a common year, if there are any.
    pub(super) fn example(self) -> i64 {
        match self {
            Self::Never => 0,
            Self::Gregorian { start } | Self::Every { start, .. } => start,
        }
    }
}

pub(super) fn add_labels(
    builder: CalendarBuilder,
    source: &Source<'_>,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let around = ["prefix", "postfix"].map(|key| source.year.get(key));
    add_names(affixes::add(builder, around, report)?, &source.year, report)
}

fn add_names(
    mut builder: CalendarBuilder,
    year: &Json<'_>,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let (list, rule) = (year.get("yearNames"), year.get("yearNamingRule"));
    let items = list.items()?.into_iter();
    let names = items
        .map(|name| text_as_name(&name, "Unnamed", report))
        .collect::<Result<Vec<_>, _>>()?;
    let first = year.get("yearNamesStart").integer_or(0)?;
    match (names.len(), rule.text()?) {
        (0, _) => return Ok(builder),
        (1, _) | (_, "repeat") => {}
        (_, "" | "default") => builder = builder.cycle(held_names(&names, first, year, report)),
        (_, other) => {
            let message = format!(
                "{} has no counterpart, so the names now come in turn",
                quote(other)
            );
            report.warn(&Place::NONE, rule.path, message);
        }
    }
    report.change(
        &Place::NONE,
        list.path,
        "year_names",
        format_args!("{} in all, from year {first}", names.len()),
    );
    Ok(builder.year_names(first, names))
}

/// Under the module's default rule the last name stays for good, and the years before the first
/// mirror those after it. `year_names` can only repeat, so a cycle holds them too.
fn held_names(
    names: &[String],
    first_year: i64,
    year: &Json<'_>,
    report: &mut Report,
) -> NamedCycle {
    let message = format!(
        "after year {} the last name stays in %{{cycle:1}}, as in the module, while year_names repeats",
        first_year + names.len() as i64 - 1
    );
    report.change(&Place::NONE, year.get("yearNames").path, "cycles", message);
    let mut stages: Vec<String> = names[1..].iter().rev().cloned().collect();
    if stages.len() + names.len() > LIST_ENTRIES {
        stages.clear();
        let message = format!(
            "there are too many to mirror, so the years before {first_year} have the first name"
        );
        report.warn(&Place::NONE, year.get("yearNamingRule").path, message);
    }
    let offset = stages.len() as i64 - first_year;
    stages.extend_from_slice(names);
    NamedCycle::new("Year name", CycleCount::Years, stages)
        .offset(offset)
        .holds_last()
}
