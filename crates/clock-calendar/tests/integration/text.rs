//! Formatting and parsing.

use clock_calendar::{
    CalendarUnits, Date, Days, Era, ErrorKind, GameCalendar, HoursTime, Month, Timestamp,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::random_world::world;
use crate::support::{at, harbour, hm, midnight, one_month, seeded, show};

/// Each gives the whole moment.
pub const PATTERNS: [&str; 13] = [
    "%{cycle:1} %^{cycle:2} %[(%{cycle:3})%] %F %T.%f",
    "%{date}, %Y %T.%N",
    "%3C %y %[%W %^a%] %5j %T.%f",
    "%F %T.%f",
    "%m%d%H%M%S%f %Y",
    "%Y %j %-H:%-M:%-S.%f",
    "%s.%f",
    "%A, %{ordinal_day} of %B %-Y, %r %f",
    "%a %b %e%k%M%S%f %_Y",
    "%u %d %w %m %Y %l:%M:%S.%f%P",
    "%{month_number} %d %B %Y %T.%f",
    "%Ey %EC %j %T.%f %{era_abbreviation} %y",
    "%{season_day} %j %Y %{season} %{year_name} %{time_of_day} 100%% %t%T.%f%n",
];

#[test]
fn the_codes_that_strftime_lacks_print_the_calendars_own_labels() {
    let builder = harbour().to_builder().year_names(1, ["Ox", "Hare"]);
    let calendar = builder
        .era(
            Era::new("Second Age", 3)
                .abbreviation("SA")
                .restarts_count(),
        )
        .build()
        .unwrap();
    let pattern = "%{ordinal_day}|%m|%{month_number}|%{season}|%{season_day}|%{time_of_day}|%{year_name}|%Ey|%EC|\
                   %{era_abbreviation}|%a|%u";
    assert_eq!(
        show(&calendar, midnight(&calendar, 1, 3, 1), pattern),
        "1st|03||Summer|21|Night|Ox|1||||"
    );
    assert_eq!(
        show(&calendar, midnight(&calendar, 4, 4, 22), pattern),
        "22nd|04|3|Winter|3|Night|Hare|2|Second Age|SA|Dav|4"
    );
}

#[test]
fn ordinal_days_take_the_english_endings() {
    let calendar = one_month(200).build().unwrap();
    let shown = [1, 2, 3, 4, 11, 12, 13, 21, 23, 101, 111, 122];
    let shown = shown.map(|day| show(&calendar, midnight(&calendar, 1, 1, day), "%{ordinal_day}"));
    assert_eq!(
        shown.join(" "),
        "1st 2nd 3rd 4th 11th 12th 13th 21st 23rd 101st 111th 122nd"
    );
}

#[test]
fn twelve_hour_time_is_half_of_the_calendars_day() {
    let hours = |hours_per_day: u32| {
        let calendar = one_month(1)
            .units(CalendarUnits::new(1, 1, hours_per_day).unwrap())
            .build()
            .unwrap();
        let shown = (0..hours_per_day)
            .map(|hour| show(&calendar, at(i64::from(hour) * 1_000_000), "%-I%P"));
        shown.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(hours(6), "3am 1am 2am 3pm 1pm 2pm");
    assert_eq!(hours(5), "3am 1am 2am 3pm 1pm");
}

#[test]
fn numbers_are_padded_to_the_calendars_largest() {
    let calendar = one_month(1_000)
        .units(CalendarUnits::new(100, 101, 10).unwrap())
        .build()
        .unwrap();
    assert_eq!(
        show(&calendar, Timestamp::EPOCH, "%d %j %T|%e"),
        "0001 0001 00:000:00|   1"
    );
}

#[test]
fn a_date_fills_a_width_and_long_text_comes_out_whole() {
    let calendar = GameCalendar::builder()
        .month(Month::new("é".repeat(100), 1))
        .build()
        .unwrap();
    let now = calendar.date_time(Timestamp::EPOCH);
    assert_eq!(
        format!("{:>6}|{now:.<21}", now.format("%b").unwrap()),
        "   ééé|0001-01-01 00:00:00.."
    );
    assert_eq!(
        show(&calendar, Timestamp::EPOCH, &"%b%d%B".repeat(9)),
        format!("ééé01{}", "é".repeat(100)).repeat(9)
    );
}

#[test]
fn letter_case_padding_and_spaces_do_not_matter() {
    let calendar = harbour();
    let moment = calendar.timestamp(Date::new(12, 2, 3), hm(16, 5));
    for (pattern, text) in [
        ("%d %B %Y %H:%M", "03 Bloom 0012 16:05"),
        ("%d %B %Y %H:%M", "  3   BLOOM 12 16 : 5\r\n"),
        ("%d%b%Y at %I:%M%p", "3blo12AT6:05 pm"),
        ("%Y%m%d%H%M", " 001202031605"),
        ("%Y %B %e%H%M", "12 Bloom  31605"),
        ("%d %B %Y, %H%M", "3 Bloom 12,   1605"),
        ("%Y-%m-%d00%H%M", "12-2-03001605"),
    ] {
        assert_eq!(calendar.parse(pattern, text), moment, "{text:?}");
    }
}

#[test]
fn a_month_that_starts_like_a_weekday_is_read_on_a_day_with_no_weekday() {
    let builder = one_month(3)
        .weekdays(["Sun", "Moon"])
        .month(Month::new("Sunreturn", 1).outside_week());
    let calendar = builder.build().unwrap();
    assert_eq!(
        calendar.parse("%A %B %d %Y", " Sunreturn 01 0001"),
        Ok(midnight(&calendar, 1, 2, 1))
    );
}

#[test]
fn a_text_that_contradicts_itself_is_refused() {
    let calendar = harbour();
    for (pattern, text) in [
        ("%F %A", "1-1-1 Bell"),
        ("%F %A", "1-1-1"),
        ("%F %u", "1-1-1"),
        ("%F %u", "1-3-1 2"),
        ("%F %j", "1-1-1 2"),
        ("%F %H %p", "1-1-1 3 PM"),
        ("%F %{season}", "1-1-1 Summer"),
        ("%F %f %f", "1-1-1 5 6"),
        ("%Y %m %{ordinal_day}", "1 1 2st"),
    ] {
        assert_eq!(
            calendar.parse(pattern, text).map_err(|error| error.kind()),
            Err(ErrorKind::Parse),
            "{text:?}"
        );
    }
}

#[test]
fn near_misses_of_times_and_days_are_refused() {
    for text in [
        "",
        "6",
        "6:",
        ":30",
        "6:00:",
        "6:00.5",
        "6:00:00.",
        "-6:00",
        "+6:00",
        "6:00 pm",
        "1:2:3.0000001",
    ] {
        assert!(text.parse::<HoursTime>().is_err(), "{text:?}");
    }
    for text in ["", "-", "--1", "-+1", "1/0", "28x", "1,5", "NaN", "1e30"] {
        assert!(text.parse::<Days>().is_err(), "{text:?}");
    }
}

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    vec(prop_oneof![9 => select(pieces).prop_map(String::from), 1 => any::<char>().prop_map(String::from)], 0..9)
        .prop_map(|pieces| pieces.concat())
}

const CODES: &[&str] = &[
    "%Y",
    "%m",
    "%d",
    "%e",
    "%j",
    "%s",
    "%f",
    "%I",
    "%p",
    "%B",
    "%a",
    "%u",
    "%F",
    "%T",
    "%Ey",
    "%EC",
    "%_Y",
    "%",
    "%-",
    "%{",
    "%{month_number}",
    "%{ordinal_day}",
    "%{season_day}",
    "%{cycle:1}",
    "%{cycle:",
    "%{date}",
    "%[",
    "%]",
    "%^3",
    "%U",
    "%C",
    " ",
    "-",
    "ß",
];
const WORDS: &[&str] = &[
    "0",
    "1",
    "12",
    "-",
    ":",
    ".",
    "/",
    "e",
    " ",
    " ",
    "4294967296",
    "9223372036854775807",
    "9223372036855",
    "Thaw",
    "Bel",
    "PM",
    "st",
    "ſs",
    "٣",
    "\u{2003}",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_printed_is_read_back(world in world(), moments in vec(any::<i64>(), 6)) {
        let calendar = world.calendar();
        let near_the_epoch = moments.iter().map(|micros| micros % (world.day_micros() * 150));
        for moment in near_the_epoch.chain([moments[0], i64::MIN, i64::MAX]).map(at) {
            for pattern in PATTERNS {
                let text = show(&calendar, moment, pattern);
                assert_eq!(calendar.parse(pattern, &text), Ok(moment), "{text:?} by {pattern:?}");
            }
        }
    }

    #[test]
    fn times_and_days_are_read_back(
        parts in any::<[u32; 4]>(),
        numerator in any::<i64>(),
        denominator in prop_oneof![1..=u64::MAX, [0..19u32, 0..19].prop_map(|[twos, fives]| 5u64.pow(fives) << twos)],
    ) {
        let time = HoursTime::new(parts[0], parts[1] % 200, parts[2] % 3).with_microsecond(parts[3] % 1_000_000);
        assert_eq!(time.to_string().parse(), Ok(time));
        let days = Days::new(numerator, denominator).unwrap();
        assert_eq!(days.to_string().parse(), Ok(days));
    }

    #[test]
    fn a_float_of_days_means_its_decimal_digits(whole in 0..1_000i64, places in 0..7u32, digits in any::<u32>()) {
        let scale = 10i64.pow(places);
        let numerator = whole * scale + i64::from(digits) % scale;
        assert_eq!(Days::from_f64(numerator as f64 / scale as f64), Days::new(numerator, scale as u64));
    }

    #[test]
    fn no_pattern_or_text_panics(attempts in vec((soup(CODES), soup(WORDS), any::<i64>()), 40)) {
        let calendar =
            harbour().to_builder().era(Era::first("1").counts_down()).era(Era::new("12", 1)).build().unwrap();
        for (pattern, text, micros) in attempts {
            let printed = calendar.date_time(at(micros)).format(&pattern).map(|shown| shown.to_string());
            for text in [&text, printed.as_ref().unwrap_or(&pattern)] {
                assert!(calendar.parse(&pattern, text).is_err() || printed.is_ok());
            }
            for pattern in PATTERNS {
                if let Ok(read) = calendar.parse(pattern, &text) {
                    assert_eq!(calendar.parse(pattern, &show(&calendar, read, pattern)), Ok(read));
                }
            }
            assert!(text.parse::<HoursTime>().iter().all(|time| time.to_string().parse() == Ok(*time)));
            assert!(text.parse::<Days>().iter().all(|days| days.to_string().parse() == Ok(*days)));
        }
    }

    #[test]
    fn no_number_in_any_field_panics(
        pattern in select(&PATTERNS[..]),
        place in any::<prop::sample::Index>(),
        word in select(WORDS),
    ) {
        let calendar =
            harbour().to_builder().era(Era::first("Old").counts_down()).era(Era::new("New", 9)).build().unwrap();
        let text = show(&calendar, Timestamp::EPOCH, pattern);
        let digits: Vec<usize> =
            text.match_indices(|character: char| character.is_ascii_digit()).map(|found| found.0).collect();
        let place = *place.get(&digits);
        if let Ok(read) = calendar.parse(pattern, &format!("{}{word}{}", &text[..place], &text[place + 1..])) {
            assert_eq!(calendar.parse(pattern, &show(&calendar, read, pattern)), Ok(read));
        }
    }
}
