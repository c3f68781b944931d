//! Calendaria's weeks, zones and quirks, a small file for each.

use clock_compat::Import;
use serde_json::json;

use super::cells::{case, cells, festival_days, on, start, sun};
use super::naive_suns::strays_from;
use crate::support::warns;

const ZONE: &str = "/weather/zones/k0";

/// The week's name on the first and last day of each week of Reed.
fn weeks(import: &Import) -> [String; 4] {
    [1, 6, 11, 16].map(|first| {
        let [name, last] =
            [first, first + 4].map(|day| cells(on(import.calendar(), 4, 1, day))["week"].clone());
        assert_eq!(name, last);
        name
    })
}

#[test]
fn weeks_are_named_whatever_enabled_says() {
    let import = case("cal-weeks-from-editor", &[]);
    assert_eq!(weeks(&import), ["Seed", "Leaf", "Bloom", "Husk"]);
    assert_eq!(import.warnings(), []);
}

#[test]
fn a_week_with_no_entry_has_no_name_unless_the_numbers_go_round() {
    assert_eq!(
        weeks(&case("cal-week-numbers", &[])),
        ["-", "-", "Market", "-"]
    );
    let second = ("/weeks/names/0/weekNumber", json!(2));
    let repeating = case(
        "cal-week-numbers",
        &[second, ("/weeks/repeat", json!(true))],
    );
    assert_eq!(weeks(&repeating), ["-", "Market", "-", "Market"]);

    let fifth = ("/weeks/names/0/weekNumber", json!(5));
    let yearly = case(
        "cal-week-numbers",
        &[fifth, ("/weeks/type", json!("year-based"))],
    );
    let in_sedge = [5, 6].map(|day| cells(on(yearly.calendar(), 4, 2, day))["week"].clone());
    assert_eq!(
        (weeks(&yearly).concat(), in_sedge.concat()),
        ("----".into(), "Market-".into())
    );
}

#[test]
fn single_years_keep_their_names() {
    let names = json!([{ "year": 6, "name": "Fire" }, { "year": 3, "name": "Flood" }]);
    let import = case("cal-zone-daylight", &[("/years/names", names)]);
    let named = [-900, 2, 3, 4, 6, 7, 2_000]
        .map(|year| cells(on(import.calendar(), year, 1, 1))["cycles"].clone());
    assert_eq!(named, ["-", "-", "Flood", "-", "Fire", "-", "-"]);
}

#[test]
fn the_active_zone_gives_the_sun() {
    let on_solstices = |import: Import| [1, 2].map(|month| sun(on(import.calendar(), 4, month, 1)));
    assert_eq!(
        on_solstices(case("cal-zone-daylight", &[])),
        ["9:00 15:00", "3:00 21:00"]
    );
    assert_eq!(
        on_solstices(case("cal-zone-sun-override", &[])),
        ["9:00 14:00"; 2]
    );
    // One override alone does nothing, and nor does a zone that is not active.
    let half = (&*format!("{ZONE}/sunriseOverride"), json!(1));
    assert_eq!(
        on_solstices(case("cal-zone-daylight", &[half]))[0],
        "9:00 15:00"
    );
    let elsewhere = case("cal-zone-daylight", &[("/weather/activeZone", json!("y"))]);
    assert!(warns(&elsewhere, "zones other than the activeZone"));
    assert_eq!(on_solstices(elsewhere), ["6:00 18:00"; 2]);
}

#[test]
fn a_zones_latitude_gives_its_days_polar_ones_too() {
    for latitude in [0.0, 51.5, -35.0, 78.0] {
        let import = case(
            "cal-zone-daylight",
            &[(&format!("{ZONE}/latitude"), json!(latitude))],
        );
        for day in 0..40 {
            // The sunrise equation.
            let declination = 23.44 * (f64::from(day - 20) * 9.0).to_radians().cos();
            let cosine = -f64::tan(f64::to_radians(latitude)) * declination.to_radians().tan();
            let now = on(import.calendar(), 4, 1, 1).add_days(day.into()).unwrap();
            if cosine.abs() >= 1.0 {
                let is_up = now.sun_position().elevation() > 0.0;
                assert_eq!((now.sunrise(), is_up), (None, cosine < 0.0));
            } else {
                let half = cosine.acos().to_degrees() * 240.0;
                assert!(strays_from(now, [43_200.0 - half, 43_200.0 + half]) <= 21.0);
            }
        }
    }
}

