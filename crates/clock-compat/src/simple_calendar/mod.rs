//! Reads the calendars of Simple Calendar, a module for Foundry VTT.
//!
//! ```
//! use clock_compat::simple_calendar;
//!
//! let imports = simple_calendar::import(r#"{ "calendar": {
//!     "months": [{ "name": "Thaw", "numberOfDays": 30 }, { "name": "Frost", "numberOfDays": 29 }],
//!     "currentDate": { "year": 12, "month": 1, "day": 4, "seconds": 3600 }
//! } }"#)?;
//! assert_eq!(imports[0].calendar().days_in_year(12)?, 59);
//!
//! let host = imports[0].settings().build()?;
//! let world = host.clock_id("world").expect("each import has this clock");
//! assert_eq!(host[world].date_time().to_string(), "0012-02-05 01:00:00");
//! # Ok::<(), clock_compat::Error>(())
//! ```

mod current_date;
mod moons;
mod notes;
mod phases;
mod quirks;
mod seasons;
mod source;
mod structure;
mod sun;
mod years;

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{ClockPacing, ClockSettings, HostSettings};
use current_date::current_date;
use source::Source;
use structure::Structure;

use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::json::Json;
use crate::input::names;
use crate::input::numbers::rate;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;
use crate::place::Place;
use crate::report::Report;

const MOST_CALENDARS: usize = 256;
const MOST_NOTES: usize = 100_000;
/// Of notes, months, phases and all other lists in one file, since each may add to the report.
const MOST_ENTRIES: usize = 250_000;

/// Converts a predefined calendar, or an export of version 1 or 2, to one import for each calendar
/// in it.
///
/// Each has one clock, `world`, that starts at the current date, and the time ratio as its pacing.
/// Timestamps count the same seconds as the module's. Yearly notes become festivals, and a year's
/// prefix or postfix an era. Where the module miscalculates, dates follow the plain meaning of the
/// file, with a warning. A name that its list repeats gets a number, so that a rule can use it.
///
/// # Errors
/// Returns an error if the text is over 16 MiB, not JSON, or none of the three shapes; or if a
/// value has the wrong type, or the calendar is impossible. What only cannot be carried over, and
/// any key that is not known, is a [warning](Import::warnings).
///
/// # Examples
/// ```
/// use clock_compat::simple_calendar;
///
/// let file = r#"{ "calendar": { "months": [{ "name": "Thaw", "numberOfDays": 30 }] } }"#;
/// let imports = simple_calendar::import(file)?;
/// assert!(imports[0].calendar().month_names().eq(["Thaw"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import(json: &str) -> Result<Vec<Import>, Error> {
    convert_file(&Json::root(&parse_json(json)?))
}

pub(crate) const TELLTALES: &[&str] = &["\"numberOfDays\""];

pub(crate) const SIGNATURE: &[&str] = &["\"numberOfLeapYearDays\"", "\"numericRepresentation\""];

/// Many files have a `calendar` with `months`, so in a folder a month must have its number of days.
pub(crate) fn is_recognised(file: &Json<'_>, origin: Origin) -> bool {
    let is_calendar = |months: Json<'_>| match origin {
        Origin::Given => months.is_set(),
        Origin::Found => months
            .entries()
            .take(LIST_ENTRIES)
            .any(|month| month.get("numberOfDays").is_number()),
    };
    let calendars = file.get("calendars");
    let has_calendars = match origin {
        Origin::Given => calendars.is_set(),
        Origin::Found => calendars
            .entries()
            .take(MOST_CALENDARS)
            .any(|calendar| is_calendar(calendar.get("months"))),
    };
    (file.get("exportVersion").is_set() && has_calendars)
        || is_calendar(file.get("calendar").get("months"))
        || is_calendar(file.get("monthSettings"))
}

