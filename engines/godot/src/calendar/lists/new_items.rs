//! What a new month, season or other item starts as, so that a sound calendar stays sound.

use std::collections::HashSet;

use clock_host::{GameCalendar, HoursTime};
use serde_json::Value as Json;

use super::names::{Names, name_of};
use crate::lists::form::List;
use crate::lists::kind::{Named, as_text};
use crate::lists::path::{Path, Step, item_of, joined};
use crate::toml_text::items::NewItem;
use crate::toml_text::{TomlText, literal};

type Entries = Vec<(&'static str, String)>;

pub(super) fn new_items(text: &TomlText, path: &Path, list: &List, count: usize) -> Vec<NewItem> {
    let old_count = text.count(path);
    let items = || (0..old_count).map(|index| item_of(path, index));
    let values = |key| items().filter_map(move |item| text.value(&joined(&item, key)));
    let taken: HashSet<String> = items()
        .filter_map(|item| Some(as_text(&name_of(text, &item)?).to_lowercase()))
        .collect();
    let names = (old_count + 1..).map(|number| format!("{} {number}", list.labels[1]));
    let names = names.filter(|name| !taken.contains(&name.to_lowercase()));

    let months = Names::of(text, Named::Month);
    let days = days_of_months(text);
    let month = |index| literal(&months.reference(index));
    let starts = |(index, day)| {
        vec![(
            "starts",
            format!("{{ month = {}, day = {day} }}", month(index)),
        )]
    };
    let first_month = days.iter().position(|&days| days > 0).unwrap_or(0);
    let (mut others, last_resort): (Vec<Entries>, Entries) = match list.key {
        "months" => (
            vec![],
            vec![(
                "days",
                days.iter().rfind(|&&it| it > 1).unwrap_or(&30).to_string(),
            )],
        ),
        "leap_rules" => (
            vec![],
            vec![
                ("month", month(days.len().saturating_sub(1))),
                ("days", "1".into()),
                ("years", "[{ every = 4 }]".into()),
            ],
        ),
        "years" => (vec![], vec![("every", "4".into())]),
        "seasons" if values("days").next().is_some() => (vec![], vec![("days", "30".into())]),
        "seasons" => (
            free_days(text, &months, &days)
                .take(count)
                .map(starts)
                .collect(),
            starts((first_month, 1)),
        ),
        "times_of_day" => {
            let starts = |time: HoursTime| {
                vec![(
                    "starts",
                    format!("\"{}:{:02}\"", time.hour(), time.minute()),
                )]
            };
            let used = values("starts")
                .filter_map(|time| as_text(&time).parse().ok())
                .collect();
            (
                free_times(text, used).take(count).map(starts).collect(),
                starts(HoursTime::new(0, 0, 0)),
            )
        }
        "festivals" => (vec![], starts((first_month, 1))),
        "moons" => (
            vec![],
            vec![
                ("period_days", "28".into()),
                ("centred_phases", "true".into()),
            ],
        ),
        "phases" => (vec![], vec![("days", "1".into())]),
        _ => (vec![], vec![]),
    };
    others.resize(count, last_resort);
    let item = |(mut entries, name): (Entries, String)| {
        if !matches!(list.key, "leap_rules" | "years") {
            entries.insert(0, ("name", literal(&name.into())));
        }
        NewItem {
            entries,
            may_be_bare: list.key == "weekdays",
        }
    };
    others.into_iter().zip(names).map(item).collect()
}

fn number(text: &TomlText, path: &Path) -> Option<u32> {
    Some(text.value(path).as_ref().and_then(Json::as_f64)? as u32)
}

fn days_of_months(text: &TomlText) -> Vec<u32> {
    let months = [Step::Key("months")];
    let days = |index| number(text, &joined(&item_of(&months, index), "days")).unwrap_or(0);
    (0..text.count(&months)).map(days).collect()
}

/// Returns the months and days on which a season could start, the first of each month first.
fn free_days<'a>(
    text: &TomlText,
    months: &Names,
    days: &'a [u32],
) -> impl Iterator<Item = (usize, u32)> + use<'a> {
    let seasons = [Step::Key("seasons")];
    let taken = |index| {
        let day = |key| {
            let day = joined(&item_of(&seasons, index), key);
            Some((
                months.find(&text.value(&joined(&day, "month"))?)?,
                number(text, &joined(&day, "day"))?,
            ))
        };
        let first = day("starts")?;
        Some((first, day("ends").unwrap_or(first)))
    };
    let taken: Vec<_> = (0..text.count(&seasons)).filter_map(taken).collect();
    let longest = days
        .iter()
        .copied()
        .max()
        .unwrap_or(0)
        .min(clock_host::limits::YEAR_DAYS as u32);
    let all = (1..=longest).flat_map(move |day| (0..days.len()).map(move |month| (month, day)));
    all.filter(move |&date| {
        let holds = |&(first, last)| {
            if first <= last {
                first <= date && date <= last
            } else {
                first <= date || date <= last
            }
        };
        date.1 <= days[date.0] && !taken.iter().any(holds)
    })
}

/// Returns the times that are not `used`: morning, evening, noon and midnight, and then the rest.
fn free_times(
    text: &TomlText,
    mut used: HashSet<HoursTime>,
) -> impl Iterator<Item = HoursTime> + use<> {
    let units = GameCalendar::gregorian().units();
    let unit = |key, default: u32| number(text, &joined(&[], key)).unwrap_or(default).max(1);
    let hours = unit("units.hours_per_day", units.hours_per_day());
    let minutes = unit("units.minutes_per_hour", units.minutes_per_hour());
    let quarters = [hours / 4, hours - hours.div_ceil(4), hours / 2, 0].map(|hour| (hour, 0));
    let rest = (0..minutes).flat_map(move |minute| (0..hours).map(move |hour| (hour, minute)));
    let times = quarters
        .into_iter()
        .chain(rest)
        .map(|(hour, minute)| HoursTime::new(hour, minute, 0));
    times.filter(move |&time| used.insert(time))
}