#[test]
fn a_day_of_the_year_comes_before_a_month_and_day() {
    let import = case("cal-day-of-year-wins", &[]);
    assert_eq!(festival_days(import.calendar(), 4, "Eel Day"), ["2-10"]);
}

#[test]
fn a_festival_may_count_from_its_months_end() {
    let test = |field: &str, value: i64| json!({ "field": field, "op": "==", "value": value });
    let tree = json!({ "children": [test("month", 1), test("daysBeforeMonthEnd", 0)] });
    let festivals = json!([{ "name": "Last", "conditionTree": tree }]);
    let import = case("cal-year-day-cycle", &[("/festivals", festivals)]);
    let days = [3, 4].map(|year| festival_days(import.calendar(), year, "Last").concat());
    assert_eq!(days, ["1-20", "1-21"]);
}

#[test]
fn an_export_of_settings_gives_its_calendar() {
    let import = case("cal-settings-export", &[]);
    assert_eq!(
        (import.name(), &*start(&import)),
        ("Fen", "0004-01-01 00:00:00")
    );
    assert_eq!(import.warnings(), []);
}

#[test]
fn the_modules_quirks_get_a_warning_where_they_apply() {
    let starts_on = ("/months/values/1/startingWeekday", json!(0));
    let eras = json!([{ "name": "Old", "startYear": 1 }, { "name": "New", "startYear": 5 }]);
    for (name, edits, warning) in [
        ("cal-year-day-cycle", &[][..], "differ after a leap day"),
        (
            "cal-nth-weekday-split-month",
            &[],
            "\"Third Elm\" is on that nth",
        ),
        (
            "cal-nth-weekday-split-month",
            &[],
            "\"Last Ash\" is on that nth",
        ),
        ("cal-leap-duration", &[], "the module shows it for 1"),
        (
            "cal-nth-weekday-split-month",
            std::slice::from_ref(&starts_on),
            "its weekdays differ",
        ),
        (
            "cal-leap-duration",
            &[("/eras", eras)],
            "two eras cover year 5",
        ),
        (
            "cal-zone-daylight",
            &[("/days/daysPerYear", json!(365))],
            "its times differ",
        ),
    ] {
        assert!(warns(&case(name, edits), warning), "{warning}");
    }
    for (name, edit) in [
        (
            "cal-year-day-cycle",
            ("/leapYearConfig/rule", json!("none")),
        ),
        (
            "cal-nth-weekday-split-month",
            ("/festivals/0/countsForWeekday", json!(true)),
        ),
        ("cal-leap-duration", ("/festivals/0/duration", json!(3))),
        ("cal-zone-daylight", starts_on),
    ] {
        assert_eq!(case(name, &[edit]).warnings(), [], "{name}");
    }
}

#[test]
fn a_translation_key_of_another_module_gets_a_warning() {
    for (stored, shown, is_foreign) in [
        ("CALENDARIA.Calendar.Fen.Season.Winter1", "Winter1", true),
        ("CALENDARIA.Season.HighWater", "High Water", true),
        ("FEN.Reed", "FEN.Reed", true),
        ("fen-world.month.reed", "fen-world.month.reed", true),
        ("CALENDARIA.Calendar.Gregorian.Month.May", "May", false),
        ("St.Tib", "St.Tib", false),
    ] {
        let import = case(
            "cal-zone-daylight",
            &[("/months/values/0/name", json!(stored))],
        );
        assert_eq!(import.calendar().month_names().next(), Some(shown));
        assert_eq!(warns(&import, stored), is_foreign, "{stored}");
    }
}
