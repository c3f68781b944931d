//! Spans that are written as `4.hours()`, and their sums.

use clock_calendar::{CalendarUnits, SpanParts, ToSpan};

#[test]
fn a_count_of_any_type_fills_its_own_part() {
    assert_eq!(400.days(), SpanParts::new(400, 0, 0, 0));
    assert_eq!(36_i32.hours(), SpanParts::new(0, 36, 0, 0));
    assert_eq!(90_i64.minutes(), SpanParts::new(0, 0, 90, 0));
    assert_eq!(75_u32.seconds(), SpanParts::new(0, 0, 0, 75));
    assert_eq!(
        61_001_u64.milliseconds(),
        SpanParts::new(0, 0, 0, 61).with_microseconds(1_000)
    );
}

#[test]
fn a_negative_count_runs_backwards_and_zero_has_no_sign() {
    assert_eq!((-4).hours(), -SpanParts::new(0, 4, 0, 0));
    assert_eq!((-1_500).milliseconds().to_string(), "-1.5s");
    assert_eq!(-0.days(), SpanParts::default());
    assert_eq!((-4).hours() + 4.hours(), SpanParts::default());
}

#[test]
fn the_largest_counts_fit_and_the_next_do_not() {
    assert_eq!(u64::MAX.days(), SpanParts::new(u64::MAX, 0, 0, 0));
    assert_eq!(i64::MIN.days(), -SpanParts::new(1 << 63, 0, 0, 0));
    assert_eq!(u64::MAX.days().checked_add(1.days()), None);
    for (make, limit, last) in [
        (i64::checked_hours as fn(_) -> _, 1_i64 << 32, "4294967295h"),
        (i64::checked_minutes, 1 << 32, "4294967295m"),
        (i64::checked_seconds, 1 << 32, "4294967295s"),
        (i64::checked_milliseconds, 1_000 << 32, "4294967295.999s"),
    ] {
        let largest = make(limit - 1).unwrap();
        assert_eq!(largest.to_string(), last);
        assert_eq!(make(1 - limit), Some(-largest));
        assert_eq!([limit, -limit, i64::MIN].map(make), [None; 3]);
        assert_eq!(largest.checked_add(make(1).unwrap()), None);
    }
}

#[test]
fn only_microseconds_carry() {
    assert_eq!(
        600.milliseconds() + 400.milliseconds(),
        SpanParts::new(0, 0, 0, 1)
    );
    assert_eq!((2.seconds() + (-1).milliseconds()).to_string(), "1.999s");
    assert_eq!(40.minutes() + 40.minutes(), SpanParts::new(0, 0, 80, 0));
    let uncarried = SpanParts::default().with_microseconds(3_000_000);
    assert_eq!(uncarried + 1.days(), SpanParts::new(1, 0, 0, 3));
}

#[test]
fn a_sum_is_exact_unless_its_parts_disagree_in_sign() {
    // A day of 10 hours of 50 minutes of 20 seconds is 10,000 seconds.
    let units = CalendarUnits::new(20, 50, 10).unwrap();
    for sign in [1_i64, -1] {
        for (days, millis) in
            (-3..=3).flat_map(|days| [-1_700, -1_500, 0, 800].map(|ms| (days, ms)))
        {
            let first = (2 * sign).days() + (1_500 * sign).milliseconds();
            let (all_days, all_millis) = (2 * sign + days, 1_500 * sign + millis);
            let Some(second) = days.days().checked_add(millis.milliseconds()) else {
                assert!(days * millis < 0);
                continue;
            };
            let sum = first
                .checked_add(second)
                .map(|sum| units.join(sum).unwrap().as_micros());
            let expected = (all_days * 10_000_000 + all_millis) * 1_000;
            assert_eq!(sum, (all_days * all_millis >= 0).then_some(expected));
        }
    }
}

#[test]
#[should_panic(expected = "one direction")]
fn a_day_less_an_hour_panics() {
    let _ = 1.days() + (-1).hours();
}

#[test]
#[should_panic(expected = "2^32 hours")]
fn too_many_hours_panic() {
    u64::MAX.hours();
}
