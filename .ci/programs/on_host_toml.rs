//! A user of clock-host alone, with a settings file.

use clock_host::{Error, HostSettings, Recurrence, Timekeeper, When};

const SETTINGS: &str = r#"
max_delta_ms = "off"
clocks = [{ name = "world", calendar = "four_seasons" }]
"#;

fn main() -> Result<(), Error> {
    let mut time = Timekeeper::new(&HostSettings::from_toml(SETTINGS)?)?;
    time.schedule(When::latest(Recurrence::each_hour()), ())?;
    time.process(86.4)?;
    assert_eq!(time.next_event()?.map(|fired| fired.missed()), Some(23));
    assert_eq!(time.next_event()?, None);
    assert_eq!(
        time.main().date_time().format("%A %T")?.to_string(),
        "Tuesday 00:00:00"
    );
    println!("clock-host works");
    Ok(())
}
