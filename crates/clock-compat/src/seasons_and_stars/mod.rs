//! Reads the calendars of Seasons & Stars, a module for Foundry VTT.

mod epoch;
mod events;
mod months;
mod moons;
mod quirks;
mod seasons;
mod source;
mod sun;
mod weeks;

use std::borrow::Cow;
use std::mem;

use clock_calendar::limits::LIST_ENTRIES;

use self::epoch::Epoch;
use self::months::Months;
use self::source::Source;
use crate::assembly::affixes;
use crate::assembly::clock_times::add_canonical;
use crate::assembly::draft::Draft;
use crate::assembly::festivals::MOST_EVENTS;
use crate::assembly::shape::Day;
use crate::assembly::start::Now;
use crate::assembly::unread_keys::KnownKeys;
use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;

const MOST_VARIANTS: usize = 64;

const KNOWN_KEYS: KnownKeys = KnownKeys {
    wrapper: "overrides",
    lost: &[
        (
            "compatibility",
            "was left out, so weekdays are those that the module shows with no game system",
        ),
        (
            "extensions",
            "was left out, so the import lacks any names that other modules take from it",
        ),
    ],
    cosmetic: "dateFormats amPmNotation translations months.prefix months.suffix weekdays.prefix
        weekdays.suffix weeks.prefix weeks.suffix events.visibility journalEntryId",
    idle: "name label author version sources default baseCalendar variants worldTime.epochYear
        worldTime.currentYear leapYear.offset intercalary.month intercalary.day singleDay
        solarAnchors.type solarAnchors.subtype weeks.type weeks.daysPerWeek weeks.perMonth
        weeks.remainderHandling",
};

/// Converts a calendar to one import for itself, and then one for each of its variants. Each has
/// one clock, `world`, that starts at the beginning of the current year.
///
/// Timestamps count the same seconds as Foundry's world time. Each intercalary entry becomes a
/// month with no number, named weeks become a cycle, and a year's prefix or suffix an era. The sun
/// is the module's, also where the file gives no times. What cannot be carried over, and any key
/// that is not known, gets a [warning](Import::warnings).
///
/// # Errors
///
/// Returns an error if the text is over 16 MiB, is not JSON or is not such a calendar, or if a
/// value has the wrong type. For a file that has only variants, use [`import_variants`].
///
/// # Examples
///
/// ```
/// use clock_compat::seasons_and_stars;
///
/// let imports = seasons_and_stars::import(
///     r#"{
///     "id": "vale",
///     "translations": { "en": { "label": "Vale" } },
///     "months": [{ "name": "Thaw", "days": 30 }, { "name": "Frost", "days": 29 }],
///     "intercalary": [{ "name": "Lantern", "after": "Thaw", "countsForWeekdays": false }],
///     "variants": { "old": { "name": "Old Vale", "overrides": { "months": { "Frost": { "name": "Rime" } } } } }
/// }"#,
/// )?;
/// assert_eq!((imports[0].name(), imports[1].name()), ("Vale", "Old Vale"));
/// assert!(imports[1].calendar().month_names().eq(["Thaw", "Lantern", "Rime"]));
/// # Ok::<(), clock_compat::Error>(())
/// ```
pub fn import(json: &str) -> Result<Vec<Import>, Error> {
    convert_file(&Json::root(&parse_json(json)?))
}

/// Converts a file of variants, given the file of its base calendar, to one import for each
/// variant.
///
/// # Errors
///
/// Returns an error as [`import`] does for either text, and if the `id` of `base` is not the one
/// that `variants` names.
///
/// # Examples
///
/// ```
/// use clock_compat::seasons_and_stars;
///
/// let base =
///     r#"{ "id": "vale", "translations": {}, "months": [{ "name": "Thaw", "days": 30 }] }"#;
/// let variants = r#"{ "baseCalendar": "vale", "variants": {
///     "long": { "name": "Long Vale", "overrides": { "months": { "Thaw": { "days": 40 } } } }
/// } }"#;
/// let imports = seasons_and_stars::import_variants(variants, base)?;
/// assert_eq!(imports[0].calendar().days_in_year(1)?, 40);
/// # Ok::<(), clock_compat::Error>(())
/// ```
pub fn import_variants(variants: &str, base: &str) -> Result<Vec<Import>, Error> {
    let variants = parse_json(variants)?;
    let base = parse_json(base).map_err(|error| error.during("the base calendar"))?;
    let (file, base) = (Json::root(&variants), Json::named(&base, "baseCalendar"));
    let (wanted, id) = (file.get("baseCalendar"), base.get("id"));
    if wanted.text()? != id.text()? {
        return Err(wanted.must_be("the id of the calendar that is given as its base"));
    }
    convert_variants(&base, &file)
}

pub(crate) const TELLTALES: &[&str] = &["\"translations\"", "\"hoursInDay\""];

pub(crate) const SIGNATURE: &[&str] = &["\"translations\"", "\"hoursInDay\""];

