//! Dated and periodic seasons, with their sunrises and sunsets.

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::HoursTime;

use super::years::day_in;
use crate::assembly::clock_times::{time_after, time_at};
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::seasons::{Lasting, Span, add_dated, add_lasting};
use crate::assembly::shape::Day;
use crate::assembly::sun::{Sky, add_sun};
use crate::assembly::ticks::{DAY, gcd, round_up, ticks};
use crate::error::Error;
use crate::input::json::Json;

/// What the site takes for a transition of no length.
const USUAL_TRANSITION: i128 = 90 * DAY;

struct Stated<'a> {
    table: Json<'a>,
    name: String,
    /// It means nothing if the seasons are periodic.
    start: Day,
    sun: Option<[HoursTime; 2]>,
}

/// Returns the first day of each season, in the order of the year, if they are dated.
pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    section: &Json<'_>,
    now: &Json<'_>,
    has_sun: bool,
) -> Result<Vec<Day>, Error> {
    let (list, settings) = (section.get("data"), section.table("global_settings")?);
    let is_periodic = settings.get("periodic_seasons").is_on()?;
    let tables = list.tables(LIST_ENTRIES)?;
    let names = draft.names_in(&tables, "Season")?;
    let mut seasons: Vec<Stated<'_>> = Vec::new();
    for (table, name) in tables.into_iter().zip(names) {
        seasons.push(Stated {
            start: if is_periodic {
                Day::NEW_YEAR
            } else {
                day_in(&table)?
            },
            table,
            name,
            sun: None,
        });
    }
    // The site sorts its list first, so events and locations refer to seasons in this order.
    seasons.sort_by_key(|season| season.start);
    let local = local_seasons(draft, &section.get("locations"), now)?;
    for (index, season) in seasons.iter_mut().enumerate().filter(|_| has_sun) {
        let mut times = season.table.table("time")?;
        if let Some(table) = local.get(index).filter(|table| table.get("time").is_set()) {
            draft.pass_over(&times.path);
            times = table.table("time")?;
        }
        season.sun = read_sun(draft, layout, &times)?;
    }
    if is_periodic {
        let offset = ticks(&settings.get("season_offset"))?;
        add_periodic(draft, &list.path, seasons, offset)?;
        return Ok(Vec::new());
    }

    let span = |(index, season): (usize, &Stated<'_>)| Span {
        key: season.table.path.clone(),
        name: season.name.clone(),
        start: season.start,
        end: seasons[(index + 1) % seasons.len()].start,
        wraps: index + 1 == seasons.len(),
    };
    let spans: Vec<Span> = seasons.iter().enumerate().map(span).collect();
    add_dated(draft, layout, &list.path, &spans);
    let sun = seasons
        .iter()
        .filter_map(|season| Some((season.start, Sky::Crosses(season.sun?))));
    add_sun(draft, layout, &list.path, &sun.collect::<Vec<_>>());
    Ok(seasons.iter().map(|season| season.start).collect())
}

/// The seasons of the current location, if that is one of the file's own.
fn local_seasons<'a>(
    draft: &mut Draft,
    locations: &Json<'a>,
    now: &Json<'_>,
) -> Result<Vec<Json<'a>>, Error> {
    // The rest of a location is weather, and a time zone that the current time already has.
    draft.pass_over(&locations.path);
    let mut current = None;
    if now.get("custom_location").is_on()? {
        let position = now.get("location");
        let index = position.count().ok().flatten();
        current = index.and_then(|index| locations.entries().nth(index as usize));
        if current.is_none() {
            let message =
                "is not a position in the list of locations, so the sun has the seasons' own times";
            draft.warn(&position.path, message);
        }
    }
    if locations.entry_count() > usize::from(current.is_some()) {
        let message =
            "a calendar has one sun, so the times of all but the current location were left out";
        draft.warn(&locations.path, message);
    }
    current.map_or(Ok(Vec::new()), |location| {
        location.get("seasons").tables(LIST_ENTRIES)
    })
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
    let is_tie =
        |&end: &i128| (change_at(end) + offset) % gcd(total, DAY) == 0 && change_at(end) < total;
    if ends.len() > 1 && ends.iter().any(is_tie) {
        let message = "in some years a season changes exactly as a day starts; the site's rounding may then show it a day later";
        draft.warn(key, message);
    }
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
    // The site stores what it works out from the times beside them.
    draft.pass_over(&times.path);
    let both = time("sunrise")?.zip(time("sunset")?);
    if both.is_none() && times.has_content() {
        let message = "was left out, since it lacks a sunrise or a sunset within the day";
        draft.warn(&times.path, message);
    }
    let units = layout.calendar.units();
    Ok(match both {
        // From the day's start to its end, which is midnight too.
        Some((HoursTime::MIDNIGHT, HoursTime::MIDNIGHT))
            if times.get("sunset").get("hour").integer_or(0)? > 0 =>
        {
            Some([0, units.seconds_per_day() - 1].map(|seconds| time_after(units, seconds)))
        }
        both => both.map(<[HoursTime; 2]>::from),
    })
}
