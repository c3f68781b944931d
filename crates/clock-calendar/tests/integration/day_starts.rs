//! A date that turns in the morning, and the midnight that follows a date.

use clock_calendar::{Date, GameCalendar, HoursTime, Recurrence, Season, Timestamp};

use crate::support::{SECOND, at, hm, window};

fn farm() -> GameCalendar {
    GameCalendar::four_seasons()
        .to_builder()
        .day_starts(hm(6, 0))
        .build()
        .unwrap()
}

fn hours(count: i64) -> Timestamp {
    at(count * 3_600 * SECOND)
}

#[test]
fn the_night_belongs_to_the_date_before() {
    let (calendar, moment) = (farm(), at(((27 * 24 + 19) * 60 + 37) * 60 * SECOND));
    let now = calendar.date_time(moment);
    assert_eq!(
        now.format("%A %-d %B, %H:%M, %{extended_hour}")
            .unwrap()
            .to_string(),
        "Sunday 28 Spring, 01:37, 25"
    );
    for time in [hm(1, 37), hm(25, 37)] {
        assert_eq!(calendar.timestamp(Date::new(1, 1, 28), time), Ok(moment));
    }
    for (pattern, text) in [
        ("%F %R", "1-1-28 1:37"),
        ("%F %R", "1-1-28 25:37"),
        ("%F %{extended_hour}:%M", "1-1-28 25:37"),
    ] {
        assert_eq!(calendar.parse(pattern, text), Ok(moment));
    }
    assert_eq!(calendar.parse("%F", "1-1-1"), Ok(Timestamp::EPOCH));
    assert_eq!(
        calendar
            .timestamp(Date::new(1, 1, 1), hm(30, 0))
            .unwrap_err()
            .to_string(),
        "time is 30:00, but must be a time before 30:00, when the date ends"
    );
}

#[test]
fn the_starts_of_things_are_in_the_morning_and_midnight_is_midnight() {
    let next = |rule| {
        farm()
            .next_occurrence(&rule, Timestamp::EPOCH)
            .unwrap()
            .unwrap()
    };
    assert_eq!(next(Recurrence::each_day()), hours(24));
    assert_eq!(next(Recurrence::each_week()), hours(7 * 24));
    assert_eq!(next(Recurrence::each_month()), hours(28 * 24));
    assert_eq!(next(Recurrence::daily(HoursTime::MIDNIGHT)), hours(18));
    assert_eq!(next(Recurrence::weekly("Monday", hm(26, 0))), hours(20));
}

#[test]
fn an_early_sunrise_comes_before_its_date_begins() {
    let season = |name, day, hour| Season::new(name, 1, day).sunrise(hm(hour, 0));
    let calendar = farm()
        .to_builder()
        .season(season("A", 2, 4))
        .season(season("B", 3, 7))
        .build()
        .unwrap();
    let second_day = calendar.date_time(hours(24));
    assert_eq!(second_day.sunrise(), Some(hm(4, 0)));
    assert_eq!(
        calendar.next_occurrence(&Recurrence::sunrise(), hours(12)),
        Ok(Some(hours(22)))
    );
}

#[test]
fn the_midnight_that_follows_a_date_can_be_named_in_any_calendar() {
    for (calendar, midnight) in [
        (GameCalendar::four_seasons(), hours(24)),
        (farm(), hours(18)),
    ] {
        assert_eq!(
            calendar.date_time(Timestamp::EPOCH).next_time(hm(24, 0)),
            Ok(midnight)
        );
        let monday_night = Recurrence::weekly("Monday", hm(24, 0));
        assert_eq!(
            calendar.next_occurrence(&monday_night, Timestamp::EPOCH),
            Ok(Some(midnight))
        );
        let inn = window(hm(24, 0), hm(2, 0), Some(vec![1]))
            .bind(&calendar)
            .unwrap();
        assert_eq!(inn.next_opening(Timestamp::EPOCH), Some(midnight));
    }
    assert!(
        GameCalendar::four_seasons()
            .date_time(Timestamp::EPOCH)
            .next_time(hm(24, 1))
            .is_err()
    );
}

#[test]
fn a_day_that_starts_at_midnight_is_the_default() {
    let stated = GameCalendar::four_seasons()
        .to_builder()
        .day_starts(hm(0, 0));
    assert_eq!(stated.clone().build(), Ok(GameCalendar::four_seasons()));
    for faulty in [hm(24, 0), hm(6, 0).with_microsecond(1)] {
        let error = stated.clone().day_starts(faulty).build().unwrap_err();
        assert_eq!(error.key_path().as_deref(), Some("day_starts"));
    }
}
