//! Calendars with no year 0, eras that start in mid-year, and cycles of names.

use clock_calendar::{
    CycleCount, Date, Era, ErrorKind, GameCalendar, Month, NamedCycle, Timestamp, limits,
};

use crate::support::{SECOND, at, midnight, numbered, one_month, one_second_days, show};

#[test]
fn with_no_year_zero_only_text_skips_it() {
    let builder = GameCalendar::gregorian().to_builder();
    let calendar = builder.year_zero(false).build().unwrap();
    let leap_day = midnight(&calendar, 0, 2, 29);
    let now = calendar.date_time(leap_day);
    assert_eq!(
        (now.date(), now.displayed_year()),
        (Date::new(0, 2, 29), -1)
    );
    assert_eq!(now.to_string(), "-0001-02-29 00:00:00");
    for (pattern, text, zero) in [
        ("%F", "-0001-02-29", "0000-02-28"),
        ("%-C %y %j", "-1 99 060", "0 00 060"),
        ("%Ey %j", "-1 060", "-0 060"),
    ] {
        assert_eq!(show(&calendar, leap_day, pattern), text);
        assert_eq!(calendar.parse(pattern, text), Ok(leap_day));
        assert_eq!(
            calendar.parse(pattern, zero).unwrap_err().to_string(),
            "year is 0, but this calendar goes from year -1 to year 1"
        );
    }
}

#[test]
fn part_of_a_year_counts_as_a_year_up_and_down() {
    let calendar = GameCalendar::gregorian()
        .to_builder()
        .era(Era::first("Before").counts_down())
        .era(Era::new("Lost Omens", 4606).starts(8, 12).first_number(81))
        .build()
        .unwrap();
    for ((year, month, day), text) in [
        ((4605, 12, 31), "12-31 2 Before"),
        ((4606, 8, 11), "08-11 1 Before"),
        ((4606, 8, 12), "08-12 81 Lost Omens"),
        ((4607, 1, 1), "01-01 82 Lost Omens"),
    ] {
        let moment = midnight(&calendar, year, month, day);
        assert_eq!(show(&calendar, moment, "%m-%d %Ey %EC"), text);
        assert_eq!(calendar.parse("%m-%d %Ey %EC", text), Ok(moment));
    }
    for outside_its_era in ["08-11 81 Lost Omens", "08-12 1 Before"] {
        let refusal = calendar.parse("%m-%d %Ey %EC", outside_its_era);
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Parse);
    }
}

#[test]
fn eras_that_mean_the_same_are_equal() {
    let with = |era: Era| one_month(9).era(era).build().unwrap();
    assert_eq!(
        with(Era::new("New", 5).starts("only", 1).first_number(1)),
        with(Era::new("New", 5).restarts_count())
    );
}

/// The Haab' has 18 months of 20 days and five more days, all numbered from 0. The Tzolk'in steps
/// through 13 numbers and 20 names at once. The Long Count starts on 4 Ajaw 8 Kumk'u.
fn maya() -> GameCalendar {
    let day_names = "Imix Ik' Ak'bal K'an Chikchan Kimi Manik' Lamat Muluk Ok \
                     Chuwen Eb Ben Ix Men Kib Kaban Etz'nab Kawak Ajaw";
    let months = "Pop Wo Sip Sotz' Sek Xul Yaxk'in Mol Ch'en Yax Sak Keh Mak K'ank'in Muwan Pax K'ayab Kumk'u";
    let numbers = NamedCycle::new("Number", CycleCount::Days, numbered("", 13));
    let names = NamedCycle::new("Name", CycleCount::Days, day_names.split(' '));
    let mut builder = GameCalendar::builder()
        .cycle(numbers.offset(3 - LONG_COUNT_START))
        .cycle(names.offset(19 - LONG_COUNT_START));
    for month in months.split(' ') {
        builder = builder.month(Month::new(month, 20).day_offset(-1));
    }
    let wayeb = Month::new("Wayeb", 5).day_offset(-1).intercalary();
    builder.month(wayeb).build().unwrap()
}

/// The day number of the first 8 Kumk'u.
const LONG_COUNT_START: i64 = 17 * 20 + 8;

#[test]
fn the_maya_cycles_give_the_known_dates_and_meet_every_52_years() {
    let calendar = maya();
    let round = |days: i64| {
        let moment = at((LONG_COUNT_START + days) * 86_400 * SECOND);
        show(&calendar, moment, "%{cycle:1} %{cycle:2} %-d %B")
    };
    for ([baktun, katun, tun, winal, kin], expected) in [
        ([0, 0, 0, 0, 0], "4 Ajaw 8 Kumk'u"),
        // The birth and the death of Pakal of Palenque, and 21 December 2012.
        ([9, 8, 9, 13, 0], "8 Ajaw 13 Pop"),
        ([9, 12, 11, 5, 18], "6 Etz'nab 11 Yax"),
        ([13, 0, 0, 0, 0], "4 Ajaw 3 K'ank'in"),
    ] {
        let days = ((baktun * 20 + katun) * 20 + tun) * 360 + winal * 20 + kin;
        assert_eq!(round(days), expected);
    }
    let last_time = (1..).find(|&days| round(-days) == round(0));
    assert_eq!(last_time, Some(52 * 365));
}

