//! What a reload has changed in the settings.

use clock_host::{ClockSettings, GameCalendar, HostSettings};

use crate::error::ClockError;

/// Returns settings that state only what `new` states differently from `old`.
pub(super) fn changes(old: &HostSettings, new: &HostSettings) -> Result<HostSettings, ClockError> {
    let mut changes = HostSettings::new();
    if let Some(pacing) = changed(old.pacing(), new.pacing()) {
        changes.set_pacing(pacing);
    }
    if let Some(mode) = changed(old.drive_mode(), new.drive_mode()) {
        changes.set_drive_mode(mode);
    }
    if let Some(cap) = changed(old.max_delta(), new.max_delta()) {
        changes.set_max_delta(cap)?;
    }
    for (name, calendar) in new.calendars() {
        changes.add_calendar(name, calendar.clone())?;
    }
    for clock in new.clocks() {
        let Some(before) = old.clocks().find(|before| before.name() == clock.name()) else {
            changes.add_clock(clock.clone())?;
            continue;
        };
        let mut change = ClockSettings::new(clock.name()).with_start(clock.start());
        if let Some((name, _)) = changed(calendar_of(before, old), calendar_of(clock, new)) {
            change = change.with_calendar(name);
        }
        if let Some(speed) = changed(before.speed_multiplier(), clock.speed_multiplier()) {
            change = change.with_speed_multiplier(speed);
        }
        if let Some(shares) = changed(before.day_shares(), clock.day_shares()) {
            change = change.with_day_shares(shares.cloned());
        }
        // A clock that is left out stays as it is, even if the game has removed it.
        if change != ClockSettings::new(clock.name()).with_start(clock.start()) {
            changes.add_clock(change)?;
        }
    }
    Ok(changes)
}

/// Returns `new`, if it is stated and is not what `old` was.
fn changed<T: PartialEq>(old: Option<T>, new: Option<T>) -> Option<T> {
    if old == new { None } else { new }
}

/// Returns the name of the clock's calendar if that is stated, and its definition unless it is a
/// preset.
fn calendar_of<'a>(
    clock: &'a ClockSettings,
    settings: &'a HostSettings,
) -> Option<(&'a str, Option<&'a GameCalendar>)> {
    let name = clock.calendar()?;
    let defined = settings.calendars().find(|&(defined, _)| defined == name);
    Some((name, defined.map(|(_, calendar)| calendar)))
}