pub(crate) fn convert_file(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    file.forget_reads();
    let (version, notes) = (file.get("exportVersion"), file.get("notes"));
    let mut report = Report::default();
    let mut entries: usize = 0;
    if version.is_set() {
        if version.integer()? != Some(2) {
            return Err(version.must_be("2, the latest that is known"));
        }
        convert_export(file)
    } else if file.get("calendar").is_set() {
        Ok(vec![convert(
            &Source::new(file.table("calendar")?)?,
            file,
            &notes.tables(MOST_NOTES)?,
            report,
            &mut entries,
        )?])
    } else if file.get("monthSettings").is_set() {
        if notes.has_content() {
            report.warn(
                &Place::NONE,
                "notes",
                "those of a version 1 export are not read",
            );
        }
        Ok(vec![convert(
            &Source::version_1(file.clone())?,
            file,
            &[],
            report,
            &mut entries,
        )?])
    } else {
        let message =
            "not a Simple Calendar file: it has no calendar, exportVersion or monthSettings";
        Err(Error::new(ErrorKind::Parse, message))
    }
}

fn convert_export(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    let calendars = file.get("calendars").tables(MOST_CALENDARS)?;
    let ids = calendars
        .iter()
        .map(|calendar| calendar.get("id").text())
        .collect::<Result<Vec<_>, _>>()?;
    let notes = if file.get("notes").has_content() {
        file.table("notes")?
    } else {
        file.get("notes")
    };

    let mut shared = Report::default();
    if let Some(id) = notes
        .keys()
        .find(|id| notes.get(id).has_content() && !ids.contains(id))
    {
        let message = format!(
            "those of calendars that the file lacks, such as {}, were left out",
            quote(id)
        );
        shared.warn(&Place::NONE, "notes", message);
    }
    for key in ["globalConfig", "permissions"]
        .into_iter()
        .filter(|key| file.get(key).has_content())
    {
        shared.warn(
            &Place::NONE,
            key,
            "has no counterpart outside Foundry, and was left out",
        );
    }
    let mut imports: Vec<Import> = Vec::new();
    let mut entries: usize = 0;
    for (index, calendar) in calendars.into_iter().enumerate() {
        if ids[..index].contains(&ids[index]) && notes.get(ids[index]).has_content() {
            return Err(calendar
                .get("id")
                .must_be("its own, since notes refer to it"));
        }
        imports.push(convert(
            &Source::new(calendar)?,
            file,
            &notes.get(ids[index]).tables(MOST_NOTES)?,
            shared.clone(),
            &mut entries,
        )?);
    }
    Ok(imports)
}

/// `entries` counts those of the file's calendars so far.
fn convert(
    source: &Source<'_>,
    file: &Json<'_>,
    notes: &[Json<'_>],
    mut report: Report,
    entries: &mut usize,
) -> Result<Import, Error> {
    *entries += source.entry_count() + notes.len();
    if *entries > MOST_ENTRIES {
        let message = format!(
            "the file is past the limit of {MOST_ENTRIES} notes, months, phases and other entries"
        );
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    let name = source.calendar.get("name").text()?;
    let structure = Structure::read(source, &mut report)?;
    quirks::warn(source, &structure, &mut report)?;
    let mut builder = structure.calendar.to_builder();
    if !name.trim().is_empty() {
        builder = builder.name(source::name(&source.calendar, "", &mut report)?);
    }
    builder = years::add_labels(builder, source, &mut report)?;
    builder = seasons::add(builder, source, &structure, &mut report)?;
    builder = moons::add(builder, source, &structure, &mut report)?;
    builder = notes::add(builder, notes, &structure, &mut report)?;
    let calendar = source.build(builder)?;

    let mut settings = HostSettings::new();
    let ratio = source.time.get("gameTimeRatio");
    let rate = rate(
        ratio.number()?.unwrap_or(1.0),
        &Place::NONE,
        &ratio.path,
        &mut report,
    )
    .map_err(|error| error.with_key_path(&ratio.path))?;
    report.change(&Place::NONE, ratio.path, "pacing", rate);
    settings.set_pacing(ClockPacing::new(rate));

    let (key, start) = (
        names::calendar_key(name),
        current_date(source, &calendar, &mut report)?,
    );
    settings.add_calendar(&key, calendar)?;
    settings.add_clock(
        ClockSettings::new("world")
            .with_calendar(key)
            .with_start(start),
    )?;
    source.warn_of_unread(file, &mut report);
    Ok(Import::new(name, settings, report))
}
