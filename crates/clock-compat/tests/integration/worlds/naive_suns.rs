//! The sun of each module on one day, in seconds after midnight, as its format's description has
//! it.

use std::f64::consts::PI;

use clock_compat::{DateTime, HoursTime};
use serde_json::Value;

use super::naive::{int, list, text};

/// The most seconds by which the day's sunrise or sunset differs from `expected`.
pub fn strays_from(day: DateTime<'_>, expected: [f64; 2]) -> f64 {
    let units = day.calendar().units();
    let seconds = |time: Option<HoursTime>| {
        let time = time.unwrap();
        let minutes = time.hour() * units.minutes_per_hour() + time.minute();
        (u64::from(minutes) * units.seconds_per_minute() + u64::from(time.second())) as f64
    };
    let [rise, set] = [day.sunrise(), day.sunset()].map(seconds);
    (rise - expected[0]).abs().max((set - expected[1]).abs())
}

/// For a day of a common year, in a file whose zones have no latitude or overrides.
pub fn calendaria(file: &Value, day: DateTime<'_>) -> [f64; 2] {
    let (weather, daylight) = (&file["weather"], &file["daylight"]);
    let mut zones = weather["zones"]
        .as_object()
        .into_iter()
        .flat_map(|zones| zones.values());
    let zone =
        zones.find(|zone| zone["id"] == weather["activeZone"] && zone["shortestDay"].is_number());
    let units = day.calendar().units();
    let noon = units.seconds_per_day() as f64 / 2.0;
    let Some(source) = zone.or(Some(daylight).filter(|daylight| daylight["enabled"] == true))
    else {
        return [noon / 2.0, noon * 1.5];
    };
    let year = int(&file["days"]["daysPerYear"], 0);
    let (winter, summer) = (
        int(&daylight["winterSolstice"], 355),
        int(&daylight["summerSolstice"], 172),
    );
    let [passed, growing] = [i64::from(day.day_of_year()) - 1, summer]
        .map(|day| (day - winter).rem_euclid(year) as f64);
    let angle = if passed <= growing {
        PI * passed / growing
    } else {
        PI + PI * (passed - growing) / (year as f64 - growing)
    };
    let [shortest, longest] =
        ["shortestDay", "longestDay"].map(|key| source[key].as_f64().unwrap());
    let hours = (shortest + longest) / 2.0 - (longest - shortest) / 2.0 * angle.cos();
    let half = hours * units.seconds_per_hour() as f64 / 2.0;
    [noon - half, noon + half]
}

/// `days_before` gives the days of that year before the month with a number, if there is one.
pub fn seasons_and_stars(
    file: &Value,
    day: DateTime<'_>,
    days_before: impl Fn(i64) -> Option<i64>,
) -> [f64; 2] {
    let units = day.calendar().units();
    let year = i64::from(day.calendar().days_in_year(day.year()).unwrap());
    let mut frames: Vec<(i64, [f64; 2])> = Vec::new();
    for table in list(&file["seasons"])
        .iter()
        .chain(list(&file["solarAnchors"]))
    {
        let times = match (text(&table["sunrise"]), text(&table["name"])) {
            ("", "Winter") => ["7:00", "16:45"],
            ("", "Spring") => ["6:30", "17:45"],
            ("", "Summer") => ["5:45", "20:15"],
            ("", "Autumn" | "Fall") => ["6:30", "19:30"],
            ("", _) => continue,
            (rise, _) => [rise, text(&table["sunset"])],
        };
        let times = times.map(|time| {
            let parts: Vec<u64> = time.split(':').map(|part| part.parse().unwrap()).collect();
            (parts[0] * units.seconds_per_hour() + parts[1] * units.seconds_per_minute()) as f64
        });
        let month = int(&table["startMonth"], int(&table["month"], 0));
        if let Some(before) = days_before(month) {
            let first = before + int(&table["startDay"], int(&table["day"], 1));
            frames.extend([-year, 0, year].map(|shift| (first + shift, times)));
        }
    }
    frames.sort_by_key(|frame| frame.0);
    let today = i64::from(day.day_of_year());
    let Some(next) = frames.iter().position(|frame| frame.0 > today) else {
        return [0.25, 0.75].map(|share| share * units.seconds_per_day() as f64);
    };
    let (from, to) = (frames[next - 1], frames[next]);
    let share = (today - from.0) as f64 / (to.0 - from.0) as f64;
    [0, 1].map(|event| from.1[event] + (to.1[event] - from.1[event]) * share)
}
