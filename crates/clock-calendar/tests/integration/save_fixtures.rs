//! Files in each format version, which every later release must load. Never edit or regenerate
//! them.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use clock_calendar::{
    CalendarUnits, ClockPacing, Date, DayFilter, Days, Era, Festival, GameCalendar, HoursTime,
    LeapRule, Micros, MissingDay, Month, Moon, Rate, Recurrence, Routine, Season, SpanParts,
    TimeOfDay, Timestamp, Timetable, WeekRestart, Weekday, YearPattern,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::hm;

pub fn every_key() -> GameCalendar {
    let days = |numerator: i64, denominator: u64| Days::new(numerator, denominator).unwrap();
    let pale = Moon::new("Pale", days(32, 3))
        .new_on(1, "Thaw", 2)
        .offset(days(-1, 2))
        .reset_every(4);
    GameCalendar::builder()
        .name("Тихая гавань")
        .units(CalendarUnits::new(40, 90, 20).unwrap())
        .epoch_year(-300)
        .epoch_weekday("Bell")
        .weekdays([
            Weekday::new("Anchor"),
            Weekday::new("Bell").abbreviation("Bl"),
            Weekday::new("Cleat"),
        ])
        .week_restarts(WeekRestart::Year)
        .year_names(4, ["Ox", "Hare"])
        .month(Month::new("Thaw", 30).abbreviation("Tw").starts_on("Cleat"))
        .month(Month::new("Lantern", 0).intercalary().outside_week())
        .month(Month::new("Frost", 29).day_offset(-1))
        .month(Month::new("Frost", 10))
        .leap_rule(LeapRule::new(
            "Lantern",
            2,
            YearPattern::new()
                .every(400)
                .except_every(100)
                .every_at(8, [3, 6, 0]),
        ))
        .leap_rule(LeapRule::new(4, -1, YearPattern::new().every(5)))
        .season(
            Season::new("Summer", "Thaw", 5)
                .sunrise(hm(4, 75))
                .sunset(HoursTime::new(17, 0, 30)),
        )
        .season(Season::new("Winter", 3, 20))
        .moon(pale.phases([("Dark", days(1, 1)), ("Lit", days(29, 3))]))
        .moon(Moon::new("Plain", days(2_953_059, 100_000)))
        .moon(Moon::new("Blank", 7).phases::<&str, u32>([]))
        .time_of_day(TimeOfDay::new("Day", hm(3, 0)))
        .time_of_day(
            TimeOfDay::new("Night", hm(17, 0).with_microsecond(250_000)).transition(hm(2, 0)),
        )
        .festival(
            Festival::new("Regatta", 4, 9)
                .days(3)
                .years(YearPattern::new().every_at(2, [1])),
        )
        .festival(Festival::new("Lights", "Lantern", 1))
        .era(
            Era::first("Before the Flood")
                .abbreviation("BF")
                .counts_down(),
        )
        .era(Era::new("After", 6).restarts_count())
        .build()
        .unwrap()
}

pub fn every_rule() -> Vec<Recurrence> {
    vec![
        Recurrence::every(Micros::from_micros((1 << 53) + 1)),
        Recurrence::each_minute(),
        Recurrence::each_hour(),
        // The first release wrote each_day, each_week and each_month as these, which stay at
        // midnight.
        Recurrence::daily(hm(0, 0)),
        Recurrence::weekly(1, hm(0, 0)),
        Recurrence::monthly(1, hm(0, 0)),
        Recurrence::each_year(),
        Recurrence::daily(HoursTime::new(19, 75, 30).with_microsecond(250_000)),
        Recurrence::weekly("Bell", hm(9, 0)),
        Recurrence::monthly(30, hm(1, 2)).on_missing_day(MissingDay::Skip),
        Recurrence::nth_weekday(2, 3, hm(3, 4)),
        Recurrence::last_weekday("3", hm(5, 6)),
        Recurrence::yearly("Thaw", 13, hm(7, 8)),
        Recurrence::yearly(4, 10, hm(7, 8)).on_missing_day(MissingDay::Skip),
        Recurrence::any_season(),
        Recurrence::season("Summer"),
        Recurrence::any_time_of_day(),
        Recurrence::time_of_day("Night"),
        Recurrence::any_festival(),
        Recurrence::festival("Regatta"),
        Recurrence::moon_phase("Pale", 2),
        Recurrence::sunrise(),
        Recurrence::sunset(),
    ]
}

pub fn small_values() -> (
    Date,
    HoursTime,
    CalendarUnits,
    ClockPacing,
    [Days; 3],
    [MissingDay; 2],
    [WeekRestart; 3],
) {
    (
        Date::new(i64::MIN, 3, 9),
        HoursTime::new(19, 75, 30).with_microsecond(1),
        CalendarUnits::new(40, 90, 20).unwrap(),
        ClockPacing::new(Rate::new(600, 7).unwrap()),
        [
            Days::from(28),
            Days::new(32, 3).unwrap(),
            Days::new(-1, 2).unwrap(),
        ],
        [MissingDay::Clamp, MissingDay::Skip],
        [WeekRestart::Never, WeekRestart::Month, WeekRestart::Year],
    )
}

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, expected: &T) {
    let postcard = check_but_for_binary_writing(name, expected);
    assert_eq!(postcard::to_allocvec(expected).unwrap(), postcard);
}

