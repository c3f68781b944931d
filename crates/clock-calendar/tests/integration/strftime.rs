//! The codes, flags and widths of strftime, and the forms that players write.

use clock_calendar::{Date, Era, ErrorKind, GameCalendar, Month, Recurrence, Season, Timestamp};
use proptest::prelude::*;

use crate::support::{at, harbour, hm, midnight, one_month, seeded, show};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn flags_widths_and_weeks_are_jiffs(micros in -30_000_000_000_000_000..200_000_000_000_000_000i64) {
        let theirs = jiff::Timestamp::from_microsecond(micros).unwrap();
        let theirs = jiff::tz::Offset::UTC.to_datetime(theirs);
        let pattern = "%^B %^a %#p %^P %3d %_5Y %-3d %1d %3e %4j %3f %1f %9f %N %C %U %W %-U %_W";
        assert_eq!(show(&GameCalendar::gregorian(), at(micros), pattern), theirs.strftime(pattern).to_string());
    }

    #[test]
    fn a_week_and_weekday_give_the_date(day in -200_000..200_000i64) {
        let calendar = GameCalendar::gregorian();
        let moment = at(day * 86_400_000_000);
        for pattern in ["%Y %U %w", "%Y %W %a", "%C %y %W %u", "%6Y%3m%3d%3f", "%Y %012B %_4d"] {
            assert_eq!(calendar.parse(pattern, &show(&calendar, moment, pattern)), Ok(moment), "{pattern}");
        }
    }
}

