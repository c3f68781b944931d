//! No key that could matter is passed over in silence.

use clock_compat::{Import, migrate};
use serde_json::{Value, json};

use super::cells::edited;
use crate::support::{project, warns};

const FILES: [&str; 5] = [
    "worlds/calendaria.json",
    "worlds/fantasy_calendar.json",
    "worlds/seasons_and_stars.json",
    "simple_calendar/harbour.json",
    "simple_calendar/version_1.json",
];

/// A variant's import has the warnings of its base too.
fn last_import(file: &Value) -> Import {
    let folder = project(&[("world.json", &file.to_string())]);
    migrate(folder).unwrap().imports().last().unwrap().clone()
}

/// The JSON pointer of each object in `value`.
fn objects(value: &Value, pointer: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(table) => table
            .iter()
            .map(|(key, child)| (key.clone(), child))
            .collect(),
        Value::Array(list) => (0..)
            .map(|index: u32| index.to_string())
            .zip(list)
            .collect(),
        _ => Vec::new(),
    };
    let below = children
        .into_iter()
        .flat_map(|(key, child)| objects(child, &format!("{pointer}/{key}")));
    below
        .chain(value.is_object().then(|| pointer.into()))
        .collect()
}

#[test]
fn an_unknown_key_is_named_wherever_it_is() {
    // These hold entries by name, or Foundry's own keys, or nothing but times or a label.
    let is_whole = |pointer: &str| {
        pointer == "/variants"
            || pointer.starts_with("/notes")
            || pointer.starts_with("/translations")
            || (pointer.starts_with("/static_data/seasons") && pointer.contains("/time"))
    };
    let mut checked = 0;
    for name in FILES {
        let file = edited(name, &[]);
        assert!(!warns(&last_import(&file), "not a known key"), "{name}");
        for pointer in objects(&file, "")
            .iter()
            .filter(|pointer| !is_whole(pointer))
        {
            let import = last_import(&edited(name, &[(&format!("{pointer}/shiftBy"), json!(3))]));
            assert!(
                warns(&import, "shiftBy: is not a known key"),
                "{name}: {pointer}"
            );
            checked += 1;
        }
    }
    assert!(checked > 90, "{checked}");
}

#[test]
fn a_key_of_another_format_is_unknown_too() {
    let file = edited(FILES[2], &[("/years", json!(3))]);
    assert!(warns(&last_import(&file), "years: is not a known key"));
}

#[test]
fn an_empty_key_needs_no_warning_and_many_keys_get_few() {
    let mut file = edited(FILES[1], &[]);
    for (key, value) in [
        ("a", json!("")),
        ("b", json!(false)),
        ("c", json!([])),
        ("d", Value::Null),
    ] {
        file[key] = value;
    }
    assert_eq!(last_import(&file).warnings(), []);
    (0..5_000).for_each(|number| file[format!("x{number}")] = json!(1));
    assert_eq!(last_import(&file).warnings().len(), 51);
}

#[test]
fn a_key_that_can_change_dates_has_a_warning_of_its_own() {
    for (name, pointer, value, key) in [
        (
            FILES[0],
            "/metadata",
            json!({ "luxonSync": { "theme": "AR" } }),
            "metadata.luxonSync",
        ),
        (
            FILES[2],
            "/compatibility",
            json!({ "pf2e": {} }),
            "compatibility",
        ),
        (
            FILES[3],
            "/calendar/general",
            json!({ "pf2eSync": true }),
            "calendar.general.pf2eSync",
        ),
    ] {
        let import = last_import(&edited(name, &[(pointer, value)]));
        assert!(warns(&import, &format!("{key}: was left out, so")), "{key}");
    }
}
