//! Festivals on an nth weekday.

use clock_calendar::{
    DayFilter, Era, ErrorKind, Festival, GameCalendar, LeapRule, Month, Recurrence, Timestamp,
    YearPattern,
};
use jiff::civil::{self, Weekday};

use crate::support::{at, midnight, numbered, one_month, one_second_days};

fn earth_with(festivals: impl IntoIterator<Item = Festival>) -> GameCalendar {
    let builder = GameCalendar::gregorian().to_builder();
    festivals
        .into_iter()
        .fold(builder, |builder, festival| builder.festival(festival))
        .build()
        .unwrap()
}

#[test]
fn the_days_of_two_whole_repeats_are_jiffs_and_a_shared_day_counts_once() {
    let calendar = earth_with([
        Festival::on_weekday("Last", "March", "Monday", -1),
        Festival::on_weekday("Fourth", "March", "Monday", 4),
        Festival::on_weekday("Rare", "February", "Sunday", 5),
        Festival::on_weekday("Fair", "March", "Friday", -2),
        Festival::new("Fixed", "March", 24),
    ]);
    let mut expected: Vec<Timestamp> = Vec::new();
    for year in 1500..2400 {
        let nth = |month: i8, nth: i8, weekday: Weekday| {
            civil::date(year, month, 1)
                .nth_weekday_of_month(nth, weekday)
                .ok()
        };
        let days = [
            nth(3, -1, Weekday::Monday),
            nth(3, 4, Weekday::Monday),
            nth(2, 5, Weekday::Sunday),
            nth(3, -2, Weekday::Friday),
            Some(civil::date(year, 3, 24)),
        ];
        let days = days.into_iter().flatten();
        expected.extend(
            days.map(|day| midnight(&calendar, year.into(), day.month() as u32, day.day() as u32)),
        );
    }
    expected.sort();
    expected.dedup();
    let [after, until] = [1500, 2400].map(|year| midnight(&calendar, year, 1, 1));
    let found = calendar
        .occurrences(&Recurrence::any_festival(), after, until)
        .unwrap();
    assert_eq!(found.remaining(), expected.len() as u64);
    assert_eq!(found.clone().last(), expected.last().copied());
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn it_runs_past_new_year_from_its_own_years_only() {
    let even_years = YearPattern::new().every(2);
    let calendar = earth_with([Festival::on_weekday("Turning", 12, "Sat", -1)
        .days(10)
        .years(even_years)]);
    let filter = DayFilter::new().any_festival().bind(&calendar).unwrap();
    // The last Saturdays of 2024 and 2025 are the 28th and the 27th.
    for ((year, month, day), expected) in [
        ((2024, 12, 27), None),
        ((2024, 12, 28), Some(1)),
        ((2025, 1, 6), Some(10)),
        ((2025, 1, 7), None),
        ((2025, 12, 27), None),
        ((2026, 1, 1), None),
    ] {
        let moment = midnight(&calendar, year, month, day);
        let festival = calendar.date_time(moment).festivals().next();
        assert_eq!(festival.map(|on| on.day()), expected);
        assert_eq!(filter.matches(moment), expected.is_some());
    }
}

#[test]
fn a_name_that_parts_share_is_the_whole_month() {
    let calendar = GameCalendar::builder()
        .weekdays(["A", "B", "C"])
        .month(Month::new("Thaw", 4))
        .month(
            Month::new("Lantern", 1)
                .continues()
                .unnumbered()
                .outside_week(),
        )
        .month(Month::new("Thaw", 5).continues())
        .festival(Festival::on_weekday("Fair", "Thaw", "B", 2))
        .era(Era::new("New", 1).starts("Thaw", 5))
        .build()
        .unwrap();
    let fifth = calendar.date_time(midnight(&calendar, 1, 3, 1));
    for (day, has_begun) in [(fifth.add_days(-1).unwrap(), false), (fifth, true)] {
        assert_eq!(
            (day.festivals().count() == 1, day.era().is_some()),
            (has_begun, has_begun)
        );
    }
}

#[test]
fn the_rarest_festivals_at_the_limit_are_found_and_counted() {
    let with = |count: u32| {
        let rare = || YearPattern::new().every(100_000);
        let mut builder = one_month(1)
            .units(one_second_days())
            .weekdays(numbered("W", 400))
            .leap_rule(LeapRule::new(1, 1, rare()));
        for weekday in 1..=count {
            builder = builder.festival(Festival::on_weekday("F", 1, weekday, 1).years(rare()));
        }
        builder.build()
    };
    // A cycle has 100,001 days, so its leap year starts on each weekday once in 400 cycles. Each
    // of that year's two days is a festival in 256 of them.
    let (calendar, repeat) = (with(256).unwrap(), 400 * 100_001 * 1_000_000);
    let found = calendar.occurrences(&Recurrence::any_festival(), at(-repeat), at(repeat));
    assert_eq!(found.unwrap().remaining(), 2 * 2 * 256);
    assert_eq!(with(257).unwrap_err().kind(), ErrorKind::LimitExceeded);
}

#[cfg(feature = "serde")]
#[test]
fn a_fixed_day_keeps_its_form_in_ron() {
    let stored = r#"(months: [(name: "Only", days: 9)],
        festivals: [FestivalDef(name: "Fair", starts: MonthDayDef(month: "Only", day: 3))])"#;
    let expected = one_month(9).festival(Festival::new("Fair", 1, 3)).build();
    assert_eq!(
        ron::from_str::<GameCalendar>(stored).unwrap(),
        expected.unwrap()
    );
}

fn read(festival: &str) -> Result<GameCalendar, clock_calendar::Error> {
    GameCalendar::from_toml(&format!(
        r#"weekdays = ["Monday", "Tuesday"]
        months = [{{ name = "March", days = 5 }}, {{ name = "Rest", days = 1, in_week = false }}]
        [[festivals]]
        name = "Fair"
        {festival}"#
    ))
}

#[test]
fn the_file_and_the_builder_agree() {
    let builder = read("starts = { month = 1, day = 1 }")
        .unwrap()
        .to_builder();
    let both = "starts = { month = 1, day = 1 }\n[[festivals]]\nname = \"Fair\"\n\
                starts = { month = \"March\", weekday = \"Monday\", nth = 1 }";
    assert_eq!(
        read(both),
        builder
            .festival(Festival::on_weekday("Fair", 1, "mon", 1))
            .build()
    );
}

#[test]
fn faults_name_their_keys_and_line() {
    let faults = [
        "starts = { month = 1 }",
        "starts = { month = 1, day = 1, weekday = 1, nth = 1 }",
        "starts = { month = 1, day = 1, nth = 1 }",
        "starts = { month = 1, weekday = 1 }",
        "starts = { month = 1, weekday = \"Friday\", nth = 1 }",
        "starts = { month = 1, weekday = 1, nth = 0 }",
        "starts = { month = 1, weekday = 1, nth = 4294967297 }",
        "starts = { month = 1, weekday = 1, nth = -4 }",
        "starts = { month = 2, weekday = 1, nth = 1 }",
        "starts = { month = 1, weekday = 1, nth = 3 }\nyears = [{ every = 2 }]",
    ];
    let messages = faults.map(|fault| {
        let error = read(fault).unwrap_err();
        format!("{fault}\n    {:?}: {error}\n", error.kind())
    });
    insta::assert_snapshot!("faults", messages.concat());
}
