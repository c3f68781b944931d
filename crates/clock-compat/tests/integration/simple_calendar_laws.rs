//! Odd calendars: each must match the naive reading of the format, or say in a warning where it
//! does not.

use clock_compat::simple_calendar;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive_calendar::Naive;
use crate::names::assert_names_are_usable;
use crate::support::{seeded, through_toml, warns};

fn month() -> impl Strategy<Value = Value> {
    (0..7, 0..7, any::<[bool; 2]>(), prop::option::weighted(0.2, 1..6), -1..3, 0..3).prop_map(
        |(common, leap, [intercalary, included], weekday, offset, name)| {
            json!({ "name": format!("M{name}"), "numberOfDays": common, "numberOfLeapYearDays": leap,
                "intercalary": intercalary, "intercalaryInclude": included, "startingWeekday": weekday,
                "numericRepresentationOffset": offset })
        },
    )
}

fn moon() -> impl Strategy<Value = Value> {
    let reset = prop::sample::select(&["none", "leap-year", "x-years"]);
    let first = (reset, 1..6, -9..9, -1..6, -1..12).prop_map(|(reset, years, year, month, day)| {
        json!({ "yearReset": reset, "yearX": years, "year": year, "month": month, "day": day })
    });
    (first, 1..150, -60..60, vec(0..40, 0..6)).prop_map(|(first, period, adjustment, lengths)| {
        let tenths = |count: i32| f64::from(count) / 10.0;
        let phases = lengths.iter().enumerate().map(
            |(index, &length)| json!({ "name": format!("P{index}"), "length": tenths(length) }),
        );
        json!({ "name": "Moon", "cycleLength": tenths(period), "cycleDayAdjust": tenths(adjustment),
            "firstNewMoon": first, "phases": phases.collect::<Vec<_>>() })
    })
}

prop_compose! {
    fn calendar()(
        mut months in vec(month(), 0..5), place in 0..5usize, moons in vec(moon(), 0..3),
        seasons in vec((0..5, 0..6), 0..4), weekdays in 0..6, first_weekday in 0..8, year_zero in -9..9,
        rule in prop::sample::select(&["none", "gregorian", "custom", "custom"]), every in -1..6,
        starting_year in prop_oneof![Just(0), -9..9], units in [1..30, 1..90, 1..90],
    ) -> Value {
        months.insert(place.min(months.len()), json!({ "name": "Long", "numberOfDays": 8, "numberOfLeapYearDays": 9 }));
        let seasons = seasons.iter().enumerate().map(|(index, (month, day))| {
            json!({ "name": format!("S{index}"), "startingMonth": month, "startingDay": day })
        });
        json!({ "months": months, "moons": moons, "seasons": seasons.collect::<Vec<_>>(),
            "weekdays": vec![json!({ "name": "Day" }); weekdays as usize],
            "year": { "yearZero": year_zero, "firstWeekday": first_weekday },
            "leapYear": { "rule": rule, "customMod": every, "startingYear": starting_year },
            "time": { "hoursInDay": units[0], "minutesInHour": units[1], "secondsInMinute": units[2] } })
    }
}

#[test]
fn any_calendar_matches_the_naive_reading_unless_it_warns() {
    let whole = std::cell::Cell::new(0);
    proptest!(seeded(400), |(file in calendar())| {
        let [import] = simple_calendar::import(&json!({ "calendar": file }).to_string()).unwrap().try_into().unwrap();
        through_toml(&import);
        assert_names_are_usable(import.calendar());
        let parts = [("seasons", "calendar.seasons["), ("moons", "firstNewMoon")];
        let skips: Vec<&str> = parts.into_iter().filter(|(_, key)| warns(&import, key)).map(|(part, _)| part).collect();
        whole.set(whole.get() + usize::from(skips.is_empty()));
        let naive = Naive::new(&file, -120..=120);
        for year in (-6..7).chain(99..103) {
            naive.check_year(import.calendar(), year, &skips, |_| {});
        }
    });
    assert!(
        whole.get() > 100,
        "only {} calendars were compared in full",
        whole.get()
    );
}
