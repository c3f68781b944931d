//! The length of the day, which the module moves along a curve, as a list of the sun's times.

use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::CalendarUnits;

use super::months::{Month, common_day};
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::assembly::shape::Day;
use crate::assembly::sun::{Sky, add_even_sun, add_sun};
use crate::error::Error;
use crate::input::json::Json;

/// How far the daylight between two entries may stray from the curve, as a share of the day. On
/// Earth, that is 20 seconds at sunrise and 20 at sunset.
const TOLERANCE: f64 = 40.0 / 86_400.0;

/// The tilt of the axis that the module gives every world, in degrees.
const TILT: f64 = 23.44;

const ZONE_KEYS: [&str; 5] = [
    "sunriseOverride",
    "sunsetOverride",
    "latitude",
    "shortestDay",
    "longestDay",
];

enum Curve {
    /// In degrees.
    Latitude(f64),
    /// The shares of the day that are light at the winter and the summer solstice.
    Cosine([f64; 2]),
}

/// Days count from 0, as in a common year.
struct Year {
    days: i64,
    winter: i64,
    summer: i64,
}

pub(super) fn add(
    draft: &mut Draft,
    layout: &Layout,
    months: &[Month],
    file: &Json<'_>,
) -> Result<(), Error> {
    let (table, units) = (file.table("daylight")?, layout.calendar.units());
    let year = Year::read(&table, months)?;
    let is_enabled = table.get("enabled").is_on()?;
    let usual = [
        table.get("shortestDay").number()?.unwrap_or(8.0),
        table.get("longestDay").number()?.unwrap_or(16.0),
    ];
    let zone = active_zone(draft, &file.get("weather"));
    let [rise, set, latitude, shortest, longest] = ZONE_KEYS.map(|key| {
        // The editor's empty field is no number.
        let value = Some(zone.get(key)).filter(Json::has_content);
        value.map_or(Ok(None), |value| value.number())
    });

    if let Some((rise, set)) = rise?.zip(set?) {
        let seconds = |hours: f64| (hours * units.seconds_per_hour() as f64).round() as u64;
        if let Some(sky) = Sky::between(units, seconds(rise), seconds(set)) {
            add_sun(draft, layout, &zone.path, &[(Day::NEW_YEAR, sky)]);
            return Ok(());
        }
        let message = "its sunriseOverride is not within the day, so its own times were left out";
        draft.warn(&zone.path, message);
    }
    let cosine = |hours: [f64; 2]| {
        Curve::Cosine(hours.map(|hours| hours / f64::from(units.hours_per_day())))
    };
    let (key, curve) = match (latitude?, shortest?.zip(longest?)) {
        (Some(latitude), _) => (&zone.path, Curve::Latitude(latitude)),
        (None, Some(hours)) => (&zone.path, cosine(hours.into())),
        (None, None) if is_enabled => (&table.path, cosine(usual)),
        (None, None) => {
            add_even_sun(draft, layout, &table.path);
            return Ok(());
        }
    };

    let stated = file.get("days").get("daysPerYear");
    if stated.is_number() && stated.number()? != Some(year.days as f64) {
        let message = format!(
            "is not the {} days of the months; the sun keeps to those, so its times differ from the module's",
            year.days
        );
        draft.warn(&stated.path, message);
    }
    let light: Vec<f64> = (0..year.days).map(|day| curve.light(&year, day)).collect();
    let entry = |day: usize| (common_day(months, day as i64), sky(units, light[day]));
    let entries: Vec<(Day, Sky)> = corners(&light, &year).into_iter().map(entry).collect();
    add_sun(draft, layout, key, &entries);
    Ok(())
}