pub(crate) const VARIANT_TELLTALES: &[&str] = &["\"baseCalendar\""];

pub(crate) const VARIANT_SIGNATURE: &[&str] = &["\"baseCalendar\"", "\"variants\""];

/// Many files have an `id`, `translations` and `months`, so in a folder a month must have its days.
/// The module needs none of the three.
pub(crate) fn is_recognised(file: &Json<'_>, origin: Origin) -> bool {
    let months = file.get("months");
    let mut first_months = months.entries().take(LIST_ENTRIES);
    let has_days = first_months.any(|month| month.get("days").is_number());
    let [has_id, has_label] = ["id", "translations"].map(|key| file.get(key).is_set());
    let is_named = has_id && has_label;
    let has_hours = file.get("time").get("hoursInDay").is_set();
    match origin {
        Origin::Given => {
            (is_named && source::has_sections(file))
                || (has_days && (has_id || has_label || has_hours))
        }
        Origin::Found => has_days && (is_named || has_hours),
    }
}

pub(crate) fn is_variants(file: &Json<'_>, _: Origin) -> bool {
    file.get("baseCalendar").is_set() && file.get("variants").is_set()
}

pub(crate) fn convert_file(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    file.forget_reads();
    let translations = file.table("translations")?;
    let languages = ["en"].into_iter().chain(translations.keys());
    let labels = languages.map(|language| translations.get(language).get("label"));
    let mut labels = labels.chain(["label", "name"].map(|key| file.get(key)));
    let label = labels.find(Json::has_content).unwrap_or(file.get("id"));
    let mut imports = vec![convert(&Source::new(file, &Json::ABSENT)?, &label, file)?];
    imports.extend(convert_variants(file, file)?);
    Ok(imports)
}

/// `file` has the variants, and may be `base` itself.
fn convert_variants(base: &Json<'_>, file: &Json<'_>) -> Result<Vec<Import>, Error> {
    let list = file.get("variants");
    let variants = list.members(MOST_VARIANTS)?;
    if variants.len() * base.get("events").entry_count() > MOST_EVENTS {
        let predicate = format!("are together past the limit of {MOST_EVENTS} events");
        return Err(list.refusal(ErrorKind::LimitExceeded, predicate));
    }
    let convert =
        |variant: &Json<'_>| convert(&Source::new(base, variant)?, &variant.get("name"), file);
    variants.iter().map(convert).collect()
}

fn convert(source: &Source<'_>, name: &Json<'_>, file: &Json<'_>) -> Result<Import, Error> {
    let mut draft = Draft::new(name, |name| (Cow::Borrowed(name), false))?;
    let count = |key: &str| source.setting("time", key).count();
    let units = [
        count("secondsInMinute")?,
        count("minutesInHour")?,
        count("hoursInDay")?,
    ];
    draft.set_units("time", units)?;

    let months = Months::read(&mut draft, source)?;
    let epoch = Epoch::read(&mut draft, source, &months)?;
    draft.edit(|builder| builder.epoch_year(epoch.year));
    draft.set_week("weekdays", &source.weekdays()?, epoch.weekday)?;
    let layout = months.lay_out(&mut draft)?;

    let around_year = ["prefix", "suffix"].map(|key| source.year(key));
    draft.builder = affixes::add(
        mem::take(&mut draft.builder),
        around_year,
        &mut draft.report,
    )?;
    let calendar = &source.calendar;
    seasons::add(&mut draft, &layout, &months, &calendar.get("seasons"))?;
    sun::add(&mut draft, &layout, &months, calendar)?;
    moons::add(&mut draft, &layout, &months, &source.list("moons"))?;
    weeks::add(&mut draft, &layout, &months, &calendar.table("weeks")?)?;
    add_canonical(
        &mut draft,
        layout.calendar.units(),
        &source.list("canonicalHours"),
    )?;
    events::add(&mut draft, &layout, &months, &calendar.get("events"))?;

    // The year may begin with an entry that only leap years have.
    let shape = layout.shape_of(epoch.current_year);
    let new_year = Now {
        year: epoch.current_year,
        day: Day::numbered(0, (0..).map(|entry| shape.month_days(entry))),
        hour: 0,
        minute: 0,
    };
    let start = draft.start_at("year.currentYear", &new_year, &layout)?;
    quirks::warn(&mut draft, &layout, &months, source)?;
    warn_of_unread(&mut draft, source, file);
    draft.finish(start)
}

fn warn_of_unread(draft: &mut Draft, source: &Source<'_>, file: &Json<'_>) {
    let calendar = &source.calendar;
    let others = [
        calendar.get("translations"),
        calendar.get("variants"),
        file.get("variants"),
    ];
    for table in others.into_iter().chain(source.replaced_lists()) {
        draft.pass_over(&table.path);
    }
    let mut roots = vec![calendar, &source.variant];
    if file.path != calendar.path {
        roots.push(file);
    }
    draft.warn_of_unread(&KNOWN_KEYS, &roots);
}
