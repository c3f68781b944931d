//! The ways of printing a date agree with each other, and with its parts printed one by one.

use clock_calendar::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

const CODES: &[&str] = &[
    "%Y",
    "%-Y",
    "%y",
    "%m",
    "%-m",
    "%d",
    "%-d",
    "%e",
    "%-e",
    "%-j",
    "%H",
    "%-I",
    "%l",
    "%M",
    "%S",
    "%P",
    "%a",
    "%A",
    "%^B",
    "%_12b",
    "%64d",
    "%3f",
    "%s",
    "%F",
    "%r",
    "%%",
    "%n",
    "%EC",
    "%{date}",
    "%{ordinal_day}",
    "%{season}",
    "%[<%A>%]",
    "%[%{month_number} of %Y%]",
    "%[%]",
];

fn calendars() -> Vec<GameCalendar> {
    let wide = one_month(400).units(CalendarUnits::new(200, 60, 120).unwrap());
    vec![GameCalendar::gregorian(), harbour(), wide.build().unwrap()]
}

fn any_moment() -> impl Strategy<Value = Timestamp> {
    prop_oneof![any::<i64>(), -1i64 << 58..1 << 58].prop_map(Timestamp::from_micros)
}

proptest! {
    #![proptest_config(seeded(1_000))]

    /// The literals have characters of every length, and are long enough to fill the buffer.
    #[test]
    fn a_pattern_prints_its_pieces_in_turn(
        calendar in select(calendars()),
        moment in any_moment(),
        pieces in prop::collection::vec(("[a é月🌙]{0,3}|[a é月🌙]{0,70}", select(CODES)), 0..8),
    ) {
        let now = calendar.date_time(moment);
        let (mut pattern, mut expected) = (String::new(), String::new());
        for (literal, code) in pieces {
            pattern += &format!("{literal}{code}");
            expected += &format!("{literal}{}", now.format(code)?);
        }
        let compiled: DatePattern = pattern.parse()?;
        for formatted in [now.format(&pattern)?, now.format_with(&compiled)] {
            let mut appended = String::from(">");
            formatted.write_to(&mut appended)?;
            prop_assert_eq!(appended, format!(">{expected}"));
            prop_assert_eq!(format!("{formatted:*^90}"), format!("{expected:*^90}"));
        }
    }

    #[test]
    fn a_date_shows_as_its_usual_pattern(calendar in select(calendars()), moment in any_moment()) {
        let now = calendar.date_time(moment);
        let expected = now.format("%Y-%m-%d %H:%M:%S")?.to_string();
        prop_assert_eq!(format!("{now:>30}"), format!("{expected:>30}"));
        prop_assert_eq!(now.to_string(), expected);
    }
}

#[test]
fn a_compiled_pattern_is_refused_as_a_plain_one_is() {
    let calendar = harbour();
    for pattern in [
        "%",
        "%-",
        "%-B%Q",
        "%-%",
        "%[%A",
        "%]",
        "%[%{date}%]",
        "%-é",
    ] {
        let plain = calendar.date_time(Timestamp::EPOCH).format(pattern);
        assert_eq!(DatePattern::new(pattern).unwrap_err(), plain.unwrap_err());
    }
}
