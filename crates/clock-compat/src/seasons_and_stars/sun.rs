//! The sun, which seasons and solar anchors fix on some days of the year.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::CalendarUnits;

use super::months::Months;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::shape::Day;
use crate::assembly::sun::{Sky, add_even_sun, add_sun};
use crate::error::Error;
use crate::input::json::Json;

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &Months,
    calendar: &Json<'_>,
) -> Result<(), Error> {
    let units = layout.calendar.units();
    let mut list: Vec<(Day, Sky)> = Vec::new();
    for (section, [month_key, day_key]) in [
        ("seasons", ["startMonth", "startDay"]),
        ("solarAnchors", ["month", "day"]),
    ] {
        for table in calendar.get(section).tables(LIST_ENTRIES)? {
            let month = table.get(month_key).integer_or(0)?;
            let day = Day::new(
                months.place(month).own,
                table.get(day_key).integer_or(1)? - 1,
            );
            let stated = [table.get("sunrise").text()?, table.get("sunset").text()?];
            let mut sky = read_sky(units, stated);
            if sky.is_none() && stated != [""; 2] {
                let message = "its sunrise and sunset were left out, since they are not both a time of the day, such as \"06:30\"";
                draft.warn(&table.path, message);
            }
            if section == "seasons" && sky.is_none() {
                sky = usual_times(&table.get("name").wording()?)
                    .and_then(|times| read_sky(units, times));
            }
            let Some(sky) = sky else { continue };
            if layout.first_part(day.month).is_none() {
                let message = format!(
                    "its {month_key} is no month of the calendar, so its sunrise and sunset were left out, and the times before the next differ"
                );
                draft.warn(&table.path, message);
                continue;
            }
            if list
                .iter()
                .any(|&(other, earlier)| other == day && earlier != sky)
            {
                let name = table.get("name").or(table.get("label")).wording()?;
                let message = format!(
                    "{} shares its day with other times; the sun now moves towards its own on the days before, not towards those",
                    quote(&name)
                );
                draft.warn(&table.path, message);
            }
            list.push((day, sky));
        }
    }
    let key = calendar.get("seasons").path;
    if list.is_empty() {
        add_even_sun(draft, layout, &key);
    } else {
        add_sun(draft, layout, &key, &list);
    }
    Ok(())
}

/// What the module gives a season that has no times, by its name.
fn usual_times(season: &str) -> Option<[&'static str; 2]> {
    match season {
        "Winter" => Some(["7:00", "16:45"]),
        "Spring" => Some(["6:30", "17:45"]),
        "Summer" => Some(["5:45", "20:15"]),
        "Autumn" | "Fall" => Some(["6:30", "19:30"]),
        _ => None,
    }
}

/// As in the module, minutes past the hour's end run on into the next, and a sunset into the night.
fn read_sky(units: CalendarUnits, times: [&str; 2]) -> Option<Sky> {
    let [rise, set] = times.map(|text| {
        let (hour, minute) = text.split_once(':')?;
        let [hour, minute] = [hour, minute].map(|part| part.trim().parse::<u32>().ok());
        let minutes = u64::from(minute?) * units.seconds_per_minute();
        minutes.checked_add(u64::from(hour?) * units.seconds_per_hour())
    });
    Sky::between(units, rise?, set?)
}
