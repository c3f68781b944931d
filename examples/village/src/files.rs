//! The settings file and the save file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use clock_host::HostSettings;
use tempfile::NamedTempFile;

use crate::game::{Village, WORLD};
use crate::{old_save, pace};

const MOST_MEBIBYTES: u64 = 32;

/// The settings at `path`, or the built-in ones, and a new game from them.
pub(crate) fn new_game(path: Option<&Path>) -> Result<(HostSettings, Village)> {
    let start = |text: &str| -> Result<_> {
        let settings = HostSettings::from_toml(text)?;
        let village = Village::new(&settings)?;
        pace::day_length(&village.host)?;
        Ok((settings, village))
    };
    match path {
        Some(path) => read_text(path)
            .and_then(|text| start(&text))
            .with_context(|| path.display().to_string()),
        None => start(include_str!("../village.toml")),
    }
}

/// Writes beside `path` and then renames, so a crash leaves the old save or the new one, never half
/// of one.
pub(crate) fn save(path: &Path, village: &mut Village, now: SystemTime) -> Result<()> {
    // Time played is not time away.
    village.last_seen.see(wall_clock(now));
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(&serde_json::to_vec_pretty(village)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// The saved village as it is `now`, and the real time credited. It is a new value, so a failure
/// changes nothing.
pub(crate) fn load(
    path: &Path,
    settings: &HostSettings,
    now: SystemTime,
) -> Result<(Village, Duration)> {
    let mut village = parse(&read_text(path)?, settings).context("the save is damaged")?;
    let away = village
        .resume(settings, wall_clock(now))
        .context("the save does not fit the settings")?;
    Ok((village, away))
}

fn wall_clock(now: SystemTime) -> Duration {
    now.duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
}

/// The library checks the host and the scheduler. Whether they belong together is for the game to
/// check.
fn parse(text: &str, settings: &HostSettings) -> Result<Village> {
    let village = if old_save::is_old(text)? {
        old_save::upgrade(text)?
    } else {
        serde_json::from_str(text)?
    };
    ensure!(
        village.host.clock_id(WORLD) == Some(village.world),
        "it lacks the world's clock"
    );
    ensure!(
        village.agenda.calendar() == village.clock().calendar(),
        "its events are in another calendar"
    );
    ensure!(
        village.agenda.next_due() > Some(village.clock().now()),
        "its clock is ahead of its events"
    );
    village.field.check(village.clock().now())?;
    // The settings may leave the saved speeds in force, so those are held to the same limits.
    let mut patched = village.host.clone();
    settings.apply_on_load(&mut patched)?;
    pace::day_length(&patched)?;
    Ok(village)
}

fn read_text(path: &Path) -> Result<String> {
    let (mut bytes, limit) = (Vec::new(), MOST_MEBIBYTES << 20);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limit,
        "the file is over {MOST_MEBIBYTES} MiB"
    );
    String::from_utf8(bytes).context("the file is not UTF-8 text")
}
