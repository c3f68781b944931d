//! The property `start`, which is a timestamp or a date as text.

use clock_host::{GameCalendar, HoursTime, NameRef, Timestamp};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

use crate::fault::{Fault, Outcome, given_time};
use crate::values::text_of;

/// Has the Inspector edit `start` as what it holds.
pub(super) fn describe(start: &Variant, property: &mut PropertyInfo) {
    property.usage = PropertyUsageFlags::DEFAULT;
    if start.get_type() == VariantType::INT {
        property.variant_type = VariantType::INT;
    } else {
        property.variant_type = VariantType::STRING;
        property.hint_info.hint = PropertyHint::PLACEHOLDER_TEXT;
        property.hint_info.hint_string = "year-month-day 6:00".into();
    }
}

pub(super) fn read(start: &Variant, calendar: &GameCalendar) -> Outcome<Timestamp> {
    let Some(text) = text_of(start) else {
        return given_time(start.to());
    };
    let text = text.trim();
    if text.is_empty() {
        return Ok(Timestamp::EPOCH);
    }
    let (date, time) = match text.rsplit_once(' ') {
        Some((date, time)) if time.contains(':') => (date, time.parse::<HoursTime>()?),
        _ => (text, calendar.day_starts()),
    };
    let (year, month, day) = split_date(date).ok_or_else(|| {
        Fault::argument(format_args!(
            "{text:?} is not a year, a month and a day, such as \"1-3-28\" or \"1-Spring-28 6:00\""
        ))
    })?;
    let date = calendar.named_date(year, month, day)?;
    Ok(calendar.timestamp(date, time)?)
}

/// The year may be negative, and the month's name may hold hyphens of its own.
fn split_date(date: &str) -> Option<(i64, NameRef, u32)> {
    let (year_end, _) = date.match_indices('-').find(|&(index, _)| index > 0)?;
    let (month, day) = date[year_end + 1..].rsplit_once('-')?;
    let month = month.trim();
    let month = month
        .parse::<u32>()
        .map_or_else(|_| month.into(), NameRef::from);
    Some((
        date[..year_end].trim().parse().ok()?,
        month,
        day.trim().parse().ok()?,
    ))
}
