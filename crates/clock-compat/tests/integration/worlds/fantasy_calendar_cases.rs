//! Fantasy-Calendar's locations and conditions, a small file for each.

use serde_json::json;

use super::cells::{case, festival_days, on, sun};
use crate::support::warns;

#[test]
fn the_current_location_gives_the_sun() {
    let import = case("fc-current-location", &[]);
    let days = [1, 2].map(|month| sun(on(import.calendar(), 4, month, 1)));
    assert_eq!(
        (days, import.warnings()),
        (["11:00 13:00", "1:00 23:00"].map(String::from), &[][..])
    );
    for (pointer, value, warning) in [
        (
            "/dynamic_data/custom_location",
            json!(false),
            "all but the current location",
        ),
        ("/dynamic_data/location", json!(1), "not a position"),
    ] {
        let import = case("fc-current-location", &[(pointer, value)]);
        assert_eq!(sun(on(import.calendar(), 4, 1, 1)), "8:00 16:00");
        assert!(warns(&import, warning));
    }
}

#[test]
fn a_sun_from_midnight_to_midnight_is_up_all_day() {
    let times = json!({ "sunrise": { "hour": 0 }, "sunset": { "hour": 24 } });
    let edit = ("/static_data/seasons/locations/0/seasons/1/time", times);
    assert_eq!(
        sun(on(case("fc-current-location", &[edit]).calendar(), 4, 2, 1)),
        "0:00 23:59:59"
    );
}

#[test]
fn a_condition_counts_seasons_in_the_order_of_the_year() {
    let import = case("fc-season-order", &[]);
    assert_eq!(
        festival_days(import.calendar(), 4, "First of season 0"),
        ["1-1"]
    );
}

#[test]
fn an_event_may_be_on_any_one_day_of_the_year() {
    let name = "Second Ash of Reed";
    assert_eq!(
        festival_days(case("fc-nth-weekday", &[]).calendar(), 4, name),
        ["1-6"]
    );
    let (sedge, and) = (json!(["Month", "0", ["1"]]), json!(["&&"]));
    for (conditions, days) in [
        (
            json!([
                sedge,
                and,
                ["Weekday", "0", ["Birch"]],
                and,
                ["Weekday", "14", ["1"]]
            ]),
            "2-17",
        ),
        (
            json!([
                ["Weekday", "8", [3]],
                and,
                ["", [["Weekday", "2", [5]], and, sedge]]
            ]),
            "2-15",
        ),
        (json!([sedge, and, ["Day", "14", ["2"]]]), "2-19"),
        (json!([["Day", "7", ["23"]]]), "2-3"),
        (
            json!([["Day", "7", ["23"]], and, ["Year", "6", ["3", "1"]]]),
            "2-3",
        ),
        (
            json!([["Day", "7", ["23"]], and, ["Year", "6", ["0", "1"]]]),
            "",
        ),
        (
            json!([["Season", "0", [1]], and, ["Season", "8", [7]]]),
            "2-7",
        ),
        (
            json!([["Season", "0", [0]], and, ["Season", "8", [21]]]),
            "",
        ),
        (json!([sedge, ["||"], ["Day", "0", ["2"]]]), ""),
        (json!([sedge, and, ["!", [["Day", "0", ["2"]]]]]), ""),
    ] {
        let import = case(
            "fc-nth-weekday",
            &[("/events/0/data/conditions", conditions)],
        );
        assert_eq!(festival_days(import.calendar(), 4, name).concat(), days);
        assert_eq!(warns(&import, "was left out"), days.is_empty());
    }
}

#[test]
fn an_event_may_come_every_nth_year() {
    let conditions = json!([["Day", "7", ["23"]], ["&&"], ["Year", "6", ["3", "1"]]]);
    let import = case(
        "fc-nth-weekday",
        &[("/events/1/data/conditions", conditions)],
    );
    let days = [3, 4, 5, 7].map(|year| festival_days(import.calendar(), year, "Long").concat());
    assert_eq!(days, ["", "2-3", "", "2-3"]);
    assert!(warns(&import, "before year 1"));
}

#[test]
fn names_and_phases_that_differ_from_the_sites_get_a_warning() {
    let moon = |list: &str| json!([{ "name": "Pale", "custom_phase": true, "custom_cycle": list }]);
    let shown = json!([{ "name": "Spare", "timespan": 0, "interval": "4", "show_text": true }]);
    let own_week = json!(["A", "B", "C", "D", "E"]);
    for (pointer, value, warning, applies) in [
        ("/static_data/moons", moon("0,1,2,3"), "backwards", true),
        ("/static_data/moons", moon("0,1,2,1"), "backwards", false),
        (
            "/static_data/year_data/leap_days",
            shown,
            "its day has no name",
            true,
        ),
        (
            "/static_data/year_data/timespans/1/week",
            own_week,
            "usual weekdays' names",
            true,
        ),
    ] {
        assert_eq!(
            warns(&case("fc-season-order", &[(pointer, value)]), warning),
            applies
        );
    }
}
