//! Each stated limit can be reached, and not passed.

use clock_calendar::{
    CalendarBuilder, CalendarUnits, Era, Error, Festival, GameCalendar, HoursTime, LeapRule, Month,
    Moon, Season, TimeOfDay, YearPattern,
};

use crate::support::{numbered, one_month};

type Sized = fn(u32) -> Result<GameCalendar, Error>;

fn repeated(
    count: u32,
    add: impl Fn(CalendarBuilder, u32) -> CalendarBuilder,
) -> Result<GameCalendar, Error> {
    (1..=count).fold(one_month(2_000), add).build()
}

fn leap(years: YearPattern) -> LeapRule {
    LeapRule::new(1, 1, years)
}

/// Nine patterns that spell out each year's remainder in binary, so that `kinds` remainders make as
/// many kinds.
fn kinds_of_year(kinds: u32) -> impl Iterator<Item = YearPattern> {
    let with_bit = move |bit: u32| (0..kinds).filter(move |year| year >> bit & 1 == 1);
    (0..9)
        .filter(move |&bit| with_bit(bit).count() > 0)
        .map(move |bit| YearPattern::new().every_at(kinds, with_bit(bit)))
}

const LIMITS: [(&str, u32, Sized); 23] = [
    ("name bytes", 256, |n| {
        one_month(1).name("n".repeat(n as usize)).build()
    }),
    ("months", 1_000, |n| {
        repeated(n - 1, |builder, _| builder.month(Month::new("M", 1)))
    }),
    ("weekdays", 400, |n| {
        one_month(1).weekdays(numbered("W", n)).build()
    }),
    ("leap rules", 1_000, |n| {
        repeated(n, |builder, _| {
            builder.leap_rule(leap(YearPattern::new().every(4)))
        })
    }),
    ("seasons", 1_000, |n| {
        repeated(n, |builder, day| builder.season(Season::new("S", 1, day)))
    }),
    ("times of day", 1_000, |n| {
        repeated(n, |builder, i| {
            builder.time_of_day(TimeOfDay::new("T", HoursTime::new(i / 60, i % 60, 0)))
        })
    }),
    ("eras", 1_000, |n| {
        repeated(n, |builder, year| builder.era(Era::new("E", year.into())))
    }),
    ("year names", 1_000, |n| {
        one_month(1).year_names(1, numbered("Y", n)).build()
    }),
    ("festivals", 2_000, |n| {
        repeated(n, |builder, _| builder.festival(Festival::new("F", 1, 1)))
    }),
    ("moons", 64, |n| {
        repeated(n, |builder, _| builder.moon(Moon::new("L", 28)))
    }),
    ("phases", 100, |n| {
        one_month(1)
            .moon(Moon::new("L", 9).phases(numbered("P", n).map(|name| (name, 1))))
            .build()
    }),
    ("day", u32::MAX / 3, |n| {
        one_month(1).units(CalendarUnits::new(1, 3, n)?).build()
    }),
    ("month days", 100_000, |n| one_month(n).build()),
    ("year days", 100_000, |n| {
        one_month(n - 1)
            .leap_rule(leap(YearPattern::new().every(4)))
            .build()
    }),
    ("moon days", 1_000_000, |n| {
        one_month(1).moon(Moon::new("L", n)).build()
    }),
    ("epoch year", 1_000_000_000, |n| {
        one_month(1).epoch_year(-i64::from(n)).build()
    }),
    ("moon reset", 1_000_000_000, |n| {
        one_month(1).moon(Moon::new("L", 9).reset_every(n)).build()
    }),
    ("cycle", 100_000, |n| {
        one_month(1)
            .leap_rule(leap(YearPattern::new().every(n)))
            .build()
    }),
    ("year patterns", 64, |n| {
        repeated(n, |builder, i| {
            builder.leap_rule(leap(YearPattern::new().every_at(99, [i])))
        })
    }),
    ("clauses", 16, |n| {
        one_month(1)
            .leap_rule(leap(
                (0..n).fold(YearPattern::new(), |years, _| years.every(4)),
            ))
            .build()
    }),
    ("remainders", 100_000, |n| {
        let years = YearPattern::new()
            .every_at(60_000, 0..60_000)
            .every_at(60_000, 0..n - 60_000);
        one_month(1).leap_rule(leap(years)).build()
    }),
    ("kinds of year, by leap rules", 256, |n| {
        kinds_of_year(n)
            .map(leap)
            .fold(one_month(1), CalendarBuilder::leap_rule)
            .build()
    }),
    ("kinds of year, by festivals", 256, |n| {
        kinds_of_year(n)
            .fold(one_month(1), |builder, years| {
                builder.festival(Festival::new("F", 1, 1).years(years))
            })
            .build()
    }),
];

#[test]
fn each_limit_can_be_reached_and_one_more_is_refused() {
    let refusals = LIMITS.map(|(what, limit, build)| {
        build(limit).unwrap_or_else(|error| panic!("{what}: {error}"));
        let error = build(limit + 1).expect_err(what);
        format!("{what}\n    {:?}: {error}\n", error.kind())
    });
    insta::assert_snapshot!("one_past", refusals.concat());
}

#[test]
fn a_cycle_too_long_to_walk_is_refused() {
    let primes = [99_991, 99_989, 99_971, u32::MAX - 4]
        .into_iter()
        .fold(YearPattern::new(), YearPattern::every);
    let error = one_month(1).leap_rule(leap(primes)).build().unwrap_err();
    assert_eq!(error.kind(), clock_calendar::ErrorKind::LimitExceeded);
}
