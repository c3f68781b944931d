use clock_calendar::{
    CalendarBuilder, CalendarUnits, Date, DayFilter, GameCalendar, HoursTime, Micros, MissingDay,
    Month, Recurrence, Timestamp, Timetable,
};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub use crate::harbour_calendar::harbour;

pub const SECOND: i64 = 1_000_000;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(365),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..ProptestConfig::default()
    }
}

pub const fn at(micros: i64) -> Timestamp {
    Timestamp::from_micros(micros)
}

pub const fn hm(hour: u32, minute: u32) -> HoursTime {
    HoursTime::new(hour, minute, 0)
}

pub fn midnight(calendar: &GameCalendar, year: i64, month: u32, day: u32) -> Timestamp {
    calendar
        .timestamp(Date::new(year, month, day), HoursTime::MIDNIGHT)
        .unwrap()
}

pub fn one_month(days: u32) -> CalendarBuilder {
    GameCalendar::builder().month(Month::new("Only", days))
}

pub fn one_second_days() -> CalendarUnits {
    CalendarUnits::new(1, 1, 1).unwrap()
}

pub fn numbered(prefix: &str, count: u32) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{prefix}{number}"))
}

/// One rule of every kind, about the first of each of a calendar's lists.
pub fn a_rule_of_each_kind() -> Vec<Recurrence> {
    let time = HoursTime::MIDNIGHT.with_microsecond(999_999);
    vec![
        Recurrence::every(Micros::from_micros(1)),
        Recurrence::every(Micros::from_micros(i64::MAX)),
        Recurrence::each_minute(),
        Recurrence::each_hour(),
        Recurrence::each_day(),
        Recurrence::each_week(),
        Recurrence::each_month(),
        Recurrence::each_year(),
        Recurrence::daily(time),
        Recurrence::weekly(1, time),
        Recurrence::monthly(u32::MAX, time),
        Recurrence::monthly(2, time).on_missing_day(MissingDay::Skip),
        Recurrence::nth_weekday(1, 1, time),
        Recurrence::nth_weekday(u32::MAX, 1, time),
        Recurrence::last_weekday(1, time),
        Recurrence::yearly(1, 1, time),
        Recurrence::season(1),
        Recurrence::any_season(),
        Recurrence::time_of_day(1),
        Recurrence::any_time_of_day(),
        Recurrence::festival(1),
        Recurrence::any_festival(),
        Recurrence::moon_phase(1, 1),
        Recurrence::moon_phase(1, 2),
        Recurrence::sunrise(),
        Recurrence::sunset(),
        Recurrence::hourly(0),
        Recurrence::each_minutes(1),
        Recurrence::each_day().offset(Micros::from_micros(-1)),
        Recurrence::each_minute().every_nth_from(3, at(-7)),
        Recurrence::each_minute().during(Timetable::new().hours(HoursTime::MIDNIGHT, time)),
        Recurrence::opens(Timetable::new().hours(HoursTime::MIDNIGHT, time)),
        Recurrence::closes(Timetable::new().hours(time, HoursTime::MIDNIGHT)),
    ]
}

/// One daily window, which opens only on `weekdays` if there are any.
pub fn window(opens: HoursTime, closes: HoursTime, weekdays: Option<Vec<u32>>) -> Timetable {
    let days = weekdays.map(|weekdays| DayFilter::new().weekdays(weekdays));
    Timetable::new()
        .hours(opens, closes)
        .days(days.unwrap_or_default())
}

pub fn show(calendar: &GameCalendar, moment: Timestamp, pattern: &str) -> String {
    calendar
        .date_time(moment)
        .format(pattern)
        .unwrap()
        .to_string()
}
