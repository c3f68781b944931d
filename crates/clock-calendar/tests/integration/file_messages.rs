//! What a designer is told about a faulty file.

use clock_calendar::GameCalendar;

const HARBOUR: &str = include_str!("../fixtures/harbour.toml");
const MONTHS: &str = "months = [{ name = 'Thaw', days = 30 }, { name = 'Leap', days = 0 }]\n";

fn refusal(label: &str, text: &str) -> String {
    let error = GameCalendar::from_toml(text).expect_err(label);
    format!(
        "{}\n    {:?}: {error}\n",
        label.replace('\n', " ⏎ "),
        error.kind()
    )
}

/// Each edit changes the first place in the Harbour file that it fits.
fn edited(edits: &[(&str, &str)]) -> String {
    let harbour = HARBOUR.replace("\r\n", "\n");
    edits
        .iter()
        .map(|(from, to)| refusal(&format!("{from} → {to}"), &harbour.replacen(from, to, 1)))
        .collect()
}

#[test]
fn slips_of_typing_are_named() {
    insta::assert_snapshot!(
        "typing",
        edited(&[
            ("weekdays =", "weekday ="),
            ("[[festivals]]", "[[festival]]"),
            ("[[festivals]]", "[festivals]"),
            ("in_week", "in_weak"),
            ("days = 30", "Days = 30"),
            ("hours_per_day", "seconds_per_day"),
            ("days = 30\n", ""),
            (", day = 13", ""),
            ("days = 30", "days = 30\ndays = 31"),
            ("days = 30", "days 30"),
            ("days = 30", "days ="),
            ("days = 30", "days = 030"),
            ("days = 30", "days = 30.5"),
            ("days = 30", "days = \"thirty\""),
            ("days = 30", "days = 99999999999999999999"),
            ("name = \"Thaw\"", "name = Thaw"),
            ("name = \"Thaw\"", "name = “Thaw”"),
            ("name = \"Thaw\"", "name = \"Thaw"),
            ("name = \"Thaw\"", "name = 1"),
            ("month = \"Bloom\"", "month = \"Blo\u{a0}om\""),
            ("days = 30", "d.a.y.s.d.a.y.s.d.a = 30"),
            ("intercalary = true", "intercalary = \"yes\""),
            ("years = [{ every = 4 }]", "years = 4"),
            ("years = [{ every = 4 }]", "years = [4]"),
            ("{ month = \"Bloom\", day = 1 }", "\"Bloom 1\""),
            ("{ year = 1, month = \"Thaw\", day = 1 }", "0001-01-01"),
            ("\"3:00\"", "3:00"),
            ("\"3:00\"", "3"),
            ("\"3:00\"", "\"3 at night\""),
            ("\"32/3\"", "32/3"),
            ("\"32/3\"", "\"10,5\""),
            ("\"32/3\"", "nan"),
        ]) + &refusal("an empty file", "")
    );
}

#[test]
fn values_that_the_calendar_lacks_are_named() {
    insta::assert_snapshot!(
        "values",
        edited(&[
            ("month = \"Bloom\"", "month = \"Blom\""),
            ("month = \"Bloom\"", "month = 5"),
            ("month = \"Bloom\"", "month = -1"),
            ("name = \"Frost\"", "name = \"bloom\""),
            ("name = \"Frost\"", "name = \" \""),
            ("weekday = \"Anchor\"", "weekday = \"Monday\""),
            ("\"Bloom\", day = 13", "\"Thaw\", day = 31"),
            ("day = 13", "day = 0"),
            ("\"Bloom\", day = 1 ", "\"Bloom\", day = 21 "),
            ("\"Frost\", day = 20", "\"Bloom\", day = 1"),
            ("\"Thaw\", day = 1", "\"Bloom\", day = 21"),
            ("days = 2\n", "days = 81\n"),
            ("\"17:00\"", "\"25:00\""),
            ("\"17:00\"", "\"17:50\""),
            ("\"17:00\"", "\"3:00\""),
            ("\"2:00\"", "\"20:00\""),
            ("hours_per_day = 20", "hours_per_day = 0"),
            ("hours_per_day = 20", "hours_per_day = 20000000"),
            ("days = 30", "days = -30"),
            ("days = 1             #", "days = -21 #"),
            ("in_week = false", "in_week = false\nstarts_on = \"Bell\""),
            ("{ every = 4 }]\n", "{ every = 0 }]\n"),
            ("{ every = 4 }]\n", "{ every = 400 }, { every = 997 }]\n"),
            ("{ every = 4 }]\n", "{ every = 8, at = [3, 6, 8] }]\n"),
            ("{ every = 4 }]\n", "{ every = 8, at = [] }]\n"),
            (
                "{ every = 4 }]\n",
                "{ every = 2, leap = false }, { every = 4 }]\n"
            ),
            ("[{ every = 4 }]\n", "[]\n"),
            ("\"32/3\"", "0"),
            ("\"32/3\"", "28\nphases = [{ name = \"Full\", days = -1 }]"),
            ("\"32/3\"", "28\nreset_every = 0"),
            (
                "\"32/3\"",
                "\"1/99999999977\"\noffset_days = \"1/99999999947\""
            ),
        ])
    );
}

