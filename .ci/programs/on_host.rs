//! A user of clock-host alone, with none of its features.

use clock_host::{CatchUp, Error, GameCalendar, GameClock, Recurrence, Scheduler, TimeHost};

fn main() -> Result<(), Error> {
    let mut host = TimeHost::new();
    let world = host.add_clock("world", GameClock::new(GameCalendar::four_seasons()))?;
    let mut agenda = Scheduler::new(host[world].calendar().clone());
    let hourly = Recurrence::each_hour();
    agenda.schedule_every(host[world].now(), hourly, CatchUp::Each, ())?;

    let (mut frame, mut hours) = (host.begin_process(86.4)?, 0);
    while host.next_event(&mut frame, world, &mut agenda)?.is_some() {
        hours += 1;
    }
    let today = host[world].date_time().format("%A")?.to_string();
    assert_eq!((hours, today.as_str()), (24, "Tuesday"));
    println!("clock-host works");
    Ok(())
}
