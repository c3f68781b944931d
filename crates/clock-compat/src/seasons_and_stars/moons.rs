//! Moons, whose last phase takes whatever the others leave of the cycle.

use clock_calendar::limits::{MOON_PHASES, MOONS};

use super::months::Months;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::moons::Orbit;
use crate::assembly::shape::Day;
use crate::assembly::ticks::{DAY, ticks};
use crate::error::Error;
use crate::input::json::Json;

/// The module takes an age that is less than a millionth of a day short of a phase to be in it.
const LENIENCE: i128 = DAY / 1_000_000 - 1;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &Months,
    list: &Json<'_>,
) -> Result<(), Error> {
    let tables = list.tables(MOONS)?;
    let names = draft.names_in(&tables, "Moon")?;
    for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
        let period = ticks(&table.get("cycleLength"))?;
        if period <= 0 {
            draft.leave_out(&table.path, &name, "its cycleLength is not above 0");
            continue;
        }
        let new_moon = table.table("firstNewMoon")?;
        let number = |key: &str| new_moon.get(key).integer_or(1);
        let day = Day::new(months.place(number("month")?).own, number("day")? - 1);
        let orbit = Orbit {
            key: &table.path,
            name: &name,
            period,
            offset: 0,
            reference: Some((number("year")?, day)),
        };

        let phases = table.get("phases").tables(MOON_PHASES)?;
        let mut ends: Vec<i128> = Vec::new();
        let mut total: i128 = 0;
        for phase in &phases {
            total += ticks(&phase.get("length"))?;
            ends.push(orbit.first_age_from(total - LENIENCE));
        }
        let names = draft.names_in(&phases, "Phase")?;
        orbit.add(draft, layout, &names, ends.iter().copied(), |age| {
            ends.iter()
                .position(|&end| age < end)
                .unwrap_or(ends.len() - 1)
        })?;
    }
    Ok(())
}
