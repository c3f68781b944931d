//! Day filters, timetables, routines and the rules made of them: as a designer writes them, and at
//! their limits.

use std::collections::BTreeMap;

use clock_calendar::*;
use serde::de::DeserializeOwned;

use crate::support::{at, hm};

fn valley() -> GameCalendar {
    let builder = GameCalendar::four_seasons()
        .to_builder()
        .festival(Festival::new("Egg Hunt", "Spring", 13));
    builder.moon(Moon::new("Pale", 28)).build().unwrap()
}

fn spring(day: u32, hour: u32) -> Timestamp {
    valley()
        .timestamp(Date::new(1, 1, day), hm(hour, 0))
        .unwrap()
}

fn read<T: DeserializeOwned>(value: &str) -> T {
    toml::from_str::<BTreeMap<String, T>>(&format!("value = {value}"))
        .unwrap()
        .remove("value")
        .unwrap()
}

const SHOP: &str = r#"{ hours = [["9:00", "12:00"], ["13:00", "17:00"]], days = { except = [{ weekday = "Wednesday" }, { festival = true }] } }"#;

#[test]
fn a_shop_shuts_for_lunch_wednesdays_and_festivals() {
    let (shop, hours) = (read::<Timetable>(SHOP).bind(&valley()).unwrap(), |count| {
        CalendarUnits::EARTH.hours(count).unwrap()
    });
    assert_eq!(shop.open_time(spring(1, 0), spring(28, 23)), Ok(hours(161)));
    assert_eq!(shop.next_opening(spring(12, 17)), Some(spring(14, 9)));
    assert_eq!(
        shop.add_open_time(spring(12, 15), hours(6)),
        Ok(spring(14, 14))
    );
    assert_eq!(
        shop.add_open_time(spring(12, 15), hours(2)),
        Ok(spring(12, 17))
    );
    assert_eq!(
        shop.add_open_time(spring(12, 15), hours(-1))
            .unwrap_err()
            .kind(),
        ErrorKind::Negative
    );
    assert_eq!(
        shop.add_open_time(spring(1, 0), Micros::MAX)
            .unwrap_err()
            .kind(),
        ErrorKind::Overflow
    );

    // A year has 96 days that are not Wednesdays, and the festival is on one of them.
    let much_later = valley()
        .timestamp(Date::new(100_001, 1, 1), hm(0, 0))
        .unwrap();
    assert_eq!(
        shop.open_time(Timestamp::EPOCH, much_later),
        Ok(hours(100_000 * 95 * 7))
    );
    assert_eq!(
        shop.add_open_time(Timestamp::EPOCH, hours(100_000 * 95 * 7 + 1)),
        Ok(much_later + hours(10))
    );
}

#[test]
fn each_form_in_a_file_is_what_its_constructor_makes() {
    let (tuesday, window) = (
        Recurrence::weekly("Tuesday", hm(9, 0)),
        Timetable::new().hours(hm(9, 0), hm(18, 0)),
    );
    for (text, rule) in [
        ("{ hourly = 20 }", Recurrence::hourly(20)),
        ("{ each_minutes = 10.0 }", Recurrence::each_minutes(10)),
        (
            "{ offset = { rule = 'sunset', by = '-0:30' } }",
            Recurrence::sunset().offset(-SpanParts::new(0, 0, 30, 0)),
        ),
        (
            "{ offset = { rule = 'sunset', by = '2d' } }",
            Recurrence::sunset().offset(SpanParts::new(2, 0, 0, 0)),
        ),
        (
            "{ offset = { rule = 'sunset', by = '+0:00:90.5' } }",
            Recurrence::sunset().offset(Micros::from_millis(90_500)),
        ),
        (
            "{ every_nth = { rule = { weekly = { weekday = 'Tuesday', time = '9:00' } }, n = 2 } }",
            tuesday.every_nth(2),
        ),
        (
            "{ every_nth = { rule = 'each_day', n = 2, from = 5 } }",
            Recurrence::each_day().every_nth_from(2, at(5)),
        ),
        (
            "{ during = { rule = 'each_hour', timetable = { hours = [['9:00', '18:00']] } } }",
            Recurrence::each_hour().during(window.clone()),
        ),
        (
            "{ opens = { hours = [['9:00', '18:00']] } }",
            Recurrence::opens(window.clone()),
        ),
        (
            "{ closes = { hours = [[09:00:00, 18:00:00]] } }",
            Recurrence::closes(window),
        ),
    ] {
        assert_eq!(read::<Recurrence>(text), rule, "{text}");
    }
    let all = DayFilter::new;
    for (text, filter) in [
        (
            "{ weekday = ['Tuesday', 5], season = 'Spring' }",
            all()
                .weekdays(["Tuesday"])
                .weekdays([5])
                .seasons(["Spring"]),
        ),
        (
            "{ month = 2, day = 13.0, festival = 'Egg Hunt' }",
            all().months([2]).days([13]).festivals(["Egg Hunt"]),
        ),
        (
            "{ moon = { name = 'Pale', phase = 'Full Moon' } }",
            all().moon_phases("Pale", ["Full Moon"]),
        ),
        (
            "{ except = { festival = true } }",
            all().except(all().any_festival()),
        ),
    ] {
        assert_eq!(read::<DayFilter>(text), filter, "{text}");
    }
    let workdays = read::<DayFilter>("{ festival = false }")
        .bind(&valley())
        .unwrap();
    assert_eq!(
        [12, 13].map(|day| workdays.matches(spring(day, 0))),
        [true, false]
    );

    let routine =
        "[{ days = { weekday = 'Friday' }, steps = [['6:00', 1]] }, { steps = [['7:00', 2]] }]";
    assert_eq!(
        read::<Routine<u8>>(routine),
        Routine::new()
            .on(all().weekdays(["Friday"]), [(hm(6, 0), 1)])
            .on(all(), [(hm(7, 0), 2)])
    );
    for faulty in [
        "",
        "-",
        "30",
        "1:",
        "--1:00",
        "1:+5",
        "d",
        "1:00:00.0000001",
        "0:00:99999999999999",
    ] {
        assert!(faulty.parse::<RuleOffset>().is_err(), "{faulty:?}");
    }
}

