//! Eras, which may start in mid-year and restart the count of years.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::Era;

use super::years::{YearCount, day_in};
use crate::assembly::cycles::EraCount;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::shape::Day;
use crate::error::{Error, ErrorKind};
use crate::input::json::Json;

struct Dated<'a> {
    key: &'a str,
    name: String,
    year: i64,
    day: Day,
    restarts: bool,
}

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    list: &Json<'_>,
    count: YearCount,
) -> Result<EraCount, Error> {
    let tables = list.tables(LIST_ENTRIES)?;
    let mut eras: Vec<Dated<'_>> = Vec::new();
    for (index, name) in draft.names_in(&tables, "Era")?.into_iter().enumerate() {
        let table = &tables[index];
        if index == 0 && table.table("settings")?.get("starting_era").is_on()? {
            draft.change(&table.path, "eras", quote(&name));
            draft.edit(|builder| builder.era(Era::first(name)));
        } else {
            eras.push(Dated::read(table, name, layout, count)?);
        }
    }
    eras.sort_by_key(|era| (era.year, era.day));

    let starts = eras
        .iter()
        .map(|era| layout.first_day_from(era.year, era.day));
    let starts: Vec<_> = starts.collect();
    // The year that the latest restart would call 0.
    let mut zero: Option<i64> = None;
    for (index, stated) in eras.iter().enumerate() {
        if stated.restarts {
            zero = Some(stated.year - count.first());
        }
        if starts.get(index + 1) == Some(&starts[index]) {
            draft.leave_out(stated.key, &stated.name, "the next starts on the same day");
            continue;
        }
        let (year, anchor) = starts[index];
        let mut era = Era::new(&stated.name, year).starts(anchor.month(), anchor.day());
        if let Some(zero) = zero {
            era = era.first_number(year - zero);
        }
        draft.change(stated.key, "eras", quote(&stated.name));
        draft.edit(|builder| builder.era(era));
    }
    Ok(EraCount {
        zero: zero.unwrap_or(0),
        has_breaks: zero.is_some() || !count.has_zero,
    })
}

impl<'a> Dated<'a> {
    fn read(
        table: &'a Json<'_>,
        name: String,
        layout: &Layout,
        count: YearCount,
    ) -> Result<Self, Error> {
        let (settings, date) = (table.table("settings")?, table.table("date")?);
        let (year, day) = (count.plain_year_in(&date)?, day_in(&date)?);
        let (restarts, ends_year) = (settings.get("restart").is_on()?, settings.get("ends_year"));
        let shape = layout.shape_of(year);
        let ends_anyway = shape.day_of_year(day) == Some(shape.days() - 1) && !restarts;
        if ends_year.is_on()? && !ends_anyway {
            let predicate = format!(
                "has {} cut its year short, which a calendar cannot do, so later dates would be wrong",
                quote(&name)
            );
            return Err(ends_year.refusal(ErrorKind::InvalidValue, predicate));
        }
        Ok(Self {
            key: &table.path,
            name,
            year,
            day,
            restarts,
        })
    }
}
