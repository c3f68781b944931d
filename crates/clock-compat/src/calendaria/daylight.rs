//! The length of the day, which the module moves along a cosine, as a list of the sun's times.

use std::f64::consts::PI;

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;

use super::months::{Month, common_day, year_days};
use crate::assembly::draft::Draft;
use crate::assembly::hours::time_after;
use crate::assembly::layout::Layout;
use crate::assembly::seasons::add_sun;
use crate::error::Error;
use crate::input::json::Json;

/// From one solstice to the other. With days of 8 to 16 hours, straight lines between this many
/// entries are within a minute of the curve.
const STEPS: i64 = 16;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &[Month],
    file: &Json<'_>,
) -> Result<(), Error> {
    let table = file.table("daylight")?;
    if !table.get("enabled").is_on()? {
        return Ok(());
    }
    let stated = (
        table.get("shortestDay").number()?,
        table.get("longestDay").number()?,
        table.get("winterSolstice").integer()?,
        table.get("summerSolstice").integer()?,
    );
    let (Some(shortest), Some(longest), Some(winter), Some(summer)) = stated else {
        draft.warn(
            &table.path,
            "was left out, since it lacks a solstice or the length of its day",
        );
        return Ok(());
    };
    // The layout was built, so every year has a day.
    let (units, year) = (layout.calendar.units(), i64::from(year_days(months, 0)));
    let (day, hour) = (
        units.seconds_per_day() as f64,
        units.seconds_per_hour() as f64,
    );
    let growing = (summer - winter).rem_euclid(year);
    let mut entries = Vec::new();
    for (first, days, from, to) in [
        (winter, growing, shortest, longest),
        (summer, year - growing, longest, shortest),
    ] {
        for passed in (0..STEPS)
            .map(|step| step * days / STEPS)
            .filter(|_| days > 0)
        {
            let share = (1.0 - (PI * passed as f64 / days as f64).cos()) / 2.0;
            let light = ((from + (to - from) * share) * hour).clamp(0.0, day);
            // The sun is highest in the middle of the day.
            let times =
                [day - light, day + light].map(|twice| (twice / 2.0).round().min(day - 1.0) as u64);
            let on = common_day(months, (first + passed).rem_euclid(year));
            entries.push((on, times.map(|seconds| time_after(units, seconds))));
        }
    }
    add_sun(draft, layout, &table.path, &entries);
    warn_of_zone(draft, &file.get("weather"), [shortest, longest]);
    Ok(())
}

/// The weather is not carried over, so a fault in it does no harm.
fn warn_of_zone(draft: &mut Draft, weather: &Json<'_>, hours: [f64; 2]) {
    let active = weather.get("activeZone").text().unwrap_or_default();
    for zone in weather
        .get("zones")
        .members(LIST_ENTRIES)
        .unwrap_or_default()
    {
        let own = ["shortestDay", "longestDay"].map(|key| zone.get(key).number().ok().flatten());
        let differs = own
            .iter()
            .zip(hours)
            .any(|(own, usual)| own.is_some_and(|own| own != usual));
        if zone.get("id").text() == Ok(active) && (differs || zone.get("latitude").is_set()) {
            let message = format!(
                "the zone {} has daylight of its own; the import has the calendar's",
                quote(active)
            );
            draft.warn(&zone.path, message);
        }
    }
}