/// It is absent if there is none. The weather is not carried over, so a fault in it does no harm.
fn active_zone<'a>(draft: &mut Draft, weather: &Json<'a>) -> Json<'a> {
    let (list, wanted) = (weather.get("zones"), weather.get("activeZone"));
    let id = if wanted.is_set() {
        wanted.wording().unwrap_or_default()
    } else {
        "temperate".into()
    };
    let mut active = Json::ABSENT;
    for zone in list.members(LIST_ENTRIES).unwrap_or_default() {
        if !active.is_set() && zone.get("id").wording().is_ok_and(|own| own == id) {
            active = zone;
            continue;
        }
        draft.pass_over(&zone.path);
        if ZONE_KEYS.iter().any(|key| zone.get(key).is_set()) {
            let message = "a calendar has one sun, so the daylight of zones other than the activeZone was left out";
            draft.warn(&list.path, message);
        }
    }
    active
}

impl Year {
    fn read(table: &Json<'_>, months: &[Month]) -> Result<Self, Error> {
        let lengths = months.iter().map(|month| i64::from(month.common_days));
        let days = lengths.sum::<i64>().max(1);
        // The module fills in a table's missing keys, and has other days for a missing table.
        let [winter, summer] = if table.is_set() {
            [355, 172]
        } else {
            [97, 47].map(|percent| (days * percent + 50) / 100)
        };
        let day =
            |key: &str, usual| Ok::<_, Error>(table.get(key).integer_or(usual)?.rem_euclid(days));
        Ok(Self {
            days,
            winter: day("winterSolstice", winter)?,
            summer: day("summerSolstice", summer)?,
        })
    }
}

impl Curve {
    /// The share of a day for which the sun is up.
    fn light(&self, year: &Year, day: i64) -> f64 {
        match *self {
            Self::Latitude(latitude) => {
                let season = TAU * (day - year.summer) as f64 / year.days as f64;
                let declination = TILT.to_radians() * season.cos();
                let cosine = -latitude.to_radians().tan() * declination.tan();
                cosine.clamp(-1.0, 1.0).acos() / PI
            }
            Self::Cosine([shortest, longest]) => {
                let since_winter = |day: i64| (day - year.winter).rem_euclid(year.days) as f64;
                let (passed, growing) = (since_winter(day), since_winter(year.summer));
                let progress = if passed < growing {
                    passed / growing
                } else {
                    (year.days as f64 - passed) / (year.days as f64 - growing)
                };
                let share = (1.0 - (PI * progress).cos()) / 2.0;
                (shortest + (longest - shortest) * share).clamp(0.0, 1.0)
            }
        }
    }
}

/// The sun is highest in the middle of the day.
fn sky(units: CalendarUnits, light: f64) -> Sky {
    let half_day = units.seconds_per_day() as f64 / 2.0;
    let [rise, set] = [1.0 - light, 1.0 + light].map(|share| (share * half_day).round() as u64);
    if light >= 1.0 {
        return Sky::AlwaysUp;
    }
    let sky = Sky::between(units, rise, set).filter(|_| light > 0.0);
    sky.unwrap_or(Sky::AlwaysDown)
}

/// The days between which straight lines stay near `light`: the solstices, the days on each side of
/// the start and end of a polar day or night, and then whichever strays most.
fn corners(light: &[f64], year: &Year) -> BTreeSet<usize> {
    let days = light.len();
    let at = |day: usize| light[day % days];
    let is_polar = |day: usize| at(day) <= 0.0 || at(day) >= 1.0;
    let edges = (0..days).filter(|&day| is_polar(day) != is_polar(day + 1));
    let mut corners: BTreeSet<usize> = edges.flat_map(|day| [day, (day + 1) % days]).collect();
    corners.extend([year.winter as usize, year.summer as usize]);

    let next_year = corners.first().map(|first| first + days);
    let ends = corners.iter().copied().skip(1).chain(next_year);
    let mut stretches: Vec<(usize, usize)> = corners.iter().copied().zip(ends).collect();
    while let Some((first, last)) = stretches.pop() {
        let slope = (at(last) - at(first)) / (last - first) as f64;
        let stray = |day: &usize| (at(first) + slope * (day - first) as f64 - at(*day)).abs();
        let worst = (first + 1..last).max_by(|one, other| stray(one).total_cmp(&stray(other)));
        if let Some(day) = worst.filter(|day| stray(day) > TOLERANCE) {
            corners.insert(day % days);
            stretches.extend([(first, day), (day, last)]);
        }
    }
    corners
}
