//! Reads the calendars of Calendaria, a module for Foundry VTT.

mod daylight;
mod eras;
mod events;
mod leap_years;
mod months;
mod moons;
mod names;
mod pauses;
mod seasons;

use clock_calendar::limits::{LIST_ENTRIES, WEEKDAYS};
use clock_host::Timestamp;

use crate::assembly::draft::{Draft, Now};
use crate::assembly::hours::add_canonical;
use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;
use crate::input::unused::{Section, warn_of_unused};

/// Converts a calendar to settings with that calendar and one clock, `world`. The clock starts at
/// the current date if the file has one, and otherwise at timestamp 0.
///
/// Timestamps count the same seconds as Foundry's world time. A festival that pauses the week
/// divides its month into parts. Named weeks become the last of the cycles, and translation keys
/// become English. What cannot be carried over gets a [warning](Import::warnings).
///
/// # Errors
///
/// Returns an error if the text is over 16 MiB, is not JSON or is not such a calendar, or if a
/// value has the wrong type. It also refuses what would make weekdays wrong: a month with weekdays
/// of its own, and a festival that pauses the week on days that do not follow the leap years.
///
/// # Examples
///
/// ```
/// use clock_compat::{Timestamp, calendaria};
///
/// let import = calendaria::import(
///     r#"{
///     "years": { "yearZero": 1200, "firstWeekday": 1 },
///     "days": { "hoursPerDay": 20, "values": { "a": { "name": "Anchor" }, "b": { "name": "Bell" } } },
///     "months": { "values": { "t": { "name": "Thaw", "days": 30 }, "f": { "name": "Frost", "days": 29 } } }
/// }"#,
/// )?;
/// let first_day = import.calendar().date_time(Timestamp::EPOCH);
/// assert_eq!(first_day.format("%A %d %B %Y")?.to_string(), "Bell 01 Thaw 1200");
/// # Ok::<(), clock_compat::Error>(())
/// ```
pub fn import(json: &str) -> Result<Import, Error> {
    convert(&Json::root(&parse_json(json)?))
}

pub(crate) const TELLTALES: &[&str] = &["\"hoursPerDay\""];

pub(crate) const SIGNATURE: &[&str] = &["\"hoursPerDay\"", "\"yearZero\"", "\"firstWeekday\""];

pub(crate) fn is_recognised(file: &Json<'_>, origin: Origin) -> bool {
    let hours = file.get("days").get("hoursPerDay");
    file.get("years").is_table()
        && (hours.is_number() || (origin == Origin::Given && hours.is_set()))
}

pub(crate) fn convert_file(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    Ok(vec![convert(file)?])
}

fn convert(file: &Json<'_>) -> Result<Import, Error> {
    let (years, days) = (file.table("years")?, file.table("days")?);
    if !(years.is_set() && days.is_set()) {
        let message = "not a Calendaria calendar: it needs both years and days";
        return Err(Error::new(ErrorKind::Parse, message));
    }
    let mut draft = Draft::new(&file.get("name"), names::in_english)?;
    let count = |key: &str| days.get(key).count();
    draft.set_units(
        &days.path,
        [
            count("secondsPerMinute")?,
            count("minutesPerHour")?,
            count("hoursPerDay")?,
        ],
    )?;
    let epoch = years.get("yearZero").integer_or(0)?;
    draft.edit(|builder| builder.epoch_year(epoch));
    let week = days.get("values");
    let day_tables = week.members(WEEKDAYS)?;
    let weekdays: Vec<_> = day_tables
        .iter()
        .map(|day| [day.get("name"), day.get("abbreviation")])
        .collect();
    let weekdays = draft.set_week(
        &week.path,
        &weekdays,
        years.get("firstWeekday").integer_or(0)?,
    )?;

    let leap_years = leap_years::read(file)?;
    let events = events::read(&mut draft, file)?;
    let months = months::read(&mut draft, file, &leap_years, &weekdays)?;
    let layout = pauses::lay_out(&mut draft, &months, &events, &leap_years)?;
    seasons::add(&mut draft, &layout, &months, file)?;
    daylight::add(&mut draft, &layout, &months, file)?;
    moons::add(&mut draft, &layout, &file.get("moons"))?;
    let era_count = eras::add(&mut draft, &file.get("eras"))?;
    names::add_cycles(&mut draft, &layout, &file.get("cycles"), era_count)?;
    names::add_weeks(&mut draft, &layout, &file.table("weeks")?)?;
    add_canonical(
        &mut draft,
        layout.calendar.units(),
        &file.get("canonicalHours"),
    )?;
    events::add(&mut draft, &layout, events, &leap_years);

    let now = file.table("currentDate")?;
    let mut start = Timestamp::EPOCH;
    if now.is_set() {
        let moment = Now {
            year: now.get("year").integer_or(epoch)?,
            day: months::day_in(&now)?,
            hour: now.get("hour").integer_or(0)?,
            minute: now.get("minute").integer_or(0)?,
        };
        start = draft.start_at(&now.path, &moment, &layout)?;
    }
    warn_of_the_rest(&mut draft, file, &day_tables)?;
    draft.finish(start)
}

fn warn_of_the_rest(
    draft: &mut Draft,
    file: &Json<'_>,
    weekdays: &[Json<'_>],
) -> Result<(), Error> {
    let (year_names, sync) = (
        file.get("years").get("names"),
        file.get("metadata").get("luxonSync"),
    );
    if year_names.has_content() {
        draft.warn(
            &year_names.path,
            "names for single years have no counterpart, and were left out",
        );
    }
    if sync.has_content() {
        let message =
            "was left out, so dates are those that the module shows with no game system's clock";
        draft.warn(&sync.path, message);
    }
    let seasons = file.get("seasons").get("values").members(LIST_ENTRIES)?;
    let moons = file.get("moons").members(LIST_ENTRIES)?;
    let festivals = events::tables(file)?;
    let sections: [Section<'_>; 5] = [
        ("days.", weekdays, &["isRestDay"]),
        (
            "seasons.",
            &seasons,
            &["abbreviation", "color", "icon", "climate"],
        ),
        ("moons.", &moons, &["color", "hidden"]),
        ("festivals.", &festivals, &["description", "color", "icon"]),
        (
            "",
            std::slice::from_ref(file),
            &["weather", "dateFormats", "cycleFormat", "amPmNotation"],
        ),
    ];
    warn_of_unused(&sections, "for weather", &mut draft.report);
    Ok(())
}
