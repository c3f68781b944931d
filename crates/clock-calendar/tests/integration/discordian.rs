//! The Discordian calendar, whose leap day lies inside a month, against jiff's Gregorian dates.

use clock_calendar::{DayFilter, GameCalendar, HoursTime, MissingDay, Recurrence, Timestamp};
use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::support::{SECOND, at};

const SEASONS: [&str; 5] = [
    "Chaos",
    "Discord",
    "Confusion",
    "Bureaucracy",
    "The Aftermath",
];
const WEEKDAYS: [&str; 5] = [
    "Sweetmorn",
    "Boomtime",
    "Pungenday",
    "Prickle-Prickle",
    "Setting Orange",
];

fn discordian() -> GameCalendar {
    GameCalendar::from_toml(include_str!("../fixtures/discordian.toml")).unwrap()
}

fn start_of(day: Date) -> Timestamp {
    at(day.duration_since(date(1970, 1, 1)).as_secs() * SECOND)
}

#[test]
fn every_day_of_six_centuries_is_printed_and_read_as_the_rules_say() {
    const PATTERN: &str = "%{date} %Y%[ (season %{month_number})%]";
    let calendar = discordian();
    for day in date(1790, 1, 1)
        .series(1.day())
        .take_while(|day| day.year() < 2410)
    {
        let year = day.year() + 1166;
        let expected = match day.day_of_year_no_leap().map(|day| day as usize - 1) {
            None => format!("St. Tib's Day {year}"),
            Some(passed) => {
                let (weekday, season) = (WEEKDAYS[passed % 5], SEASONS[passed / 73]);
                format!(
                    "{weekday}, {} {season} {year} (season {})",
                    passed % 73 + 1,
                    passed / 73 + 1
                )
            }
        };
        let now = calendar.date_time(start_of(day));
        assert_eq!(now.format(PATTERN).unwrap().to_string(), expected);
        // Reading is slower, so it takes only the days around the leap day.
        if (58..=62).contains(&day.day_of_year()) {
            assert_eq!(calendar.parse(PATTERN, &expected), Ok(now.timestamp()));
        }
    }
}

#[test]
fn rules_keep_their_gregorian_dates_in_every_year() {
    let (calendar, midnight) = (discordian(), HoursTime::MIDNIGHT);
    let rules: [(Recurrence, &[(i8, i8)]); 6] = [
        (
            Recurrence::each_month(),
            &[(1, 1), (3, 15), (5, 27), (8, 8), (10, 20)],
        ),
        // The apostles' holy days, and the seasons'.
        (
            Recurrence::monthly(5, midnight),
            &[(1, 5), (3, 19), (5, 31), (8, 12), (10, 24)],
        ),
        (
            Recurrence::monthly(50, midnight),
            &[(2, 19), (5, 3), (7, 15), (9, 26), (12, 8)],
        ),
        (Recurrence::yearly("Chaos", 60, midnight), &[(3, 1)]),
        (Recurrence::yearly("St. Tib's Day", 1, midnight), &[(2, 29)]),
        (
            Recurrence::last_weekday("Pungenday", midnight),
            &[(3, 14), (5, 23), (8, 6), (10, 15), (12, 29)],
        ),
    ];
    let (after, until) = (start_of(date(1889, 12, 31)), start_of(date(2109, 12, 31)));
    for (rule, days) in rules {
        let in_year = |year| {
            days.iter()
                .filter_map(move |&(month, day)| Date::new(year, month, day).ok())
        };
        let expected: Vec<Timestamp> = (1890..2110).flat_map(in_year).map(start_of).collect();
        let found = calendar.occurrences(&rule, after, until).unwrap();
        assert_eq!(found.clone().count(), expected.len(), "{rule:?}");
        assert_eq!(found.collect::<Vec<_>>(), expected, "{rule:?}");
    }
}

#[test]
fn chaos_is_one_month_for_arithmetic_filters_and_grids() {
    let calendar = discordian();
    let [eve, tibs_day, morrow] =
        [(2, 28), (2, 29), (3, 1)].map(|(month, day)| start_of(date(2024, month, day)));
    let months_on = |moment| {
        calendar
            .date_time(moment)
            .add_months(1, MissingDay::Clamp)
            .unwrap()
    };
    let moved = [eve, tibs_day, morrow]
        .map(|moment| months_on(moment).format("%d %B").unwrap().to_string());
    assert_eq!(moved, ["59 Discord", "59 Discord", "60 Discord"]);
    let next_one = calendar
        .date_time(tibs_day)
        .add_years(1, MissingDay::Skip)
        .unwrap();
    assert_eq!(next_one.timestamp(), start_of(date(2028, 2, 29)));

    let passing = |filter: DayFilter| {
        [eve, tibs_day, morrow].map(|day| filter.bind(&calendar).unwrap().matches(day))
    };
    assert_eq!(
        passing(DayFilter::new().months(["Chaos"])),
        [true, true, true]
    );
    assert_eq!(
        passing(DayFilter::new().months(["St. Tib's Day"])),
        [false, true, false]
    );
    assert_eq!(
        passing(DayFilter::new().days([1, 60])),
        [false, false, true]
    );

    let grid = calendar.month_grid(3190, 3).unwrap();
    assert_eq!(Ok(grid), calendar.month_grid(3190, 1));
    let days: Vec<u32> = grid
        .cells()
        .map(|cell| cell.map_or(0, |day| day.displayed_day()))
        .collect();
    assert_eq!(
        days[55..75],
        [
            56, 57, 58, 59, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 60, 61, 62, 63, 64, 65
        ]
    );
    assert_eq!(
        [3189, 3190].map(|year| calendar.month_grid(year, 1).unwrap().rows()),
        [15, 17]
    );
}

#[cfg(feature = "serde")]
#[test]
fn its_stored_bytes_still_open() {
    let stored = include_bytes!("../fixtures/v2/discordian.postcard");
    assert_eq!(postcard::from_bytes(stored), Ok(discordian()));
    assert_eq!(postcard::to_allocvec(&discordian()).unwrap(), stored);
}
