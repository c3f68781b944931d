use clock_core::{ErrorKind, Micros, Timer};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// A period, and ticks with whether each is paused. Small numbers often land exactly on a firing.
fn period_and_ticks() -> impl Strategy<Value = (i64, Vec<(i64, bool)>)> {
    let paused = || prop::bool::weighted(0.2);
    prop_oneof![
        (1..12i64, vec((0..8i64, paused()), 1..20)),
        (
            any_forward().prop_map(|period| period.max(1)),
            vec((any_forward(), paused()), 1..20)
        ),
    ]
}

fn tick(timer: &mut Timer, delta: i64, is_paused: bool) -> u64 {
    if is_paused {
        timer.pause()
    } else {
        timer.resume()
    }
    assert_eq!(timer.is_paused(), is_paused);
    timer.tick(us(delta)).unwrap()
}

#[track_caller]
fn assert_stands_at(timer: &Timer, elapsed: i64, period: i64) {
    assert_eq!(
        (timer.period(), timer.elapsed(), timer.remaining()),
        (us(period), us(elapsed), us(period - elapsed))
    );
    assert_eq!(timer.progress(), elapsed as f64 / period as f64);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_repeating_timer_fires_once_for_each_whole_period((period, ticks) in period_and_ticks()) {
        let (mut timer, mut total, mut fires) = (Timer::repeating(us(period))?, 0, 0);
        for (delta, is_paused) in ticks {
            fires += i128::from(tick(&mut timer, delta, is_paused));
            total += if is_paused { 0 } else { i128::from(delta) };
            prop_assert_eq!(fires, total / i128::from(period));
            assert_stands_at(&timer, (total % i128::from(period)) as i64, period);
            prop_assert_eq!((timer.is_repeating(), timer.is_finished(), timer.overshoot()), (true, false, us(0)));
        }
        timer.reset();
        timer.resume();
        prop_assert_eq!(timer, Timer::repeating(us(period))?);
    }

    #[test]
    fn a_one_shot_fires_once_and_keeps_its_overshoot((period, ticks) in period_and_ticks()) {
        let (mut timer, mut left) = (Timer::once(us(period)), period);
        for (delta, is_paused) in ticks {
            let was_waiting = left > 0;
            if was_waiting && !is_paused {
                left -= delta;
            }
            prop_assert_eq!(tick(&mut timer, delta, is_paused), u64::from(was_waiting && left <= 0));
            assert_stands_at(&timer, period - left.max(0), period);
            prop_assert_eq!((timer.is_repeating(), timer.is_finished()), (false, left <= 0));
            prop_assert_eq!(timer.overshoot(), us(-left.min(0)));
        }
        timer.reset();
        timer.resume();
        prop_assert_eq!(timer, Timer::once(us(period)));
    }
}

#[test]
fn overshoot_counts_towards_the_next_firing() {
    let mut timer = Timer::repeating(ms(100)).unwrap();
    assert_eq!(
        (0..100).map(|_| timer.tick(ms(30)).unwrap()).sum::<u64>(),
        30
    );
}

#[test]
fn the_count_of_firings_does_not_wrap() {
    assert_eq!(
        Timer::repeating(us(1))
            .unwrap()
            .tick(Micros::from_secs(36_000)),
        Ok(36_000_000_000)
    );
}

#[test]
fn a_period_of_zero_or_less_cannot_repeat_and_fires_once() {
    for period in [us(0), us(-1), Micros::MIN] {
        assert_eq!(kind(Timer::repeating(period)), ErrorKind::OutOfRange);
        let mut timer = Timer::once(period);
        assert_eq!(
            (timer.progress(), timer.remaining(), timer.is_finished()),
            (1.0, us(0), false)
        );
        assert_eq!(
            (timer.tick(us(0)), timer.tick(ms(5)), timer.progress()),
            (Ok(1), Ok(0), 1.0)
        );
    }
}

#[test]
fn a_firing_is_not_reported_again_while_paused() {
    for mut timer in [Timer::repeating(ms(300)).unwrap(), Timer::once(ms(300))] {
        assert_eq!(timer.tick(ms(300)), Ok(1));
        timer.pause();
        assert_eq!((timer.tick(ms(50)), timer.tick(ms(50))), (Ok(0), Ok(0)));
    }
}

#[test]
fn a_reset_keeps_the_pause_and_a_pause_does_not_hide_a_bad_delta() {
    let mut timer = Timer::once(ms(1));
    timer.pause();
    timer.reset();
    assert!(timer.is_paused());
    assert_eq!(kind(timer.tick(us(-1))), ErrorKind::Negative);
}

#[test]
fn a_new_period_keeps_what_has_elapsed() {
    let secs = Micros::from_secs;
    for mut timer in [Timer::once(secs(40)), Timer::repeating(secs(40)).unwrap()] {
        timer.tick(secs(10)).unwrap();
        assert_eq!(timer.set_period(secs(30)), Ok(0));
        assert_eq!((timer.elapsed(), timer.remaining()), (secs(10), secs(20)));
    }
}

#[test]
fn a_finished_timer_stays_so_until_it_is_given_time() {
    let mut timer = Timer::finished(ms(5));
    assert_eq!((timer.tick(ms(9)), timer.remaining()), (Ok(0), ms(0)));
    assert_eq!(timer.set_period(ms(8)), Ok(0));
    assert_eq!(timer.set_remaining(ms(0)), Ok(0));
    assert_eq!(timer, Timer::finished(ms(8)));
    assert_eq!(timer.set_remaining(ms(2)), Ok(0));
    assert_eq!((timer.tick(ms(3)), timer.overshoot()), (Ok(1), ms(1)));
}

#[test]
fn a_one_shot_of_zero_still_fires_at_its_first_tick() {
    let mut timer = Timer::once(ms(5));
    assert_eq!(timer.set_period(ms(0)), Ok(0));
    assert_eq!(timer.set_remaining(ms(0)), Ok(0));
    assert_eq!(timer.tick(ms(0)), Ok(1));
}

#[test]
fn the_setters_refuse_what_a_timer_cannot_hold() {
    let (mut once, mut pulse) = (Timer::once(ms(5)), Timer::repeating(ms(5)).unwrap());
    assert_eq!(kind(once.set_period(us(-1))), ErrorKind::Negative);
    assert_eq!(kind(pulse.set_period(us(0))), ErrorKind::OutOfRange);
    assert_eq!(kind(once.set_remaining(us(-1))), ErrorKind::Negative);
    assert_eq!(kind(pulse.set_remaining(us(5_001))), ErrorKind::OutOfRange);
    assert_eq!(once, Timer::once(ms(5)));
    assert_eq!(Ok(pulse), Timer::repeating(ms(5)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_setter_gives_the_timer_that_ticks_would_have(
        (period, elapsed, left) in (1..12i64).prop_flat_map(|p| (Just(p), 0..p, 0..=p)),
        new_period in 1..12i64,
        repeats: bool,
        is_paused: bool,
    ) {
        let ticked = |period, elapsed| {
            let mut timer = Timer::once(us(period));
            if repeats {
                timer = Timer::repeating(us(period)).unwrap();
            }
            let fires = timer.tick(us(elapsed));
            if is_paused {
                timer.pause();
            }
            (fires, timer)
        };
        let (_, mut timer) = ticked(period, elapsed);
        assert_eq!((timer.set_period(us(new_period)), timer), ticked(new_period, elapsed));
        let (_, mut timer) = ticked(period, elapsed);
        assert_eq!((timer.set_remaining(us(left)), timer), ticked(period, period - left));
    }
}
