//! Stages and routines that are named in the settings.

use clock_host::*;
use proptest::prelude::*;

use crate::support::*;

const FARM: &str = include_str!("../fixtures/v1/settings_stages_routines.toml");
const SHORT_DAYS: &str = "calendars.short = { units.hours_per_day = 20, weekdays = ['Ebb'], months = [{ name = 'A', days = 9 }] }\n";

#[track_caller]
fn farm_with(old: &str, new: &str) -> Result<HostSettings, Error> {
    assert!(FARM.contains(old), "{old}");
    HostSettings::from_toml(&FARM.replacen(old, new, 1))
}

fn wheat() -> Stages {
    Stages::new([("seed", SpanParts::new(1, 0, 0, 0))], "ripe").unwrap()
}

fn daily(time: HoursTime, step: &str) -> Routine<String> {
    Routine::new().on(DayFilter::new(), [(time, step.into())])
}

#[test]
fn the_file_with_stages_and_routines_loads() {
    let bush = [
        ("young", SpanParts::new(2, 12, 0, 0)),
        (
            "bare",
            SpanParts::new(0, 0, 90, 0).with_microseconds(250_000),
        ),
        ("berries", SpanParts::new(3, 0, 0, 0)),
    ];
    let bush = Stages::looping(bush, "bare").unwrap();
    let fridays = DayFilter::new()
        .weekdays(["Friday"])
        .except(DayFilter::new().days([5]));
    let outing = [
        (hour(8), "market".into()),
        (HoursTime::new(18, 30, 0), "tavern".into()),
    ];
    let baker = Routine::new()
        .on(fridays, outing)
        .on(DayFilter::new(), [(hour(5), "bakery".into())]);

    let read = HostSettings::from_toml(FARM).unwrap();
    assert!(
        read.stages()
            .eq([("berry bush", &bush), ("wheat", &wheat())])
    );
    assert!(read.routines().eq([("baker", &baker)]));
    let written = read.to_toml().unwrap();
    assert_eq!(HostSettings::from_toml(&written), Ok(read));
    insta::assert_snapshot!("written", written);
}

#[test]
fn a_messy_file_reads_as_the_clean_one() {
    let clean = HostSettings::from_toml(FARM);
    let from_windows = format!("\u{feff}{}", FARM.replace('\n', " \t\r\n"));
    assert_eq!(HostSettings::from_toml(&from_windows), clean);
    for (old, new) in [
        ("\"2d 12h\"", "' 2 Days 12.0 hours '"),
        ("then = \"bare\"", "then = ' BARE'"),
        ("day = 5", "day = 5.0"),
        ("day = 5", "day = ['5']"),
        ("\"8:00\"", "08:00:00"),
        ("\"8:00\"", "'8 am'"),
        ("\"18:30\"", "'6:30 P.M.'"),
    ] {
        assert_eq!(farm_with(old, new), clean, "{new}");
    }
}

#[test]
fn an_error_names_the_key_and_the_line() {
    let refusals = [
        (6, "stages.wheat[0].lasts", "\"1d\"", "1"),
        (6, "stages.wheat[0].lasts", "\"1d\"", "'1.5d'"),
        (6, "stages.wheat[0].lasts", "\"1d\"", "'0d'"),
        (6, "stages.wheat[0].lasts", ", lasts = \"1d\"", ""),
        (6, "stages.wheat[0]", "lasts", "last"),
        (6, "stages.wheat", "\"1d\"", "'999999999d'"),
        (6, "stages.wheat", "wheat = [", "wheat = [] # "),
        (6, "stages. ", "wheat", "' '"),
        (7, "stages.berry bush", "wheat", "'Berry Bush'"),
        (9, "stages.berry bush[1].name", "\"bare\"", "'Young'"),
        (
            9,
            "stages.berry bush[1].then",
            "0.25s\"",
            "0.25s\", then = 'young'",
        ),
        (
            10,
            "stages.berry bush[2].then",
            "then = \"bare\"",
            "then = 'bear'",
        ),
        (10, "stages.berry bush[2].lasts", ", then = \"bare\"", ""),
        (14, "routines.idler", "baker", "idler = []\nbaker"),
        (
            15,
            "routines.baker",
            "baker",
            "Baker = [{ steps = [['1:00', 'a']] }]\nbaker",
        ),
        (15, "routines.baker[0].days.weekday", "Friday", "Freeday"),
        (15, "routines.baker[0].steps[1]", "18:30", "8:00"),
        (15, "routines.baker[0].steps[0]", "\"], [\"", "\", \""),
        (16, "routines.baker[1].steps[0]", "5:00", "25:00"),
        (16, "routines.baker[1].steps[0]", "5:00", "13 pm"),
        (16, "routines.baker[1].steps[0]", ", \"bakery\"", ""),
        (
            16,
            "routines.baker[1].steps[0]",
            "[[\"5:00\", \"bakery\"]]",
            "['5:00', 'bakery']",
        ),
        (16, "routines.baker[1].steps[0][0]", "5:00", "dawn"),
        (16, "routines.baker[1].steps[0][1]", "\"bakery\"", "7"),
    ]
    .map(|(line, path, old, new)| {
        let error = farm_with(old, new).unwrap_err();
        let place = (error.line(), error.key_path());
        assert_eq!(place, (Some(line), Some(path.into())), "{error}");
        format!("{old:?} -> {new:?}\n    {:?}: {error}", error.kind())
    });
    insta::assert_snapshot!("refusals", refusals.join("\n"));
}

