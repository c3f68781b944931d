//! Dated and periodic seasons, with their sunrises and sunsets.

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::HoursTime;

use super::years::day_in;
use crate::assembly::draft::Draft;
use crate::assembly::hours::time_at;
use crate::assembly::layout::Layout;
use crate::assembly::seasons::{Lasting, Span, add_dated, add_lasting, add_sun};
use crate::assembly::shape::Day;
use crate::assembly::ticks::{DAY, round_up, ticks};
use crate::error::Error;
use crate::input::json::Json;

/// What the site takes for a transition of no length.
const USUAL_TRANSITION: i128 = 90 * DAY;

struct Stated<'a> {
    table: Json<'a>,
    name: String,
    sun: Option<[HoursTime; 2]>,
}

/// Returns the first day of each season, in the order of the file, if they are dated.
pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    section: &Json<'_>,
    has_sun: bool,
) -> Result<Vec<Day>, Error> {
    let (list, settings) = (section.get("data"), section.table("global_settings")?);
    let tables = list.tables(LIST_ENTRIES)?;
    let names = draft.names_in(&tables, "Season")?;
    let mut seasons: Vec<Stated<'_>> = Vec::new();
    for (table, name) in tables.into_iter().zip(names) {
        let mut sun = None;
        if has_sun {
            sun = read_sun(draft, layout, &table.table("time")?)?;
        }
        seasons.push(Stated { table, name, sun });
    }
    if settings.get("periodic_seasons").is_on()? {
        let offset = ticks(&settings.get("season_offset"))?;
        add_periodic(draft, &list.path, seasons, offset)?;
        return Ok(Vec::new());
    }

    let starts = seasons.iter().map(|season| day_in(&season.table));
    let starts: Vec<Day> = starts.collect::<Result<_, _>>()?;
    let mut in_order: Vec<(Day, &Stated<'_>)> = starts.iter().copied().zip(&seasons).collect();
    in_order.sort_by_key(|(start, _)| *start);
    let span = |(index, (start, season)): (usize, &(Day, &Stated<'_>))| Span {
        key: season.table.path.clone(),
        name: season.name.clone(),
        start: *start,
        end: in_order[(index + 1) % in_order.len()].0,
        wraps: index + 1 == in_order.len(),
    };
    let spans: Vec<Span> = in_order.iter().enumerate().map(span).collect();
    add_dated(draft, layout, &list.path, &spans);
    let sun = in_order
        .iter()
        .filter_map(|(start, season)| Some((*start, season.sun?)));
    add_sun(draft, layout, &list.path, &sun.collect::<Vec<_>>());
    Ok(starts)
}

/// The site rounds a day's place among the seasons to a whole day. So each change comes half a day
/// before the first whole day that is not short of it.
fn add_periodic(
    draft: &mut Draft,
    key: &str,
    seasons: Vec<Stated<'_>>,
    offset: i128,
) -> Result<(), Error> {
    let is_sun_steady = seasons.iter().all(|season| season.sun == seasons[0].sun);
    let mut ends: Vec<i128> = Vec::new();
    let mut total: i128 = 0;
    for season in &seasons {
        let duration = season.table.get("duration");
        let held = length(&duration)?;
        if held > 0 && !is_sun_steady {
            let message = "the sun's times now move all through the season, and do not hold first";
            draft.warn(&duration.path, message);
        }
        total += held
            + match length(&season.table.get("transition_length"))? {
                0 => USUAL_TRANSITION,
                transition => transition,
            };
        ends.push(total);
    }
    let change_at = |end: i128| (round_up(end, DAY) - DAY / 2).min(total);
    let first_start = change_at(total) - total;
    let mut start = first_start;
    let lasting = |(season, end): (Stated<'_>, i128)| {
        let ticks = change_at(end) - start;
        start += ticks;
        Lasting {
            key: season.table.path,
            name: season.name,
            ticks,
            sun: season.sun,
        }
    };
    let list: Vec<Lasting> = seasons.into_iter().zip(ends).map(lasting).collect();
    add_lasting(draft, key, &list, offset + first_start)
}

fn length(value: &Json<'_>) -> Result<i128, Error> {
    match ticks(value)? {
        ..0 => Err(value.must_be("at least 0")),
        length => Ok(length),
    }
}

fn read_sun(
    draft: &mut Draft,
    layout: &Layout,
    times: &Json<'_>,
) -> Result<Option<[HoursTime; 2]>, Error> {
    let time = |key: &str| -> Result<Option<HoursTime>, Error> {
        let table = times.table(key)?;
        let (hour, minute) = (
            table.get("hour").integer()?,
            table.get("minute").integer_or(0)?,
        );
        Ok(hour.and_then(|hour| time_at(layout.calendar.units(), hour, minute)))
    };
    let both = time("sunrise")?.zip(time("sunset")?);
    if both.is_none() && times.has_content() {
        let message = "was left out, since it lacks a sunrise or a sunset within the day";
        draft.warn(&times.path, message);
    }
    Ok(both.map(<[HoursTime; 2]>::from))
}
