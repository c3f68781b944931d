//! What names and keys mean in a month in parts. The walker covers its dates, rules and arithmetic.

use clock_calendar::{Date, ErrorKind, GameCalendar, Month, Recurrence, Timestamp};
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::{SECOND, at, midnight, seeded};
use crate::world::name;

/// Thaw's eleventh day is a numbered leap day in even years, and Lantern follows its twentieth.
const THAW: &str = r#"weekdays = ["A", "B", "C"]
months = [
    { name = "Thaw", days = 10 },
    { name = "Leap", days = 0, continues = true },
    { name = "Thaw", days = 10, continues = true },
    { name = "Lantern", days = 1, continues = true, numbered = false },
    { name = "Frost", days = 5 },
    { name = "Frost", days = 5, continues = true },
]
leap_rules = [{ month = "Leap", days = 1, years = [{ every = 2 }] }]
"#;

fn thaw_with(more: &str) -> GameCalendar {
    GameCalendar::from_toml(&format!("{THAW}{more}")).unwrap()
}

#[test]
fn a_shared_name_counts_its_day_on_wherever_a_file_gives_a_day() {
    let keys = |month: &str, day: u32| {
        let starts = format!("month = {month}, day = {day}");
        thaw_with(&format!(
            "seasons = [{{ name = 'S', starts = {{ {starts} }} }}]
             festivals = [{{ name = 'F', starts = {{ {starts} }} }}]
             eras = [{{ name = 'E', start_year = 1, starts = {{ {starts} }} }}]
             moons = [{{ name = 'M', period_days = 9, new_on = {{ year = 1, {starts} }} }}]"
        ))
    };
    let calendar = keys("'frost'", 7);
    assert_eq!(calendar, keys("6", 2));
    assert_eq!(calendar, keys("'Fro'", 7));
    assert_eq!(
        GameCalendar::from_toml(&calendar.to_toml().unwrap()).as_ref(),
        Ok(&calendar)
    );
    for rule in [Recurrence::season("S"), Recurrence::festival("F")] {
        let mut found = calendar
            .occurrences(&rule, Timestamp::EPOCH, Timestamp::MAX)
            .unwrap();
        assert_eq!(found.next(), Some(midnight(&calendar, 1, 6, 2)));
    }

    let moon = |date: &str| {
        thaw_with(&format!(
            "moons = [{{ name = 'M', period_days = 9, new_on = {{ {date} }} }}]"
        ))
    };
    assert_eq!(
        moon("year = 1, month = 'Thaw', day = 12"),
        moon("year = 1, month = 3, day = 2")
    );
    assert_eq!(
        moon("year = 2, month = 'Thaw', day = 12"),
        moon("year = 2, month = 3, day = 1")
    );
}

#[test]
fn a_shared_name_is_the_first_part_for_a_date_and_the_last_for_a_leap_rule() {
    let calendar =
        GameCalendar::from_toml(&THAW.replace("month = \"Leap\"", "month = \"Thaw\"")).unwrap();
    assert_eq!(calendar.month_position("thaw"), Ok(1));
    assert_eq!(
        [1, 2, 3].map(|part| calendar.days_in_month(2, part).unwrap()),
        [10, 0, 11]
    );

    let two_months = calendar
        .to_builder()
        .month(Month::new("Thaw", 3))
        .build()
        .unwrap();
    assert_eq!(
        two_months.month_position("Thaw").unwrap_err().kind(),
        ErrorKind::AmbiguousName
    );
}