#[test]
fn faults_are_named_with_their_key() {
    let rules = [
        "{ hourly = 60 }",
        "{ each_minutes = 7 }",
        "{ each_minutes = 0 }",
        "{ offset = { rule = { every = 5 }, by = '1:00' } }",
        "{ offset = { rule = 'each_day', by = '999999999999d' } }",
        "{ every_nth = { rule = 'each_day', n = 0 } }",
        "{ opens = {} }",
        "{ opens = { hours = [['9:00', '25:00']] } }",
        "{ closes = { days = { weekday = [] } } }",
        "{ closes = { days = { except = [{}, { season = 'Autumn' }] } } }",
        "{ opens = { days = { weekday = 'Monday', day = 2 } } }",
        "{ opens = { days = { moon = { name = 'Pale', phase = 'Blue' } } } }",
        "{ during = { rule = { daily = '3:00' }, timetable = { hours = [['9:00', '18:00']] } } }",
        "{ during = { rule = { every_nth = { rule = 'each_day', n = 7 } }, timetable = { days = { weekday = 2 } } } }",
    ];
    let mut messages = Vec::from(rules.map(|text| {
        let error = valley()
            .next_occurrence(&read(text), Timestamp::EPOCH)
            .unwrap_err();
        format!("{text}\n    {:?}: {error}", error.kind())
    }));
    for text in [
        "[]",
        "[{ steps = [['6:00', 1], ['6:00', 2]] }]",
        "[{ steps = [['24:00', 1]] }]",
        "[{ steps = [['6:00', 1]] }, { days = { weekday = 'Sunday' }, steps = [['9:00', 2]] }]",
        "[{ days = { festival = true }, steps = [] }, { days = { festival = false }, steps = [['6:00', 1]] }, { steps = [] }]",
    ] {
        let error = read::<Routine<u8>>(text).bind(&valley()).unwrap_err();
        messages.push(format!("{text}\n    {:?}: {error}", error.kind()));
    }
    insta::assert_snapshot!("faults", messages.join("\n"));
}

#[test]
fn nesting_is_limited_when_bound_and_when_loaded() {
    let filter = |depth| {
        (1..depth).fold(DayFilter::new().days([1]), |inner, _| {
            DayFilter::new().except(inner)
        })
    };
    let rule = |depth, days| {
        (0..depth).fold(
            Recurrence::opens(Timetable::new().days(days)),
            |inner, _| inner.every_nth(2),
        )
    };
    let deepest = rule(limits::NESTING, filter(limits::NESTING));
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&deepest).unwrap()),
        Ok(deepest.clone())
    );
    assert_eq!(
        valley().next_occurrence(&deepest, spring(3, 0)),
        Ok(Some(
            spring(2, 0) + CalendarUnits::EARTH.days(256 * 28).unwrap()
        ))
    );
    for too_deep in [
        rule(limits::NESTING + 1, filter(1)),
        rule(0, filter(limits::NESTING + 1)),
    ] {
        assert_eq!(
            valley()
                .next_occurrence(&too_deep, at(0))
                .unwrap_err()
                .kind(),
            ErrorKind::LimitExceeded
        );
    }

    // The first byte of an offset says that another rule follows.
    let offset = postcard::to_allocvec(&Recurrence::each_day().offset(Micros::ZERO)).unwrap()[0];
    assert!(postcard::from_bytes::<Recurrence>(&vec![offset; 1_000_000]).is_err());
    assert!(postcard::from_bytes::<DayFilter>(&b"\x01\x06except\x01".repeat(100_000)).is_err());
}

#[test]
fn days_that_do_not_repeat_are_summed_to_the_end_of_time() {
    let moon = Moon::new("Odd", Days::new(295_305_901, 10_000_000).unwrap());
    let calendar = GameCalendar::four_seasons()
        .to_builder()
        .moon(moon)
        .build()
        .unwrap();
    let full = Timetable::new().days(DayFilter::new().moon_phases("Odd", ["Full Moon"]));
    let open = full
        .bind(&calendar)
        .unwrap()
        .open_time(Timestamp::EPOCH, Timestamp::MAX)
        .unwrap();
    // The phase is an eighth of the period.
    let day = 86_400_000_000;
    assert!(
        (open.as_micros() - i64::MAX / 8).abs() < 100 * day,
        "{open}"
    );

    // A timetable opens as the moon enters the phase, in any year.
    let far = Timestamp::from_micros(i64::MAX / 2);
    let entering = calendar.next_occurrence(&Recurrence::moon_phase("Odd", "Full Moon"), far);
    assert_eq!(
        calendar.next_occurrence(&Recurrence::opens(full), far),
        entering
    );
}

#[test]
fn a_huge_step_is_counted_and_not_walked() {
    let rule = Recurrence::each_minute().every_nth(u32::MAX);
    let found = valley()
        .occurrences(&rule, Timestamp::EPOCH, Timestamp::MAX)
        .unwrap()
        .take(2)
        .collect::<Vec<_>>();
    assert_eq!(
        found,
        [1, 2].map(|count| at(count * i64::from(u32::MAX) * 60_000_000))
    );
}
