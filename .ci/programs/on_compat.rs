//! A user of the old names, through clock-compat alone.
#![allow(deprecated)]

use clock_compat::{
    DriveMode, Error, GameCalendar, GameClock, TimeHost, TimeHostCompat, TimeScale,
};

fn main() -> Result<(), Error> {
    let mut host = TimeHost::new();
    let world = host.add_clock("world", GameClock::new(GameCalendar::gregorian()))?;
    host.set_time_scale(&TimeScale {
        delta_multiplier: 60.0,
        ..TimeScale::default()
    })?;
    host.process(2.0)?;
    host.set_auto_increment_time(false);
    assert_eq!(
        (host[world].date_time().minute(), host.drive_mode()),
        (2, DriveMode::Manual)
    );
    println!("clock-compat works");
    Ok(())
}