#[test]
fn a_routine_must_fit_a_calendar_that_is_used_or_defined() {
    let read = |before: &str, days: &str| {
        let routine = format!("routines.a = [{{ days = {{ {days} }}, steps = [['1:00', 'b']] }}]");
        HostSettings::from_toml(&format!("{before}\n{routine}"))
    };
    let farm = "clocks = [{ name = 'farm', calendar = 'four_seasons' }]";
    let both = "clocks = [{ name = 'farm', calendar = 'four_seasons' }, { name = 'earth' }]";
    for (before, days, fits) in [
        ("", "month = 'May'", true),
        ("", "month = 'Spring'", false),
        (farm, "month = 'Spring'", true),
        (farm, "month = 'May'", false),
        (both, "month = 'May'", true),
        (SHORT_DAYS, "month = 'May'", true),
        (&format!("{SHORT_DAYS}{farm}"), "weekday = 'Ebb'", true),
    ] {
        assert_eq!(read(before, days).is_ok(), fits, "{before} {days}");
    }
    let error = read(&format!("{SHORT_DAYS}{both}"), "month = 'Mud'").unwrap_err();
    assert!(error.to_string().contains("\"Spring\""), "{error}");
}

#[test]
fn a_half_day_is_read_only_where_the_calendars_agree() {
    let read = |calendar: &str, time: &str| {
        HostSettings::from_toml(&format!(
            "{SHORT_DAYS}clocks = [{{ name = 'a', calendar = '{calendar}' }}]
            routines.a = [{{ steps = [['{time}', 'b']] }}]"
        ))
    };
    // Noon is at 10:00 in a day of 20 hours, so that day has no 11 pm.
    for (calendar, time, expected) in [
        ("short", "6 pm", 16),
        ("gregorian", "6 am", 6),
        ("gregorian", "11 pm", 23),
    ] {
        let settings = read(calendar, time).unwrap();
        assert!(
            settings.routines().eq([("a", &daily(hour(expected), "b"))]),
            "{time}"
        );
    }
    assert_eq!(kind(read("gregorian", "6 pm")), ErrorKind::Inconsistent);
}

#[test]
fn a_routine_that_would_not_read_back_is_not_written() {
    let mut settings = HostSettings::new();
    settings
        .add_routine("owl", daily(hour(30), "hunt"))
        .unwrap();
    let path = settings.to_toml().unwrap_err().key_path();
    assert_eq!(path.as_deref(), Some("routines.owl[0].steps[0]"));
}

#[test]
fn a_bad_name_is_refused_and_changes_nothing() {
    let mut settings = HostSettings::new();
    settings.add_stages("Épi", wheat()).unwrap();
    settings.add_routine("Épi", daily(hour(1), "a")).unwrap();
    let before = settings.clone();
    for (name, expected) in [
        (" éPI", ErrorKind::DuplicateName),
        (" ", ErrorKind::OutOfRange),
        (&"n".repeat(257), ErrorKind::LimitExceeded),
    ] {
        assert_eq!(kind(settings.add_stages(name, wheat())), expected);
        assert_eq!(kind(settings.add_routine(name, Routine::new())), expected);
    }
    assert_eq!(settings, before);
}

#[test]
fn ten_thousand_of_each_fit_in_a_file_and_no_more() {
    let mut settings = HostSettings::new();
    for name in (0..10_000).map(|index| index.to_string()) {
        settings.add_stages(&name, wheat()).unwrap();
        settings.add_routine(&name, daily(hour(1), "a")).unwrap();
    }
    assert_eq!(
        kind(settings.add_stages("x", wheat())),
        ErrorKind::LimitExceeded
    );
    assert_eq!(
        kind(settings.add_routine("x", Routine::new())),
        ErrorKind::LimitExceeded
    );
    assert!(HostSettings::from_toml(&settings.to_toml().unwrap()) == Ok(settings));
}

#[test]
fn a_file_cut_short_never_causes_a_panic() {
    for length in 0..FARM.len() {
        if let Err(error) = HostSettings::from_toml(&FARM[..length]) {
            assert!(error.line().is_some(), "{error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_names_read_back_as_they_were(name in "[a-c.'\"\\\\\r\n\t\u{0} é#=\\[\\]{},]{0,8}[x7]") {
        let mut settings = HostSettings::new();
        let stages = Stages::looping([(&name, SpanParts::new(0, 36, 0, 0))], &name)?;
        settings.add_stages(&name, stages)?;
        settings.add_routine(&name, daily(hour(6).with_microsecond(1), &name))?;
        let text = settings.to_toml()?;
        prop_assert_eq!(HostSettings::from_toml(&text), Ok(settings), "{}", text);
    }
}
