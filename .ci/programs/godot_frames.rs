//! Plays the game of `engines/godot/tests/project/checks/frame_log.gd` on a timekeeper. It takes
//! only the deltas from that script's log, and prints what the log should be.

use std::error::Error;
use std::io;

use clock_host::{
    ClockPacing, DayShares, GameCalendar, GameClock, HoursTime, Rate, Recurrence, TimeHost,
    Timekeeper, When,
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut host = TimeHost::new();
    host.set_pacing(ClockPacing::new(Rate::new(17_285, 2)?));
    let world = host.add_clock("world", GameClock::new(GameCalendar::four_seasons()))?;
    let dream = host.add_clock("dream", GameClock::default())?;
    let shares = DayShares::new([(HoursTime::new(6, 0, 0), 5), (HoursTime::new(21, 0, 0), 2)])?;
    host[world].set_day_shares(Some(shares))?;
    host[dream].set_speed_multiplier(Rate::new(7, 10)?);

    let mut time = Timekeeper::from(host);
    for (hour, minute, event) in [(9, 0, "boost"), (13, 20, "calm")] {
        let rule = Recurrence::daily(HoursTime::new(hour, minute, 0));
        time.schedule(When::each(rule), event)?;
    }
    time.schedule(When::each(Recurrence::hourly(7)).on(dream), "chime")?;

    for line in io::stdin().lines() {
        let line = line?;
        let Some(bits) = line
            .strip_prefix("frame ")
            .and_then(|rest| rest.split(' ').next())
        else {
            continue;
        };
        time.process(f64::from_bits(bits.parse()?))?;
        while let Some(fired) = time.next_event()? {
            println!("event {} {}", fired.payload(), fired.at().as_micros());
            let speeds = match *fired.payload() {
                "boost" => vec![(world, Rate::new(23, 10)?)],
                "calm" => vec![(world, Rate::ONE), (dream, Rate::new(11, 10)?)],
                _ => Vec::new(),
            };
            for (clock, speed) in speeds {
                time.clock_mut(clock)?.set_speed_multiplier(speed);
            }
        }
        let readings = [world, dream].map(|clock| time[clock].now().as_micros());
        println!("frame {bits} {} {}", readings[0], readings[1]);
    }
    Ok(())
}
