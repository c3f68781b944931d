use clock_core::{ErrorKind, ExcessSteps, FixedStep, Micros, Rate, Step, TimeData};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

fn stepper(hz: u32, max_steps: Option<u32>, excess: ExcessSteps) -> FixedStep {
    let mut fixed = FixedStep::from_hz(hz).unwrap();
    fixed.set_max_steps(max_steps).unwrap();
    fixed.set_excess_steps(excess);
    assert_eq!(
        (fixed.max_steps(), fixed.excess_steps()),
        (max_steps, excess)
    );
    fixed
}

fn end_of_step(index: u64, hz: u32) -> Micros {
    us((index * 1_000_000 / u64::from(hz)) as i64)
}

fn any_hz() -> impl Strategy<Value = u32> {
    prop_oneof![Just(60), 1..500u32, 1..=1_000_000u32]
}

/// Frames of up to eight steps: either a number of thousandths of a step, or within 1 µs of whole
/// steps.
fn hz_and_frames() -> impl Strategy<Value = (u32, Vec<Micros>)> {
    let frame = prop_oneof![
        (0..8_000i64, Just(0)),
        ((0..8i64).prop_map(|steps| steps * 1_000), -1..=1i64)
    ];
    (any_hz(), vec(frame, 1..40)).prop_map(|(hz, frames)| {
        (
            hz,
            frames
                .iter()
                .map(|(share, nudge)| us((share * 1_000 / i64::from(hz) + nudge).max(0)))
                .collect(),
        )
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn when_nothing_is_dropped_each_step_ends_at_its_exact_time(
        (hz, frames) in hz_and_frames(),
        (cap, excess) in prop_oneof![
            Just((None, ExcessSteps::Drop)),
            (prop::option::of(1..6u32), Just(ExcessSteps::Keep)),
        ],
    ) {
        let mut fixed = stepper(hz, cap, excess);
        let (mut now, mut index) = (Micros::ZERO, 0);
        for delta in frames {
            now += delta;
            let mut steps = fixed.advance(delta)?;
            for _ in 0..cap.unwrap_or(u32::MAX) {
                if end_of_step(index + 1, hz) > now {
                    break;
                }
                index += 1;
                let step = steps.next().unwrap();
                prop_assert_eq!(step.index(), index);
                prop_assert_eq!(step.delta(), end_of_step(index, hz) - end_of_step(index - 1, hz));
                prop_assert_eq!(step.period_secs_f64(), 1.0 / f64::from(hz));
                prop_assert_eq!(step.period_secs_f32(), 1.0 / hz as f32);
            }
            prop_assert_eq!((steps.next(), steps.dropped(), fixed.dropped()), (None, us(0), us(0)));
            let (kept, next) = (now - end_of_step(index, hz), end_of_step(index + 1, hz) - end_of_step(index, hz));
            prop_assert_eq!((fixed.step_count(), fixed.accumulated()), (index, kept));
            prop_assert_eq!(fixed.alpha(), kept.min(next).as_micros() as f64 / next.as_micros() as f64);
        }
        prop_assert_eq!((fixed.period_secs_f64(), fixed.period_secs_f32()), (1.0 / f64::from(hz), 1.0 / hz as f32));
    }

    #[test]
    fn only_whole_steps_past_the_cap_are_dropped((hz, frames) in hz_and_frames(), cap in 1..6u32) {
        let mut fixed = stepper(hz, Some(cap), ExcessSteps::Drop);
        for delta in frames {
            let (first, dropped_before) = (fixed.step_count(), fixed.dropped());
            let reach = end_of_step(first, hz) + fixed.accumulated() + delta;
            let due = (first + 1..).take_while(|&index| end_of_step(index, hz) <= reach).count() as u64;
            let skipped = due.saturating_sub(cap.into());

            let steps = fixed.advance(delta)?;
            let dropped = steps.dropped();
            prop_assert_eq!(fixed.dropped(), dropped_before + dropped);
            prop_assert!(steps.map(Step::index).eq(first + 1..=first + due - skipped));
            prop_assert_eq!(end_of_step(fixed.step_count(), hz) + fixed.accumulated() + dropped, reach);
            // Steps differ in length by 1 µs, so the rest of a skipped one can be too long for the
            // next to run.
            let slack = us((skipped > 0).into());
            prop_assert!((end_of_step(skipped, hz)..=end_of_step(skipped, hz) + slack).contains(&dropped));
            prop_assert!(fixed.alpha() < 1.0);
            prop_assert_eq!(fixed.clone().advance(us(0))?.len(), 0);
        }
    }

    #[test]
    fn all_time_is_run_kept_or_dropped_whatever_the_settings_do(
        frames in vec((0..100_000i64, 1..2_000u32, 1..40_000i64, prop::option::of(1..6u32), 0..6), 1..40),
    ) {
        let (mut fixed, mut given, mut run) = (FixedStep::default(), Micros::ZERO, Micros::ZERO);
        for (delta, hz, period, cap, change) in frames {
            let kept = fixed.accumulated();
            match change {
                0 => fixed.set_hz(hz)?,
                1 => fixed.set_period(us(period))?,
                2 => fixed.set_max_steps(cap)?,
                3 => fixed.set_excess_steps(ExcessSteps::Keep),
                4 => fixed.set_excess_steps(ExcessSteps::Drop),
                _ => {}
            }
            prop_assert_eq!(fixed.accumulated(), kept);
            prop_assert!((0.0..=1.0).contains(&fixed.alpha()));
            given += us(delta);
            run += fixed.advance(us(delta))?.map(Step::delta).sum();
            prop_assert_eq!(run + fixed.accumulated() + fixed.dropped(), given);
        }
    }

    #[test]
    fn single_steps_and_frames_share_one_sequence(
        (hz, frames) in hz_and_frames(),
        singles in vec(0..4u64, 40),
    ) {
        let (mut fixed, mut steps) = (stepper(hz, Some(2), ExcessSteps::Keep), Vec::new());
        for (delta, singles) in frames.into_iter().zip(singles) {
            steps.extend(fixed.advance(delta)?);
            let kept = fixed.accumulated();
            for _ in 0..singles {
                steps.push(fixed.step()?);
            }
            prop_assert_eq!((fixed.step_count(), fixed.accumulated()), (steps.len() as u64, kept));
        }
        for (index, step) in (1..).zip(steps) {
            prop_assert_eq!((step.index(), step.delta()), (index, end_of_step(index, hz) - end_of_step(index - 1, hz)));
            prop_assert_eq!(step.period_secs_f64(), 1.0 / f64::from(hz));
        }
    }

    #[test]
    fn frames_at_the_step_rate_run_one_step_each_also_after_a_drop(
        hz in 1..1_000u32,
        cap in 1..6u32,
        lengths in vec(prop_oneof![9 => Just(1u32), 1 => 2..60u32], 1..100),
    ) {
        let (mut time, mut fixed) = (TimeData::new(), stepper(hz, Some(cap), ExcessSteps::Drop));
        for length in lengths {
            time.update(f64::from(length) / f64::from(hz))?;
            prop_assert_eq!(fixed.advance(time.delta())?.len() as u32, length.min(cap));
        }
    }
}

#[test]
fn an_hour_of_60_hz_frames_runs_one_step_in_each() {
    let (mut time, mut fixed) = (TimeData::new(), FixedStep::from_hz(60).unwrap());
    for _ in 0..216_000 {
        time.update(1.0 / 60.0).unwrap();
        assert_eq!(fixed.advance(time.delta()).unwrap().len(), 1);
    }
    assert_eq!(
        (fixed.step_count(), fixed.accumulated()),
        (216_000, Micros::ZERO)
    );
}

#[test]
fn catch_up_steps_have_their_own_length_not_the_frames() {
    let mut fixed = FixedStep::from_period(ms(20)).unwrap();
    assert_eq!(
        fixed
            .advance(ms(70))
            .unwrap()
            .map(Step::delta)
            .collect::<Vec<_>>(),
        [ms(20); 3]
    );
    assert_eq!(fixed.alpha(), 0.5);
}

#[test]
fn single_steps_need_no_time_and_ignore_the_cap() {
    let (mut stepped, mut advanced) = (
        stepper(60, Some(1), ExcessSteps::Drop),
        stepper(60, None, ExcessSteps::Drop),
    );
    let steps: Vec<Step> = (0..60).map(|_| stepped.step().unwrap()).collect();
    assert_eq!(
        steps,
        advanced.advance(ms(1_000)).unwrap().collect::<Vec<_>>()
    );
    assert_eq!(
        (
            stepped.step_count(),
            stepped.accumulated(),
            stepped.dropped()
        ),
        (60, us(0), us(0))
    );
}

#[test]
fn changing_the_step_keeps_the_time_accumulated() {
    let mut fixed = FixedStep::from_period(ms(20)).unwrap();
    _ = fixed.advance(ms(15)).unwrap();
    fixed.set_period(ms(5)).unwrap();
    assert_eq!(
        fixed
            .advance(ms(1))
            .unwrap()
            .map(Step::delta)
            .collect::<Vec<_>>(),
        [ms(5); 3]
    );
    assert_eq!(fixed.accumulated(), ms(1));
}

#[test]
fn setting_the_same_rate_every_frame_does_not_shorten_steps() {
    let mut fixed = FixedStep::from_hz(60).unwrap();
    for _ in 0..100 {
        fixed.set_hz(60).unwrap();
        _ = fixed.advance(ms(10)).unwrap();
    }
    assert_eq!(
        (fixed.step_count(), fixed.accumulated()),
        (60, Micros::ZERO)
    );
}

#[test]
fn the_time_scale_changes_how_many_steps_run_and_zero_runs_none() {
    for (scale, steps) in [(0, 0), (1, 250), (3, 750)] {
        let (mut time, mut fixed) = (TimeData::new(), FixedStep::default());
        time.set_time_scale(Rate::from(scale));
        for _ in 0..500 {
            time.update(0.01).unwrap();
            assert!(
                fixed
                    .advance(time.delta())
                    .unwrap()
                    .all(|step| step.delta() == ms(20))
            );
        }
        assert_eq!(
            (time.time(), time.unscaled_time()),
            (ms(5_000) * scale.into(), ms(5_000))
        );
        assert_eq!(fixed.step_count(), steps);
    }
}

#[test]
fn by_default_a_frame_runs_sixteen_steps_at_50_hz_and_drops_the_rest() {
    let mut fixed = FixedStep::default();
    assert_eq!(fixed, stepper(50, Some(16), ExcessSteps::Drop));
    let mut steps = fixed.advance(ms(1_005)).unwrap();
    assert_eq!(
        (fixed.step_count(), fixed.dropped(), fixed.accumulated()),
        (16, ms(680), ms(5))
    );
    for left in (0..=16).rev() {
        assert_eq!(steps.size_hint(), (left, Some(left)));
        assert_eq!(steps.next().is_some(), left > 0);
    }
    assert_eq!(steps.next(), None);
}

#[test]
fn without_a_cap_a_backlog_too_long_for_one_frame_is_kept() {
    let mut fixed = stepper(1_000_000, None, ExcessSteps::Drop);
    assert_eq!(
        fixed.advance(us((1 << 32) + 4)).unwrap().len(),
        u32::MAX as usize
    );
    assert_eq!(fixed.advance(us(0)).unwrap().len(), 5);
    assert_eq!(fixed.dropped(), Micros::ZERO);
}

#[test]
fn totals_that_would_overflow_are_refused() {
    for excess in [ExcessSteps::Drop, ExcessSteps::Keep] {
        let mut fixed = stepper(1_000_000, Some(1), excess);
        _ = fixed.advance(Micros::MAX).unwrap();
        let before = fixed.clone();
        assert_eq!(kind(fixed.advance(us(5))), ErrorKind::Overflow);
        assert_eq!(fixed, before);
    }
    let mut longest = FixedStep::from_period(Micros::MAX).unwrap();
    assert_eq!(
        longest
            .advance(Micros::MAX)
            .unwrap()
            .map(Step::delta)
            .collect::<Vec<_>>(),
        [Micros::MAX]
    );
}

#[test]
fn settings_out_of_range_are_refused() {
    let period = FixedStep::from_period;
    for refused in [
        FixedStep::from_hz(0),
        FixedStep::from_hz(1_000_001),
        period(us(0)),
        period(us(-1)),
    ] {
        assert_eq!(kind(refused), ErrorKind::OutOfRange);
    }
    assert_eq!(FixedStep::from_hz(1).unwrap(), period(ms(1_000)).unwrap());
    assert_eq!(
        FixedStep::from_hz(1_000_000).unwrap(),
        period(us(1)).unwrap()
    );
    assert_eq!(
        kind(FixedStep::default().set_max_steps(Some(0))),
        ErrorKind::OutOfRange
    );
    assert_eq!(
        kind(FixedStep::default().advance(us(-1))),
        ErrorKind::Negative
    );
}

#[test]
fn fast_steps_lose_no_time_at_ten_frames_a_second() {
    let by_rate = [60, 161, 1_000, 1_000_000].map(|hz| FixedStep::from_hz(hz).unwrap());
    let by_period = [1, 333, 6_000].map(|micros| FixedStep::from_period(us(micros)).unwrap());
    for mut fixed in by_rate.into_iter().chain(by_period) {
        for _frame in 0..50 {
            assert_eq!(fixed.advance(ms(100)).unwrap().dropped(), Micros::ZERO);
        }
    }
    assert_eq!(FixedStep::from_hz(160).unwrap().max_steps(), Some(16));
    assert_eq!(FixedStep::from_hz(1_000).unwrap().max_steps(), Some(100));
}
