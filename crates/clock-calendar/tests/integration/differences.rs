//! Whole units between two moments, against adding one unit after another.

use clock_calendar::{DateTime, Error, GameCalendar, MissingDay, TimeUnit, Timestamp};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::{SECOND, at, harbour, seeded};

/// The most steps from `start` that `add` can take without passing `end`, negative towards the
/// past.
fn most_steps<'a>(
    start: DateTime<'a>,
    end: Timestamp,
    add: impl Fn(i64) -> Result<DateTime<'a>, Error>,
) -> i64 {
    let sign = if end < start.timestamp() { -1 } else { 1 };
    let is_within = |&steps: &i64| {
        add(steps * sign).is_ok_and(|moved| moved.timestamp().cmp(&end) as i64 != sign)
    };
    (1..).take_while(is_within).count() as i64 * sign
}

#[test]
fn birthdays_and_month_ends_count_as_they_clamp() {
    let calendar = GameCalendar::gregorian();
    let on = |text: &str| calendar.parse("%F", text).unwrap();
    let born = calendar.date_time(on("2024-02-29"));
    let ages = [
        "2025-02-27",
        "2025-02-28",
        "2028-02-28",
        "2023-03-01",
        "2023-02-28",
    ];
    assert_eq!(ages.map(|day| born.years_until(on(day))), [0, 1, 3, 0, -1]);
    let start = calendar.date_time(on("2025-01-31"));
    assert_eq!(
        ["2025-03-30", "2025-03-31"].map(|day| start.months_until(on(day))),
        [1, 2]
    );
}

#[test]
fn the_whole_range_of_timestamps_has_a_difference() {
    // It runs from -290308-12-21 to 294247-01-10.
    let calendar = GameCalendar::gregorian();
    for (from, to, sign) in [
        (Timestamp::MIN, Timestamp::MAX, 1),
        (Timestamp::MAX, Timestamp::MIN, -1),
    ] {
        let from = calendar.date_time(from);
        assert_eq!(from.months_until(to), sign * 584_554 * 12);
        assert_eq!(
            from.largest_unit_until(to),
            (TimeUnit::Years, sign * 584_554)
        );
    }
}

#[test]
fn the_day_after_an_intercalary_day_is_not_a_month_away() {
    let calendar = harbour();
    let on = |text: &str| calendar.parse("%Y %B %d", text).unwrap();
    let lantern = calendar.date_time(on("1 Lantern 1"));
    assert_eq!(lantern.months_until(on("1 Frost 1")), 1);
    assert_eq!(
        lantern.largest_unit_until(on("1 Frost 1")),
        (TimeUnit::Days, 1)
    );
    assert_eq!(
        lantern.largest_unit_until(on("2 Thaw 1")),
        (TimeUnit::Months, 1)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn differences_are_the_most_steps_that_fit(
        world in world(),
        pairs in vec((-60..60i64, prop_oneof![-2..3i64, -90..90i64], 0..1i64 << 40, prop_oneof![-1..2i64, -1i64 << 33..1 << 33]), 40),
    ) {
        let (calendar, day) = (world.calendar(), world.day_micros());
        for (first_day, days, micros, further) in pairs {
            let span = days * day + further % day;
            let near_the_epoch = first_day * day + micros % day;
            // The last two end on the first or last timestamp.
            let edge = if span < 0 { i64::MIN } else { i64::MAX };
            for start in [near_the_epoch, edge - span] {
                let (start, end) = (calendar.date_time(at(start)), at(start + span));
                let years = most_steps(start, end, |steps| start.add_years(steps, MissingDay::Clamp));
                let months = most_steps(start, end, |steps| start.add_months(steps, MissingDay::Clamp));
                assert_eq!((start.years_until(end), start.months_until(end)), (years, months), "{start:?} + {span}");

                let is_between_months = world.months[start.month() as usize - 1].intercalary
                    || world.counted_days(start.year(), start.month() as usize - 1) == 0;
                let [per_minute, per_hour, _] = world.units.map(i64::from);
                let counts = [
                    (TimeUnit::Years, years),
                    (TimeUnit::Months, months - i64::from(is_between_months && months > 0)),
                    (TimeUnit::Weeks, most_steps(start, end, |steps| start.add_weeks(steps))),
                    (TimeUnit::Days, span / day),
                    (TimeUnit::Hours, span / (per_hour * per_minute * SECOND)),
                    (TimeUnit::Minutes, span / (per_minute * SECOND)),
                ];
                let largest = counts.into_iter().find(|(_, count)| *count != 0);
                assert_eq!(start.largest_unit_until(end), largest.unwrap_or((TimeUnit::Seconds, span / SECOND)));
            }
        }
    }
}
