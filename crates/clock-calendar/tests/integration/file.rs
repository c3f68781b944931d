//! The calendar file: written and read back, and typed in the ways that people type.

use clock_calendar::{ErrorKind, Festival, GameCalendar, Month, Weekday};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::random_world::world;
use crate::save_fixtures::every_key;
use crate::support::{at, harbour, seeded};

const HARBOUR: &str = include_str!("../fixtures/harbour.toml");
const EVERY_KEY: &str = include_str!("../fixtures/v1/calendar.toml");

/// Values that are wrong for most keys, and at the edge for some.
const ODD_VALUES: &[&str] = &[
    "0",
    "-1",
    "1",
    "100000",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999",
    "0.5",
    "1e300",
    "1e-300",
    "nan",
    "-inf",
    "true",
    "''",
    "'1/0'",
    "'ß'",
    "'4294967295:00'",
    "[]",
    "[[]]",
    "{}",
    "23:59:60",
    "1979-05-27",
    "{ '$x' = 1 }",
];

fn harbour_with(from: &str, to: &str) -> String {
    assert!(HARBOUR.contains(from), "{from}");
    HARBOUR.replace(from, to)
}

#[test]
fn the_harbour_file_is_the_harbour_calendar() {
    assert_eq!(GameCalendar::from_toml(HARBOUR), Ok(harbour()));
}

#[test]
fn a_file_is_written_as_a_designer_would_write_it() {
    insta::assert_snapshot!("written", every_key().to_toml().unwrap());
}

#[test]
fn a_messy_file_reads_like_a_clean_one() {
    let crlf = HARBOUR.replace("\r\n", "\n").replace('\n', "\r\n");
    for text in [
        format!("\u{feff}{HARBOUR}"),
        format!("\u{feff}{crlf}"),
        crlf,
        HARBOUR.trim_end().into(),
        harbour_with(" = ", "\t=\t"),
        harbour_with("\"", "'"),
        harbour_with("month = \"Bloom\"", "month = \" bLOOM \""),
        harbour_with("month = \"Bloom\"", "month = 2"),
        harbour_with("month = \"Bloom\"", "month = 2.0"),
        harbour_with("weekday = \"Anchor\"", "weekday = \"ANCHOR\""),
        harbour_with("days = 30", "days = 30.0"),
        harbour_with("days = 30", "days = \"30\""),
        harbour_with("days = 30", "days = \"30.0\""),
        harbour_with("every = 4 }]", "every = 4.0, at = [0.0], leap = true }]"),
        harbour_with("\"3:00\"", "\"03:00\""),
        harbour_with("\"3:00\"", "\" 3:00:00.000 \""),
        harbour_with("\"3:00\"", "03:00:00"),
        harbour_with("\"3:00\"", "03:00"),
        harbour_with("\"32/3\"", "\"64 / 6\""),
        harbour_with("\"32/3\"", "10.666666666666666"),
    ] {
        assert_eq!(GameCalendar::from_toml(&text), Ok(harbour()), "{text}");
    }
}

#[test]
fn a_reference_matches_in_any_letter_case_in_any_script() {
    for (name, reference) in [
        ("Оттепель", "ОТТЕПЕЛЬ"),
        ("Θέρος", "ΘΈΡΟΣ"),
        ("Großmond", "GROSSMOND"),
        ("Großmond", "GROẞMOND"),
        ("Ekim", "EKİM"),
        ("Kasım", "KASIM"),
        ("霜月", "\u{3000}霜月"),
    ] {
        let text = format!(
            "months = [{{ name = 'A', days = 1 }}, {{ name = '{name}', days = 9 }}]\n\
             festivals = [{{ name = '🎉', starts = {{ month = '{reference}', day = 2 }} }}]"
        );
        let months = GameCalendar::builder()
            .month(Month::new("A", 1))
            .month(Month::new(name, 9));
        let calendar = months.festival(Festival::new("🎉", 2, 2)).build().unwrap();
        assert_eq!(GameCalendar::from_toml(&text).as_ref(), Ok(&calendar));
        assert_eq!(calendar.month_position(reference), Ok(2));
        assert_eq!(
            calendar.parse("%Y %B %d", &format!("1 {reference} 1")),
            Ok(at(86_400_000_000))
        );
    }
}

#[test]
fn an_error_has_the_same_line_after_a_bom_and_with_crlf() {
    let text = harbour_with("day = 13", "day = 31").replace("\r\n", "\n");
    let line = text
        .lines()
        .position(|line| line.contains("day = 31"))
        .unwrap()
        + 1;
    for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
        assert_eq!(
            GameCalendar::from_toml(&text).unwrap_err().line(),
            Some(line)
        );
    }
}

