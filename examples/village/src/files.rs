//! The settings file and the save file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use clock_host::HostSettings;
use tempfile::NamedTempFile;

use crate::game::Village;

const MOST_MEBIBYTES: u64 = 32;

/// The settings at `path`, or the built-in ones, and a new game from them.
pub(crate) fn new_game(path: Option<&Path>) -> Result<(HostSettings, Village)> {
    let start = |text: &str| -> Result<_> {
        let settings = HostSettings::from_toml(text)?;
        let village = Village::new(&settings)?;
        village.check()?;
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
    village.time.see_wall_clock(wall_clock(now));
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(&serde_json::to_vec_pretty(village)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Loads the save into `village`, and returns the real time credited.
pub(crate) fn load(
    path: &Path,
    village: &mut Village,
    settings: &HostSettings,
    now: SystemTime,
) -> Result<Duration> {
    let saved = serde_json::from_str(&read_text(path)?).context("the save is damaged")?;
    village
        .load(saved, settings, wall_clock(now))
        .context("the save cannot be played")
}

fn wall_clock(now: SystemTime) -> Duration {
    now.duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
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
