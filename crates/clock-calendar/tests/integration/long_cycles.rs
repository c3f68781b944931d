//! Calendars whose cycle is too long for a table, against a walk through their years.

use clock_calendar::{
    Date, GameCalendar, HoursTime, LeapRule, MissingDay, Month, Timestamp, YearPattern,
};

const DAY_MICROS: i64 = 86_400_000_000;

/// Each period adds a day to its own month, which other years lack.
fn check_every_year(periods: &[u32], cycle_years: i64) {
    let mut builder = GameCalendar::builder()
        .epoch_year(0)
        .weekdays(["A", "B", "C", "D", "E"])
        .month(Month::new("Always", 3));
    for (position, &period) in (2..).zip(periods) {
        builder = builder
            .month(Month::new(format!("Every {period}"), 0))
            .leap_rule(LeapRule::new(position, 1, YearPattern::new().every(period)));
    }
    let calendar = builder.build().unwrap();
    let midnight = |day: i64| Timestamp::from_micros(day * DAY_MICROS);
    let leap_months = |year: i64| {
        let months = (2..).zip(periods);
        months
            .filter(move |&(_, &period)| year % i64::from(period) == 0)
            .map(|(month, _)| month)
    };

    let first_year = -300;
    let leap_days_before: usize = (first_year..0).map(|year| leap_months(year).count()).sum();
    let mut day = 3 * first_year - leap_days_before as i64;
    let mut months_passed = 0;
    let start = calendar.date_time(midnight(day));
    for year in first_year..cycle_years + 300 {
        for month in [1].into_iter().chain(leap_months(year)) {
            let date = Date::new(year, month, 1);
            assert_eq!(
                calendar.timestamp(date, HoursTime::MIDNIGHT),
                Ok(midnight(day))
            );
            let found = calendar.date_time(midnight(day));
            assert_eq!(found.date(), date);
            assert_eq!(found.weekday(), Some(day.rem_euclid(5) as u32 + 1));
            assert_eq!(
                start
                    .add_months(months_passed, MissingDay::Clamp)
                    .unwrap()
                    .date(),
                date
            );
            day += if month == 1 { 3 } else { 1 };
            months_passed += 1;
        }
    }
}

#[test]
fn two_shapes_of_year_in_a_whole_number_of_blocks() {
    check_every_year(&[1_280], 1_280);
}

#[test]
fn many_shapes_of_year_and_a_last_block_that_is_not_full() {
    check_every_year(&[2, 3, 7, 11, 13], 6_006);
}

#[test]
fn a_number_of_shapes_that_is_no_power_of_two() {
    check_every_year(&[4, 2_500], 2_500);
}