#[test]
fn weeks_are_the_calendars_own() {
    // Year 1 starts on the first of six weekdays, and Lantern is outside the week.
    let calendar = harbour();
    let weeks = |month, day| show(&calendar, midnight(&calendar, 1, month, day), "%W %U");
    assert_eq!(
        [weeks(1, 5), weeks(1, 6), weeks(1, 7)],
        ["01 00", "01 01", "02 01"]
    );
    assert_eq!(
        [weeks(2, 20), weeks(3, 1), weeks(4, 5)],
        ["09 08", "09 08", "10 09"]
    );
    assert_eq!(
        show(&one_month(9).build().unwrap(), Timestamp::EPOCH, "%W%U"),
        ""
    );
    assert_eq!(
        calendar.parse("%Y %W %u", "1 20 1").unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
}

#[test]
fn a_flag_pads_every_number() {
    let calendar = harbour()
        .to_builder()
        .era(Era::new("Age", 1))
        .build()
        .unwrap();
    let frost = midnight(&calendar, 5, 4, 1);
    assert_eq!(
        show(
            &calendar,
            frost,
            "%0{month_number}|%_{month_number}|%{month_number}"
        ),
        "03| 3|3"
    );
    let summer = midnight(&calendar, 5, 2, 3);
    assert_eq!(
        show(
            &calendar,
            summer,
            "%0{season_day}|%_{day_in_month}|%0Ey|%4Ey|%#7B"
        ),
        "03| 3|05|0005|  BLOOM"
    );
}

#[test]
fn the_century_and_its_year_add_up_before_year_zero() {
    let calendar = GameCalendar::gregorian();
    assert_eq!(
        show(&calendar, midnight(&calendar, -44, 3, 15), "%-C %y"),
        "-1 56"
    );
}

#[test]
fn a_date_is_written_as_players_write_it() {
    let calendar = harbour();
    for (month, day, text) in [
        (2, 20, "Bell, 20 Bloom 1"),
        (3, 1, "Lantern 1"),
        (4, 1, "Cleat, 1 Frost 1"),
    ] {
        let moment = midnight(&calendar, 1, month, day);
        assert_eq!(show(&calendar, moment, "%{date} %-Y"), text);
        assert_eq!(calendar.parse("%{date} %Y", text), Ok(moment));
    }
    assert!(calendar.parse("%{date} %Y", "Bloom 1").is_err());
    let pattern = "%F%[ (%{year_name}, %H)%]";
    assert_eq!(show(&calendar, Timestamp::EPOCH, pattern), "0001-01-01");
    assert_eq!(calendar.parse(pattern, "1-1-1"), Ok(Timestamp::EPOCH));
}

#[test]
fn faulty_groups_and_widths_are_refused() {
    let calendar = harbour();
    for pattern in [
        "%[",
        "%]",
        "%[%[%]%]",
        "%[%{date}%]",
        "%65d",
        "%999d",
        "%10f",
        "%3F",
        "%3-d",
        "%-[",
    ] {
        let error = calendar
            .date_time(Timestamp::EPOCH)
            .format(pattern)
            .unwrap_err();
        assert_eq!(calendar.parse(pattern, ""), Err(error), "{pattern}");
    }
    assert_eq!(show(&calendar, Timestamp::EPOCH, "x%64d").len(), 65);
}

#[test]
fn a_name_is_read_at_either_length() {
    let era = Era::new("Common Era", 1).abbreviation("CE");
    let calendar = GameCalendar::gregorian()
        .to_builder()
        .era(era)
        .build()
        .unwrap();
    for (pattern, text) in [
        ("%d %b %Y", "4 July 2024"),
        ("%d %B %Y", "4 Jul 2024"),
        ("%a %F", "Thursday 2024-07-04"),
        ("%A %F", "thu 2024-07-04"),
        ("%d %m %Ey %EC", "4 7 2024 CE"),
    ] {
        assert_eq!(
            calendar.parse(pattern, text),
            Ok(midnight(&calendar, 2024, 7, 4)),
            "{text}"
        );
    }
    assert!(calendar.parse("%a %F", "Friday 2024-07-04").is_err());
}

#[test]
fn a_full_name_does_not_take_the_text_of_the_next_code() {
    let calendar = GameCalendar::builder()
        .weekdays(["Monday"])
        .month(Month::new("Dayfall", 3))
        .build()
        .unwrap();
    assert_eq!(
        calendar.parse("%a%B %d %Y", "MonDayfall 1 1"),
        Ok(Timestamp::EPOCH)
    );
}

#[test]
fn an_accent_matches_however_it_is_stored() {
    let (composed, decomposed) = ("\u{c9}t\u{e9}", "E\u{301}te\u{301}");
    for (name, reference) in [(composed, decomposed), (decomposed, composed)] {
        let builder = one_month(3).month(Month::new(name, 3));
        let calendar = builder
            .season(Season::new("Hot", reference, 1))
            .build()
            .unwrap();
        assert_eq!(calendar.month_position(reference.to_uppercase()), Ok(2));
        assert_eq!(
            calendar.parse("%B%d %Y", &format!("{reference}2 1")),
            Ok(midnight(&calendar, 1, 2, 2))
        );
        assert!(calendar.month_position("Ete").is_err());
    }
    let both = one_month(3)
        .month(Month::new(composed, 3))
        .month(Month::new(decomposed, 3))
        .build()
        .unwrap();
    assert_eq!(
        [composed, decomposed].map(|name| both.month_position(name)),
        [Ok(2), Ok(3)]
    );
}

#[test]
fn an_abbreviation_refers_to_its_month_or_weekday() {
    let gregorian = GameCalendar::gregorian();
    let with = |month: &str| {
        gregorian
            .to_builder()
            .season(Season::new("Autumn", month, 1))
            .build()
            .unwrap()
    };
    assert_eq!(with("sep"), with("September"));
    let next = |rule| gregorian.next_occurrence(&rule, Timestamp::EPOCH).unwrap();
    assert_eq!(
        next(Recurrence::weekly("Fri", hm(0, 0))),
        Some(midnight(&gregorian, 1970, 1, 2))
    );
    assert_eq!(
        next(Recurrence::yearly("Mar", 2, hm(0, 0))),
        Some(midnight(&gregorian, 1970, 3, 2))
    );

    let months = [
        Month::new("Sunrise", 1),
        Month::new("Sun", 1),
        Month::new("Moonrise", 1),
        Month::new("Moonset", 1),
        Month::new("Deepwinter", 1).abbreviation("Dw"),
    ];
    let calendar = months
        .into_iter()
        .fold(GameCalendar::builder(), |builder, month| {
            builder.month(month)
        })
        .build()
        .unwrap();
    assert_eq!(
        ["Sun", "dw"].map(|name| calendar.month_position(name)),
        [Ok(2), Ok(5)]
    );
    assert_eq!(
        calendar.month_position("Moo").unwrap_err().kind(),
        ErrorKind::AmbiguousName
    );
}

#[test]
fn a_sunset_moves_evenly_across_midnight() {
    for sunrise in [Some(hm(4, 0)), None] {
        let season = |name: &str, day: u32, sunset| {
            let season = Season::new(name, 1, day).sunset(sunset);
            sunrise.into_iter().fold(season, Season::sunrise)
        };
        let seasons = one_month(20)
            .season(season("Spring", 1, hm(23, 0)))
            .season(season("Summer", 11, hm(0, 30)));
        let calendar = seasons.build().unwrap();
        let sunset = |day| calendar.date_time(midnight(&calendar, 1, 1, day)).sunset();
        assert_eq!(
            [sunset(6), sunset(11), sunset(16)],
            [hm(23, 45), hm(0, 30), hm(23, 45)].map(Some)
        );

        let noon = calendar.timestamp(Date::new(1, 1, 11), hm(12, 0)).unwrap();
        let that_night = calendar.timestamp(Date::new(1, 1, 12), hm(0, 30)).unwrap();
        assert_eq!(
            calendar.next_occurrence(&Recurrence::sunset(), noon),
            Ok(Some(that_night))
        );
    }
}

#[test]
fn the_case_flags_reach_letters_beyond_ascii() {
    let builder = GameCalendar::builder().weekdays(["ÉTÉ"]);
    let calendar = builder.month(Month::new("Süße", 30)).build().unwrap();
    let moment = calendar.date_time(Timestamp::EPOCH);
    assert_eq!(
        moment.format("%^B %#B %#A").unwrap().to_string(),
        "SÜSSE SÜSSE été"
    );
}
