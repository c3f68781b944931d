//! Finds the calendar that the command line names.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clock_calendar::GameCalendar;

/// The library's own limit. Stopping there keeps a wrong path, such as a video's, from filling
/// memory.
const MOST_MEBIBYTES: u64 = 4;

pub(crate) fn open(name: &Path) -> Result<GameCalendar> {
    match name.to_string_lossy().to_lowercase().as_str() {
        "gregorian" => Ok(GameCalendar::gregorian()),
        "four_seasons" => Ok(GameCalendar::four_seasons()),
        _ => read(name).with_context(|| name.display().to_string()),
    }
}

fn read(path: &Path) -> Result<GameCalendar> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("no such file or preset; the presets are gregorian and four_seasons")
        }
        file => file?,
    };
    let (mut bytes, limit) = (Vec::new(), MOST_MEBIBYTES << 20);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limit,
        "the file is over {MOST_MEBIBYTES} MiB, the most that a calendar may take"
    );
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        anyhow!("line {line}: the text is not UTF-8; save the file with that encoding")
    })?;
    Ok(GameCalendar::from_toml(text)?)
}
