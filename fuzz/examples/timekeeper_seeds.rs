//! Writes saves from all through a busy game into the folder named, to seed `timekeeper_save`.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clock_host::{HostSettings, Rate, Recurrence, Stages, Timekeeper, ToSpan, When};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    fs::create_dir_all(&folder)?;
    let save = |name: &str, time: &Timekeeper<u8>| -> Result<(), Box<dyn Error>> {
        let path = folder.join(name);
        let bytes = postcard::to_allocvec(time)?;
        fs::write(path.with_extension("postcard"), bytes)?;
        fs::write(path.with_extension("json"), serde_json::to_vec(time)?)?;
        Ok(())
    };
    let settings = HostSettings::from_toml(include_str!("../settings/timekeeper.toml"))?;
    let patched = HostSettings::from_toml(include_str!("../settings/timekeeper_patched.toml"))?;

    let mut time = Timekeeper::new(&settings)?;
    save("new", &time)?;
    let (world, dream) = (time.main_id(), time.clock_id("dream").ok_or("no dream")?);
    time.schedule(When::each(Recurrence::sunrise()), 0)?;
    time.schedule(When::each(Recurrence::moon_phase("Pale", "Full Moon")), 1)?;
    time.schedule(When::next(Recurrence::any_festival()), 2)?;
    time.schedule(When::latest(Recurrence::each_hour()).on(dream), 3)?;
    time.schedule(When::every(7.hours()), 4)?;
    time.schedule(When::after(40.days()).on(dream), 5)?;
    let wheat = time.grow(world, "wheat", 6)?;
    time.grow(world, "bush", 7)?;
    time.grow(dream, Stages::new([("egg", 2.days())], "hen")?, 8)?;
    time.follow_routine(world, "baker", 9)?;
    time.set_fast_forward(Rate::new(5, 3)?);
    time.see_wall_clock(Duration::from_secs(1_000));
    time.process(0.123)?;
    time.run_time_away(Duration::from_secs(9_000), Duration::from_secs(900))?;
    time.run_engine_delta(1.5)?;
    save("owing", &time)?;

    for count in 0..30 {
        time.next_event()?;
        match count {
            2 => time.growth_mut(wheat)?.set_rate(Rate::new(2, 7)?),
            4 => {
                let morning = time[world].date_time().add_days(1)?.timestamp();
                time.sleep_until(world, morning, 10)?;
            }
            6 => time.run_for(5.hours())?,
            8 => time.skip_by(dream, 3.hours())?,
            12 => time.clock_mut(dream)?.pause("curse"),
            14 => time.growth_mut(wheat)?.add_age(2.days())?,
            16 => time.interrupt(),
            20 => {
                let later = time[world].date_time().add_days(9)?.timestamp();
                let _ = time.jump(world, later)?;
            }
            24 => time.pause("menu"),
            _ => continue,
        }
        save(&format!("handler-{count}"), &time)?;
        let mut other = time.clone();
        let _ = other.patch(&patched)?;
        save(&format!("patched-{count}"), &other)?;
    }
    time.remove_clock(dream)?;
    save("one-clock", &time)
}
