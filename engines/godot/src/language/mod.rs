//! Dates in the player's language.

mod patterns;
mod template;
pub(crate) mod translations;

use clock_host::{Catalog, DateTime, GameCalendar, Timestamp};
use godot::prelude::*;

use self::translations::Translations;
use crate::fault::Outcome;

/// Prints `now`. No game may be locked, since a translation may be a script.
pub(crate) fn format(now: &DateTime<'_>, pattern: &str, is_translated: bool) -> Outcome<GString> {
    let translations = Translations::if_wanted(is_translated);
    let pattern = match patterns::translated(&translations, pattern) {
        Some(translated) => translated,
        None => patterns::parsed(pattern)?,
    };
    Ok(GString::from(&translations.format(now, &pattern)))
}

/// Reads what [`format`] prints, and also text in the calendar's own words.
pub(crate) fn parse(
    calendar: &GameCalendar,
    pattern: &str,
    text: &str,
    is_translated: bool,
) -> Outcome<Timestamp> {
    let translations = Translations::if_wanted(is_translated);
    let own = calendar.parse(pattern, text);
    let translated = patterns::translated(&translations, pattern);
    if !is_translated || (translated.is_none() && own.is_ok()) {
        return Ok(own?);
    }
    let pattern = translated.as_ref().map_or(pattern, |it| it.as_str());
    let read = translations.parse(calendar, pattern, text);
    Ok(read.or_else(|error| own.map_err(|_| error))?)
}
