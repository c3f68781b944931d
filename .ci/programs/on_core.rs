//! A user of clock-core alone.

use clock_core::{Error, FixedStep, Micros, TimeData};

fn main() -> Result<(), Error> {
    let (mut time, mut fixed) = (TimeData::new(), FixedStep::from_hz(50)?);
    for _ in 0..60 {
        time.update(1.0 / 60.0)?;
        _ = fixed.advance(time.delta())?;
    }
    assert_eq!(
        (time.time(), fixed.step_count()),
        (Micros::from_secs(1), 50)
    );
    println!("clock-core works");
    Ok(())
}
