//! Units, spans and pacing against exact arithmetic.

use std::time::Duration;

use clock_calendar::{CalendarUnits, ClockPacing, ErrorKind, Micros, Rate, SpanParts};
use num_bigint::BigInt;
use proptest::prelude::*;

use crate::support::{SECOND, seeded};

fn big(number: impl Into<BigInt>) -> BigInt {
    number.into()
}

fn span(micros: BigInt) -> Option<Micros> {
    i64::try_from(micros).ok().map(Micros::from_micros)
}

/// Of any magnitude, the ends included.
fn signed() -> impl Strategy<Value = i64> {
    let any_size = (any::<i64>(), 0..64u32).prop_map(|(bits, shift)| bits >> shift);
    prop_oneof![8 => any_size, 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
}

fn positive() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..64u32).prop_map(|(bits, shift)| (bits >> shift).max(1))
}

fn counts() -> impl Strategy<Value = [u32; 3]> {
    prop_oneof![
        [1..100u32, 1..100u32, 1..30u32],
        [1..1_625u32, 1..1_625u32, 1..1_625u32],
        Just([u32::MAX, 1, 1])
    ]
}

#[test]
fn the_defaults_are_earth_at_a_thousand_times() {
    assert_eq!(
        Ok(CalendarUnits::default()),
        CalendarUnits::from_seconds(60, 3_600, 86_400)
    );
    assert_eq!(
        ClockPacing::default().day_length(CalendarUnits::EARTH),
        Some(Duration::from_millis(86_400))
    );
}

#[test]
fn a_span_prints_the_parts_that_it_has() {
    let shown = |micros: i64| {
        CalendarUnits::new(60, 90, 20)
            .unwrap()
            .split(Micros::from_micros(micros))
    };
    let cases = [
        (0, "0s"),
        (-1, "-0.000001s"),
        (5_399 * SECOND, "89m 59s"),
        (-108_060 * SECOND, "-1d 1m"),
    ];
    for (micros, text) in cases {
        assert_eq!(shown(micros).to_string(), text);
    }
    assert_eq!(
        format!("{0:.1}|{0:>9.2}|{0:.9}", shown(113_461_500_000)),
        "1d|    1d 1h|1d 1h 1m 1s"
    );
    assert_eq!(
        format!("{0:.2}|{0:.4}", SpanParts::new(2, 0, 0, 5)),
        "2d|2d 5s"
    );
    assert_eq!(
        SpanParts::new(0, 45, 0, 1)
            .with_microseconds(2_500_000)
            .to_string(),
        "45h 3.5s"
    );
    assert_eq!(-SpanParts::default(), SpanParts::default());
}

#[test]
fn a_stopped_clock_has_no_day_length_and_a_negative_span_no_real_time() {
    assert_eq!(
        ClockPacing::new(Rate::ZERO).day_length(CalendarUnits::EARTH),
        None
    );
    assert_eq!(
        ClockPacing::default().real_time(Micros::from_micros(-1)),
        None
    );
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn units_are_accepted_exactly_when_they_make_a_day_within_the_limit(
        counts in [positive(), positive(), positive()],
    ) {
        let [minute, per_hour, per_day] = counts.map(|count| (count >> 24) as u32);
        let (hour, day) = (u64::from(minute) * u64::from(per_hour), big(minute) * per_hour * per_day);
        let units = CalendarUnits::new(minute, per_hour, per_day);
        assert_eq!(units.is_ok(), (big(1)..=big(u32::MAX)).contains(&day));
        if let Ok(units) = units {
            assert_eq!((units.seconds_per_minute(), units.seconds_per_hour()), (minute.into(), hour));
            assert_eq!(big(units.seconds_per_day()), day);
        }
    }

    #[test]
    fn units_from_seconds_must_each_divide_the_next(minute in 0..5u64, hour in 0..13u64, day in 0..49u64) {
        let divides = minute * hour * day > 0 && hour % minute == 0 && day % hour == 0;
        let seconds = CalendarUnits::from_seconds(minute, hour, day)
            .map(|units| [units.seconds_per_minute(), units.seconds_per_hour(), units.seconds_per_day()]);
        assert_eq!(seconds.ok(), divides.then_some([minute, hour, day]));
    }

    #[test]
    fn a_split_span_adds_up_and_no_part_reaches_the_next([minute, hour, day] in counts(), micros in signed()) {
        let units = CalendarUnits::new(minute, hour, day).unwrap();
        let parts = units.split(Micros::from_micros(micros));
        assert!(
            parts.hours() < day
                && parts.minutes() < hour
                && parts.seconds() < minute
                && parts.microseconds() < 1_000_000
        );
        let seconds = ((big(parts.days()) * day + parts.hours()) * hour + parts.minutes()) * minute + parts.seconds();
        assert_eq!(
            (seconds * SECOND + parts.microseconds(), parts.is_negative()),
            (big(micros.unsigned_abs()), micros < 0)
        );
        assert_eq!(units.join(parts), Ok(Micros::from_micros(micros)));
    }

    #[test]
    fn joined_parts_are_exact_or_refused(
        [minute, hour, day] in counts(),
        days in positive(),
        rest in any::<[u32; 4]>(),
    ) {
        let units = CalendarUnits::new(minute, hour, day).unwrap();
        let parts = SpanParts::new(days, rest[0], rest[1], rest[2]).with_microseconds(rest[3]);
        let exact = (((big(days) * day + rest[0]) * hour + rest[1]) * minute + rest[2]) * SECOND + rest[3];
        assert_eq!((units.join(parts).ok(), units.join(-parts).ok()), (span(exact.clone()), span(-exact)));
    }

    #[test]
    fn whole_units_are_exact_or_refused([minute, hour, day] in counts(), count in signed()) {
        let units = CalendarUnits::new(minute, hour, day).unwrap();
        let exact = big(count) * SECOND * minute;
        let expected =
            [exact.clone(), &exact * hour, &exact * hour * day].map(|exact| span(exact).ok_or(ErrorKind::Overflow));
        assert_eq!(
            [units.minutes(count), units.hours(count), units.days(count)]
                .map(|span| span.map_err(|error| error.kind())),
            expected
        );
    }

    #[test]
    fn a_pacing_from_a_ratio_is_that_ratio(game in 0..i64::MAX / 1_000, shift in 0..54u32, real in positive()) {
        let game = Micros::from_micros(game >> shift);
        let rate = ClockPacing::from_ratio(game, Duration::from_nanos(real)).unwrap().delta_multiplier();
        assert_eq!(big(rate.numerator()) * real, big(game.as_micros()) * 1_000 * rate.denominator());
    }

    #[test]
    fn a_day_takes_the_length_that_the_pacing_was_made_from([minute, hour, day] in counts(), real in positive()) {
        let (units, real) = (CalendarUnits::new(minute, hour, day).unwrap(), Duration::from_nanos(real));
        assert_eq!(ClockPacing::from_day_length(real, units).unwrap().day_length(units), Some(real));
    }

    #[test]
    fn real_time_is_the_first_nanosecond_that_is_enough(
        numerator in positive(),
        denominator in positive(),
        game in signed(),
    ) {
        let game = game.saturating_abs();
        let nanos = (big(game) * 1_000 * denominator + numerator - 1) / numerator;
        let found = ClockPacing::new(Rate::new(numerator, denominator).unwrap()).real_time(Micros::from_micros(game));
        assert_eq!(
            found.map(|real| big(real.as_nanos())),
            Some(nanos).filter(|nanos| *nanos <= big(Duration::MAX.as_nanos()))
        );
    }
}