#[test]
fn parts_that_do_not_fit_together_are_named() {
    let whole_files =
        ["months = []", "months = [{ name = 'Void', days = 0 }]"].map(|text| refusal(text, text));
    let additions = [
        "leap_rules = [{ month = 'Thaw', days = -30, years = [{ every = 4 }] }]",
        "leap_rules = [{ month = 'Leap', days = 100000, years = [{ every = 4 }] }]",
        "week_restarts = 'month'",
        "week_restarts = 'monthly'",
        "epoch = { weekday = 'Bell' }",
        "weekdays = ['Bell', '']",
        "weekdays = 7",
        "seasons = [{ name = 'Dry', starts = { month = 'Leap', day = 1 } }]",
        "seasons = [{ name = 'Dry', starts = { month = 'Thaw', day = 1 }, sunrise = '6:00:00.5' }]",
        "festivals = [{ name = 'Fair', starts = { month = 'Leap', day = 1 } }]",
        "festivals = [{ name = 'Fair', starts = { month = 1, day = 1 }, years = [{ every = 1, leap = false }] }]",
        "eras = [{ name = 'I', start_year = 6 }, { name = 'II', start_year = 6 }]",
        "eras = [{ name = 'I' }, { name = 'II' }]",
        "eras = [{ name = 'I', restarts_count = true }]",
        "eras = [{ name = 'I', counts_down = true }]",
        "eras = [{ name = 'I', start_year = 1, counts_down = true, restarts_count = true }, { name = 'II' }]",
        "year_names = { names = [] }",
        "year_names = ['Ox', 'Hare']",
    ];
    let additions = additions.map(|line| refusal(line, &format!("{MONTHS}{line}")));
    insta::assert_snapshot!("parts", whole_files.concat() + &additions.concat());
}

#[test]
fn an_error_gives_its_key_path() {
    for (addition, path) in [
        (
            "eras = [{ name = 'I' }, { name = 2 }]",
            Some("eras[1].name"),
        ),
        (
            "eras = [{ name = 'I' }, { name = '' }]",
            Some("eras[1].name"),
        ),
        ("eras = [{ name = 'I', colour = 1 }]", Some("eras[0]")),
        ("eras = [{}]", Some("eras[0]")),
        ("epoch.weekday = 'Bell'", Some("epoch.weekday")),
        ("colour = 1", None),
        ("eras = [", None),
    ] {
        let error = GameCalendar::from_toml(&format!("{MONTHS}{addition}")).unwrap_err();
        assert_eq!(error.key_path().as_deref(), path, "{error}");
    }
}

#[test]
fn quotes_are_advised_only_for_a_value_that_is_itself_at_fault() {
    for (text, is_advised) in [
        ("name = The Harbour", true),
        ("weekdays = ['Anchor', Bell]", true),
        ("name =", true),
        ("weekdays = [1, 2", false),
        ("epoch = { year = 1", false),
        ("epoch = { year }", false),
    ] {
        let message = GameCalendar::from_toml(text).unwrap_err().to_string();
        assert_eq!(message.contains("straight quotes"), is_advised, "{message}");
    }
}
