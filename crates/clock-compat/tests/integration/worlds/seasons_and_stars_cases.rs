//! The sun and the events of Seasons & Stars, a small file for each.

use clock_compat::{Import, migrate, seasons_and_stars};
use serde_json::{Value, json};

use super::cells::{case, cells, edited, festival_days, on, sun};
use crate::support::{only, project, warns};

fn held(import: &Import, name: &str, year: i64) -> String {
    festival_days(import.calendar(), year, name).join(" ")
}

#[test]
fn a_season_with_no_times_takes_them_by_its_name() {
    let import = case("ss-named-seasons", &[]);
    let days = [1, 2].map(|month| sun(on(import.calendar(), 4, month, 1)));
    assert_eq!(days, ["8:00 16:00", "5:45 20:15"]);
    // On a day of 20 hours, that sunset is after midnight.
    let short = case("ss-named-seasons", &[("/time/hoursInDay", json!(20))]);
    assert_eq!(sun(on(short.calendar(), 4, 2, 1)), "5:45 0:15");
}

#[test]
fn with_no_times_at_all_the_sun_is_up_for_half_the_day() {
    let edits = [("/seasons", Value::Null), ("/time/hoursInDay", json!(26))];
    assert_eq!(
        sun(on(case("ss-named-seasons", &edits).calendar(), 4, 2, 7)),
        "6:30 19:30"
    );
}

#[test]
fn a_solar_anchor_fixes_the_sun_on_its_day() {
    let import = case("ss-solar-anchors", &[]);
    let days = [6, 11].map(|day| sun(on(import.calendar(), 4, 1, day)));
    assert_eq!(
        (days, import.warnings()),
        (["4:30 19:30", "3:00 21:00"].map(String::from), &[][..])
    );
    let clash = case("ss-solar-anchors", &[("/solarAnchors/0/day", json!(1))]);
    assert!(warns(&clash, "\"Long Day\" shares its day"));
}

#[test]
fn an_exception_skips_or_moves_one_year() {
    let import = case("ss-exceptions", &[]);
    let days = [3, 4, 5, 6, 10_004].map(|year| held(&import, "Eel Day", year));
    assert_eq!(days, ["1-5", "", "2-9", "1-5", "1-5"]);
}

#[test]
fn an_exception_moves_nothing_in_a_year_without_the_event() {
    let even =
        json!({ "type": "interval", "month": 1, "day": 5, "intervalYears": 2, "anchorYear": 0 });
    let import = case("ss-exceptions", &[("/events/0/recurrence", even)]);
    assert_eq!(
        [2, 4, 5, 6].map(|year| held(&import, "Eel Day", year)),
        ["1-5", "", "", "1-5"]
    );
}

#[test]
fn an_event_keeps_to_its_first_and_last_year() {
    let bounds = [
        ("/events/0/startYear", json!(3)),
        ("/events/0/endYear", json!(6)),
    ];
    let import = case("ss-exceptions", &bounds);
    let days = [2, 3, 4, 5, 6, 7].map(|year| held(&import, "Eel Day", year));
    assert_eq!(days, ["", "1-5", "", "2-9", "1-5", ""]);
}

#[test]
fn events_past_the_room_for_exceptions_keep_their_usual_day() {
    let event = |year: i64| {
        json!({ "name": format!("Feast{year}"), "recurrence": { "type": "fixed", "month": 1, "day": 5 },
            "exceptions": [{ "year": year, "type": "skip" }] })
    };
    let import = case(
        "ss-exceptions",
        &[("/events", (0..70).map(event).collect())],
    );
    assert_eq!(
        [held(&import, "Feast1", 1), held(&import, "Feast69", 69)],
        ["", "1-5"]
    );
    assert!(warns(&import, "those of \"Feast69\" were left out"));
}

#[test]
fn an_event_is_held_on_every_day_that_it_touches() {
    for (time, duration, days) in [
        ("22:00", json!("8h"), &[5, 6][..]),
        ("22", json!("2h"), &[5]),
        ("22:00:01", json!("2h"), &[5, 6]),
        ("0:01", Value::Null, &[5, 6]),
        ("23:59:59", json!("0s"), &[5]),
    ] {
        let edits = [
            ("/events/0/startTime", json!(time)),
            ("/events/0/duration", duration),
        ];
        let import = case("ss-start-time", &edits);
        let is_on = |day: &u32| {
            on(import.calendar(), 4, 1, *day)
                .festivals()
                .next()
                .is_some()
        };
        assert_eq!(Vec::from_iter((1..=20).filter(is_on)), days, "{time}");
    }
}

#[test]
fn the_day_after_the_last_month_is_in_the_next_year() {
    let years = |edits: &[(&str, Value)]| {
        let import = case("ss-after-day-new-year", edits);
        [4, 5, 6, 7].map(|year| held(&import, "Tally", year))
    };
    assert_eq!(years(&[]), ["1-1 2-21", "", "1-1", "1-1"]);
    assert_eq!(
        years(&[("/events/0/recurrence/day", json!(30))]),
        ["1-1"; 4]
    );
    let skipped = (
        "/events/0/exceptions",
        json!([{ "year": 5, "type": "skip" }]),
    );
    assert_eq!(years(&[skipped]), ["1-1 2-21", "", "", "1-1"]);
}

#[test]
fn a_season_with_other_keys_is_left_out_and_they_are_named() {
    let import = case("ss-season-keys", &[]);
    assert!(warns(&import, "\"Wet\" was left out") && warns(&import, "seasons[0].monthStart"));
}

#[test]
fn a_file_needs_no_translations_and_no_months() {
    let mut file = edited("world_cases/ss-start-time.json", &[]);
    for key in ["translations", "id"] {
        file.as_object_mut().unwrap().remove(key);
        let folder = project(&[("world.json", &file.to_string())]);
        assert!(
            only(migrate(&folder))
                .calendar()
                .month_names()
                .eq(["Reed", "Sedge"])
        );
    }
    let imports = seasons_and_stars::import(r#"{ "id": "a", "year": { "epoch": 0 } }"#).unwrap();
    assert_eq!(imports[0].calendar().days_in_year(2000).unwrap(), 366);
}

#[test]
fn days_past_the_whole_weeks_go_as_the_file_says() {
    for (handling, last) in [("extend-last", "B"), ("none", "-"), ("partial-last", "C")] {
        let weeks = json!({ "type": "month-based", "daysPerWeek": 8, "remainderHandling": handling,
            "names": [{ "name": "A" }, { "name": "B" }, { "name": "C" }] });
        let import = case("ss-start-time", &[("/weeks", weeks)]);
        let names = [16, 17].map(|day| cells(on(import.calendar(), 4, 1, day))["week"].clone());
        assert_eq!(
            (names, import.warnings()),
            (["B", last].map(String::from), &[][..])
        );
    }
}

#[test]
fn an_nth_weekday_gets_a_warning_if_intercalary_days_move_it() {
    for (days, counts, differs) in [(1, true, true), (5, true, false), (1, false, false)] {
        let entry = json!([{ "name": "Lull", "after": "Sedge", "days": days, "countsForWeekdays": counts }]);
        let rule = json!({ "type": "ordinal", "month": 1, "weekday": 0, "occurrence": 2 });
        let import = case(
            "ss-start-time",
            &[("/intercalary", entry), ("/events/0/recurrence", rule)],
        );
        assert_eq!(
            warns(&import, "as if there were no intercalary days"),
            differs
        );
    }
}
