//! Cases that generated calendars seldom reach: ties, exact limits, and days that never repeat.

use std::f64::consts::{FRAC_PI_2, PI};

use clock_calendar::*;

use crate::support::{SECOND, at, hm, one_month};

const DAY: i64 = 86_400 * SECOND;

fn on(calendar: &GameCalendar, day: i64, hour: i64) -> DateTime<'_> {
    calendar.date_time(at(day * DAY + hour * 3_600 * SECOND))
}

#[test]
fn small_values_read_back() {
    let calendar = GameCalendar::gregorian();
    let now = calendar.date_time(at(3_723 * SECOND + 4));
    assert_eq!((now.minute(), now.second(), now.microsecond()), (2, 3, 4));
    assert_eq!(calendar.name(), "Gregorian");
    assert_eq!(Date::new(0, 2, 3).to_string(), "0000-02-03");
    assert_eq!(-Days::from(3), Days::new(-3, 1).unwrap());
}

#[test]
fn a_limit_can_be_reached_but_not_passed() {
    let named = |bytes| one_month(1).name("n".repeat(bytes)).build().is_ok();
    assert!(named(limits::NAME_BYTES) && !named(limits::NAME_BYTES + 1));

    let day_of = |seconds| CalendarUnits::from_seconds(1, 1, seconds).is_ok();
    assert!(day_of(limits::DAY_SECONDS) && !day_of(limits::DAY_SECONDS + 1));

    let leaps_every = |years| {
        let rule = LeapRule::new(1, 1, YearPattern::new().every(years));
        one_month(1).leap_rule(rule).build().is_ok()
    };
    assert!(leaps_every(100_000) && !leaps_every(100_001));

    let has_filters = |count| {
        let except_first = |all: DayFilter, _| all.except(DayFilter::new().days([1]));
        let filter = (1..count).fold(DayFilter::new(), except_first);
        filter.bind(&GameCalendar::gregorian()).is_ok()
    };
    assert!(has_filters(limits::DAY_FILTERS) && !has_filters(limits::DAY_FILTERS + 1));
}

#[test]
fn lengths_with_one_denominator_do_not_split_the_day_further() {
    let length = Days::new(2_953_059, 1_000_000).unwrap();
    let names = || (1..=10).map(|number| format!("Part {number}"));
    let moon = Moon::new("Pale", 30).phases(names().map(|name| (name, length)));
    let seasons = names().map(|name| Season::lasting(name, length));
    let builder = seasons.fold(one_month(30).moon(moon), CalendarBuilder::season);
    let calendar = builder.build().unwrap();
    assert_eq!(on(&calendar, 27, 0).season().unwrap().name(), "Part 10");
}

#[test]
fn a_bad_minute_is_named_even_if_the_day_starts_late() {
    let calendar = one_month(9).day_starts(hm(6, 0)).build().unwrap();
    let refusal = |time| calendar.timestamp(Date::new(1, 1, 1), time).unwrap_err();
    assert!(refusal(hm(3, 75)).to_string().contains("minute"));
    assert!(refusal(hm(24, 75)).to_string().contains("before 30:00"));
}

#[test]
fn the_day_of_a_season_is_padded_to_the_longest() {
    for season in [Season::lasting("Long", 120), Season::new("Long", 1, 1)] {
        let calendar = one_month(120).season(season).build().unwrap();
        let text = on(&calendar, 6, 0).format("%0{season_day}").unwrap();
        assert_eq!(text.to_string(), "007");
    }
}

#[test]
fn an_offset_keeps_its_seconds_and_microseconds() {
    let rule = Recurrence::each_day().offset(SpanParts::new(0, 0, 0, 7).with_microseconds(9));
    let next = GameCalendar::gregorian().next_occurrence(&rule, at(0));
    assert_eq!(next, Ok(Some(at(7 * SECOND + 9))));
}

#[test]
fn a_rule_may_occur_only_once() {
    let rule = Recurrence::each_day().offset(SpanParts::new(0, 1, 0, 0));
    let calendar = GameCalendar::gregorian();
    let all = calendar.occurrences(&rule.every_nth(u32::MAX), Timestamp::MIN, Timestamp::MAX);
    assert!(all.unwrap().eq([at(3_600 * SECOND)]));
}

/// A moon whose phases fall on the same days again only after 295,305,883 of them.
fn with_fine_moon() -> (GameCalendar, Timetable) {
    let moon = Moon::new("Pale", Days::new(295_305_883, 10_000_000).unwrap());
    let full = DayFilter::new().moon_phases("Pale", ["Full Moon"]);
    let calendar = one_month(30).moon(moon).build().unwrap();
    (calendar, Timetable::new().days(full))
}

#[test]
fn days_that_never_repeat_are_searched_from_where_they_are_asked_about() {
    let (calendar, full_moons) = with_fine_moon();
    let far = 10_000_000 * DAY;
    let bound = full_moons.bind(&calendar).unwrap();
    let open_days = (0..60).filter(|day| bound.is_open(at(far + day * DAY)));
    let open_time = Micros::from_micros(open_days.count() as i64 * DAY);
    assert_eq!(bound.open_time(at(far), at(far + 60 * DAY)), Ok(open_time));

    let opens = Recurrence::opens(full_moons);
    let next = |rule: Recurrence| calendar.next_occurrence(&rule, at(far)).unwrap();
    assert!(next(opens.clone()).is_some());
    assert_eq!(
        next(opens.clone().every_nth_from(2, at(far + 1))),
        next(opens.clone())
    );

    // A moon's own rule is counted by arithmetic.
    let phase = Recurrence::moon_phase("Pale", "Full Moon");
    assert_eq!(next(opens.every_nth(2)), next(phase.clone().every_nth(2)));
    assert_eq!(next(phase.clone().every_nth(1)), next(phase));
}

