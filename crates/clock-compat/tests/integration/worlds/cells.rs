//! A date as the columns of the expected tables show it, and other small helpers.

use std::collections::BTreeMap;

use clock_compat::{Date, DateTime, GameCalendar, HoursTime, Import, migrate};
use serde_json::Value;

use super::ordered_json::parse;
use crate::support::{fixture, fixture_text, only, project, through_toml};

/// By column. `-` is none, `?` is not compared, and `|` joins a list.
pub type Cells = BTreeMap<&'static str, String>;

pub fn joined<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().into()).collect();
    if names.is_empty() {
        "-".into()
    } else {
        names.join("|")
    }
}

fn shown(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

/// The programs know nothing of parts, so `month` and `day` are those of the whole month.
pub fn cells(now: DateTime<'_>) -> Cells {
    let calendar = now.calendar();
    let parts: Vec<_> = calendar.months().take(now.month() as usize).collect();
    let first = parts.iter().rposition(|part| !part.continues()).unwrap() as u32 + 1;
    let earlier: u32 = (first..now.month())
        .map(|part| calendar.days_in_month(now.year(), part).unwrap())
        .sum();
    let stages = |weeks: bool| {
        let cycles = now
            .cycles()
            .filter(|cycle| (cycle.name() == "Week") == weeks);
        joined(cycles.map(|cycle| cycle.stage_name()))
    };
    let starting = now.festivals().filter(|festival| festival.day() == 1);
    let mut festivals: Vec<&str> = starting
        .map(|festival| without_number(festival.name()))
        .collect();
    festivals.sort_unstable();
    Cells::from([
        ("year", now.displayed_year().to_string()),
        (
            "month",
            parts
                .iter()
                .filter(|part| !part.continues())
                .count()
                .to_string(),
        ),
        ("month_name", now.month_name().into()),
        ("day", (earlier + now.day()).to_string()),
        (
            "shown_day",
            shown(
                parts
                    .last()
                    .unwrap()
                    .is_numbered()
                    .then(|| now.displayed_day()),
            ),
        ),
        ("hour", now.hour().to_string()),
        ("minute", now.minute().to_string()),
        ("second", now.second().to_string()),
        ("weekday", shown(now.weekday())),
        ("weekday_name", shown(now.weekday_name())),
        ("season", shown(now.season().map(|season| season.name()))),
        (
            "moons",
            joined(
                now.moons()
                    .map(|moon| moon.phase_name().unwrap_or_default()),
            ),
        ),
        ("era", shown(now.era().map(|era| era.name()))),
        ("era_year", shown(now.era().map(|era| era.year()))),
        ("cycles", stages(false)),
        ("week", stages(true)),
        ("festivals", joined(festivals)),
    ])
}

/// `Fair` for `Fair (2)`.
pub fn without_number(name: &str) -> &str {
    match name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once(" ("))
    {
        Some((plain, number)) if number.parse::<u8>().is_ok() => plain,
        _ => name,
    }
}

pub fn agrees(ours: &str, expected: &str, same: impl Fn(&str, &str) -> bool) -> bool {
    let (ours, all): (Vec<&str>, Vec<&str>) =
        (ours.split('|').collect(), expected.split('|').collect());
    let mut pairs = ours.iter().zip(&all);
    expected == "?"
        || (ours.len() == all.len()
            && pairs.all(|(ours, expected)| *expected == "?" || same(ours, expected)))
}

pub fn on(calendar: &GameCalendar, year: i64, part: u32, day: u32) -> DateTime<'_> {
    calendar.date_time(
        calendar
            .timestamp(Date::new(year, part, day), HoursTime::MIDNIGHT)
            .unwrap(),
    )
}

pub fn start(import: &Import) -> String {
    let clock = import.settings().clocks().next().unwrap();
    import.calendar().date_time(clock.start()).to_string()
}

/// A fixture with the values at some JSON pointers set. The last key of each may be new.
pub fn edited(fixture: &str, edits: &[(&str, Value)]) -> Value {
    let mut file = parse(&fixture_text(fixture));
    for (pointer, value) in edits {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let parent = file.pointer_mut(parent).unwrap();
        match key.parse::<usize>() {
            Ok(index) => parent[index] = value.clone(),
            Err(_) => parent[key] = value.clone(),
        }
    }
    file
}

/// One of the files in `world_cases`, [`edited`]. Its settings must read back from TOML.
pub fn case(name: &str, edits: &[(&str, Value)]) -> Import {
    let file = format!("world_cases/{name}.json");
    let import = only(match edits {
        [] => migrate(fixture(&file)),
        _ => {
            let folder = project(&[("world.json", &edited(&file, edits).to_string())]);
            migrate(folder.path().join("world.json"))
        }
    });
    through_toml(&import);
    import
}

/// The days of a year on which a festival starts, as its month and day.
pub fn festival_days(calendar: &GameCalendar, year: i64, name: &str) -> Vec<String> {
    let first = (1..)
        .find(|&part| calendar.days_in_month(year, part).unwrap() > 0)
        .unwrap();
    let days = 0..calendar.days_in_year(year).unwrap();
    let days = days.map(|day| cells(on(calendar, year, first, 1).add_days(day.into()).unwrap()));
    days.filter(|cells| cells["festivals"].split('|').any(|held| held == name))
        .map(|cells| format!("{}-{}", cells["month"], cells["day"]))
        .collect()
}

/// The day's sunrise and sunset.
pub fn sun(day: DateTime<'_>) -> String {
    let [rise, set] = [day.sunrise(), day.sunset()].map(Option::unwrap);
    format!("{rise} {set}")
}

pub fn time_of_day(calendar: &GameCalendar, time: HoursTime) -> &str {
    let now = calendar.timestamp(Date::new(1, 1, 1), time).unwrap();
    calendar.date_time(now).time_of_day().unwrap().name()
}