/// Returns the binary fixture.
fn check_but_for_binary_writing<T>(name: &str, expected: &T) -> Vec<u8>
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let path = |extension: &str| {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/v1/{name}.{extension}"))
    };
    let [json, postcard] = ["json", "postcard"].map(|kind| fs::read(path(kind)).unwrap());
    assert_eq!(&serde_json::from_slice::<T>(&json).unwrap(), expected);
    assert_eq!(&postcard::from_bytes::<T>(&postcard).unwrap(), expected);

    assert_eq!(
        serde_json::to_string_pretty(expected).unwrap(),
        String::from_utf8(json)
            .unwrap()
            .replace("\r\n", "\n")
            .trim_end()
    );
    postcard
}

#[test]
#[cfg(feature = "toml")]
fn a_version_1_calendar_file_loads() {
    assert_eq!(
        GameCalendar::from_toml(include_str!("../fixtures/v1/calendar.toml")),
        Ok(every_key())
    );
}

#[test]
fn a_version_1_calendar_loads_and_its_text_is_still_written() {
    check_but_for_binary_writing("calendar", &every_key());
}

#[test]
fn version_1_spans_are_read_and_written() {
    let long = SpanParts::new(2, 0, 90, 0).with_microseconds(250_000);
    check(
        "spans",
        &[long, -SpanParts::new(0, 0, 30, 0), SpanParts::default()],
    );
    assert!(serde_json::to_string(&long.with_microseconds(1_000_000)).is_err());
    assert!(serde_json::from_str::<SpanParts>("\"--30m\"").is_err());
}

#[test]
fn version_1_recurrences_are_read_and_written() {
    check("recurrences", &every_rule());
}

#[test]
fn version_1_timetables_and_the_rules_made_of_them_are_read_and_written() {
    let days = DayFilter::new()
        .weekdays(["Bell"])
        .months([1, 3])
        .days([13])
        .seasons(["Summer"])
        .festivals(["Regatta"])
        .moon_phases("Pale", ["Full Moon"])
        .except(DayFilter::new().any_festival());
    let timetable = Timetable::new()
        .hours(hm(9, 0), hm(24, 0))
        .days(days.clone());
    let routine = Routine::new().on(days.clone(), [(hm(8, 30), "market".to_owned())]);
    let rules = vec![
        Recurrence::each_day(),
        Recurrence::each_week(),
        Recurrence::each_month(),
        Recurrence::hourly(15),
        Recurrence::each_minutes(10),
        Recurrence::opens(timetable.clone()),
        Recurrence::closes(Timetable::new()),
        Recurrence::sunset().offset(Micros::from_secs(-90)),
        Recurrence::sunrise().offset(CalendarUnits::default().split(Micros::from_secs(91_800))),
        Recurrence::each_day().every_nth(3),
        Recurrence::each_hour()
            .during(timetable.clone())
            .every_nth_from(2, Timestamp::MAX),
    ];
    let value = (days, timetable, routine, rules);
    check("timetables", &value);
}

#[test]
fn version_1_small_values_are_read_and_written() {
    check("values", &small_values());
}

#[test]
fn a_rule_in_a_data_file_may_go_by_its_constructors_name() {
    let text =
        r#"["each_day", "each_week", "each_month", { "monthly": { "day": 13, "time": "9:00" } }]"#;
    let expected = [
        Recurrence::each_day(),
        Recurrence::each_week(),
        Recurrence::each_month(),
        Recurrence::monthly(13, hm(9, 0)),
    ];
    assert_eq!(
        serde_json::from_str::<Vec<Recurrence>>(text).unwrap(),
        expected
    );
}

#[test]
fn a_version_2_calendar_is_read_and_written() {
    let fixture = include_bytes!("../fixtures/v2/calendar.postcard");
    assert_eq!(postcard::from_bytes(fixture), Ok(every_key()));
    assert_eq!(postcard::to_allocvec(&every_key()).unwrap(), fixture);
    let bytes = bincode::serialize(&every_key()).unwrap();
    assert_eq!(
        bincode::deserialize::<GameCalendar>(&bytes).unwrap(),
        every_key()
    );
}

#[test]
#[cfg(feature = "toml")]
fn the_keys_of_version_2_are_read_and_written() {
    for name in ["dawn", "drifting_seasons"] {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/v2")
            .join(name);
        let text = |extension| fs::read_to_string(stem.with_extension(extension)).unwrap();
        let calendar = GameCalendar::from_toml(&text("toml")).unwrap();
        let bytes = fs::read(stem.with_extension("postcard")).unwrap();
        assert_eq!(postcard::from_bytes(&bytes).as_ref(), Ok(&calendar));
        assert_eq!(postcard::to_allocvec(&calendar).unwrap(), bytes);
        assert_eq!(
            serde_json::from_str::<GameCalendar>(&text("json")).unwrap(),
            calendar
        );
    }
}

#[test]
fn a_newer_version_or_key_is_named_as_such() {
    // Postcard drops messages. Bincode keeps them, and writes a map as it does a list of pairs.
    fn load(save: impl Serialize) -> Result<GameCalendar, String> {
        bincode::deserialize(&bincode::serialize(&save).unwrap()).map_err(|error| error.to_string())
    }
    let with_month_key = |key: &str| {
        let month = (3u64, ("name", "Only"), ("days", 30i64), (key, false));
        load((1u32, vec![("months", vec![month])]))
    };
    assert_eq!(
        with_month_key("intercalary"),
        Ok(crate::support::one_month(30).build().unwrap())
    );
    assert_eq!(
        with_month_key("haunted").unwrap_err(),
        "the save has the key `haunted`, from a newer release"
    );
    assert_eq!(
        with_month_key("days").unwrap_err(),
        "duplicate field `days`"
    );
    assert_eq!(load((1u32, 0u64)).unwrap_err(), "missing field `months`");
    assert_eq!(
        load(2u32).unwrap_err(),
        "the save has format v3, from a newer release; this one reads up to v2"
    );
}
