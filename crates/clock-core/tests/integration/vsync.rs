use std::time::Duration;

use clock_core::{ErrorKind, FixedStep, Rate, TimeData, VsyncSnap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// How many frames run no 60 Hz step, or several.
pub fn uneven_frames(deltas: impl IntoIterator<Item = Duration>) -> usize {
    let (mut time, mut fixed) = (TimeData::new(), FixedStep::from_hz(60).unwrap());
    let steps = deltas.into_iter().map(|delta| {
        time.update(delta).unwrap();
        fixed.advance(time.delta()).unwrap().len()
    });
    steps.filter(|&steps| steps != 1).count()
}

pub fn snapped_at_60_hz(deltas: &[Duration]) -> Vec<Duration> {
    let mut vsync = VsyncSnap::new(Rate::from(60)).unwrap();
    let snapped = deltas.iter().map(|&delta| vsync.snap(delta).unwrap());
    snapped.collect()
}

/// The deltas between refreshes at `hz`, each of which is measured `jitter` nanoseconds late.
fn measured(hz: Rate, jitter: &[i64]) -> Vec<Duration> {
    let mut previous = 0;
    let deltas = (1..).zip(jitter).map(|(frame, late)| {
        let instant = frame * 1_000_000_000 * hz.denominator() / hz.numerator();
        let instant = instant.checked_add_signed(*late).unwrap();
        Duration::from_nanos(instant - std::mem::replace(&mut previous, instant))
    });
    deltas.collect()
}

fn jitter() -> impl Strategy<Value = Vec<i64>> {
    vec(-300_000..=300_000i64, 6_000)
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_jittered_frame_runs_one_step_and_half_would_not(jitter in jitter()) {
        let deltas = measured(Rate::from(60), &jitter);
        assert_eq!(uneven_frames(snapped_at_60_hz(&deltas)), 0);
        let unsnapped = uneven_frames(deltas);
        assert!((2_800..3_200).contains(&unsnapped), "{unsnapped}");
    }

    #[test]
    fn a_wrong_refresh_rate_costs_only_the_steps_that_real_time_demands(jitter in jitter()) {
        // Over 6,000 frames, these displays fall 6 steps behind 60 Hz, or get 6 ahead.
        for display in [rate(60_000, 1_001), rate(60_000, 999)] {
            let uneven = uneven_frames(snapped_at_60_hz(&measured(display, &jitter)));
            assert!((5..=6).contains(&uneven), "{uneven} at {display}");
        }
    }

    #[test]
    fn a_fractional_refresh_rate_is_kept_exactly(jitter in jitter()) {
        let display = rate(60_000, 1_001);
        let mut vsync = VsyncSnap::new(display).unwrap();
        let snapped = measured(display, &jitter).into_iter().map(|delta| vsync.snap(delta).unwrap());
        assert_eq!(snapped.sum::<Duration>(), Duration::from_millis(100_100));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_time_is_lost_and_no_delta_changes_much(
        hz in prop_oneof![(24..500u32).prop_map(Rate::from), any_rate()],
        deltas in vec(prop_oneof![9 => (0..40_000_000u64).prop_map(Duration::from_nanos), 1 => any_duration()], 1..200),
    ) {
        let mut vsync = VsyncSnap::new(hz.max(Rate::ONE)).unwrap();
        let mut owed = 0;
        for delta in deltas {
            let snapped = vsync.snap(delta).unwrap();
            assert!(snapped.abs_diff(delta) <= Duration::from_millis(1));
            owed += delta.as_nanos() as i128 - snapped.as_nanos() as i128;
            assert!(owed.abs() <= 4_000_000);
        }
    }

    #[test]
    fn a_first_delta_goes_to_the_nearest_multiple_if_that_is_near(
        hz in prop_oneof![(100..1_000u32).prop_map(Rate::from), any_rate()],
        delta in any_duration(),
    ) {
        let hz = hz.max(Rate::ONE);
        let (nanos, period) = (whole(delta.as_nanos()), whole(1_000_000_000) / exact(hz));
        let multiple = (&nanos / &period).round() * period;
        let is_near = multiple > whole(0) && distance(&multiple, &nanos) <= whole(1_000_000);
        let snapped = VsyncSnap::new(hz).unwrap().snap(delta).unwrap();
        assert_eq!(whole(snapped.as_nanos()), if is_near { multiple.floor() } else { nanos });
    }
}

#[test]
fn near_means_within_a_millisecond() {
    for (given, expected) in [
        (0, 0),
        (900_000, 900_000),
        (18_999_999, 18_999_999),
        (19_000_000, 20_000_000),
        (21_000_000, 20_000_000),
        (21_000_001, 21_000_001),
        (60_400_000, 60_000_000),
    ] {
        let mut vsync = VsyncSnap::new(Rate::from(50)).unwrap();
        let snapped = vsync.snap(Duration::from_nanos(given));
        assert_eq!(snapped, Ok(Duration::from_nanos(expected)));
    }
}

#[test]
fn the_debt_is_bounded_and_paid_back_even_on_another_display() {
    let mut vsync = VsyncSnap::new(Rate::from(50)).unwrap();
    let late = [20_900; 6].map(|delta| vsync.snap(us(delta)).unwrap().as_micros());
    assert_eq!(late, [20_000, 20_000, 20_000, 20_000, 20_500, 20_900]);
    vsync.set_refresh_rate(Rate::from(100)).unwrap();
    let unsnapped = [25_000; 5].map(|delta| vsync.snap(us(delta)).unwrap().as_micros());
    assert_eq!(unsnapped, [26_000, 26_000, 26_000, 26_000, 25_000]);
}

#[test]
fn bad_input_changes_nothing() {
    assert_eq!(kind(VsyncSnap::new(Rate::ZERO)), ErrorKind::OutOfRange);
    let mut vsync = VsyncSnap::new(Rate::from(60)).unwrap();
    vsync.snap(0.017).unwrap();
    let before = vsync.clone();
    assert_eq!(kind(vsync.snap(f64::NAN)), ErrorKind::NotFinite);
    assert_eq!(kind(vsync.snap(us(-1))), ErrorKind::Negative);
    assert_eq!(kind(vsync.snap(Duration::MAX)), ErrorKind::Overflow);
    assert_eq!(
        kind(vsync.set_refresh_rate(rate(1, 2))),
        ErrorKind::OutOfRange
    );
    vsync.set_refresh_rate(Rate::from(60)).unwrap();
    assert_eq!(vsync, before);
}
