//! `Time` is shared by the whole process, so it has a binary of its own, with a single test.

use std::thread;
use std::time::Duration;

use clock_core::{Error, ErrorKind, Micros, Rate, Time, TimeData};

#[track_caller]
fn assert_reads_as(expected: &TimeData) {
    assert_eq!(&Time::snapshot(), expected);
    assert_eq!(Time::delta(), expected.delta());
    assert_eq!(Time::unscaled_delta(), expected.unscaled_delta());
    assert_eq!(Time::time(), expected.time());
    assert_eq!(Time::unscaled_time(), expected.unscaled_time());
    assert_eq!(Time::smooth_delta(), expected.smooth_delta());
    assert_eq!(
        Time::smooth_unscaled_delta(),
        expected.smooth_unscaled_delta()
    );
    assert_eq!(Time::frame_count(), expected.frame_count());
    assert_eq!(Time::time_scale(), expected.time_scale());
    assert_eq!(Time::smooth_factor(), expected.smooth_factor());
    assert_eq!(Time::is_paused(), expected.is_paused());
}

fn follows_a_context_of_its_own() -> Result<(), Error> {
    let mut own = TimeData::new();
    assert_reads_as(&own);

    let cap = Some(Duration::from_millis(100));
    Time::set_time_scale(Rate::from(3));
    own.set_time_scale(Rate::from(3));
    Time::set_smooth_factor(0.5)?;
    own.set_smooth_factor(0.5)?;
    Time::set_max_delta(cap);
    own.set_max_delta(cap);
    for delta in [0.02, 0.8, 0.01] {
        assert_eq!(Time::update(delta)?, own.update(delta)?);
        assert_reads_as(&own);
    }

    assert!(Time::update(f64::NAN).is_err());
    assert!(Time::set_smooth_factor(0.0).is_err());
    assert_reads_as(&own);

    Time::pause();
    own.pause();
    assert_reads_as(&own);
    Time::resume();
    own.resume();
    assert_reads_as(&own);
    Ok(())
}

fn stacks_eight_contexts() -> Result<(), Error> {
    let base = Time::snapshot();
    for secs in 1..8 {
        Time::push(TimeData::new())?;
        Time::update(Micros::from_secs(secs))?;
    }
    assert_eq!(
        Time::push(TimeData::new()).map_err(|error| error.kind()),
        Err(ErrorKind::StackFull)
    );
    for secs in (1..8).rev() {
        assert_eq!(Time::pop()?.time(), Micros::from_secs(secs));
    }
    assert_eq!(
        Time::pop().map_err(|error| error.kind()),
        Err(ErrorKind::StackAtBase)
    );
    assert_reads_as(&base);
    Ok(())
}

fn resets_only_the_top_and_keeps_its_settings() -> Result<(), Error> {
    let base = Time::snapshot();
    assert!(base.frame_count() > 0);
    let mut unused = TimeData::new();
    unused.set_time_scale(Rate::new(2, 3)?);
    unused.set_smooth_factor(0.5)?;
    unused.set_max_delta(Some(Duration::from_millis(100)));

    Time::push(unused.clone())?;
    Time::update(1.0 / 60.0)?;
    Time::pause();
    unused.pause();
    Time::reset();
    assert_reads_as(&unused);

    Time::pop()?;
    assert_reads_as(&base);
    Ok(())
}

fn loses_no_update_between_threads() {
    Time::restore(TimeData::new());
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..1_000).for_each(|_| assert!(Time::update(Micros::from_millis(1)).is_ok()))
            });
        }
    });
    assert_eq!(
        (Time::frame_count(), Time::time()),
        (4_000, Micros::from_secs(4))
    );
}

#[test]
fn static_time_is_the_top_of_one_shared_stack() -> Result<(), Error> {
    follows_a_context_of_its_own()?;
    stacks_eight_contexts()?;
    resets_only_the_top_and_keeps_its_settings()?;
    loses_no_update_between_threads();
    Ok(())
}
