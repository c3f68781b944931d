//! What the expected tables of Seasons & Stars do not cover.

use clock_compat::{Error, HoursTime, Import, Timestamp, seasons_and_stars};
use serde_json::{Value, json};

use super::cells::{edited, festival_days, on, start, sun, time_of_day};
use crate::support::warns;

fn imports(edits: &[(&str, Value)]) -> Result<Vec<Import>, Error> {
    seasons_and_stars::import(&edited("worlds/seasons_and_stars.json", edits).to_string())
}

fn import(edits: &[(&str, Value)]) -> Import {
    imports(edits).unwrap().remove(0)
}

#[test]
fn a_plain_file_needs_no_warning_and_its_variant_comes_after_it() {
    let [base, variant] = <[Import; 2]>::try_from(imports(&[]).unwrap()).unwrap();
    assert_eq!((base.warnings(), variant.warnings().len()), (&[][..], 1));
    assert_eq!((base.name(), variant.name()), ("Gezeiten", "Old Tide"));
    assert_eq!(
        [start(&base), start(&variant)],
        ["0013-01-01 00:00:00", "0113-01-01 00:00:00"]
    );
    assert!(warns(&variant, "\"Melt\" keeps its leap days"));
    let leap_day = on(variant.calendar(), 104, 1, 10);
    assert_eq!(
        leap_day.format("%d %B %Ey %EC").unwrap().to_string(),
        "10 Melt 104 TR"
    );
}

#[test]
fn hours_and_the_sun_are_carried_over() {
    let calendar = import(&[]).calendar().clone();
    assert_eq!(time_of_day(&calendar, HoursTime::new(5, 24, 0)), "Rest");
    assert_eq!(time_of_day(&calendar, HoursTime::new(5, 25, 0)), "Toil");
    // Dry starts ten days after Wet.
    let days = [(1, 6), (3, 1)].map(|(part, day)| sun(on(&calendar, 1, part, day)));
    assert_eq!(days, ["5:00 15:00", "4:00 16:00"]);
}

#[test]
fn an_event_on_a_day_that_a_year_lacks_does_as_it_says() {
    for (choice, expected) in [
        (Value::Null, &[][..]),
        (json!("lastDay"), &["1-9"]),
        (json!("afterDay"), &["3-1"]),
    ] {
        let import = import(&[("/events/0/recurrence/ifDayNotExists", choice)]);
        assert_eq!(festival_days(import.calendar(), 3, "Fair"), expected);
        assert_eq!(festival_days(import.calendar(), 4, "Fair"), ["1-10"]);
    }
}

#[test]
fn an_events_length_is_in_the_calendars_own_units() {
    for (duration, days) in [
        ("0s", 1),
        ("20h", 1),
        ("21h", 2),
        ("2001m", 3),
        ("4D", 4),
        ("2w", 6),
    ] {
        let import = import(&[("/events/0/duration", json!(duration))]);
        let first = on(import.calendar(), 4, 1, 10);
        let is_on = |day: &i64| first.add_days(*day).unwrap().festivals().next().is_some();
        assert_eq!((0..10).filter(is_on).count(), days, "{duration}");
    }
}

#[test]
fn missing_keys_are_the_gregorian_calendars() {
    let text =
        r#"{ "id": "bare", "translations": {}, "months": [{ "name": "February", "days": 28 }] }"#;
    let import = seasons_and_stars::import(text).unwrap().remove(0);
    let calendar = import.calendar();
    let first_day = calendar
        .date_time(Timestamp::EPOCH)
        .format("%A %Ey %EC")
        .unwrap();
    assert_eq!(first_day.to_string(), "Saturday 0 CE");
    assert_eq!(
        [1900, 2000].map(|year| calendar.days_in_year(year).unwrap()),
        [28, 29]
    );
    assert_eq!(
        (import.name(), &*start(&import)),
        ("bare", "2024-01-01 00:00:00")
    );
}

#[test]
fn what_is_left_out_gets_a_warning() {
    let elsewhere =
        json!({ "interpretation": "real-time-based", "epochYear": 1, "currentYear": 9 });
    for (pointer, value, warning) in [
        ("/intercalary/0/after", json!("Nowhere"), "adjoins no month"),
        ("/events/0/startYear", json!(5), "no first or last year"),
        (
            "/events/0/recurrence/type",
            json!("lunar"),
            "not on one day",
        ),
        (
            "/events/0/visibility",
            json!("gm-only"),
            "events.visibility",
        ),
        ("/events/0/startTime", json!("20:00"), "starts at midnight"),
        (
            "/intercalary/0/countsForWeekdays",
            json!(true),
            "the first weekday",
        ),
        ("/intercalary/0/after", json!("Reap"), "an earlier moon"),
        (
            "/intercalary/0",
            json!({ "before": "Reap" }),
            "other weekdays",
        ),
        ("/seasons/0/endDay", json!(4), "another season"),
        (
            "/seasons/0/startMonth",
            json!(3),
            "no month of the calendar",
        ),
        ("/weeks/type", json!("year-based"), "not weeks of a month"),
        (
            "/seasons/0/sunrise",
            json!("dawn"),
            "sunrise and sunset were left out",
        ),
        ("/year/prefix", json!("Year "), "\"Year\" was left out"),
        ("/worldTime", elsewhere, "is not year.epoch"),
    ] {
        assert!(warns(&import(&[(pointer, value)]), warning), "{warning}");
    }
}

#[test]
fn a_bad_value_is_refused_by_its_key() {
    for (pointer, value, key) in [
        ("/months/1/days", json!("many"), "months[1].days"),
        ("/months/1/days", json!(100_001), "months[1].days"),
        ("/leapYear/rule", json!("julian"), "leapYear.rule"),
        ("/events/0/duration", json!("a while"), "events[0].duration"),
        (
            "/variants/old/overrides/months/Thaw/days",
            json!(-1),
            "variants.old.overrides.months.Thaw.days",
        ),
        ("/variants", json!(vec![json!({}); 65]), "variants"),
    ] {
        let refusal = imports(&[(pointer, value)]).unwrap_err();
        assert_eq!(refusal.key_path().as_deref(), Some(key), "{refusal}");
    }
}
