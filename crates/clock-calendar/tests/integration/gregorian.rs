//! The Gregorian preset against jiff.

use std::ops::RangeInclusive;

use clock_calendar::{Date, DateTime, GameCalendar, HoursTime, MissingDay, Recurrence, Timestamp};
use jiff::civil::{self, Weekday};
use jiff::{Span, ToSpan};
use proptest::prelude::*;

use crate::support::{SECOND, at, midnight, seeded};

const DAY: i64 = 86_400 * SECOND;
const UNIX_EPOCH: civil::DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);

fn timestamp(moment: civil::DateTime) -> Timestamp {
    at(moment.duration_since(UNIX_EPOCH).as_micros() as i64)
}

fn date(date: civil::Date) -> Date {
    Date::new(date.year().into(), date.month() as u32, date.day() as u32)
}

fn moment_in(years: RangeInclusive<i16>) -> impl Strategy<Value = civil::DateTime> {
    (years, 1..=12i8, prop_oneof![1..=31i8, 28..=31i8], 0..DAY).prop_map(
        |(year, month, day, micros)| {
            let day = day.min(civil::date(year, month, 1).days_in_month());
            civil::date(year, month, day).at(0, 0, 0, 0) + micros.microseconds()
        },
    )
}

fn check_every_day(first: civil::Date, last: civil::Date) {
    let calendar = GameCalendar::gregorian();
    let (mut theirs, mut micros) = (first, timestamp(first.into()).as_micros());
    loop {
        let ours = calendar.date_time(at(micros));
        let agrees = ours.date() == date(theirs)
            && ours.day_of_year() == theirs.day_of_year() as u32
            && ours.weekday() == Some(theirs.weekday().to_monday_one_offset() as u32);
        assert!(agrees, "{ours:?} is not {theirs}");
        if theirs == last {
            return assert_eq!(
                midnight(&calendar, ours.year(), ours.month(), ours.day()),
                timestamp(last.into())
            );
        }
        (theirs, micros) = (theirs.tomorrow().unwrap(), micros + DAY);
    }
}

#[test]
fn every_day_that_jiff_has_before_year_one_agrees() {
    check_every_day(civil::Date::MIN, civil::date(0, 12, 31));
}

#[test]
fn every_day_that_jiff_has_from_year_one_agrees() {
    check_every_day(civil::date(1, 1, 1), civil::Date::MAX);
}

#[test]
fn the_first_and_last_timestamps_have_dates() {
    const FOUR_CENTURIES: i64 = 146_097 * DAY;
    let calendar = GameCalendar::gregorian();
    for end in [i64::MIN, i64::MAX] {
        // Dates and weekdays repeat every 400 years, which brings each end within jiff's reach.
        let (theirs, ours) = (
            UNIX_EPOCH + (end % FOUR_CENTURIES).microseconds(),
            calendar.date_time(at(end)),
        );
        assert_eq!(
            ours.year(),
            i64::from(theirs.year()) + end / FOUR_CENTURIES * 400
        );
        assert_eq!(
            ours.format("%m-%d %T.%f %A").unwrap().to_string(),
            theirs.strftime("%m-%d %T.%6f %A").to_string()
        );
        assert_eq!(calendar.timestamp(ours.date(), ours.time()), Ok(at(end)));
    }
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn the_codes_that_jiff_shares_print_alike(moment in prop_oneof![moment_in(0..=9998), moment_in(0..=120)]) {
        let calendar = GameCalendar::gregorian();
        let (ours, theirs) =
            (calendar.date_time(timestamp(moment)), moment.to_zoned_datetime(jiff::tz::TimeZone::UTC).unwrap());
        let numbers =
            "YymdejuwHkIlMS".chars().flat_map(|code| ["", "-", "_", "0"].map(|flag| format!("%{flag}{code}")));
        for code in numbers.chain("BbhAapPFDTRnt%".chars().map(|code| format!("%{code}"))) {
            assert_eq!(ours.format(&code).unwrap().to_string(), theirs.strftime(&code).to_string(), "{code}");
        }
        // jiff's own %f drops trailing zeros, and its %r has no padding.
        assert_eq!(ours.format("%f %r").unwrap().to_string(), theirs.strftime("%6f %I:%M:%S %p").to_string());
        let whole_second = theirs.with().subsec_nanosecond(0).build().unwrap();
        assert_eq!(ours.format("%s").unwrap().to_string(), whole_second.strftime("%s").to_string());
    }

    #[test]
    fn what_jiff_prints_is_read(moment in moment_in(-9999..=9999)) {
        let calendar = GameCalendar::gregorian();
        for (ours, theirs) in [("%F %T.%f", "%F %T.%6f"), ("%A %e %b %Y %l:%M:%S.%f %p", "%A %e %b %Y %l:%M:%S.%f %p")]
        {
            assert_eq!(calendar.parse(ours, &moment.strftime(theirs).to_string()), Ok(timestamp(moment)));
        }
    }

    #[test]
    fn date_arithmetic_agrees(moment in moment_in(-7000..=7000), count in prop_oneof![-14..14i64, -2_900..2_900i64]) {
        let calendar = GameCalendar::gregorian();
        let now = calendar.date_time(timestamp(moment));
        let check = |ours: Result<DateTime<'_>, _>, span: Span| {
            let (ours, theirs) = (ours.unwrap(), moment + span);
            assert_eq!((ours.timestamp(), ours.date()), (timestamp(theirs), date(theirs.date())), "{span}");
            let days = moment.date().until(theirs.date()).unwrap().get_days();
            assert_eq!(calendar.days_between(now.date(), ours.date()), Ok(days.into()));
        };
        check(now.add_days(count), count.days());
        check(now.add_weeks(count), count.weeks());
        check(now.add_months(count, MissingDay::Clamp), count.months());
        check(now.add_years(count, MissingDay::Clamp), count.years());
        assert_eq!(calendar.days_in_month(now.year(), now.month()), Ok(moment.days_in_month() as u32));
        assert_eq!(calendar.days_in_year(now.year()), Ok(moment.days_in_year() as u32));
    }

    #[test]
    fn the_nth_and_last_weekdays_agree(moment in moment_in(-9000..=9000), nth in -1..=5i8, weekday in 1..=7i8) {
        let (calendar, first) = (GameCalendar::gregorian(), moment.date().first_of_month());
        let (rule, nth) = match nth {
            1.. => (Recurrence::nth_weekday(nth as u32, weekday as u32, HoursTime::MIDNIGHT), nth),
            _ => (Recurrence::last_weekday(weekday as u32, HoursTime::MIDNIGHT), -1),
        };
        let weekday = Weekday::from_monday_one_offset(weekday).unwrap();
        let theirs = first.series(1.month()).find_map(|month| month.nth_weekday_of_month(nth, weekday).ok()).unwrap();
        let after = at(timestamp(first.into()).as_micros() - 1);
        assert_eq!(calendar.next_occurrence(&rule, after), Ok(Some(timestamp(theirs.into()))));
    }
}
