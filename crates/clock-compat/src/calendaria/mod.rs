//! Reads the calendars of Calendaria, a module for Foundry VTT.

mod cycles;
mod daylight;
mod eras;
mod events;
mod leap_years;
mod months;
mod moons;
mod names;
mod pauses;
mod seasons;

use clock_calendar::limits::WEEKDAYS;
use clock_host::Timestamp;

use crate::assembly::clock_times::add_canonical;
use crate::assembly::draft::Draft;
use crate::assembly::start::Now;
use crate::assembly::unread_keys::KnownKeys;
use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;

const KNOWN_KEYS: KnownKeys = KnownKeys {
    wrapper: "calendarData",
    lost: &[
        (
            "luxonSync",
            "was left out, so dates are those that the module shows with no game system's clock",
        ),
        (
            "moons.rising moons.fading",
            "was left out, so a phase has its own name on its first and last days too",
        ),
        (
            "seasonAliases",
            "was left out, so seasons have the calendar's names, not the zone's",
        ),
    ],
    cosmetic: "dateFormats cycleFormat amPmNotation settings isRestDay climate eras.format
        eras.template moons.hidden eclipseMode moonBrightnessMax festivals.visibility presets
        temperatures seasonOverrides windDirections windSpeedRange colorShift brightnessMultiplier
        environmentBase environmentDark",
    idle: "version exportedAt secondsPerRound ordinal daysPerYear seasonalType metadata.description
        metadata.author metadata.system metadata.version metadata.exportedFrom metadata.exportedAt
        metadata.importedFrom metadata.isCustom years.leapYear leapYearConfig.interval
        leapYearConfig.pattern seasons.offset seasons.duration seasons.dayStart seasons.dayEnd
        seasons.monthStart seasons.monthEnd phaseSeed cycleVariance festivals.type festivals.allDay
        displayStyle reminderOffset reminderType reminderUnit silent weeks.enabled weeks.type
        weeks.repeat weeks.perMonth weather.name",
};

/// Converts a calendar, or an export of the module's settings that holds one, to settings with that
/// calendar and one clock, `world`. The clock starts at the current date if the file has one, and
/// otherwise at timestamp 0.
///
/// Timestamps count the same seconds as Foundry's world time. A festival that pauses the week
/// divides its month into parts. Named years and then named weeks become the last of the cycles,
/// the sun is that of the active zone, and the module's translation keys become English. What
/// cannot be carried over, and any key that is not known, gets a [warning](Import::warnings).
///
/// # Errors
///
/// Returns an error if the text is over 16 MiB, is not JSON or is not such a calendar, or if a
/// value has the wrong type. It also refuses what would make weekdays wrong: a festival that
/// pauses the week on days that do not follow the leap years.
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
    let file = calendar_in(file);
    let hours = file.get("days").get("hoursPerDay");
    file.get("years").is_table()
        && (hours.is_number() || (origin == Origin::Given && hours.is_set()))
}

pub(crate) fn convert_file(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    Ok(vec![convert(file)?])
}

/// An export of the module's settings has the calendar under a key.
fn calendar_in<'a>(file: &Json<'a>) -> Json<'a> {
    let inner = file.get(KNOWN_KEYS.wrapper);
    if inner.is_table() {
        inner
    } else {
        file.clone()
    }
}

fn convert(whole: &Json<'_>) -> Result<Import, Error> {
    whole.forget_reads();
    let file = &calendar_in(whole);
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
    let weekdays: Vec<_> = week
        .members(WEEKDAYS)?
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
    let layout = pauses::lay_out(&mut draft, &months, &events, &leap_years, weekdays.len())?;
    seasons::add(&mut draft, &layout, &months, file)?;
    daylight::add(&mut draft, &layout, &months, file)?;
    moons::add(&mut draft, &layout, &file.get("moons"))?;
    let era_count = eras::add(&mut draft, &file.get("eras"))?;
    cycles::add(&mut draft, &layout, &months, file, era_count)?;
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
    // Nothing in it is converted, but one of its keys can change dates.
    file.table("metadata").ok();
    draft.warn_of_unread(&KNOWN_KEYS, &[whole]);
    draft.finish(start)
}
