//! Reading and writing the file that designers edit.

use std::fs;
use std::time::Duration;

use clock_host::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::save_fixtures::fixture_path;
use crate::support::*;

const VALLEY: &str = r#"pacing = "600/7"          # or 1000, 0.5, { game_seconds = 600, real_seconds = 7 }
drive_mode = "process"    # physics_process, manual
max_delta_ms = 250

[calendars.valley]        # the calendar file's keys
months = [{ name = "Spring", days = 28 }, { name = "Fall", days = 28 }]

[[clocks]]
name = "world"
calendar = "valley"       # or a preset: gregorian (the default), four_seasons
speed_multiplier = 1
start = { year = 1, month = "Spring", day = 1, time = "6:00" }
"#;

#[track_caller]
fn valley_with(old: &str, new: &str) -> Result<HostSettings, Error> {
    assert!(VALLEY.contains(old), "{old}");
    HostSettings::from_toml(&VALLEY.replacen(old, new, 1))
}

#[test]
fn a_typical_file_builds_its_host() {
    let calendar = GameCalendar::builder()
        .month(Month::new("Spring", 28))
        .month(Month::new("Fall", 28));
    let mut expected = TimeHost::new();
    expected.set_pacing(ClockPacing::new(rate(600, 7)));
    expected.set_max_delta(Some(Duration::from_millis(250)));
    expected
        .add_clock("world", clock_at(calendar.build().unwrap(), at(6 * 3_600)))
        .unwrap();
    assert_eq!(
        HostSettings::from_toml(VALLEY).unwrap().build(),
        Ok(expected)
    );
}

#[test]
fn the_version_1_file_loads() {
    let mut expected = HostSettings::new();
    expected.set_pacing(ClockPacing::new(rate(600, 7)));
    expected.set_drive_mode(DriveMode::PhysicsProcess);
    expected
        .set_max_delta(Some(Duration::from_micros(62_500)))
        .unwrap();
    expected.add_calendar("mainland", months_of(10)).unwrap();
    let start = at((30 + 10 + 2) * 86_400 + 6 * 3_600 + 30 * 60 + 15) + ms(250);
    for clock in [
        ClockSettings::new("world")
            .with_calendar("mainland")
            .with_speed_multiplier(rate(1, 3))
            .with_start(start),
        ClockSettings::new("dream")
            .with_calendar("four_seasons")
            .with_speed_multiplier(rate(30, 1)),
        ClockSettings::new("earth"),
    ] {
        expected.add_clock(clock).unwrap();
    }
    let read = HostSettings::from_toml(&fs::read_to_string(fixture_path("settings.toml")).unwrap())
        .unwrap();
    assert_eq!(read, expected);
    assert_eq!(
        (read.pacing(), read.drive_mode(), read.max_delta()),
        (
            Some(ClockPacing::new(rate(600, 7))),
            Some(DriveMode::PhysicsProcess),
            Some(Some(Duration::from_micros(62_500)))
        )
    );
    assert!(
        read.clocks()
            .map(ClockSettings::name)
            .eq(["world", "dream", "earth"])
    );
    insta::assert_snapshot!("written", read.to_toml().unwrap());
}

#[test]
fn the_file_with_day_shares_loads() {
    let shares = DayShares::new([(hour(6), 21), (HoursTime::new(18, 30, 0), 9)]).unwrap();
    let mut expected = HostSettings::new();
    for (name, shares) in [("world", Some(shares)), ("cave", None)] {
        let clock = ClockSettings::new(name).with_day_shares(shares);
        expected.add_clock(clock).unwrap();
    }
    let file = fs::read_to_string(fixture_path("settings_day_shares.toml")).unwrap();
    assert_eq!(HostSettings::from_toml(&file), Ok(expected));
}

#[test]
fn a_pacing_can_be_written_in_many_ways() {
    for (text, expected) in [
        ("1000", rate(1_000, 1)),
        ("0.5", rate(1, 2)),
        ("0.1", rate(1, 10)),
        ("0", Rate::ZERO),
        ("' 2x '", rate(2, 1)),
        ("{ game_seconds = 600, real_seconds = 7 }", rate(600, 7)),
        ("{ real_seconds = 0.7, game_seconds = 60.0 }", rate(600, 7)),
    ] {
        assert_eq!(
            valley_with("\"600/7\"", text).unwrap().pacing(),
            Some(ClockPacing::new(expected)),
            "{text}"
        );
    }
}

