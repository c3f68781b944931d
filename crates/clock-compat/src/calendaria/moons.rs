//! Moons. The module names a day for the middle of the whole day of the cycle that it starts in.

use clock_calendar::__private::names::{USUAL_PHASES, quote};
use clock_calendar::limits::{MOON_PHASES, MOONS};

use super::months::day_in;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::moons::Orbit;
use crate::assembly::ticks::{DAY, nearest, ticks};
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn add(draft: &mut Draft, layout: &Layout, list: &Json<'_>) -> Result<(), Error> {
    let tables = list.members(MOONS)?;
    let names = draft.names_in(&tables, "Moon")?;
    for (table, name) in tables.iter().zip(draft.distinct(&names, &list.path)) {
        add_moon(draft, layout, table, &name)?;
    }
    Ok(())
}

fn add_moon(draft: &mut Draft, layout: &Layout, table: &Json<'_>, name: &str) -> Result<(), Error> {
    let period = ticks(&table.get("cycleLength"))?;
    if period <= 0 {
        draft.leave_out(&table.path, name, "its cycleLength is not above 0");
        return Ok(());
    }
    let cycle = table.get("cycleLength").required(Json::number)?;
    let (names, spans) = read_phases(draft, &table.get("phases"))?;
    let first = usize::try_from(table.get("referencePhase").integer_or(0)?).ok();
    let first_start = first
        .and_then(|index| spans.get(index))
        .map_or(0.0, |span| span[0]);
    let date = table.table("referenceDate")?;
    let orbit = Orbit {
        key: &table.path,
        name,
        period,
        offset: nearest(first_start * cycle) + ticks(&table.get("cycleDayAdjust"))?,
        reference: Some((date.get("year").integer_or(1)?, day_in(&date)?)),
    };

    let anchors = table.get("anchorPhases");
    draft.pass_over(&anchors.path);
    let mut warn = |key: &str, message: &str| {
        draft.warn(
            &table.get(key).path,
            format_args!("{} {message}", quote(name)),
        );
    };
    if table
        .get("phaseMode")
        .text()?
        .eq_ignore_ascii_case("randomized")
    {
        warn(
            "phaseMode",
            "has random phases in the module; here it keeps to its cycle, so its phases differ",
        );
    } else if anchors.has_content() {
        warn(
            "anchorPhases",
            "now counts from its referenceDate alone, so its phases may differ",
        );
    }
    let bounds = spans.iter().flatten().map(|share| share * cycle);
    if cycle < names.len() as f64 {
        warn(
            "cycleLength",
            "changes phase within a day in the module; here a day keeps its first",
        );
        let starts: Vec<[i128; 2]> = spans
            .iter()
            .map(|span| span.map(|share| nearest(share * cycle)))
            .collect();
        return orbit.add(draft, layout, &names, bounds.map(nearest), |age| {
            phase_at(&starts, age)
        });
    }
    // The module compares floats, so its change of phase may be a day to either side of the exact
    // one.
    let cuts =
        bounds.flat_map(|bound| [0, 1, 2].map(|days| ((bound - 0.5).floor() as i128 + days) * DAY));
    orbit.add(draft, layout, &names, cuts, |age| {
        phase_at(&spans, ((age / DAY) as f64 + 0.5) / cycle)
    })
}

/// The first phase that holds `place`, or else the first of all.
fn phase_at<T: PartialOrd + Copy>(spans: &[[T; 2]], place: T) -> usize {
    let holds = |&[start, end]: &[T; 2]| {
        if start < end {
            start <= place && place < end
        } else {
            start <= place || place < end
        }
    };
    spans.iter().position(holds).unwrap_or(0)
}

/// Each phase's name, and its start and end as shares of the cycle.
fn read_phases(draft: &mut Draft, list: &Json<'_>) -> Result<(Vec<String>, Vec<[f64; 2]>), Error> {
    let mut tables = list.members(MOON_PHASES)?;
    let mut names = draft.names_in(&tables, "Phase")?;
    if tables.is_empty() {
        (tables, names) = (
            vec![Json::ABSENT; USUAL_PHASES.len()],
            USUAL_PHASES.map(String::from).into(),
        );
    }
    let bound = |value: Json<'_>, place: usize| match value.number()? {
        // With none stated, the phases share the cycle evenly.
        None => Ok(place as f64 / tables.len() as f64),
        Some(share @ 0.0..=1.0) => Ok(share),
        Some(_) => Err(value.must_be("a share of the cycle, from 0 to 1")),
    };
    let span = |(index, table): (usize, &Json<'_>)| {
        Ok([
            bound(table.get("start"), index)?,
            bound(table.get("end"), index + 1)?,
        ])
    };
    Ok((
        names,
        tables
            .iter()
            .enumerate()
            .map(span)
            .collect::<Result<_, Error>>()?,
    ))
}
