//! Moons, whose phases the site finds by rounding, or reads from a list.

use clock_calendar::__private::names::USUAL_PHASES;
use clock_calendar::limits::MOONS;

use super::years::numbers_in;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::moons::Orbit;
use crate::assembly::ticks::{DAY, ticks};
use crate::error::Error;
use crate::input::json::Json;

/// The numbers of phases that the site has names for.
const GRANULARITIES: [i64; 5] = [4, 8, 16, 24, 40];

pub(super) fn add(draft: &mut Draft, layout: &Layout, list: &Json<'_>) -> Result<(), Error> {
    let tables = list.tables(MOONS)?;
    let names = draft.names_in(&tables, "Moon")?;
    for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
        if table.get("custom_phase").is_on()? {
            add_listed(draft, layout, table, &name)?;
        } else {
            add_even(draft, layout, table, &name)?;
        }
    }
    Ok(())
}

fn add_even(draft: &mut Draft, layout: &Layout, table: &Json<'_>, name: &str) -> Result<(), Error> {
    let period = ticks(&table.get("cycle"))?;
    if period <= 0 {
        draft.leave_out(&table.path, name, "its cycle is not above 0");
        return Ok(());
    }
    let reached = GRANULARITIES
        .into_iter()
        .rfind(|&count| i128::from(count) * DAY <= period);
    let phases = phase_names(&table.get("granularity"), reached.unwrap_or(4))?;
    let count = phases.len() as i128;
    // The phase is `(2 × count × age + bias) / (2 × period)`, rounded down.
    let bias = match table
        .get("cycle_rounding")
        .choice(&["round", "floor", "ceil"])?
    {
        "round" => period,
        "floor" => 0,
        _ => 2 * period - 1,
    };
    let orbit = Orbit {
        key: &table.path,
        name,
        period,
        offset: -ticks(&table.get("shift"))?,
        reference: None,
    };
    let start_of = |phase: i128| (2 * period * phase - bias + 2 * count - 1) / (2 * count);
    let cuts = (1..=count).map(|phase| orbit.first_age_from(start_of(phase)));
    orbit.add(draft, layout, &phases, cuts, |age| {
        ((2 * count * age + bias) / (2 * period) % count) as usize
    })
}

fn add_listed(
    draft: &mut Draft,
    layout: &Layout,
    table: &Json<'_>,
    name: &str,
) -> Result<(), Error> {
    let list = table.get("custom_cycle");
    let days = numbers_in(&list)?;
    let Some(&highest) = days.iter().max() else {
        draft.leave_out(&table.path, name, "its custom_cycle is empty");
        return Ok(());
    };
    let enough = GRANULARITIES.into_iter().find(|&count| highest < count);
    let phases = phase_names(&table.get("granularity"), enough.unwrap_or(40))?;
    if days
        .iter()
        .any(|day| !(0..phases.len() as i64).contains(day))
    {
        return Err(list.must_be(format_args!("phases from 0 to {}", phases.len() - 1)));
    }
    if !days[1..].iter().eq(days[1..].iter().rev()) {
        let message = "it runs forwards before day 0 too, where the site runs it backwards, so phases differ there";
        draft.warn(&list.path, message);
    }
    let orbit = Orbit {
        key: &table.path,
        name,
        period: days.len() as i128 * DAY,
        offset: 0,
        reference: None,
    };
    let cuts = (0..days.len() as i128).map(|day| day * DAY);
    orbit.add(draft, layout, &phases, cuts, |age| {
        days[(age / DAY) as usize] as usize
    })
}

/// From New Moon on.
fn phase_names(granularity: &Json<'_>, default: i64) -> Result<Vec<String>, Error> {
    let (shades, before_main): (&[&str], usize) = match granularity.integer_or(default)? {
        4 => {
            return Ok(USUAL_PHASES
                .into_iter()
                .step_by(2)
                .map(String::from)
                .collect());
        }
        8 => (&[""], 0),
        16 => (&["", " Fading"], 0),
        24 => (&[" Rising", "", " Fading"], 1),
        40 => (&[" Rising", " Risen", "", " Fading", " Faded"], 2),
        _ => return Err(granularity.must_be("4, 8, 16, 24 or 40")),
    };
    let shades_of = |main| shades.iter().map(move |shade| format!("{main}{shade}"));
    let mut names: Vec<String> = USUAL_PHASES.into_iter().flat_map(shades_of).collect();
    names.rotate_left(before_main);
    Ok(names)
}
