//! Faults that other calendar libraries shipped, each as a small case with its right value.

use clock_calendar::{
    Date, Days, Era, GameCalendar, HoursTime, LeapRule, MissingDay, Moon, Recurrence, Timestamp,
    YearPattern,
};

use crate::support::{SECOND, at, harbour, hm, midnight, one_month};

const THAW: u32 = 1;
const BLOOM: u32 = 2;
const LANTERN: u32 = 3;
const FROST: u32 = 4;

fn dates(calendar: &GameCalendar, rule: &Recurrence, after: Timestamp, count: usize) -> Vec<Date> {
    let found = calendar.occurrences(rule, after, Timestamp::MAX).unwrap();
    found
        .take(count)
        .map(|moment| calendar.date_time(moment).date())
        .collect()
}

#[test]
fn a_day_is_as_long_as_the_units_say() {
    assert_eq!(midnight(&harbour(), 1, THAW, 2), at(40_000 * SECOND));
    assert_eq!(
        harbour().date_time(at(-1)).to_string(),
        "0000-04-29 19:49:39"
    );
}

#[test]
fn a_festival_day_does_not_use_up_a_weekday() {
    let calendar = harbour();
    let weekdays =
        [(1, BLOOM, 20), (1, LANTERN, 1), (1, FROST, 1), (2, THAW, 1)].map(|(year, month, day)| {
            calendar
                .date_time(midnight(&calendar, year, month, day))
                .weekday_name()
        });
    assert_eq!(weekdays, [Some("Bell"), None, Some("Cleat"), Some("Bell")]);
}

#[test]
fn remainders_are_places_in_the_cycle_and_not_intervals() {
    let rule = LeapRule::new(1, 1, YearPattern::new().every_at(8, [3, 6, 0]));
    let calendar = one_month(10).leap_rule(rule).build().unwrap();
    let leap_years: Vec<i64> = (1..=16)
        .filter(|&year| calendar.days_in_year(year) == Ok(11))
        .collect();
    assert_eq!(leap_years, [3, 6, 8, 11, 14, 16]);
}

#[test]
fn the_leap_pattern_runs_on_before_year_zero() {
    let calendar = harbour();
    let leap_years: Vec<i64> = (-9..=0)
        .filter(|&year| calendar.days_in_year(year) == Ok(81))
        .collect();
    assert_eq!(leap_years, [-8, -4, 0]);
}

#[test]
fn a_week_is_as_long_as_the_list_of_weekdays() {
    assert_eq!(
        harbour()
            .date_time(Timestamp::EPOCH)
            .add_weeks(1)
            .unwrap()
            .date(),
        Date::new(1, THAW, 7)
    );
}

#[test]
fn an_era_changes_exactly_at_its_first_year() {
    let calendar = one_month(10)
        .era(Era::new("I", 1))
        .era(Era::new("II", 6).restarts_count())
        .build()
        .unwrap();
    let label = |moment: Timestamp| {
        calendar
            .date_time(moment)
            .format("%EC %Ey")
            .unwrap()
            .to_string()
    };
    assert_eq!(
        [5, 6, 9].map(|year| label(midnight(&calendar, year, 1, 1))),
        ["I 5", "II 1", "II 4"]
    );
    assert_eq!(
        label(at(midnight(&calendar, 6, 1, 1).as_micros() - 1)),
        "I 5"
    );
}

#[test]
fn a_monthly_rule_clamps_or_skips_a_day_that_some_months_lack() {
    let (calendar, rule) = (harbour(), Recurrence::monthly(30, HoursTime::MIDNIGHT));
    let after = midnight(&calendar, 1, THAW, 30);
    let clamped = [
        Date::new(1, BLOOM, 20),
        Date::new(1, FROST, 29),
        Date::new(2, THAW, 30),
    ];
    assert_eq!(dates(&calendar, &rule, after, 3), clamped);
    assert_eq!(
        dates(&calendar, &rule.on_missing_day(MissingDay::Skip), after, 1),
        [Date::new(2, THAW, 30)]
    );
}

#[test]
fn a_one_day_moon_phase_falls_on_the_same_day_of_every_cycle() {
    let phases = [("Dark", 1), ("Waxing", 13), ("Bright", 1), ("Waning", 13)];
    let calendar = one_month(365)
        .moon(Moon::new("Own", 28).phases(phases))
        .moon(Moon::new("Usual", 28))
        .build()
        .unwrap();
    let phases_on = |day: i64| -> Vec<&str> {
        calendar
            .date_time(at(day * 86_400 * SECOND))
            .moons()
            .map(|moon| moon.phase_name().unwrap())
            .collect()
    };
    let first_cycle: Vec<Vec<&str>> = (0..28).map(phases_on).collect();
    let own: Vec<&str> = phases
        .iter()
        .flat_map(|&(name, days)| vec![name; days as usize])
        .collect();
    assert_eq!(
        first_cycle.iter().map(|names| names[0]).collect::<Vec<_>>(),
        own
    );
    for day in -50_000..100_000 {
        assert_eq!(
            phases_on(day),
            first_cycle[day.rem_euclid(28) as usize],
            "day {day}"
        );
    }
}

#[test]
fn a_weekly_rule_waits_out_the_paused_week() {
    let calendar = harbour();
    let rule = Recurrence::weekly("Bell", HoursTime::MIDNIGHT);
    assert_eq!(
        dates(&calendar, &rule, midnight(&calendar, 1, BLOOM, 20), 1),
        [Date::new(1, FROST, 6)]
    );
}

#[test]
fn a_reset_that_changes_nothing_loses_no_moon_event() {
    let moon = Moon::new("Tide", 7)
        .phases([("Turn", Days::from(7))])
        .reset_every(1);
    let calendar = one_month(28).moon(moon).build().unwrap();
    let turns = calendar.occurrences(
        &Recurrence::moon_phase(1, 1),
        Timestamp::EPOCH,
        midnight(&calendar, 11, 1, 1),
    );
    assert_eq!(turns.unwrap().count(), 40);
}

#[test]
fn a_transition_runs_from_the_start_of_its_time_of_day() {
    let calendar = harbour();
    let seen = [hm(16, 49), hm(17, 0), hm(18, 0), hm(19, 0), hm(2, 49)].map(|time| {
        let part = calendar
            .date_time(calendar.timestamp(Date::new(1, THAW, 1), time).unwrap())
            .time_of_day()
            .unwrap();
        (part.name(), part.transition_progress())
    });
    assert_eq!(
        seen,
        [
            ("Day", 1.0),
            ("Night", 0.0),
            ("Night", 0.5),
            ("Night", 1.0),
            ("Night", 1.0)
        ]
    );
}
