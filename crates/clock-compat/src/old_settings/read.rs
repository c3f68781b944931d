//! Reads the old values out of a file's tree.

use clock_calendar::__private::files::Keyword;
use clock_calendar::__private::names::same_name;

use crate::add_on::drive_mode::DRIVE_MODES;
use crate::add_on::scale::{OldScale, UNIT_KEYS};
use crate::error::{Error, ErrorKind};
use crate::input::json::Json;
use crate::place::Place;

pub(super) fn read_scale(table: &Json<'_>) -> Result<OldScale, Error> {
    let mut scale = OldScale::unstated(Place::NONE);
    scale.key_path = table.path.clone();
    // NaN and infinity arrive as null, from TOML and from JSON writers alike, and must not become
    // the default.
    for key in UNIT_KEYS.into_iter().chain(["delta_multiplier"]) {
        let value = table.get(key);
        if value.exists() && !value.is_set() {
            let predicate = "is null, NaN or infinite, but must be a number";
            return Err(value.refusal(ErrorKind::InvalidValue, predicate));
        }
    }
    scale.delta_multiplier = table.get("delta_multiplier").number()?;
    for (unit, key) in scale.units.iter_mut().zip(UNIT_KEYS) {
        *unit = table.get(key).count()?;
    }
    Ok(scale)
}

/// The old enum's number, or a mode's name.
pub(super) fn read_drive_mode(value: &Json<'_>) -> Result<Option<u32>, Error> {
    let name = value.text().unwrap_or_default();
    match DRIVE_MODES
        .iter()
        .position(|mode| same_name(name, mode.word()))
    {
        Some(index) => Ok(Some(index as u32)),
        None => value
            .count()
            .map_err(|_| value.must_be("0, 1, 2, process, physics_process or manual")),
    }
}
