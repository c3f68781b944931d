//! What a programmer is told about a call that is refused.

use std::fmt::Debug;
use std::time::Duration;

use clock_calendar::{
    CalendarUnits, ClockPacing, Date, Days, Error, GameCalendar, HoursTime, Micros, MissingDay,
    Month, Moon, Recurrence, Timestamp,
};

use crate::support::{harbour, hm, one_month, window};

fn entry(call: &str, result: Result<impl Debug, Error>) -> String {
    let error = result.expect_err(call);
    format!(
        "{}\n    {:?}: {error}\n",
        call.split_whitespace().collect::<Vec<_>>().join(" "),
        error.kind()
    )
}

macro_rules! refusals {
    ($($call:expr),+ $(,)?) => { [$(entry(stringify!($call), $call)),+].concat() };
}

#[test]
fn refused_values_and_dates_are_named() {
    let (harbour, plain) = (harbour(), one_month(9).build().unwrap());
    let limbo = GameCalendar::builder()
        .month(Month::new("Limbo", 1).intercalary())
        .build()
        .unwrap();
    let (second, noon) = (Duration::from_secs(1), hm(10, 0));
    let refusals = refusals![
        CalendarUnits::new(60, 0, 24),
        CalendarUnits::from_seconds(60, 5_000, 100_000),
        CalendarUnits::from_seconds(60, 3_600, 100_000),
        CalendarUnits::from_seconds(60, 3_600, 3_600 << 40),
        CalendarUnits::EARTH.days(i64::MAX),
        ClockPacing::from_ratio(Micros::from_secs(-1), second),
        ClockPacing::from_ratio(Micros::MAX, Duration::from_nanos(1)),
        ClockPacing::from_day_length(Duration::ZERO, CalendarUnits::EARTH),
        Days::new(1, 0),
        Days::from_f64(f64::INFINITY),
        harbour.timestamp(Date::new(1, 1, 31), noon),
        harbour.timestamp(Date::new(1, 2, 21), noon),
        harbour.timestamp(Date::new(1, 3, 2), noon),
        harbour.timestamp(Date::new(1, 5, 1), noon),
        harbour.timestamp(Date::new(1, 1, 1), hm(25, 0)),
        harbour.timestamp(Date::new(1, 1, 1), noon.with_microsecond(1_000_000)),
        harbour.timestamp(Date::new(9_000_000, 1, 1), noon),
        harbour.timestamp(harbour.date_time(Timestamp::MIN).date(), hm(0, 0)),
        harbour.month_position("Blom"),
        harbour.date_time(Timestamp::MAX).add_days(1),
        plain.date_time(Timestamp::EPOCH).add_weeks(1),
        limbo
            .date_time(Timestamp::EPOCH)
            .add_months(1, MissingDay::Clamp),
        window(noon, hm(20, 1), None).bind(&harbour),
        window(noon, noon, Some(vec![7])).bind(&harbour),
        window(noon, noon, Some(vec![])).bind(&harbour),
    ];
    insta::assert_snapshot!("calls", refusals);
}

#[test]
fn refused_rules_are_named() {
    let moon = Moon::new("Pale", 5).phases([("Dark", 5), ("Lit", 5)]);
    let (harbour, plain) = (harbour(), one_month(9).moon(moon).build().unwrap());
    let in_harbour = |rule: Recurrence| harbour.next_occurrence(&rule, Timestamp::EPOCH);
    let in_plain = |rule: Recurrence| plain.next_occurrence(&rule, Timestamp::EPOCH);
    let time = HoursTime::MIDNIGHT;
    let refusals = refusals![
        in_harbour(Recurrence::every(Micros::ZERO)),
        in_harbour(Recurrence::daily(hm(25, 0))),
        in_harbour(Recurrence::weekly("Friday", time)),
        in_harbour(Recurrence::monthly(0, time)),
        in_harbour(Recurrence::monthly(31, time).on_missing_day(MissingDay::Skip)),
        in_harbour(Recurrence::nth_weekday(0, "Bell", time)),
        in_harbour(Recurrence::nth_weekday(6, "Bell", time)),
        in_harbour(Recurrence::yearly("Thaw", 31, time)),
        in_harbour(Recurrence::season("Spring")),
        in_harbour(Recurrence::time_of_day("Dusk")),
        in_harbour(Recurrence::festival(2)),
        in_harbour(Recurrence::moon_phase("Pale", "Full")),
        in_harbour(Recurrence::sunrise()),
        in_plain(Recurrence::each_week()),
        in_plain(Recurrence::any_season()),
        in_plain(Recurrence::any_festival()),
        in_plain(Recurrence::any_time_of_day()),
        in_plain(Recurrence::moon_phase("Pale", "Lit")),
    ];
    insta::assert_snapshot!("rules", refusals);
}

#[test]
fn refused_patterns_and_texts_are_named() {
    let harbour = harbour();
    let refusals = refusals![
        harbour.date_time(Timestamp::EPOCH).format("%Y %Q %d"),
        harbour.parse("%F", "1/1/1"),
        harbour.parse("%F", "1-1"),
        harbour.parse("%F", "1-1-1 6:00"),
        harbour.parse("%F", "1-1-31"),
        harbour.parse("%F", "1-5-1"),
        harbour.parse("%F", "99999999999999999999-1-1"),
        harbour.parse("%F %R", "1-1-1 25:00"),
        harbour.parse("%F %I %p", "1-1-1 11 pm"),
        harbour.parse("%F %I", "1-1-1 6"),
        harbour.parse("%d %B %Y", "1 Blom 1"),
        harbour.parse("%d %B", "1 Bloom"),
        harbour.parse("%Y %j", "1 81"),
        harbour.parse("%A %F", "Bell 1-1-1"),
        harbour.parse("%A %F", "Bel 1-1-1"),
        harbour.parse("%A %F", "1-1-1"),
        harbour.parse("%A %F", "Bell 1-3-1"),
        harbour.parse("%A %F", "1-3-2"),
        "6 o'clock".parse::<HoursTime>(),
        "a month".parse::<Days>(),
    ];
    insta::assert_snapshot!("texts", refusals);
}
