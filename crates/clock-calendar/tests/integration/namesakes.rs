//! Months, eras and weekdays that share a name.

use clock_calendar::*;

use crate::support::{midnight, one_month};

/// Every third year has the second Adar in place of the first.
fn two_adars(second: &str) -> CalendarBuilder {
    let third_years = || YearPattern::new().every(3);
    GameCalendar::builder()
        .month(Month::new("Shevat", 30))
        .month(Month::new("Adar", 29))
        .month(Month::new(second, 0))
        .leap_rule(LeapRule::new(2, -29, third_years()))
        .leap_rule(LeapRule::new(3, 30, third_years()))
}

#[test]
fn a_shared_name_is_the_month_that_the_year_has() {
    let calendar = two_adars("Adar").build().unwrap();
    let french = Translation::new().name(NameKind::Month, "Adar", "ventôse");
    let french = french.bind(&calendar).unwrap();
    for (year, month) in [(2, 2), (3, 3), (-3, 3), (4, 2)] {
        let expected = Ok(midnight(&calendar, year, month, 14));
        for (code, name) in [("%B", "Adar"), ("%b", "ada"), ("%B", "ADA")] {
            let text = format!("14 {name} {year}");
            assert_eq!(calendar.parse(&format!("%d {code} %Y"), &text), expected);
            let date = calendar.named_date(year, name, 14);
            assert_eq!(date, Ok(Date::new(year, month, 14)));
        }
        assert_eq!(
            french.parse("%Y %B %d", &format!("{year} ventôse 14")),
            expected
        );
    }
    let error = calendar.parse("%d %B %Y", "31 Adar 3").unwrap_err();
    assert_eq!(
        error.to_string(),
        "day is 31, but Adar has days 1 to 30 in year 3"
    );
}

#[test]
fn a_shared_abbreviation_is_the_month_that_the_year_has() {
    let calendar = two_adars("Adar II").build().unwrap();
    for (year, month) in [(2, 2), (3, 3)] {
        let read = calendar.parse("%d %b %Y", &format!("1 Ada {year}"));
        assert_eq!(read, Ok(midnight(&calendar, year, month, 1)));
        assert_eq!(
            calendar.named_date(year, "Ada", 1),
            Ok(Date::new(year, month, 1))
        );
    }
}

#[test]
fn where_the_year_has_both_the_rest_of_the_text_must_tell_them_apart() {
    let calendar = (GameCalendar::builder().weekdays(["Odd", "Even"]))
        .month(Month::new("Rain", 5))
        .month(Month::new("Rain", 9))
        .build()
        .unwrap();
    let second = |day| Ok(midnight(&calendar, 1, 2, day));
    assert_eq!(calendar.parse("%d %B %Y", "8 Rain 1"), second(8));
    assert_eq!(calendar.parse("%A %d %B %Y", "Even 1 Rain 1"), second(1));
    assert_eq!(calendar.named_date(1, "Rain", 8), Ok(Date::new(1, 2, 8)));
    let errors = [
        calendar.parse("%d %B %Y", "5 Rain 1").unwrap_err(),
        calendar.named_date(1, "Rain", 5).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::AmbiguousName);
        assert!(error.to_string().contains("both position 1 and position 2"));
    }
}

#[test]
fn a_shared_name_counts_on_through_the_parts_of_the_month_that_the_year_has() {
    let calendar = two_adars("Adar")
        .month(Month::new("Adar", 0).continues())
        .leap_rule(LeapRule::new(4, 5, YearPattern::new().every(3)))
        .build()
        .unwrap();
    let read = calendar.parse("%d %B %Y", "32 Adar 3");
    assert_eq!(read, Ok(midnight(&calendar, 3, 4, 2)));
    assert_eq!(calendar.named_date(3, "Adar", 32), Ok(Date::new(3, 4, 2)));
}

#[test]
fn a_moon_may_be_new_in_the_month_that_its_year_has() {
    let new_on = |month: NameRef| {
        let moon = Moon::new("Pale", 29).new_on(3, month, 7);
        two_adars("Adar").moon(moon).build().unwrap()
    };
    assert_eq!(new_on("Adar".into()), new_on(3.into()));
}

#[test]
fn a_shared_era_name_is_the_era_that_reaches_the_year() {
    let era = |name, start| Era::new(name, start).restarts_count();
    let calendar = one_month(9)
        .era(era("Crown", 1))
        .era(era("Strife", 6))
        .era(era("Crown", 11))
        .build()
        .unwrap();
    let read = |text| calendar.parse("%j %Ey %EC", text);
    assert_eq!(read("1 8 Crown"), Ok(midnight(&calendar, 18, 1, 1)));
    assert_eq!(
        read("1 2 Crown").unwrap_err().kind(),
        ErrorKind::AmbiguousName
    );
}
