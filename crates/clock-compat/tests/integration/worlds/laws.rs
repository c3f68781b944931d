//! Odd calendars: each must match the naive model of its format, or say in a warning where it does
//! not.

use std::cell::Cell;

use clock_compat::{Import, calendaria, fantasy_calendar, seasons_and_stars};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::naive::{Model, Walk};
use super::naive_calendaria::Calendaria;
use super::naive_fantasy_calendar::FantasyCalendar;
use super::naive_seasons_and_stars::{SeasonsAndStars, with_variant};
use crate::names::assert_names_are_usable;
use crate::support::{seeded, through_toml, warns};

const CASES: u32 = 250;

/// Compares all columns but those that a warning excuses, and counts the calendars that had none.
fn check(model: &dyn Model, import: &Import, whole: &Cell<u32>) {
    through_toml(import);
    assert_names_are_usable(import.calendar());
    let excuses = [
        ("season", "leap days move an end"),
        ("season", "no day of its own in every year"),
        ("cycles", "]: it now passes over intercalary"),
        ("cycles", "as the latest era does"),
    ];
    let skipped: Vec<&str> = excuses
        .into_iter()
        .filter(|(_, words)| warns(import, words))
        .map(|(column, _)| column)
        .collect();
    whole.set(whole.get() + u32::from(skipped.is_empty()));
    Walk::new(model, 110).check(import.calendar(), (-8..9).chain(99..102), &skipped);
}

fn named(noun: &str, tables: Vec<Value>) -> Vec<Value> {
    let name = |(index, mut table): (usize, Value)| {
        table["name"] = format!("{noun}{index}").into();
        table
    };
    tables.into_iter().enumerate().map(name).collect()
}

/// Quarters and tenths, so that ages often fall just on a boundary.
fn days(range: std::ops::Range<i32>) -> impl Strategy<Value = f64> {
    (range, select(&[1.0, 2.0, 4.0, 10.0])).prop_map(|(count, parts)| f64::from(count) / parts)
}

fn terms() -> impl Strategy<Value = String> {
    let term = (select(&["", "", "!", "+", "+!"]), 1..7)
        .prop_map(|(marks, every)| format!("{marks}{every}"));
    vec(term, 1..4).prop_map(|terms| terms.join(","))
}

prop_compose! {
    fn fantasy_leap_day()(
        timespan in 0..3, [intercalary, not_numbered] in any::<[bool; 2]>(), day in 0..4, terms in terms(),
        offset in -3..4, cycle in weighted(0.2, 2..6),
    ) -> Value {
        json!({ "timespan": timespan, "intercalary": intercalary, "not_numbered": not_numbered, "day": day,
            "cyclic_interval": cycle.is_some(), "offset": cycle.unwrap_or(offset),
            "interval": if cycle.is_some() { "1,4".into() } else { terms } })
    }
}

prop_compose! {
    fn fantasy_moon()(
        cycle in days(1..90), shift in days(-50..50), granularity in select(&[4, 8, 16, 24, 40]),
        rounding in select(&["round", "floor", "ceil"]), listed in weighted(0.2, vec(select(&["0", "1", "3"]), 1..9)),
    ) -> Value {
        json!({ "cycle": cycle, "shift": shift, "granularity": granularity, "cycle_rounding": rounding,
            "custom_phase": listed.is_some(), "custom_cycle": listed.unwrap_or_default().join(",") })
    }
}

prop_compose! {
    fn fantasy_file()(
        timespans in vec((3..7, prop::bool::weighted(0.2), select(&[1, 1, 1, 2, 3]), -2..3), 2..4),
        leap_days in vec(fantasy_leap_day(), 0..4), moons in vec(fantasy_moon(), 0..3),
        [year_zero, overflow, periodic, has_first_era] in any::<[bool; 4]>(), first_day in 1..5,
        seasons in vec((0..3, 1..4, days(0..9), days(1..20)), 0..4), season_offset in days(-30..30),
        eras in vec((0..3, 1..6, any::<bool>()), 0..4), events in vec((0..3, 1..8), 0..3),
        cycles in vec((select(&["year", "epoch", "timespan_index", "day", "year_day", "era_year"]), 1..4, -5..6), 0..2),
    ) -> Value {
        let mut timespans: Vec<Value> = timespans.into_iter().map(|(length, is_outside, interval, offset)| {
            json!({ "length": length, "type": if is_outside { "intercalary" } else { "month" }, "interval": interval, "offset": offset })
        }).collect();
        timespans.insert(1, json!({ "length": 8 }));
        let seasons = seasons.into_iter().map(|(timespan, day, duration, transition)| {
            json!({ "timespan": timespan, "day": day, "duration": duration, "transition_length": transition })
        });
        let eras = eras.into_iter().zip([-5, -1, 2, 6]).map(|((timespan, day, restart), year)| {
            json!({ "date": { "year": year, "timespan": timespan, "day": day },
                "settings": { "restart": restart, "starting_era": has_first_era && year == -5 } })
        });
        let events = events.into_iter().map(|(month, day)| {
            json!({ "data": { "conditions": [["Month", "0", [month]], ["&&"], ["Day", "0", [day]]] } })
        });
        let cycles = cycles.into_iter().map(|(kind, length, offset)| {
            json!({ "type": kind, "length": length, "offset": offset, "names": ["a", "b", "c"] })
        });
        json!({ "events": named("Event", events.collect()), "static_data": {
            "settings": { "year_zero_exists": year_zero }, "clock": { "hours": 7, "minutes": 11 },
            "year_data": { "overflow": overflow, "first_day": first_day, "global_week": ["A", "B", "C", "D"],
                "timespans": named("Month", timespans), "leap_days": named("Leap", leap_days) },
            "moons": named("Moon", moons), "eras": named("Era", eras.collect()), "cycles": { "data": cycles.collect::<Vec<_>>() },
            "seasons": { "data": named("Season", seasons.collect()),
                "global_settings": { "periodic_seasons": periodic, "season_offset": season_offset } } } })
    }
}