#[test]
fn text_gives_the_part_that_shows_its_day() {
    let calendar = thaw_with("");
    let read = |pattern: &str, text: &str| match calendar.parse(pattern, text) {
        Ok(moment) => calendar.date_time(moment).date().to_string(),
        Err(error) => error.to_string(),
    };
    assert_eq!(read("%Y %B %d", "1 Thaw 11"), "0001-03-01");
    assert_eq!(read("%Y %b %d", "2 Tha 12"), "0002-03-01");
    assert_eq!(read("%Y %{month_number} %d", "2 1 11"), "0002-02-01");
    assert_eq!(read("%F", "2-3-21"), "0002-03-10");
    assert_eq!(read("%{date} %Y", "C, Lantern 1"), "0001-04-01");
    assert_eq!(read("%F", "2-3-1"), "day is 1, but must be from 12 to 21");
    assert_eq!(
        read("%Y %B %d", "1 Thaw 21"),
        "day is 21, but must be from 1 to 20"
    );
    assert_eq!(
        read("%Y %B %d", "1 Lantern 2"),
        "day is 2, but must be from 1 to 1"
    );
    assert!(read("%Y %B %d", "2 Thaw 11").ends_with("it is \"Leap\""));
}

#[test]
fn a_months_own_keys_hold_for_all_its_parts() {
    let calendar = GameCalendar::builder()
        .weekdays(["A", "B", "C"])
        .month(
            Month::new("Eve", 1)
                .unnumbered()
                .outside_week()
                .intercalary(),
        )
        .month(
            Month::new("Feast", 2)
                .continues()
                .starts_on("C")
                .day_offset(4),
        )
        .month(Month::new("Feast", 2).continues())
        .build()
        .unwrap();
    let shown = [(1, 1), (2, 1), (3, 2)].map(|(part, day)| {
        let day = calendar.date_time(midnight(&calendar, 1, part, day));
        day.format("%{date}%{month_number}").unwrap().to_string()
    });
    assert_eq!(shown, ["Eve", "C, 5 Feast", "C, 8 Feast"]);
}

#[test]
fn keys_with_no_meaning_together_are_named() {
    let edits = [
        ("days = 10 }", "days = 10, continues = true }"),
        ("days = 1, continues = true,", "days = 1,"),
        ("days = 0,", "days = 0, intercalary = true,"),
        ("days = 0,", "days = 0, starts_on = 'B',"),
        ("days = 0,", "days = 0, day_offset = 1,"),
        ("numbered = false", "numbered = false, day_offset = 1"),
        (
            "leap_rules",
            "festivals = [{ name = 'F', starts = { month = 'Thaw', day = 12 } }]\nleap_rules",
        ),
        (
            "leap_rules",
            "seasons = [{ name = 'S', starts = { month = 'Frost', day = 11 } }]\nleap_rules",
        ),
    ];
    let messages = edits.map(|(old, new)| {
        let error = GameCalendar::from_toml(&THAW.replacen(old, new, 1)).unwrap_err();
        format!("{:?}: {error}", error.kind())
    });
    insta::assert_snapshot!("faults", messages.join("\n"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn parts_that_share_one_name_are_read_back(world in world()) {
        let mut builder = GameCalendar::builder();
        for (index, part) in world.months.iter().enumerate() {
            let mut month = Month::new(name('M', world.first_part(index)), part.days).day_offset(part.day_offset);
            if part.continues {
                month = month.continues();
            }
            builder = builder.month(if part.numbered { month } else { month.unnumbered() });
        }
        let calendar = builder.build().unwrap();
        let day_length = 86_400 * SECOND;
        for day in 0..i64::from(calendar.days_in_year(1).unwrap()) {
            let now = calendar.date_time(at(day * day_length));
            for pattern in ["%F %B", "%Y %b %d", "%{date}, %Y", "%Y %B %d%[ (%{month_number})%]"] {
                let text = now.format(pattern).unwrap().to_string();
                let read = calendar.date_time(calendar.parse(pattern, &text).unwrap());
                // An unnumbered day that has its month's name can look just like another day.
                assert_eq!(read.format(pattern).unwrap().to_string(), text);
                if now.month_number().is_some() || pattern == "%F %B" {
                    assert_eq!(read.date(), Date::new(1, now.month(), now.day()));
                }
            }
        }
    }
}
