//! A user of clock-host alone, with a settings file.

use clock_host::{CatchUp, Error, HostSettings, Recurrence, Scheduler};

fn main() -> Result<(), Error> {
    let mut host =
        HostSettings::from_toml("clocks = [{ name = 'world', calendar = 'four_seasons' }]")?
            .build()?;
    let world = host.clock_id("world").expect("the settings name it");
    let mut agenda = Scheduler::new(host[world].calendar().clone());
    agenda.schedule_every(
        host[world].now(),
        Recurrence::each_hour(),
        CatchUp::Latest,
        (),
    )?;
    host.process(86.4)?;
    assert_eq!(
        host[world].date_time().format("%A %T")?.to_string(),
        "Tuesday 00:00:00"
    );
    assert_eq!(
        agenda.pop_due(host[world].now()).map(|due| due.missed()),
        Some(23)
    );
    println!("clock-host works");
    Ok(())
}
