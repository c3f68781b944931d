//! Saves that someone has edited.

use clock_host::TimeHost;
use serde_json::{Value, json};

use crate::formats::{Format, Save};
use crate::save_fixtures::{clock, fixture_path, host, scheduler};
use crate::save_laws::{Subject, assert_refused_or_sound, for_each_fixture};
use crate::shared::json::pointers;

fn inside_version(save: &mut Value) -> &mut Value {
    save.as_object_mut().unwrap().values_mut().next().unwrap()
}

/// Loads `save` after an edit. The path is a JSON pointer from inside the version.
fn load_edited<T: Save>(
    mut save: Value,
    path: &str,
    edit: impl FnOnce(&mut Value),
) -> Result<T, String> {
    edit(inside_version(&mut save).pointer_mut(path).unwrap());
    serde_json::from_value(save).map_err(|error| error.to_string())
}

fn edited<T: Save>(original: &T, path: &str, edit: impl FnOnce(&mut Value)) -> Result<T, String> {
    load_edited(serde_json::to_value(original).unwrap(), path, edit)
}

fn refusal<T: Save>(original: &T, path: &str, value: impl Into<Value>) -> String {
    let value = value.into();
    format!(
        "{path} = {value}\n    {}",
        edited(original, path, |old| *old = value.clone()).unwrap_err()
    )
}

#[test]
fn an_impossible_value_is_refused_by_name() {
    let refusals = [
        refusal(&clock(), "/state/speed/v1/rate", "3/0"),
        refusal(&clock(), "/state/speed/v1/remainder", "8"),
        refusal(&clock(), "/state/delta", "-1"),
        refusal(&clock(), "/state/now", "9223372036854775808"),
        refusal(&clock(), "/state/now", 1e16),
        refusal(&clock(), "/calendar/months", json!([])),
        refusal(&host(), "/state/pacing/scaler/rate", "600/0"),
        refusal(&host(), "/state/pacing/scaler/remainder", "8"),
        refusal(&host(), "/state/pacing/nanos", 1_000),
        refusal(&host(), "/state/max_delta/at/1", 1_000_000_000),
        refusal(&host(), "/state/drive_mode", "auto"),
        refusal(&host(), "/clocks/1/name", "world"),
        refusal(&host(), "/clocks/1/name", ""),
        refusal(&host(), "/clocks/2/id", "0"),
        refusal(&host(), "/clocks/2/id", "4"),
        refusal(&host(), "/clocks/2/calendar", 2),
        refusal(&host(), "/calendars", json!([])),
        refusal(&host(), "/state/next_id", "9223372036854775808"),
        refusal(&scheduler(), "/state/once/0/id", "2"),
        refusal(&scheduler(), "/state/once/0/id", "0"),
        refusal(&scheduler(), "/state/once/0/id", "6"),
        refusal(&scheduler(), "/state/next_id", "9223372036854775808"),
        refusal(&scheduler(), "/state/calendar", Value::Null),
        refusal(&scheduler(), "/state/repeating/0/rule/every", "0"),
        refusal(&scheduler(), "/state/repeating/0/catch_up", "never"),
        refusal(
            &scheduler(),
            "/state/repeating/1/rule/weekly/weekday",
            "Friday",
        ),
        refusal(&scheduler(), "/state/repeating/1/payload", "Storm"),
    ];
    insta::assert_snapshot!("impossible_values", refusals.join("\n"));
}

#[test]
fn a_newer_version_is_named_as_such() {
    fn check<T: Save>(original: &T) {
        for format in [Format::Json, Format::Ron, Format::Toml] {
            let save = String::from_utf8(format.save(original))
                .unwrap()
                .replace("v2", "v3");
            let message = format.load::<T>(save.as_bytes()).unwrap_err();
            assert!(
                message.starts_with("the save has format v3, from a newer release"),
                "{format:?}: {message}"
            );
        }
        let mut save = Format::Postcard.save(original);
        save[0] = 2;
        assert!(Format::Postcard.load::<T>(&save).is_err());
    }
    for_each_fixture!(check);
    assert!(
        Format::Json
            .load::<TimeHost>(&Format::Json.save(&clock()))
            .is_err()
    );
}

#[test]
fn a_lost_or_unknown_key_is_refused_by_name() {
    fn check<T: Save>(original: &T, name: &str) {
        let first = std::fs::read(fixture_path(name)).unwrap();
        check_keys::<T>(&serde_json::from_slice(&first).unwrap());
        check_keys::<T>(&serde_json::to_value(original).unwrap());
    }
    fn check_keys<T: Save>(save: &Value) {
        let content = inside_version(&mut save.clone()).take();
        // A calendar's keys have defaults, and a payload is the game's own.
        let is_ours = |path: &String| {
            !["/calendar/", "/calendars/", "/payload/"]
                .iter()
                .any(|key| path.contains(key))
        };
        for path in pointers(&content).into_iter().filter(is_ours) {
            let Some((parent, key)) = path.rsplit_once('/') else {
                continue;
            };
            let Some(fields) = content.pointer(parent).unwrap().as_object() else {
                continue;
            };
            // A lone key is an enum's variant.
            if fields.len() > 1 {
                let lost = load_edited::<T>(save.clone(), parent, |old| {
                    _ = old.as_object_mut().unwrap().remove(key)
                });
                assert_eq!(lost, Err(format!("missing field `{key}`")), "{path}");
                let unknown = load_edited::<T>(save.clone(), parent, |old| old["extra"] = json!(1))
                    .unwrap_err();
                assert!(
                    unknown.starts_with("unknown field `extra`")
                        || unknown == "the save has the key `extra`, from a newer release",
                    "{path}: {unknown}"
                );
            }
        }
    }
    check(&clock(), "clock.json");
    check(&host(), "host.json");
    check(&scheduler(), "scheduler.json");
}

#[test]
fn reordered_lists_load_the_same() {
    let reverse = |list: &mut Value| list.as_array_mut().unwrap().reverse();
    for path in ["/clocks", "/state/pauses"] {
        assert_eq!(edited(&host(), path, reverse), Ok(host()));
    }
    for path in ["/state/once", "/state/repeating"] {
        assert_eq!(edited(&scheduler(), path, reverse), Ok(scheduler()));
    }
}

#[test]
fn an_extreme_value_anywhere_is_refused_or_sound() {
    fn check<T: Subject>(original: &T) {
        let extremes = json!([
            0,
            1,
            -1,
            u32::MAX,
            i64::MIN,
            i64::MAX,
            u64::MAX,
            "1/18446744073709551615",
            []
        ]);
        let intact = serde_json::to_value(original).unwrap();
        for path in pointers(&intact) {
            for extreme in extremes.as_array().unwrap() {
                let mut save = intact.clone();
                *save.pointer_mut(&path).unwrap() = extreme.clone();
                assert_refused_or_sound::<T>(Format::Json, save.to_string().as_bytes());
            }
        }
    }
    for_each_fixture!(check);
}
