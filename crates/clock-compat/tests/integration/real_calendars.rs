//! The 15 calendars in `$CLOCK_TEST_DATA/simple-calendar`, after a trip through the settings file.

use std::path::PathBuf;
use std::{env, fs};

use clock_compat::{DateTime, GameCalendar, Import, Timestamp, simple_calendar};
use serde_json::Value;

use crate::naive_calendar::Naive;
use crate::names::assert_names_are_usable;
use crate::support::{through_toml, warns};

struct Real {
    name: String,
    file: Value,
    table: String,
    import: Import,
}

fn real_calendars() -> Vec<Real> {
    let folder = PathBuf::from(env::var_os("CLOCK_TEST_DATA").expect("set CLOCK_TEST_DATA"))
        .join("simple-calendar");
    let read = |table: PathBuf| {
        let name = table.file_stem().unwrap().to_str().unwrap().to_owned();
        let json = fs::read_to_string(folder.join(format!("calendars/{name}.json"))).unwrap();
        let [import] = simple_calendar::import(&json).unwrap().try_into().unwrap();
        Real {
            name,
            file: serde_json::from_str(&json).unwrap(),
            table: fs::read_to_string(table).unwrap(),
            import,
        }
    };
    let all: Vec<Real> = fs::read_dir(folder.join("expected"))
        .unwrap()
        .map(|entry| read(entry.unwrap().path()))
        .collect();
    assert_eq!(all.len(), 15);
    all
}

fn cells(now: DateTime<'_>) -> Vec<String> {
    let numbers = [
        now.month(),
        now.day(),
        now.hour(),
        now.minute(),
        now.second(),
    ]
    .map(|number| number.to_string());
    let moons: Vec<&str> = now
        .moons()
        .map(|moon| moon.phase_name().unwrap_or_default())
        .collect();
    let rest = [
        now.weekday()
            .map_or("-".into(), |weekday| weekday.to_string()),
        now.season().map_or("-", |season| season.name()).into(),
        if moons.is_empty() {
            "-".into()
        } else {
            moons.join("|")
        },
    ];
    [now.year().to_string()]
        .into_iter()
        .chain(numbers)
        .chain(rest)
        .collect()
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_cell_of_the_expected_tables_matches() {
    let mut compared: usize = 0;
    for Real {
        name,
        table,
        import,
        ..
    } in real_calendars()
    {
        let from_settings = through_toml(&import).calendars().next().unwrap().1.clone();
        let from_file = GameCalendar::from_toml(&import.calendar().to_toml().unwrap()).unwrap();
        for row in table.lines().skip(1) {
            let row: Vec<&str> = row.split('\t').collect();
            let Some(micros) = row[0].parse::<i64>().unwrap().checked_mul(1_000_000) else {
                continue;
            };
            for calendar in [import.calendar(), &from_settings, &from_file] {
                let ours = cells(calendar.date_time(Timestamp::from_micros(micros)));
                assert_eq!(ours.len(), row.len() - 1);
                for (ours, expected) in ours
                    .iter()
                    .zip(&row[1..])
                    .filter(|(_, expected)| **expected != "?")
                {
                    assert_eq!(ours, expected, "{name}: {row:?}");
                }
            }
            compared += row[1..].iter().filter(|cell| **cell != "?").count();
        }
    }
    println!("{compared} cells");
    assert!(compared > 70_000, "{compared}");
}

/// The names of the yearly notes that fall on a day.
fn yearly_notes(file: &Value, now: DateTime<'_>) -> Vec<String> {
    let today = (u64::from(now.month() - 1), u64::from(now.day() - 1));
    let name_if_on = |note: &Value| {
        let data = &note["flags"]["foundryvtt-simple-calendar"]["noteData"];
        let [start, end] = ["startDate", "endDate"].map(|key| {
            (
                data[key]["month"].as_u64().unwrap(),
                data[key]["day"].as_u64().unwrap(),
            )
        });
        let is_on = (start..=end).contains(&today) || today == start || today == end;
        // A note that ends before it starts becomes two festivals.
        let number = if end < start && today == end {
            " (2)"
        } else {
            ""
        };
        (data["repeats"] == 3 && is_on)
            .then(|| format!("{}{number}", note["name"].as_str().unwrap()))
    };
    file["notes"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(name_if_on)
        .collect()
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_day_of_many_years_matches_a_naive_reading_of_the_format() {
    let mut days: usize = 0;
    for Real {
        name, file, import, ..
    } in real_calendars()
    {
        println!("{name}");
        let source = if file["calendar"].is_null() {
            &file["calendars"][0]
        } else {
            &file["calendar"]
        };
        let (naive, calendar) = (
            Naive::new(source, -20_010..=20_010),
            through_toml(&import).calendars().next().unwrap().1.clone(),
        );
        let current = source["currentDate"]["year"].as_i64().unwrap();
        let year_names = source["year"]["yearNames"].as_array().unwrap();
        let near = [0, 1_900, 2_000, current]
            .into_iter()
            .flat_map(|year| year - 5..=year + 5);
        for year in near.chain((-20_000..20_000).step_by(1_237)) {
            let name_index = (year - source["year"]["yearNamesStart"].as_i64().unwrap())
                .checked_rem_euclid(year_names.len() as i64);
            naive.check_year(&calendar, year, &[], |now| {
                assert_eq!(
                    now.year_name(),
                    name_index.and_then(|index| year_names[index as usize].as_str())
                );
                let number =
                    source["months"][now.month() as usize - 1]["numericRepresentation"].as_u64();
                assert_eq!(now.month_number().map(u64::from), number);
                if year == current || year == 0 {
                    assert_eq!(
                        now.festivals()
                            .map(|festival| festival.name())
                            .collect::<Vec<_>>(),
                        yearly_notes(&file, now)
                    );
                }
                days += 1;
            });
        }

        let host = import.settings().build().unwrap();
        let start = host[host.clock_id("world").unwrap()].date_time();
        let day: i64 = ["hoursInDay", "minutesInHour", "secondsInMinute"]
            .map(|key| source["time"][key].as_i64().unwrap())
            .iter()
            .product();
        let seconds = (start.timestamp().as_micros() / 1_000_000).rem_euclid(day);
        let stated = ["year", "month", "day", "seconds"]
            .map(|key| source["currentDate"][key].as_i64().unwrap());
        assert_eq!(
            [
                start.year(),
                i64::from(start.month()) - 1,
                i64::from(start.day()) - 1,
                seconds
            ],
            stated
        );
        assert!(!warns(&import, "sunriseTime"), "{name}");
    }
    println!("{days} days");
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_name_can_be_used_in_a_rule_and_moons_that_reset_are_warned_of() {
    for Real { name, import, .. } in real_calendars() {
        assert_eq!(
            assert_names_are_usable(import.calendar()),
            [""; 0],
            "{name}"
        );
        let resets = ["harptos", "golarianpf1e", "golarianpf2e"].contains(&&*name);
        assert_eq!(warns(&import, "a fraction of a day"), resets, "{name}");
    }
}
