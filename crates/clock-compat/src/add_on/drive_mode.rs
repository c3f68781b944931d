//! `drive_mode`, and `auto_increment_time`, which it replaced.

use clock_calendar::__private::files::Keyword;
use clock_host::{DriveMode, HostSettings};

use crate::error::Error;
use crate::place::Place;
use crate::report::Report;

/// In the order of the add-on's enum, whose numbers its files hold.
pub(crate) const DRIVE_MODES: [DriveMode; 3] = [
    DriveMode::Process,
    DriveMode::PhysicsProcess,
    DriveMode::Manual,
];

/// `drive_mode` wins where both are stated.
pub(crate) fn set_drive_mode(
    modes: (Option<u32>, Option<bool>),
    place: &Place,
    settings: &mut HostSettings,
    report: &mut Report,
) -> Result<(), Error> {
    set_drive_mode_from(modes, (place, place), settings, report)
}

/// As [`set_drive_mode`], where each of the two has a line of its own.
pub(crate) fn set_drive_mode_from(
    (drive_mode, auto_increment_time): (Option<u32>, Option<bool>),
    (mode_place, flag_place): (&Place, &Place),
    settings: &mut HostSettings,
    report: &mut Report,
) -> Result<(), Error> {
    let (key, place, mode) = match (drive_mode, auto_increment_time) {
        (Some(number), _) => (
            "drive_mode",
            mode_place,
            numbered(number).map_err(|error| error.at(mode_place))?,
        ),
        (None, Some(false)) => ("auto_increment_time", flag_place, DriveMode::Manual),
        (None, _) => ("auto_increment_time", flag_place, DriveMode::Process),
    };
    report.change(place, key, "drive_mode", mode.word());

    let is_manual = mode == DriveMode::Manual;
    if auto_increment_time == Some(is_manual) {
        let message = format!("{is_manual} was left out, since drive_mode wins");
        report.warn(flag_place, "auto_increment_time", message);
    }
    settings.set_drive_mode(mode);
    Ok(())
}

fn numbered(number: u32) -> Result<DriveMode, Error> {
    DRIVE_MODES.get(number as usize).copied().ok_or_else(|| {
        Error::invalid(format_args!(
            "drive_mode is {number}, but must be 0 (process), 1 (physics) or 2 (manual)"
        ))
    })
}
