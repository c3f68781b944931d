//! A user of clock-host alone, with none of its features.

use clock_host::{Error, HostSettings, Recurrence, Timekeeper, When};

fn main() -> Result<(), Error> {
    let mut time = Timekeeper::new(&HostSettings::new())?;
    time.schedule(When::each(Recurrence::each_hour()), ())?;

    let mut hours = 0;
    for _ in 0..864 {
        time.process(0.1)?;
        while time.next_event()?.is_some() {
            hours += 1;
        }
    }
    let today = time.main().date_time().format("%A")?.to_string();
    assert_eq!((hours, today.as_str()), (24, "Friday"));
    println!("clock-host works");
    Ok(())
}
