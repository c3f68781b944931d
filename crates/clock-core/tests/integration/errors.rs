use std::time::Duration;

use clock_core::{Ema, Error, FixedStep, Micros, Rate, Scaler, TimeData, TimeStack, Timer};

use crate::support::*;

/// The error of a call that succeeds once, but not twice.
fn second<T>(mut call: impl FnMut() -> Result<T, Error>) -> Option<Error> {
    assert!(call().is_ok());
    call().err()
}

#[test]
fn messages_name_the_thing_its_value_and_the_rule() {
    let time = |scale: u32| {
        let mut time = TimeData::new();
        time.set_time_scale(Rate::from(scale));
        time
    };
    let (mut running, mut stopped) = (time(1), time(0));
    let (mut even, mut uneven) = (FixedStep::from_period(us(1)).unwrap(), FixedStep::default());
    let errors = [
        time(1).update(f64::NAN).err(),
        time(1).update(f32::INFINITY).err(),
        time(1).update(-0.25).err(),
        time(1).update(ms(-16)).err(),
        time(1).update(1e20).err(),
        time(2).update(Micros::MAX).err(),
        second(|| running.update(Micros::MAX)),
        second(|| stopped.update(Micros::MAX)),
        Ema::new(1.5).err(),
        Rate::new(1, 0).err(),
        Rate::from_f64(f64::NAN).err(),
        Rate::from_f64(-2.0).err(),
        Rate::from_f64(1e20).err(),
        "fast".parse::<Rate>().err(),
        "-1".parse::<Rate>().err(),
        "1e20".parse::<Rate>().err(),
        "1/0".parse::<Rate>().err(),
        Scaler::default().scale(us(-1)).err(),
        Scaler::new(Rate::MAX).scale(us(1)).err(),
        Micros::try_from(Duration::MAX).err(),
        Duration::try_from(us(-1)).err(),
        FixedStep::from_hz(0).err(),
        FixedStep::from_period(us(0)).err(),
        FixedStep::default().set_max_steps(Some(0)).err(),
        second(|| uneven.advance(Micros::MAX)),
        second(|| even.advance(Micros::MAX)),
        Timer::repeating(us(0)).err(),
        TimeStack::<1>::new().push(TimeData::new()).err(),
        TimeStack::<1>::new().pop().err(),
    ];
    let lines = errors
        .map(Option::unwrap)
        .map(|error| format!("{:?}: {error}", error.kind()));
    insta::assert_snapshot!("messages", lines.join("\n"));
}
