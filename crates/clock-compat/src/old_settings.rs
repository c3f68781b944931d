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

use clock_calendar::__private::files::check_size;
use clock_calendar::__private::names::same_name;
use serde_json::Value;

use crate::json::{self, Json};
use crate::old_values::{DRIVE_MODES, Generation, OldScale, UNIT_KEYS, set_drive_mode};
use crate::report::Place;
use crate::text::{TREE_BYTES, line_at, without_bom};
use crate::{Error, ErrorKind, HostSettings, Import, Report};

const HOST_KEYS: [&str; 3] = ["time_scale", "auto_increment_time", "drive_mode"];

/// Converts old settings in JSON.
///
/// Units in a 2.x host's settings did nothing, so they only get a warning. Other units are kept in
/// a calendar named `old_units`, which no clock uses until you say so.
///
/// # Errors
/// If the text is over 16 MiB or not JSON, has none of the old keys, or has a value that cannot be
/// used.
pub fn from_json(text: &str) -> Result<Import, Error> {
    convert(&Json::root(&json::parse(text)?))
}

/// Converts old settings in TOML, as [`from_json`] does.
///
/// # Errors
/// If the text is over 16 MiB, nested too deeply or not TOML, has none of the old keys, or has a
/// value that cannot be used.
pub fn from_toml(text: &str) -> Result<Import, Error> {
    convert(&Json::root(&parse_toml(text)?))
}

pub(crate) fn parse_toml(text: &str) -> Result<Value, Error> {
    let text = without_bom(text);
    // The parser limits brackets and dotted keys apart, but together they can still overflow the
    // stack.
    check_size(text, TREE_BYTES)?;
    toml::from_str(text).map_err(|error| {
        let line = line_at(text.as_bytes(), error.span().map_or(0, |span| span.start));
        Error::new(
            ErrorKind::Parse,
            format_args!("not valid TOML: {}", error.message()),
        )
        .on_line(line)
    })
}

/// Whether it has a key that only old settings have. New ones have `drive_mode` too, and many files
/// a `time_scale`.
pub(crate) fn is_recognised(file: &Json<'_>) -> bool {
    file.get("auto_increment_time").exists()
        || file
            .keys()
            .chain(file.get("time_scale").keys())
            .any(is_scale_key)
}

pub(crate) fn convert(file: &Json<'_>) -> Result<Import, Error> {
    let nested = file.table("time_scale")?;
    if !is_recognised(file) && !nested.is_table() {
        let message =
            "nothing to migrate: there is no time_scale, delta_multiplier or auto_increment_time";
        return Err(Error::new(ErrorKind::NothingToMigrate, message));
    }
    let (mut settings, mut report) = (HostSettings::new(), Report::default());
    let table = if nested.is_table() { &nested } else { file };
    let scale = read_scale(table)?;
    scale.set_pacing(&mut settings, &mut report)?;
    let modes = (
        read_drive_mode(&file.get("drive_mode"))?,
        file.get("auto_increment_time").flag()?,
    );
    set_drive_mode(modes, &Place::NONE, &mut settings, &mut report)?;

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
        .map(|key| file.get(key));
    for value in unread.chain(
        nested
            .keys()
            .filter(|key| !is_scale_key(key))
            .map(|key| nested.get(key)),
    ) {
        report.warn(
            &Place::NONE,
            value.path,
            "has no counterpart, and was left out",
        );
    }
    Ok(Import::new("", settings, report))
}

fn is_scale_key(key: &str) -> bool {
    key == "delta_multiplier" || UNIT_KEYS.contains(&key)
}

fn read_scale(table: &Json<'_>) -> Result<OldScale, Error> {
    let mut scale = OldScale::unstated(Place::NONE);
    // NaN and infinity arrive as null, from TOML and from JSON writers alike, and must not become
    // the default.
    let values = UNIT_KEYS
        .iter()
        .chain(&["delta_multiplier"])
        .map(|key| table.get(key));
    if let Some(value) = values
        .into_iter()
        .find(|value| value.exists() && !value.is_set())
    {
        return Err(Error::invalid(format_args!(
            "{} is null, NaN or infinite, but must be a number",
            value.path
        )));
    }
    scale.delta_multiplier = table.get("delta_multiplier").number()?;
    for (unit, key) in scale.units.iter_mut().zip(UNIT_KEYS) {
        *unit = table.get(key).count()?;
    }
    Ok(scale)
}

/// The old enum's number, or a mode's name.
fn read_drive_mode(value: &Json<'_>) -> Result<Option<u32>, Error> {
    let name = value.text().unwrap_or_default();
    match DRIVE_MODES
        .iter()
        .position(|(_, mode)| same_name(name, mode))
    {
        Some(index) => Ok(Some(index as u32)),
        None => value
            .count()
            .map_err(|_| value.must_be("0, 1, 2, process, physics_process or manual")),
    }
}
