//! Holds the JSON Schemas to the readers, in both directions. The readers are the authority.

mod format;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use clock_host::{Error, ErrorKind, GameCalendar};
use serde_json::{Value, json};

use self::format::{Format, document, every_key};

/// The choices that a refusal lists after `lead`, each between two `quote`s.
fn choices(error: &Error, lead: &str, quote: char) -> Option<BTreeSet<String>> {
    let message = error.to_string();
    let listed = message.split_once(lead)?.1.split(quote).skip(1).step_by(2);
    Some(listed.map(String::from).collect())
}

#[test]
fn the_shipped_files_and_what_the_library_writes_are_valid() {
    let [calendar, settings] = Format::both();
    let calendars = [
        include_str!("../../../calendars/farm.toml"),
        include_str!("../../../calendars/fantasy.toml"),
        include_str!("../../../calendars/colony.toml"),
        &GameCalendar::gregorian().to_toml().unwrap(),
        &GameCalendar::four_seasons().to_toml().unwrap(),
    ];
    let all_settings = [
        document(include_str!("../../../calendars/north.toml")),
        document(include_str!("../../../../../examples/village/village.toml")),
        every_key(),
    ];
    for (format, files) in [
        (calendar, &calendars.map(document)[..]),
        (settings, &all_settings),
    ] {
        for file in files.iter().chain(&format.samples) {
            let written = document(&format.read(file).unwrap());
            assert!(format.is_valid(file) && format.is_valid(&written), "{file}");
        }
    }
}

#[test]
fn the_settings_schema_holds_a_copy_of_the_calendar_schema() {
    let (mut calendar, settings) = (Format::calendar().schema, Format::settings().schema);
    let mut shared = calendar["definitions"].take();
    let top = calendar.as_object_mut().unwrap();
    top.retain(|key, _| !["$schema", "title", "definitions"].contains(&key.as_str()));
    shared["calendar"] = calendar;
    for (name, definition) in shared.as_object().unwrap() {
        assert_eq!(&settings["definitions"][name], definition, "{name}");
    }
}

#[test]
fn each_table_has_the_keys_that_its_reader_lists_and_explains_them() {
    for format in Format::both() {
        let tables = format.places().into_iter();
        // The keys of these tables are the user's own names.
        let has_fixed_keys =
            |pointer: &str| !["/calendars", "/stages", "/routines"].contains(&pointer);
        for table in
            tables.filter(|place| place.value.is_object() && has_fixed_keys(&place.pointer))
        {
            let with_stranger = table.edited(|table| table["stranger"] = json!(1));
            let known = choices(&format.read(&with_stranger).unwrap_err(), "expected", '`');
            let described = table
                .properties()
                .filter(|(_, rule)| rule["description"].is_string());
            let described = described.map(|(key, _)| key.clone()).collect();
            assert_eq!(known, Some(described), "{}", table.pointer);
            assert!(!format.is_valid(&with_stranger), "{}", table.pointer);
        }
    }
}

/// The other tests go through the samples, so they see a new key only once it is in there.
#[test]
fn the_samples_have_every_key() {
    for format in Format::both() {
        let places = format.places();
        for table in places
            .iter()
            .filter(|place| !place.pointer.starts_with("/calendars/"))
        {
            for (key, rule) in table.properties() {
                let is_used = places.iter().any(|place| {
                    place
                        .rules
                        .first()
                        .is_some_and(|own| std::ptr::eq(*own, rule))
                });
                assert!(is_used, "every_key.toml lacks {}/{key}", table.pointer);
            }
        }
    }
}

