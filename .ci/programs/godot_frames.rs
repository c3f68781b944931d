//! Plays the game of `engines/godot/tests/project/checks/frame_log.gd` on the Rust host. It takes
//! only the deltas from that script's log, and prints what the log should be.

use std::error::Error;
use std::io;

use clock_host::{
    CatchUp, ClockPacing, DayShares, GameCalendar, GameClock, HoursTime, Rate, Recurrence,
    Scheduler, TimeHost, Timestamp,
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut host = TimeHost::new();
    host.set_pacing(ClockPacing::new(Rate::new(17_285, 2)?));
    let world = host.add_clock("world", GameClock::new(GameCalendar::four_seasons()))?;
    let dream = host.add_clock("dream", GameClock::default())?;
    let shares = DayShares::new([(HoursTime::new(6, 0, 0), 5), (HoursTime::new(21, 0, 0), 2)])?;
    host[world].set_day_shares(Some(shares))?;
    host[dream].set_speed_multiplier(Rate::new(7, 10)?);

    let mut agenda = Scheduler::new(host[world].calendar().clone());
    let mut dreams = Scheduler::new(host[dream].calendar().clone());
    for (hour, minute, event) in [(9, 0, "boost"), (13, 20, "calm")] {
        let rule = Recurrence::daily(HoursTime::new(hour, minute, 0));
        agenda.schedule_every(Timestamp::EPOCH, rule, CatchUp::Each, event)?;
    }
    dreams.schedule_every(
        Timestamp::EPOCH,
        Recurrence::hourly(7),
        CatchUp::Each,
        "chime",
    )?;

    for line in io::stdin().lines() {
        let line = line?;
        let Some(bits) = line
            .strip_prefix("frame ")
            .and_then(|rest| rest.split(' ').next())
        else {
            continue;
        };
        let mut frame = host.begin_process(f64::from_bits(bits.parse()?))?;
        loop {
            let due = agenda.pop_due(host[world].now());
            let Some(due) = due.or_else(|| dreams.pop_due(host[dream].now())) else {
                let stops = [(world, agenda.next_stop()), (dream, dreams.next_stop())];
                if host.run_until(&mut frame, stops)? {
                    continue;
                }
                break;
            };
            println!("event {} {}", due.payload(), due.at().as_micros());
            if *due.payload() == "boost" {
                host[world].set_speed_multiplier(Rate::new(23, 10)?);
            } else if *due.payload() == "calm" {
                host[world].set_speed_multiplier(Rate::ONE);
                host[dream].set_speed_multiplier(Rate::new(11, 10)?);
            }
        }
        let readings = [world, dream].map(|clock| host[clock].now().as_micros());
        println!("frame {bits} {} {}", readings[0], readings[1]);
    }
    Ok(())
}
