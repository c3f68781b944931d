//! Reads a `TimeScale` and `auto_increment_time` that a game stored as JSON or TOML.
//!
//! The `TimeScale`'s keys are in a `time_scale` table or at the top, in either shape:
//! `seconds_per_hour` and `seconds_per_day` (2.x), or `minutes_per_hour` and `hours_per_day` (1.x).
//! `drive_mode` is read too. Any other key gets a warning.
//!
//! ```
//! use clock_compat::{DriveMode, old_settings};
//!
//! let old = r#"{ "auto_increment_time": false, "time_scale": { "delta_multiplier": 0.25 } }"#;
//! let host = old_settings::from_json(old)?.settings().build()?;
//! assert_eq!(host.drive_mode(), DriveMode::Manual);
//! assert_eq!(host.pacing().delta_multiplier().to_string(), "1/4");
//! # Ok::<(), clock_compat::Error>(())
//! ```

mod read;

use clock_host::HostSettings;
use read::{read_drive_mode, read_scale};

use crate::add_on::drive_mode::set_drive_mode;
use crate::add_on::scale::{Generation, UNIT_KEYS};
use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::{parse_json, parse_toml};
use crate::place::Place;
use crate::report::Report;

const HOST_KEYS: [&str; 3] = ["time_scale", "auto_increment_time", "drive_mode"];
/// Further keys that were left out share one warning.
const MOST_KEYS_NAMED: usize = 1_000;

/// Converts old settings in JSON.
///
/// Units in a 2.x host's settings did nothing, so they only get a warning. Other units are kept in
/// a calendar named `old_units`, which no clock uses until you say so.
///
/// # Errors
/// Returns an error if the text is over 16 MiB or not JSON, has none of the old keys, or has a
/// value that cannot be used.
///
/// # Examples
/// ```
/// use clock_compat::{ClockPacing, Rate, old_settings};
///
/// let import = old_settings::from_json(r#"{ "time_scale": { "delta_multiplier": 0.1 } }"#)?;
/// assert_eq!(import.settings().pacing(), Some(ClockPacing::new(Rate::new(1, 10)?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_json(text: &str) -> Result<Import, Error> {
    convert(&Json::root(&parse_json(text)?))
}

/// Converts old settings in TOML, as [`from_json`] does.
///
/// # Errors
/// Returns an error if the text is over 16 MiB, nested too deeply or not TOML, has none of the old
/// keys, or has a value that cannot be used.
///
/// # Examples
/// ```
/// use clock_compat::{DriveMode, old_settings};
///
/// let import = old_settings::from_toml("auto_increment_time = false")?;
/// assert_eq!(import.settings().drive_mode(), Some(DriveMode::Manual));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_toml(text: &str) -> Result<Import, Error> {
    convert(&Json::root(&parse_toml(text)?))
}

/// Every key that [`is_recognised`] looks for in a folder.
pub(crate) const TELLTALES: &[&str] = &{
    let [minute, minutes, hours, hour, day] = UNIT_KEYS;
    [
        "auto_increment_time",
        "delta_multiplier",
        minute,
        minutes,
        hours,
        hour,
        day,
    ]
};

/// Whether it has a key that only old settings have. New ones have `drive_mode` too.
///
/// In a folder it takes more, since a translation or a list of wages may have `hours_per_day`: the
/// key must hold its kind of value, and be `auto_increment_time` or lie in what is plainly a
/// `TimeScale`.
pub(crate) fn is_recognised(file: &Json<'_>, origin: Origin) -> bool {
    let (nested, automatic) = (file.get("time_scale"), file.get("auto_increment_time"));
    if origin == Origin::Given {
        return automatic.exists() || nested.is_table() || file.keys().any(is_scale_key);
    }
    let has_units = |table: &Json<'_>| UNIT_KEYS.iter().any(|key| table.get(key).is_number());
    let has_speed = |table: &Json<'_>| table.get("delta_multiplier").is_number();
    let has_only_old_keys = file
        .keys()
        .all(|key| is_scale_key(key) || HOST_KEYS.contains(&key));
    matches!(automatic.flag(), Ok(Some(_)))
        || has_speed(&nested)
        || has_units(&nested)
        || (has_speed(file) && (has_units(file) || has_only_old_keys))
}

pub(crate) fn convert_file(file: &Json<'_>) -> Result<Vec<Import>, Error> {
    Ok(vec![convert(file)?])
}

fn convert(file: &Json<'_>) -> Result<Import, Error> {
    let nested = file.table("time_scale")?;
    if !is_recognised(file, Origin::Given) {
        let message =
            "nothing to migrate: there is no time_scale, delta_multiplier or auto_increment_time";
        return Err(Error::new(ErrorKind::NothingToMigrate, message));
    }
    let (mut settings, mut report) = (HostSettings::new(), Report::default());
    let table = if nested.is_table() { &nested } else { file };
    let scale = read_scale(table)?;
    scale
        .set_pacing(&mut settings, &mut report)
        .map_err(|error| error.with_key_path(&table.get("delta_multiplier").path))?;
    let modes = (
        read_drive_mode(&file.get("drive_mode"))?,
        file.get("auto_increment_time").flag()?,
    );
    set_drive_mode(modes, &Place::NONE, &mut settings, &mut report)
        .map_err(|error| error.with_key_path("drive_mode"))?;

    let is_of_a_host = HOST_KEYS.iter().any(|key| file.get(key).is_set());
    if is_of_a_host && scale.shape() != Some(Generation::First) {
        scale.warn_of_idle_units(&mut report);
    } else {
        scale.park_units(Generation::Second, &mut settings, &mut report)?;
    }

    let is_read = |key: &&str| HOST_KEYS.contains(key) || (is_scale_key(key) && !nested.is_table());
    let unread = file
        .keys()
        .filter(|key| !is_read(key))
        .map(|key| (file, key));
    let unread_nested = nested
        .keys()
        .filter(|key| !is_scale_key(key))
        .map(|key| (&nested, key));
    let mut unread = unread.chain(unread_nested);
    for (table, key) in unread.by_ref().take(MOST_KEYS_NAMED) {
        report.warn(
            &Place::NONE,
            table.get(key).path,
            "has no counterpart, and was left out",
        );
    }
    let more = unread.count();
    if more > 0 {
        let keys = format!("{more} more keys");
        report.warn(&Place::NONE, keys, "have no counterpart, and were left out");
    }
    Ok(Import::new("", settings, report))
}

fn is_scale_key(key: &str) -> bool {
    key == "delta_multiplier" || UNIT_KEYS.contains(&key)
}