#[test]
fn a_messy_file_reads_as_the_clean_one() {
    let clean = HostSettings::from_toml(VALLEY).unwrap();
    assert_eq!(
        HostSettings::from_toml(&format!("\u{feff}{}", VALLEY.replace('\n', " \t\r\n"))).unwrap(),
        clean
    );
    assert_eq!(HostSettings::from_toml(VALLEY.trim_end()).unwrap(), clean);
    for (old, new) in [
        ("\"process\"", "' Process '"),
        ("250", "250.0"),
        ("250", "' 250'"),
        ("= \"valley\"", "= ' VALLEY '"),
        ("multiplier = 1", "multiplier = 1.0"),
        ("multiplier = 1", "multiplier = '1x'"),
        ("year = 1", "year = '1'"),
        ("day = 1", "day = 1.0"),
        ("month = \"Spring\"", "month = 'spring '"),
        ("month = \"Spring\"", "month = 1"),
        ("year = 1, month = \"Spring\", day = 1, ", ""),
        ("\"6:00\"", "'06:00:00'"),
        ("\"6:00\"", "06:00:00"),
    ] {
        assert_eq!(valley_with(old, new).as_ref(), Ok(&clean), "{new}");
    }
}

#[test]
fn a_start_defaults_to_the_first_month_that_its_year_has() {
    let text =
        "calendars.gregorian.months = [{ name = 'Leap', days = 0 }, { name = 'Rest', days = 5 }]
        calendars.gregorian.leap_rules = [{ month = 'Leap', days = 1, years = [{ every = 4 }] }]
        clocks = [{ name = 'a', start = { year = 3 } }, { name = 'b', start = { year = 4 } }]";
    let host = HostSettings::from_toml(text).unwrap().build().unwrap();
    assert!(
        host.clocks()
            .map(|(.., clock)| clock.date_time().date())
            .eq([Date::new(3, 2, 1), Date::new(4, 1, 1)])
    );
}

#[test]
fn an_error_names_the_key_and_the_line() {
    let refusals = [
        (1, "pacing =", "paceing ="),
        (1, "\"600/7\"", "600/7"),
        (1, "\"600/7\"", "'600/0'"),
        (1, "\"600/7\"", "-1"),
        (1, "\"600/7\"", "nan"),
        (1, "\"600/7\"", "true"),
        (1, "\"600/7\"", "{ game_seconds = 600 }"),
        (1, "\"600/7\"", "{ game_seconds = 600, real_seconds = 0 }"),
        (
            1,
            "\"600/7\"",
            "{ game_seconds = 1e12, real_seconds = 1e-9 }",
        ),
        (2, "\"process\"", "'auto'"),
        (2, "\"process\"", "0"),
        (3, "250", "0"),
        (3, "250", "-5"),
        (3, "250", "inf"),
        (3, "250", "86400001"),
        (3, "250", "'250ms'"),
        (4, "250", "250\npacing = 1"),
        (6, "days = 28", "days = -1"),
        (6, "months =", "month ="),
        (5, "[calendars.valley]", "[calendars.' ']"),
        (
            6,
            "[calendars.valley]",
            "calendars.Valley.months = [{ name = 'A', days = 1 }]\n[calendars.valley]",
        ),
        (8, "[[clocks]]", "[clocks]"),
        (8, "name = \"world\"", ""),
        (9, "\"world\"", "''"),
        (
            11,
            "name = \"world\"",
            "name = 'world'\n[[clocks]]\nname = 'world'",
        ),
        (10, "= \"valley\"", "= 'hill'"),
        (11, "speed_multiplier = 1", "speed = 1"),
        (11, "multiplier = 1", "multiplier = -0.5"),
        (12, "year = 1", "year = 9999999"),
        (12, "year = 1", "year = 1.5"),
        (12, "month = \"Spring\"", "month = 'Summer'"),
        (12, "month = \"Spring\"", "month = 3"),
        (12, "day = 1", "day = 29"),
        (12, "day = 1", "day = 0"),
        (12, "day = 1", "day = -1"),
        (12, "\"6:00\"", "'24:00'"),
        (12, "\"6:00\"", "'dawn'"),
        (12, "start = {", "start = '1-1-1' # {"),
        (12, "start = {", "start = 2024-03-01 # {"),
    ]
    .map(|(line, old, new)| {
        let error = valley_with(old, new).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        format!("{old:?} -> {new:?}\n    {:?}: {error}", error.kind())
    });
    insta::assert_snapshot!("refusals", refusals.join("\n"));
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let clocks: String = (0..10_001)
        .map(|index| format!("[[clocks]]\nname = '{index}'\n"))
        .collect();
    for text in [clocks, "#".repeat((8 << 20) + 1)] {
        assert_eq!(
            kind(HostSettings::from_toml(&text)),
            ErrorKind::LimitExceeded
        );
    }
}