#[test]
fn each_choice_of_words_is_the_one_that_its_reader_lists() {
    let mut checked = 0;
    for format in Format::both() {
        for place in format
            .places()
            .iter()
            .filter(|place| place.value.is_string())
        {
            let refusal = format.read(&place.edited(|word| *word = json!("?"))).err();
            // A name that is not found has another kind of error.
            let refusal = refusal.filter(|error| error.kind() == ErrorKind::Parse);
            let known = refusal.and_then(|error| choices(&error, "must be one of", '"'));
            let offered = place.rules.iter().find_map(|rule| rule["enum"].as_array());
            let offered = offered.map(|words| {
                words
                    .iter()
                    .map(|word| word.as_str().unwrap().into())
                    .collect()
            });
            assert_eq!(known, offered, "{}", place.pointer);
            for word in known.into_iter().flatten() {
                let shouted =
                    place.edited(|value| *value = json!(format!(" {} ", word.to_uppercase())));
                assert!(
                    format.is_valid(&shouted) && format.read(&shouted).is_ok(),
                    "{word}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_key_at_its_stated_default_reads_as_one_left_out() {
    for format in Format::both() {
        for table in format.places() {
            for (key, rule) in table
                .properties()
                .filter(|(_, rule)| !rule["default"].is_null())
            {
                let stated = table.edited(|table| table[key] = rule["default"].clone());
                let left_out =
                    table.edited(|table| drop(table.as_object_mut().unwrap().remove(key)));
                let read = |file| format.read(file).map_err(|error| error.kind());
                assert_eq!(read(&stated), read(&left_out), "{}/{key}", table.pointer);
            }
        }
    }
}

#[test]
fn each_list_has_the_limit_of_its_reader() {
    for format in Format::both() {
        for list in format
            .places()
            .iter()
            .filter(|place| place.value.is_array())
        {
            let stated = list.rules.iter().find_map(|rule| rule["maxItems"].as_u64());
            // With no limit stated, the list is made longer than any that has one.
            let length = stated.unwrap_or(10_000) as usize + 1;
            let longer = list.edited(|list| *list = json!(vec![&list[0]; length]));
            // A pair has its length by its form, which no error calls a limit.
            if list.rules.iter().any(|rule| rule["items"].is_array()) {
                assert!(!format.is_valid(&longer) && format.read(&longer).is_err());
                continue;
            }
            let message = format.read(&longer).err().map(|error| error.to_string());
            let limit = message.map(|text| {
                text.rsplit_once("the limit is ")
                    .unwrap()
                    .1
                    .parse()
                    .unwrap()
            });
            assert_eq!(limit, stated, "{}", list.pointer);
        }
    }
}

/// Values of every type, in every way that people write them, and on both sides of every limit.
fn probes() -> Vec<Value> {
    let mut probes = Vec::from_iter(
        [
            "",
            " ",
            "?",
            "2",
            " +2.0 ",
            "2.5",
            "-2.5",
            ".5",
            "2e0",
            "5 / 2",
            "2/",
            "2x",
            "off",
            " OFF",
            "6:00",
            " 06:00:00 ",
            "6:00:00.25",
            "6:",
            "6:00:",
            "6 AM",
            "6:30p.m.",
            "6 xm",
            "sunrise",
            "Sunset - 0:30",
            "sunset−0:30:15",
            "sunrise 1:00",
            "sundown",
        ]
        .map(Value::from),
    );
    probes.extend([
        json!(true),
        json!(false),
        json!([]),
        json!([true]),
        json!({}),
        json!(2.0),
        json!(2.5),
    ]);
    probes.extend([256, 257].map(|length| json!("n".repeat(length))));
    for limit in [
        0,
        1,
        100_000,
        1_000_000,
        86_400_000,
        1_000_000_000,
        (1 << 32) - 1,
        10i64.pow(12),
    ] {
        probes.extend([-limit - 1, -limit, limit, limit + 1].map(Value::from));
    }
    probes
}

/// What a schema cannot know: whether a value fits the other values, and the size of a number that
/// is written as text.
fn is_beyond_a_schema(pointer: &str, probe: Option<&Value>, error: &Error) -> bool {
    /// Within these ranges, it depends on the rest of the file whether a number is right.
    const DEPENDENT: [(&str, RangeInclusive<f64>); 11] = [
        ("/day", 1.0..=1e5),
        ("/month", 1.0..=1e3),
        ("/days/season", 1.0..=1e3),
        ("/days/festival", 1.0..=2e3),
        ("/days/moon/0/name", 1.0..=64.0),
        ("/days/moon/0/phase", 1.0..=100.0),
        ("/start/year", f64::MIN..=f64::MAX),
        ("/festivals/0/days", 1.0..=1e5),
        ("/leap_rules/0/days", -1e5..=1e5),
        ("/hours_per_day", 1.0..=u32::MAX as f64),
        ("/minutes_per_hour", 1.0..=u32::MAX as f64),
    ];
    if error.kind() == ErrorKind::Parse {
        return false;
    }
    let faulty = error.key_path().unwrap_or_default();
    let faulty = format!("/{}", faulty.replace(['.', '['], "/").replace(']', ""));
    match probe {
        // A table that lacks one key of a set, such as `rise` with no `set`, is at fault itself.
        None => pointer.rsplit_once('/').unwrap().0 != faulty,
        Some(Value::Number(number)) if faulty == pointer => DEPENDENT.iter().any(|(end, range)| {
            pointer.ends_with(end) && range.contains(&number.as_f64().unwrap())
        }),
        Some(Value::String(text)) if faulty == pointer => {
            let is_blank = text.trim().is_empty();
            !is_blank && error.kind() != ErrorKind::LimitExceeded
        }
        Some(Value::Bool(_)) => true,
        Some(_) => faulty != pointer,
    }
}

#[test]
fn any_one_edit_is_judged_alike_by_the_schema_and_the_reader() {
    let (probes, mut disagreements) = (probes(), BTreeSet::new());
    for format in Format::both() {
        let mut judge = |pointer: &str, probe: Option<&Value>, file: Value| {
            let fault = match (format.is_valid(&file), format.read(&file)) {
                (false, Ok(_)) => "only the schema refuses it".into(),
                (true, Err(error)) if !is_beyond_a_schema(pointer, probe, &error) => {
                    error.to_string()
                }
                _ => return,
            };
            disagreements.insert(format!("{pointer} = {}: {fault}\n", json!(probe)));
        };
        for place in format.places() {
            for probe in probes.iter().filter(|_| !place.pointer.is_empty()) {
                judge(
                    &place.pointer,
                    Some(probe),
                    place.edited(|value| *value = probe.clone()),
                );
            }
            for key in place
                .value
                .as_object()
                .into_iter()
                .flat_map(|table| table.keys())
            {
                let without =
                    place.edited(|table| drop(table.as_object_mut().unwrap().remove(key)));
                judge(&format!("{}/{key}", place.pointer), None, without);
            }
        }
    }
    assert!(
        disagreements.is_empty(),
        "{}",
        String::from_iter(disagreements)
    );
}