#[test]
fn a_file_may_have_4_mib_and_no_more() {
    let mut text = format!("{HARBOUR}#{}", "-".repeat((4 << 20) - HARBOUR.len() - 1));
    assert_eq!(GameCalendar::from_toml(&text), Ok(harbour()));
    text.push('-');
    assert_eq!(
        GameCalendar::from_toml(&text).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
}

#[test]
fn a_file_of_countless_tables_is_refused_but_dots_in_comments_are_free() {
    let tables = format!("months = [{}]", "{ a.b = [] },".repeat(44_000));
    assert_eq!(
        GameCalendar::from_toml(&tables).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
    assert_eq!(
        GameCalendar::from_toml(&format!("# {tables}\n{HARBOUR}")),
        Ok(harbour())
    );
}

#[test]
fn deep_nesting_and_long_text_get_a_short_refusal() {
    let long = "k".repeat(20_000);
    for text in [
        format!("months = {}", "[".repeat(20_000)),
        format!("{}a = 1", "a.".repeat(20_000)),
        format!(
            "months = {}1{}",
            format!("{{ {}a = ", "a.".repeat(78)).repeat(78),
            " }".repeat(78)
        ),
        format!(
            "months = {}1{}",
            format!("{{ {}a = ", "a.".repeat(8)).repeat(24),
            " }".repeat(24)
        ),
        format!("{long} = 1"),
        format!("months = '{long}'"),
        format!("months = [{{ name = 'A', days = '{long}' }}]"),
        format!(
            "months = [{{ name = 'A', days = 1{} }}]",
            "0".repeat(20_000)
        ),
    ] {
        let message = GameCalendar::from_toml(&text).unwrap_err().to_string();
        assert!(message.len() < 500, "{}", &message[..500]);
    }
}

#[test]
fn any_odd_value_for_any_key_is_refused_on_a_line_or_is_written_back() {
    for start in EVERY_KEY
        .match_indices(" = ")
        .map(|(place, found)| place + found.len())
    {
        let end = start + EVERY_KEY[start..].find([',', '}', '\n']).unwrap();
        if EVERY_KEY[start..].starts_with(['{', '[']) {
            continue;
        }
        for value in ODD_VALUES {
            check_any_text(&format!(
                "{}{value}{}",
                &EVERY_KEY[..start],
                &EVERY_KEY[end..]
            ));
        }
    }
}

fn check_any_text(text: &str) {
    match GameCalendar::from_toml(text) {
        Ok(calendar) => assert_eq!(
            GameCalendar::from_toml(&calendar.to_toml().unwrap()),
            Ok(calendar)
        ),
        Err(error) => {
            assert!(
                error
                    .line()
                    .is_some_and(|line| line <= text.lines().count() + 1),
                "{error}"
            );
            assert!(!error.to_string().contains('\n'), "{error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_file_reads_back(world in world()) {
        let calendar = world.calendar();
        assert_eq!(GameCalendar::from_toml(&calendar.to_toml().unwrap()), Ok(calendar));
    }

    #[test]
    fn any_name_reads_back(name in "(?s)[\"'\\\\\n\r\t\u{0}\u{7f}\u{feff} #]{0,5}x.{0,20}") {
        let builder = GameCalendar::builder().name(&name).month(Month::new(&name, 1).starts_on(&name));
        let calendar = builder.weekdays([Weekday::new(&name)]).build().unwrap();
        assert_eq!(GameCalendar::from_toml(&calendar.to_toml().unwrap()), Ok(calendar));
    }

    #[test]
    fn no_damage_to_a_file_panics(
        place in any::<Index>(),
        removed in prop_oneof![0..3usize, 0..60usize],
        inserted in prop_oneof![".{0,3}", "[\\[\\]{}\"'=.,\n\r\\\\]{0,3}", select(ODD_VALUES).prop_map(String::from)],
    ) {
        let place = place.index(EVERY_KEY.chars().count());
        let (before, after) = (EVERY_KEY.chars().take(place), EVERY_KEY.chars().skip(place + removed));
        check_any_text(&before.clone().collect::<String>());
        check_any_text(&before.chain(inserted.chars()).chain(after).collect::<String>());
    }
}

#[test]
fn awkward_names_are_written_so_that_they_come_back() {
    for name in ["two\nlines", "a = { b }, [c] # \"d\" 'e'", "\\'''\"\"\""] {
        let calendar = GameCalendar::builder()
            .name(name)
            .weekdays([name])
            .month(clock_calendar::Month::new(name, 3))
            .build()
            .unwrap();
        assert_eq!(
            GameCalendar::from_toml(&calendar.to_toml().unwrap()),
            Ok(calendar)
        );
    }
}

#[test]
fn am_and_pm_are_halves_of_the_calendars_own_day() {
    let read = |hours: u32, time: &str| {
        GameCalendar::from_toml(&format!(
            "units = {{ hours_per_day = {hours} }}
            months = [{{ name = 'Thaw', days = 9 }}]
            seasons = [{{ name = 'All', starts = {{ month = 'tha', day = 1 }}, sunrise = '{time}', sunset = '{time}' }}]
            times_of_day = [{{ name = 'Day', starts = '{time}' }}]"
        ))
    };
    for (hours, written, meant) in [
        (24, "6 AM", "6:00"),
        (24, "6:00 pm", "18:00"),
        (24, "12am", "0:00"),
        (24, " 12:30:05\u{202f}P.M. ", "12:30:05"),
        (20, "6 PM", "16:00"),
        (20, "10 am", "0:00"),
    ] {
        assert_eq!(
            read(hours, written).unwrap(),
            read(hours, meant).unwrap(),
            "{written}"
        );
    }
    assert_eq!(
        read(20, "11 pm").unwrap_err().to_string(),
        "line 4: times_of_day[0].starts is 11:00 PM, but the hour of a half day must be from 1 to 10"
    );
    for faulty in ["0 am", "pm", "6 xm", "6 pm pm", "-6 pm"] {
        assert!(read(24, faulty).is_err(), "{faulty}");
    }
}
