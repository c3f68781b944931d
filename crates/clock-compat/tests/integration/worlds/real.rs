//! The real files in `$CLOCK_TEST_DATA`, against dates from each program's own code and against the
//! naive models.

use std::path::{Path, PathBuf};
use std::{env, fs};

use clock_compat::{DateTime, ErrorKind, GameCalendar, Import, Timestamp, migrate};
use serde_json::Value;

use super::cells::{agrees, cells, on};
use super::naive::{Model, Walk, int, list, text};
use super::naive_calendaria::Calendaria;
use super::naive_fantasy_calendar::FantasyCalendar;
use super::naive_seasons_and_stars::{SeasonsAndStars, with_variant};
use super::naive_suns::{self, strays_from};
use super::ordered_json::parse;
use crate::names::assert_names_are_usable;
use crate::support::{through_toml, warns};

const REFUSED: [(&str, &str); 2] = [
    ("made-cut-year", "cut its year short"),
    ("made-month-weeks", "a week of its own"),
];

fn files(format: &str, folder: &str, extension: &str) -> Vec<PathBuf> {
    let data = PathBuf::from(env::var_os("CLOCK_TEST_DATA").expect("set CLOCK_TEST_DATA"));
    let entries = fs::read_dir(data.join(format).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect();
    paths.sort();
    paths
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The imports of a file, unless it is one that must be refused.
fn imports(path: &Path) -> Option<Vec<Import>> {
    let Some((_, cause)) = REFUSED.iter().find(|(name, _)| *name == stem(path)) else {
        return Some(migrate(path).unwrap().imports().to_vec());
    };
    let error = migrate(path).unwrap_err();
    assert!(
        error.kind() == ErrorKind::InvalidValue && error.to_string().contains(cause),
        "{error}"
    );
    None
}

/// Returns how many tables and cells were compared.
fn check_tables(format: &str) -> (usize, usize) {
    let (mut tables, mut compared) = (0, 0);
    for path in files(format, "expected", "tsv") {
        let (name, variant) = stem(&path).split_once('.').unwrap_or((stem(&path), ""));
        let Some(imports) = imports(&path.with_file_name(format!("../calendars/{name}.json")))
        else {
            continue;
        };
        let is_meant = |import: &&Import| import.name().to_lowercase().replace(' ', "-") == variant;
        let import = if variant.is_empty() {
            &imports[0]
        } else {
            imports.iter().find(is_meant).unwrap()
        };
        let from_settings = through_toml(import).calendars().next().unwrap().1.clone();
        let from_file = GameCalendar::from_toml(&import.calendar().to_toml().unwrap()).unwrap();
        let table = fs::read_to_string(&path).unwrap();
        let mut rows = table
            .lines()
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let columns = rows.next().unwrap();
        for row in rows {
            let timestamp = Timestamp::from_micros(row[0].parse::<i64>().unwrap() * 1_000_000);
            // The last era of this file ends, which a calendar cannot say.
            let is_past_eras = name == "made-pattern" && row[1].parse::<i64>().unwrap() > 3_000;
            assert!(!is_past_eras || warns(import, "ends with year 3000"));
            let applies = |(column, cell): &(&&str, &&str)| {
                **cell != "?" && !(is_past_eras && column.starts_with("era"))
            };
            let expected: Vec<_> = columns.iter().zip(&row).skip(1).filter(applies).collect();
            for calendar in [import.calendar(), &from_settings, &from_file] {
                let mut ours = cells(calendar.date_time(timestamp));
                // Outside any era, Fantasy-Calendar's era year is the year.
                if format == "fantasy-calendar" && ours["era"] == "-" {
                    ours.insert("era_year", ours["year"].clone());
                }
                for (column, cell) in &expected {
                    assert!(
                        agrees(&ours[**column], cell, |ours, cell| ours == cell),
                        "{name}, {column}: {ours:?}, but expected {row:?}"
                    );
                }
            }
            compared += expected.len();
        }
        tables += 1;
    }
    println!("{format}: {tables} tables, {compared} cells");
    (tables, compared)
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_cell_of_the_expected_tables_matches() {
    for (format, count) in [
        ("fantasy-calendar", 8),
        ("calendaria", 20),
        ("seasons-and-stars", 26),
    ] {
        let (tables, cells) = check_tables(format);
        assert!(tables == count && cells > count * 3_000);
    }
}

/// Returns how many days were compared.
fn check_days(model: &dyn Model, import: &Import, notable: impl IntoIterator<Item = i64>) -> usize {
    println!("{import}");
    assert_eq!(assert_names_are_usable(import.calendar()), [""; 0]);
    assert_eq!(import.calendar().warnings(), []);
    let calendar = through_toml(import).calendars().next().unwrap().1.clone();
    let near = notable
        .into_iter()
        .chain([0, 1_900, model.year_at_zero()])
        .flat_map(|year| year - 2..=year + 2);
    Walk::new(model, 20_000).check(&calendar, near.chain((-19_999..20_000).step_by(3_079)), &[])
}

fn read(path: &Path) -> Value {
    parse(&fs::read_to_string(path).unwrap())
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_day_of_many_years_matches_a_naive_fantasy_calendar() {
    let mut days = 0;
    for path in files("fantasy-calendar", "calendars", "json") {
        let (Some(imports), file) = (imports(&path), read(&path)) else {
            continue;
        };
        let eras = list(&file["static_data"]["eras"])
            .iter()
            .map(|era| int(&era["date"]["year"], 0));
        days += check_days(&FantasyCalendar(&file), &imports[0], eras);

        let clock = imports[0].settings().clocks().next().unwrap();
        let (start, now) = (
            cells(imports[0].calendar().date_time(clock.start())),
            &file["dynamic_data"],
        );
        for (column, key, first) in [
            ("year", "year", 0),
            ("month", "timespan", 1),
            ("day", "day", 0),
            ("hour", "hour", 0),
            ("minute", "minute", 0),
        ] {
            assert_eq!(start[column], (int(&now[key], 0) + first).to_string());
        }
    }
    println!("{days} days");
    assert!(days > 50_000);
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_day_of_many_years_matches_a_naive_calendaria() {
    let mut days = 0;
    for path in files("calendaria", "calendars", "json") {
        let file = read(&path);
        let eras = list(&file["eras"])
            .iter()
            .flat_map(|era| [&era["startYear"], &era["endYear"]]);
        days += check_days(
            &Calendaria(&file),
            &imports(&path).unwrap()[0],
            eras.filter_map(Value::as_i64).chain([433]),
        );
    }
    println!("{days} days");
    assert!(days > 200_000);
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_day_of_many_years_matches_a_naive_seasons_and_stars() {
    let (mut days, mut count) = (0, 0);
    for path in files("seasons-and-stars", "calendars", "json") {
        let file = read(&path);
        let base = match file["baseCalendar"].as_str() {
            Some(id) => read(&path.with_file_name(format!("{id}.json"))),
            None => file.clone(),
        };
        for import in imports(&path).unwrap() {
            let mut variants = file["variants"]
                .as_object()
                .into_iter()
                .flat_map(|table| table.values());
            let variant = variants.find(|variant| text(&variant["name"]) == import.name());
            let changed = with_variant(&base, variant.unwrap_or(&Value::Null));
            days += check_days(&SeasonsAndStars(&changed), &import, []);
            let start = import
                .calendar()
                .date_time(import.settings().clocks().next().unwrap().start());
            assert_eq!(
                (start.year(), start.day_of_year()),
                (int(&changed["year"]["currentYear"], 0), 1)
            );
            count += 1;
        }
    }
    println!("{days} days");
    // 25 calendars and 10 variants.
    assert_eq!(count, 35);
}

/// The days of a common year that lies between two others.
fn common_year(calendar: &GameCalendar) -> impl Iterator<Item = DateTime<'_>> {
    let length = |year: i64| calendar.days_in_year(year).unwrap();
    let is_plain = |year: &i64| {
        (0..40).all(|other| length(other) >= length(*year))
            && [year - 1, year + 1].map(length) == [length(*year); 2]
    };
    let year = (0..40).find(is_plain).unwrap_or(2);
    let first = (1..).find(|&part| calendar.days_in_month(year, part).unwrap() > 0);
    let new_year = on(calendar, year, first.unwrap(), 1);
    (0..length(year)).map(move |day| new_year.add_days(day.into()).unwrap())
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_real_calendar_of_both_modules_has_its_sun() {
    let (mut count, mut worst) = (0, [0.0_f64; 2]);
    for path in files("calendaria", "calendars", "json") {
        let (file, import) = (read(&path), imports(&path).unwrap().remove(0));
        for day in common_year(import.calendar()) {
            worst[0] = worst[0].max(strays_from(day, naive_suns::calendaria(&file, day)));
        }
        // The day of one of them is longer than Earth's by a quarter.
        assert!(worst[0] <= 26.0, "{import}: {worst:?}");
        count += 1;
    }
    for path in files("seasons-and-stars", "calendars", "json") {
        let mut file = read(&path);
        if let Some(id) = file["baseCalendar"].as_str() {
            file = read(&path.with_file_name(format!("{id}.json")));
        }
        for import in imports(&path).unwrap() {
            let calendar = import.calendar();
            let months = (1..)
                .zip(calendar.months())
                .filter(|(_, month)| !month.is_intercalary());
            let parts: Vec<u32> = months.map(|(part, _)| part).collect();
            for day in common_year(calendar) {
                let days_before = |month: i64| {
                    let first = on(calendar, day.year(), *parts.get(month as usize - 1)?, 1);
                    Some(i64::from(first.day_of_year()) - 1)
                };
                let expected = naive_suns::seasons_and_stars(&file, day, days_before);
                worst[1] = worst[1].max(strays_from(day, expected));
            }
            assert!(worst[1] <= 1.0, "{import}: {worst:?}");
            count += 1;
        }
    }
    println!("the worst differences, in seconds: {worst:?}");
    assert_eq!(count, 20 + 35);
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn real_files_have_no_unknown_keys_and_their_quirks_are_told() {
    for format in [
        "calendaria",
        "fantasy-calendar",
        "seasons-and-stars",
        "simple-calendar",
    ] {
        for path in files(format, "calendars", "json") {
            for import in imports(&path).unwrap_or_default() {
                for noise in ["not a known key", "translation key", "display"] {
                    assert!(!warns(&import, noise), "{}", import.report());
                }
                let has_quirk = stem(&path) == "vale-reckoning";
                assert_eq!(warns(&import, "no intercalary days"), has_quirk, "{import}");
            }
        }
    }
}
