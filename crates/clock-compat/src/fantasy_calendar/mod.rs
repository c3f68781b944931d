//! Reads the exports of the Fantasy-Calendar site.

mod conditions;
mod cycles;
mod eras;
mod events;
mod moons;
mod seasons;
mod timespans;
mod years;

use clock_calendar::limits::WEEKDAYS;
use clock_host::{Timestamp, WeekRestart};

use self::conditions::Context;
use self::years::{YearCount, day_in};
use crate::assembly::draft::Draft;
use crate::assembly::start::Now;
use crate::assembly::unread_keys::KnownKeys;
use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;

const KNOWN_KEYS: KnownKeys = KnownKeys {
    wrapper: "static_data",
    lost: &[],
    cosmetic: "categories shadow_color moons.hidden eras.formatting eras.format show_as_event
        cycles.format events.settings enable_weather",
    idle: "clock.render clock.offset clock.crowding link_scale first_day year_data.offset
        year_data.day year_data.intercalary not_numbered week_day adds_week_day show_text
        custom_cycle moons.cycle moons.shift cycle_rounding seasons.time seasons.timespan seasons.day
        seasons.duration transition_length seasons.length seasons.start seasons.end gradient
        season_offset weather_offset seed temp_sys wind_sys cinematic color_enabled preset_order
        eras.date eras.restart ends_year starting_era use_custom_format event_category_id epoch
        current_era dynamic_data.location calendar_id creator_id created_at updated_at deleted_at
        sort_by events.duration limited_repeat_num connected_events search_distance show_first_last
        layout add_month_number add_year_day_number allow_view comments default_category private
        only_backwards only_reveal_today show_current_month hide_all_weather hide_clock hide_eras
        hide_events hide_future_weather hide_moons hide_weather_temp hide_wind_velocity",
};

/// Converts an export to settings with its calendar and one clock, `world`, that starts at the
/// current date.
///
/// Timestamp 0 is the start of the site's day 0, and a minute has 60 seconds. A day that is
/// inserted into a month divides it into parts. The sun is that of the current location. What
/// cannot be carried over, and any key that is not known, gets a [warning](Import::warnings).
///
/// # Errors
///
/// Returns an error if the text is over 16 MiB, is not JSON or is not such an export, or if a value
/// has the wrong type. It also refuses what would make dates or weekdays wrong: an era that cuts
/// its year short, a month whose week has another length, and a leap day that adds a weekday.
///
/// # Examples
///
/// ```
/// use clock_compat::fantasy_calendar;
///
/// let import = fantasy_calendar::import(
///     r#"{
///     "static_data": { "year_data": {
///         "timespans": [{ "name": "Thaw", "length": 30 }, { "name": "Frost", "length": 29 }],
///         "leap_days": [{ "timespan": 1, "interval": "!100,4" }]
///     } },
///     "dynamic_data": { "year": 12, "timespan": 1, "day": 30 }
/// }"#,
/// )?;
/// assert_eq!(
///     (import.calendar().days_in_year(12)?, import.calendar().days_in_year(100)?),
///     (60, 59)
/// );
/// # Ok::<(), clock_compat::Error>(())
/// ```
pub fn import(json: &str) -> Result<Import, Error> {
    convert(&Json::root(&parse_json(json)?))
}

pub(crate) const TELLTALES: &[&str] = &["\"static_data\""];

pub(crate) const SIGNATURE: &[&str] = &["\"static_data\"", "\"year_data\""];

pub(crate) fn is_recognised(file: &Json<'_>, origin: Origin) -> bool {
    let data = file.get("static_data");
    data.get("year_data").is_table()
        || (origin == Origin::Given && data.is_set() && file.get("dynamic_data").is_set())
}

pub(crate) fn convert_file(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    Ok(vec![convert(file)?])
}

fn convert(file: &Json<'_>) -> Result<Import, Error> {
    file.forget_reads();
    let data = file.table("static_data")?;
    let (year_data, clock) = (data.table("year_data")?, data.table("clock")?);
    if !year_data.is_set() {
        let message = "not a Fantasy-Calendar export: it has no static_data.year_data";
        return Err(Error::new(ErrorKind::Parse, message));
    }
    let mut draft = Draft::new(&file.get("name"), |name| {
        (html_escape::decode_html_entities(name), false)
    })?;
    let units = [
        None,
        clock.get("minutes").count()?,
        clock.get("hours").count()?,
    ];
    draft.set_units(&clock.path, units)?;
    let count = YearCount::read(&data)?;
    draft.edit(|builder| builder.year_zero(count.has_zero).epoch_year(count.first()));
    let weekdays = read_week(&mut draft, &year_data)?;

    let (layout, named_days) = timespans::lay_out(&mut draft, &year_data, count, &weekdays)?;
    let has_sun = clock.get("enabled").is_on()?;
    let (section, now) = (data.table("seasons")?, file.table("dynamic_data")?);
    let season_starts = seasons::add(&mut draft, &layout, &section, &now, has_sun)?;
    moons::add(&mut draft, &layout, &data.get("moons"))?;
    let era_count = eras::add(&mut draft, &layout, &data.get("eras"), count)?;
    cycles::add(
        &mut draft,
        &layout,
        &data.table("cycles")?,
        count,
        era_count,
    )?;
    events::add(
        &mut draft,
        &layout,
        &file.get("events"),
        named_days,
        &Context {
            has_year_zero: count.has_zero,
            weekdays: &weekdays,
            season_starts: &season_starts,
        },
    )?;

    let mut start = Timestamp::EPOCH;
    if now.is_set() {
        let moment = Now {
            year: count.plain_year_in(&now)?,
            day: day_in(&now)?,
            hour: now.get("hour").integer_or(0)?,
            minute: now.get("minute").integer_or(0)?,
        };
        start = draft.start_at(&now.path, &moment, &layout)?;
    }
    draft.warn_of_unread(&KNOWN_KEYS, &[file]);
    draft.finish(start)
}

/// Returns the names of the weekdays.
fn read_week(draft: &mut Draft, year_data: &Json<'_>) -> Result<Vec<String>, Error> {
    let week = year_data.get("global_week");
    let names = week.at_most(WEEKDAYS)?.into_iter();
    let days: Vec<[Json<'_>; 2]> = names.map(|name| [name, Json::ABSENT]).collect();
    let mut first = 0;
    if year_data.get("overflow").is_on()? {
        first = year_data.get("first_day").integer_or(1)? - 1;
    } else if !days.is_empty() {
        draft.edit(|builder| builder.week_restarts(WeekRestart::Month));
    }
    draft.set_week(&week.path, &days, first)
}