#[test]
fn days_that_never_repeat_are_all_counted() {
    let (calendar, full_moons) = with_fine_moon();
    let (rule, end) = (Recurrence::opens(full_moons), at(10_000_000 * DAY));
    let counted = calendar.occurrences(&rule, at(0), end).unwrap().remaining();
    // 10,000,000 days are 338,631.92 periods, and the moon is full halfway through each.
    assert_eq!(counted, 338_632);
}

fn with_seasons(first: Season, second: Season) -> GameCalendar {
    one_month(7).season(first).season(second).build().unwrap()
}

#[test]
fn a_sunset_is_past_midnight_only_if_it_is_before_its_own_days_sunrise() {
    let halfway = |sunrise: Option<HoursTime>, sunset| {
        let mut first = Season::lasting("First", 100).sunset(hm(20, 0));
        let mut second = Season::lasting("Second", 100).sunset(sunset);
        if let Some(sunrise) = sunrise {
            (first, second) = (first.sunrise(hm(1, 0)), second.sunrise(sunrise));
        }
        on(&with_seasons(first, second), 50, 0).sunset()
    };
    assert_eq!(halfway(Some(hm(9, 0)), hm(2, 0)), Some(hm(23, 0)));
    assert_eq!(halfway(Some(hm(9, 0)), hm(9, 0)), Some(hm(14, 30)));
    // With no sunrises, it must be over half a day earlier than the latest.
    assert_eq!(halfway(None, hm(8, 0)), Some(hm(14, 0)));
    assert_eq!(halfway(None, hm(7, 0)), Some(hm(1, 30)));
}

#[test]
fn a_sun_with_only_one_of_its_times_is_up_for_half_the_day() {
    let season = || Season::new("All", 1, 1);
    for season in [season().sunrise(hm(4, 0)), season().sunset(hm(16, 0))] {
        let calendar = one_month(7).season(season).build().unwrap();
        let sun = |hour| on(&calendar, 3, hour).sun_position();
        let is_up = [3, 5, 15, 17].map(|hour| sun(hour).elevation() > 0.0);
        assert_eq!(is_up, [false, true, true, false]);
        assert!((sun(4).azimuth() - FRAC_PI_2).abs() < 1e-9);
        assert!((sun(10).azimuth() - PI).abs() < 1e-9);
    }
}

fn with_midnight_sun() -> GameCalendar {
    one_month(12)
        .sun(SunTimes::always_up(1, 4))
        .sun(SunTimes::new(1, 9, hm(3, 0), hm(22, 0)))
        .time_of_day(TimeOfDay::from_sunrise("Day", Micros::ZERO))
        .time_of_day(TimeOfDay::from_sunset("Night", Micros::ZERO))
        .build()
        .unwrap()
}

#[test]
fn the_midnight_sun_climbs_from_10_to_60_degrees() {
    let calendar = with_midnight_sun();
    let degrees = |hour| {
        on(&calendar, 5, hour)
            .sun_position()
            .elevation()
            .to_degrees()
    };
    assert_eq!((degrees(0).round(), degrees(12).round()), (10.0, 60.0));
    assert!((0..12).all(|hour| degrees(hour) < degrees(hour + 1)));
}

#[test]
fn starts_are_counted_between_any_two_days_around_the_midnight_sun() {
    let calendar = with_midnight_sun();
    // Day does not start on days 4 to 9 of the year, nor night on days 3 to 8.
    for (name, skipped) in [("Day", 3..=8), ("Night", 2..=7)] {
        let rule = Recurrence::time_of_day(name);
        for (first, end) in (0..12).flat_map(|first| (first..26).map(move |end| (first, end))) {
            let expected = (first..end).filter(|day| !skipped.contains(&(day % 12)));
            let found = calendar.occurrences(&rule, at(first * DAY), at(end * DAY));
            assert_eq!(
                found.unwrap().count(),
                expected.count(),
                "{name} {first}..{end}"
            );
        }
    }
}

#[test]
fn unix_milliseconds_are_read_back() {
    let calendar = GameCalendar::gregorian();
    let moment = at(1_700_000_000_250_000);
    assert_eq!(calendar.parse("%s%3f", "1700000000250"), Ok(moment));
    for moment in [moment, at(-1_750_000), at(0)] {
        let text = calendar.date_time(moment).format("%s%3f").unwrap();
        assert_eq!(calendar.parse("%s%3f", &text.to_string()), Ok(moment));
    }
}

#[test]
fn an_extended_hour_is_padded_for_the_last_of_its_date() {
    let units = CalendarUnits::new(60, 60, 100).unwrap();
    let calendar = one_month(9)
        .units(units)
        .day_starts(hm(10, 0))
        .build()
        .unwrap();
    let moment = calendar.timestamp(Date::new(1, 1, 1), hm(105, 30));
    assert_eq!(
        calendar.parse("%F %{extended_hour}%M", "1-1-1 10530"),
        moment
    );
}

#[test]
fn an_offset_may_be_written_as_a_span_is_printed() {
    for (words, face) in [
        ("-30m", "-0:30"),
        ("+2 days 6 hours", "2d 6:00"),
        ("1.5s", "0:00:01.5"),
    ] {
        assert_eq!(words.parse::<RuleOffset>().unwrap(), face.parse().unwrap());
    }
}
