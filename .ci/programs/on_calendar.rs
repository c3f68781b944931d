//! A user of clock-calendar alone.

use clock_calendar::{Error, GameCalendar, MissingDay};

fn main() -> Result<(), Error> {
    let calendar = GameCalendar::gregorian();
    let born = calendar.date_time(calendar.parse("%F", "2024-02-29")?);
    let birthday = born.add_years(1, MissingDay::Clamp)?;
    assert_eq!(birthday.format("%A %F")?.to_string(), "Friday 2025-02-28");
    println!("clock-calendar works");
    Ok(())
}