#[test]
fn any_fantasy_calendar_matches_the_naive_model_unless_it_warns() {
    let whole = Cell::new(0);
    proptest!(seeded(CASES), |(file in fantasy_file())| {
        check(&FantasyCalendar(&file), &fantasy_calendar::import(&file.to_string()).unwrap(), &whole);
    });
    assert!(whole.get() > CASES / 2, "{whole:?}");
}

prop_compose! {
    fn calendaria_moon()(
        cycle in days(1..120), adjust in days(-30..30), phases in vec((0..17, 0..17), 0..5),
        year in -5..5, month in 0..3, day in 0..9, has_reference in any::<bool>(),
    ) -> Value {
        let reference = usize::from(has_reference && phases.len() != 1);
        let phases = phases.into_iter().map(|(start, end)| json!({ "start": f64::from(start) / 16.0, "end": f64::from(end) / 16.0 }));
        json!({ "cycleLength": cycle, "cycleDayAdjust": adjust, "phases": named("Phase", phases.collect()),
            "referencePhase": reference, "referenceDate": { "year": year, "month": month, "dayOfMonth": day } })
    }
}

prop_compose! {
    fn calendaria_festival()(
        month in weighted(0.8, 0..3), day in 0..9, day_of_year in weighted(0.3, 0..18), duration in 1..5, leap_duration in weighted(0.2, 1..5),
        leap_only in prop::bool::weighted(0.3), counts in any::<bool>(),
    ) -> Value {
        json!({ "month": month, "dayOfMonth": day, "dayOfYear": day_of_year.or(month.is_none().then_some(2 * day)), "duration": duration, "leapDuration": leap_duration,
            "leapYearOnly": leap_only, "countsForWeekday": counts })
    }
}

prop_compose! {
    fn calendaria_file()(
        months in vec((0..7, weighted(0.3, 0..7), prop::bool::weighted(0.2), weighted(0.2, 0..4)), 2..4),
        rule in select(&["none", "simple", "gregorian", "custom"]), pattern in terms(), [interval, start, year_zero] in [1..5, -4..4, -9..9],
        festivals in vec(calendaria_festival(), 0..4), moons in vec(calendaria_moon(), 0..3),
        seasons in vec((weighted(0.5, (0..3, 0..3)), 0..8, 0..8, 0..9), 0..3), periodic in prop::bool::weighted(0.2),
        (weeks, repeat) in (vec(1..5, 0..3), any::<bool>()),
        eras in vec((-7..7, weighted(0.6, 0..6)), 0..4), cycles in vec((select(&["year", "month", "day", "yearDay"]), 1..4, -5..6), 0..2),
    ) -> Value {
        let mut months: Vec<Value> = months.into_iter().map(|(days, leap, is_outside, weekday)| {
            json!({ "days": days, "leapDays": leap, "type": is_outside.then_some("intercalary"), "startingWeekday": weekday })
        }).collect();
        months.insert(1, json!({ "days": 9 }));
        let seasons = seasons.into_iter().map(|(months, first, last, duration)| {
            json!({ "monthStart": months.map(|months| months.0), "monthEnd": months.map(|months| months.1),
                "dayStart": first, "dayEnd": last, "duration": duration })
        });
        let eras = eras.into_iter().map(|(start, years)| json!({ "startYear": start, "endYear": years.map(|years| start + years) }));
        let cycles = cycles.into_iter().map(|(basis, length, offset)| {
            json!({ "basedOn": basis, "length": length, "offset": offset, "stages": named("Stage", vec![json!({}); 3]) })
        });
        json!({ "years": { "yearZero": year_zero, "firstWeekday": 2, "leapYear": { "leapStart": 1, "leapInterval": interval } },
            "leapYearConfig": { "rule": rule, "interval": interval, "start": start, "pattern": pattern },
            "days": { "hoursPerDay": 7, "minutesPerHour": 11, "secondsPerMinute": 13, "values": named("Day", vec![json!({}); 4]) },
            "months": { "values": named("Month", months) }, "festivals": named("Festival", festivals), "moons": named("Moon", moons),
            "seasons": { "type": if periodic { "periodic" } else { "dated" }, "offset": start, "values": named("Season", seasons.collect()) },
            "weeks": { "type": "month-based", "repeat": repeat,
                "names": named("Week", weeks.into_iter().map(|number| json!({ "weekNumber": number })).collect()) },
            "eras": named("Era", eras.collect()), "cycles": named("Cycle", cycles.collect()) })
    }
}