#[test]
fn a_cycle_in_a_text_is_checked_against_the_date() {
    let calendar = maya();
    let read = |text: &str| calendar.parse("%{cycle:1} %{cycle:2} %d %B %Y", text);
    assert_eq!(read("4 ajaw 8 Kumk'u 1"), Ok(midnight(&calendar, 1, 18, 9)));
    assert_eq!(
        read("5 Ajaw 8 Kumk'u 1").unwrap_err().kind(),
        ErrorKind::Parse
    );
    assert_eq!(
        show(&calendar, Timestamp::EPOCH, "[%{cycle:3}%{cycle:64}]"),
        "[]"
    );
    for pattern in ["%{cycle}", "%{cycle:0}", "%{cycle:100}", "%{cycle:1"] {
        assert!(
            calendar
                .date_time(Timestamp::EPOCH)
                .format(pattern)
                .is_err(),
            "{pattern}"
        );
    }
}

#[test]
fn the_file_and_the_builder_agree() {
    let file = r#"
        months = [{ name = "Only", days = 30 }]
        year_zero = false
        eras = [{ name = "Lost Omens", start_year = 4606, starts = { month = 1, day = 12 }, first_number = 81 }]
        cycles = [
            { name = "King's Age", counts = "years", names = ["Ral", "Friend"], length = 1, offset = 0 },
            { name = "Week", counts = "Day_Of_Month", names = ["A"], length = 7.0, offset = -2, past_end = "last" },
        ]"#;
    let week = NamedCycle::new("Week", CycleCount::DayOfMonth, ["A"]);
    let builder = one_month(30)
        .year_zero(false)
        .era(
            Era::new("Lost Omens", 4606)
                .starts("Only", 12)
                .first_number(81),
        )
        .cycle(NamedCycle::new(
            "King's Age",
            CycleCount::Years,
            ["Ral", "Friend"],
        ))
        .cycle(week.length(7).offset(-2).holds_last());
    assert_eq!(GameCalendar::from_toml(file), builder.build());
}

#[test]
fn an_empty_name_is_a_gap_that_prints_nothing_and_reads_back() {
    let file = r#"
        months = [{ name = "Only", days = 30 }]
        cycles = [
            { name = "Market", counts = "days", names = ["", "Wool", ""] },
            { name = "Watch", counts = "days", names = ["Port", ""] },
        ]"#;
    let calendar = GameCalendar::from_toml(file).unwrap();
    let written = calendar.to_toml().unwrap();
    assert_eq!(GameCalendar::from_toml(&written).unwrap(), calendar);
    let pattern = "%{cycle:1}/%{cycle:2}/%F";
    for (day, stages) in [(1, "/Port"), (2, "Wool/"), (4, "/"), (5, "Wool/Port")] {
        let text = format!("{stages}/0001-01-0{day}");
        let moment = calendar.parse(pattern, &text).unwrap();
        assert_eq!(show(&calendar, moment, pattern), text);
    }
    assert_eq!(calendar.date_time(Timestamp::EPOCH).cycles().count(), 1);
}

#[test]
fn cycles_at_their_limits_have_a_stage_at_each_end_of_time() {
    let most = limits::NAMED_CYCLE_COUNT;
    let with = |count: usize| {
        let cycle = NamedCycle::new("C", CycleCount::Days, numbered("", 1_000)).offset(most);
        let builder = one_month(1).units(one_second_days());
        (0..count)
            .fold(builder, |builder, _| builder.cycle(cycle.clone()))
            .build()
    };
    let calendar = with(64).unwrap();
    // The days of these moments are -9,223,372,036,855 and 9,223,372,036,854.
    assert_eq!(show(&calendar, Timestamp::MIN, "%{cycle:64}"), "146");
    assert_eq!(show(&calendar, Timestamp::MAX, "%{cycle:64}"), "855");
    assert_eq!(with(65).unwrap_err().kind(), ErrorKind::LimitExceeded);
}

#[test]
fn faults_name_their_keys_and_line() {
    let faults = [
        r#"eras = [{ name = "A", starts = { month = 1, day = 2 } }]"#,
        r#"eras = [{ name = "A", first_number = 2 }]"#,
        r#"eras = [{ name = "A", start_year = 3, starts = { month = 1, day = 31 } }]"#,
        r#"eras = [{ name = "A", start_year = 3, starts = { month = "Frost", day = 1 } }]"#,
        r#"eras = [{ name = "A", start_year = 3, first_number = 2, restarts_count = true }]"#,
        r#"eras = [{ name = "A", start_year = 3, first_number = 1_000_000_001 }]"#,
        r#"eras = [{ name = "A", start_year = 3, first_number = 2, counts_down = true }, { name = "B", start_year = 9 }]"#,
        r#"eras = [{ name = "A", start_year = 3 }, { name = "B", start_year = 3, starts = { month = 1, day = 1 } }]"#,
        r#"cycles = [{ name = "C", names = [] }]"#,
        r#"cycles = [{ name = "C", names = ["A", " "] }]"#,
        r#"cycles = [{ name = "C", names = ["A"], counts = "weeks" }]"#,
        r#"cycles = [{ name = "C", names = ["A"], past_end = "first" }]"#,
        r#"cycles = [{ name = "C", names = ["A"], length = 0 }]"#,
        r#"cycles = [{ name = "C", names = ["A"], offset = -1_000_000_000_001 }]"#,
    ];
    let messages = faults.map(|fault| {
        let file = format!("months = [{{ name = \"Thaw\", days = 30 }}]\n{fault}");
        let error = GameCalendar::from_toml(&file).unwrap_err();
        format!("{fault}\n    {:?}: {error}\n", error.kind())
    });
    insta::assert_snapshot!("faults", messages.concat());
}