#[test]
fn a_file_cut_short_never_causes_a_panic() {
    for length in 0..VALLEY.len() {
        match HostSettings::from_toml(&VALLEY[..length]) {
            Ok(settings) => drop(settings.build().unwrap()),
            Err(error) => assert!(error.line().is_some(), "{error}"),
        }
    }
}

/// Months whose names are the same, look like positions, or need quoting.
fn awkward_months() -> GameCalendar {
    let months =
        ["Twin", "twin", "1", " \"Récolte\" ", "7"].map(|name| Month::new(name, 9).day_offset(2));
    months
        .into_iter()
        .fold(GameCalendar::builder(), CalendarBuilder::month)
        .epoch_year(-40)
        .build()
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn written_settings_read_back_equal(
        pacing in option::of(any_rate()),
        mode in option::of(select(&[DriveMode::Process, DriveMode::PhysicsProcess, DriveMode::Manual][..])),
        cap in option::of(option::of(any_u64().prop_map(|nanos| Duration::from_nanos(nanos % 86_400_000_000_000 + 1)))),
        name in "[a-c.'\"\\\\\n é]{0,5}x",
        clocks in vec((0..4usize, option::of(any_rate()), any_timestamp()), 0..5),
    ) {
        let mut settings = HostSettings::new();
        pacing.into_iter().for_each(|rate| settings.set_pacing(ClockPacing::new(rate)));
        mode.into_iter().for_each(|mode| settings.set_drive_mode(mode));
        cap.into_iter().try_for_each(|cap| settings.set_max_delta(cap))?;
        settings.add_calendar(&name, awkward_months())?;
        settings.add_calendar("harbour", harbour())?;
        for (index, (calendar, speed, start)) in clocks.into_iter().enumerate() {
            let mut clock = ClockSettings::new(format!("{name}{index}")).with_start(start);
            if let Some(&calendar) = [&name, "HARBOUR", "four_seasons"].get(calendar) {
                clock = clock.with_calendar(calendar);
            }
            settings.add_clock(speed.into_iter().fold(clock, ClockSettings::with_speed_multiplier))?;
        }
        let text = settings.to_toml()?;
        prop_assert_eq!(HostSettings::from_toml(&text), Ok(settings), "{}", text);
    }
}

#[test]
fn an_error_gives_its_key_path() {
    for (old, new, path) in [
        ("days = 28", "days = -1", "calendars.valley.months[0].days"),
        ("year = 1", "year = 1.5", "clocks[0].start.year"),
    ] {
        let error = valley_with(old, new).unwrap_err();
        assert_eq!(error.key_path().as_deref(), Some(path));
    }
}

#[test]
fn a_start_may_have_an_abbreviation_and_a_half_day() {
    let read = |start: &str| {
        HostSettings::from_toml(&format!("clocks = [{{ name = 'a', start = {start} }}]")).unwrap()
    };
    assert_eq!(
        read("{ month = 'sep', time = '6 pm' }"),
        read("{ month = 9, time = '18:00' }")
    );
}
