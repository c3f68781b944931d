//! Frame deltas in seconds, read from text or generated.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

const MOST_BYTES: u64 = 64 << 20;
const MOST_SECONDS: f64 = 86_400.0;

/// One delta a line. It is empty if there are none.
pub(crate) fn read(source: impl Read) -> Result<Vec<f64>> {
    let mut bytes: Vec<u8> = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "it is over the limit of {} MiB",
        MOST_BYTES >> 20
    );
    ensure!(
        !matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
        "it is UTF-16 text; save it as UTF-8"
    );

    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let mut deltas: Vec<f64> = Vec::new();
    let mut total: f64 = 0.0;
    for (number, line) in (1..).zip(
        text.trim_start_matches('\u{feff}')
            .split(['\n', '\r'])
            .map(str::trim),
    ) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let delta = parse_delta(line).with_context(|| format!("line {number}"))?;
        total += delta;
        ensure!(
            total <= MOST_SECONDS,
            "line {number}: the capture passes the limit of 24 hours; is it in seconds?"
        );
        deltas.push(delta);
    }
    Ok(deltas)
}

fn parse_delta(line: &str) -> Result<f64> {
    match line.parse::<f64>() {
        Ok(delta) if delta.is_finite() && delta >= 0.0 => Ok(delta),
        _ => bail!(
            "{:?} is not a number of seconds from 0 up, such as 0.0167",
            line.chars().take(40).collect::<String>()
        ),
    }
}

/// About a minute near 60 frames a second, with a hitch now and then. It is the same in every run.
pub(crate) fn generate() -> Vec<f64> {
    (1..=3_600_u32)
        .map(|frame| {
            let jitter = frame * frame % 4_001;
            let hitch = if frame % 500 == 0 { 400_000 } else { 0 };
            f64::from(14_667 + jitter + hitch) / 1e6
        })
        .collect()
}