#[test]
fn any_calendaria_calendar_matches_the_naive_model_unless_it_warns() {
    let whole = Cell::new(0);
    proptest!(seeded(CASES), |(file in calendaria_file())| {
        match calendaria::import(&file.to_string()) {
            Ok(import) => check(&Calendaria(&file), &import, &whole),
            Err(error) => assert!(error.to_string().contains("pauses the week"), "{error}"),
        }
    });
    assert!(whole.get() > CASES / 2, "{whole:?}");
}

prop_compose! {
    fn stars_file()(
        months in vec(2..9, 3..5), rule in select(&["none", "gregorian", "custom"]),
        [interval, offset, leap_month, extra] in [1..5, -4..4, 0..5, -3..3], [epoch, current, start_day] in [-9..9, -9..9, 0..4],
        intercalary in vec((select(&["before", "after"]), 0..3, 1..3, any::<[bool; 2]>()), 0..4), is_real_time in any::<bool>(),
        seasons in vec((1..5, weighted(0.4, 1..6), 1..6, weighted(0.4, 1..6)), 0..3),
        moons in vec((days(1..90), vec(days(0..20), 0..5), -5..5, 1..4, 1..9), 0..3),
        events in vec((select(&["fixed", "ordinal"]), 1..4, 1..9, select(&[-1, 1, 2]), select(&["skip", "lastDay"])), 0..3),
        year_offset in weighted(0.5, -9..9),
    ) -> Value {
        let intercalary = intercalary.into_iter().map(|(side, month, days, [leap_only, counts])| {
            json!({ side: format!("Month{month}"), "days": days, "leapYearOnly": leap_only, "countsForWeekdays": counts })
        });
        let seasons = seasons.into_iter().map(|(month, day, last_month, last_day)| {
            json!({ "startMonth": month, "startDay": day, "endMonth": last_month, "endDay": last_day })
        });
        let moons = moons.into_iter().map(|(cycle, lengths, year, month, day)| {
            let phases = (0..).zip(lengths).map(|(index, length)| json!({ "name": format!("Phase{}", index % 2), "length": length }));
            json!({ "cycleLength": cycle, "phases": phases.collect::<Vec<_>>(), "firstNewMoon": { "year": year, "month": month, "day": day } })
        });
        let events = events.into_iter().map(|(kind, month, day, nth, if_missing)| {
            json!({ "recurrence": { "type": kind, "month": month, "day": day, "weekday": day % 4, "occurrence": nth, "ifDayNotExists": if_missing } })
        });
        json!({ "id": "odd", "translations": {}, "year": { "epoch": epoch, "currentYear": current, "startDay": start_day },
            "worldTime": { "interpretation": if is_real_time { "real-time-based" } else { "epoch-based" }, "epochYear": epoch, "currentYear": current },
            "leapYear": { "rule": rule, "interval": interval, "offset": offset, "month": format!("Month{leap_month}"), "extraDays": extra },
            "time": { "hoursInDay": 7, "minutesInHour": 11, "secondsInMinute": 13 }, "weekdays": named("Day", vec![json!({}); 4]),
            "months": named("Month", months.into_iter().map(|days| json!({ "days": days })).collect()),
            "intercalary": named("Feast", intercalary.collect()), "seasons": named("Season", seasons.collect()),
            "moons": named("Moon", moons.collect()), "events": named("Event", events.collect()),
            "variants": { "other": { "config": { "yearOffset": year_offset }, "overrides": { "months": { "Month1": { "name": "Renamed" } } } } } })
    }
}

#[test]
fn any_seasons_and_stars_variant_matches_the_naive_model_unless_it_warns() {
    let whole = Cell::new(0);
    proptest!(seeded(CASES), |(file in stars_file())| {
        let imports = seasons_and_stars::import(&file.to_string()).unwrap();
        check(&SeasonsAndStars(&with_variant(&file, &file["variants"]["other"])), &imports[1], &whole);
    });
    assert!(whole.get() > CASES / 2, "{whole:?}");
}
