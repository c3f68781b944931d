//! Dates in the player's language.

mod patterns;
pub(crate) mod server;
mod template;
pub(crate) mod translations;

use clock_host::{Catalog, DateTime, GameCalendar, Timestamp};
use godot::prelude::*;

use self::patterns::Pattern;
use self::translations::Translations;
use crate::fault::Outcome;
use crate::values::to_utf8;

/// Prints `now`. No game may be locked, since a translation may be a script.
pub(crate) fn format(
    now: &DateTime<'_>,
    pattern: &GString,
    is_translated: bool,
) -> Outcome<GString> {
    let (translations, own) = (Translations::if_wanted(is_translated), Pattern::of(pattern));
    let pattern = own.translated(&translations).unwrap_or(own);
    let pattern = pattern.parsed.as_ref().map_err(Clone::clone)?;
    Ok(GString::from(&translations.format(now, pattern)))
}

/// Reads what [`format`] prints, and also text in the calendar's own words.
pub(crate) fn parse(
    calendar: &GameCalendar,
    pattern: &GString,
    text: &GString,
    is_translated: bool,
) -> Outcome<Timestamp> {
    let (translations, pattern) = (Translations::if_wanted(is_translated), Pattern::of(pattern));
    let text = to_utf8(text);
    let own = calendar.parse(&pattern.text, &text);
    let translated = pattern.translated(&translations);
    if !is_translated || (translated.is_none() && own.is_ok()) {
        return Ok(own?);
    }
    let read = translations.parse(calendar, &translated.unwrap_or(pattern).text, &text);
    Ok(read.or_else(|error| own.map_err(|_| error))?)
}
