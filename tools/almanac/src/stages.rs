//! How long each stage of a list lasts, for both the terminal and the web page.

use clock_host::{CalendarUnits, Error, Micros, Stages};

use crate::pace::Pace;
use crate::wording::real_time;

pub(crate) struct StageRow<'a> {
    pub(crate) name: &'a str,
    /// Such as `2d 12h`, `1d, then bare` or `for ever`.
    pub(crate) lasts: String,
    /// Empty if the stage never ends, or the clock stands still.
    pub(crate) real_time: String,
}

/// Fails if the list is too long for a span in these units.
pub(crate) fn rows<'a>(
    stages: &'a Stages,
    units: CalendarUnits,
    pace: Option<&Pace>,
) -> Result<Vec<StageRow<'a>>, Error> {
    let day_seconds = pace.and_then(|pace| pace.day_seconds);
    let (mut rows, mut age) = (Vec::new(), Micros::ZERO);
    for name in stages.names() {
        let mut row = StageRow {
            name,
            lasts: "for ever".into(),
            real_time: String::new(),
        };
        if let Some(end) = stages.at(age, units)?.next_change() {
            let (length, next) = (end - age, stages.at(end, units)?);
            row.lasts = match next.loops() {
                0 => units.split(length).to_string(),
                _ => format!("{}, then {}", units.split(length), next.name()),
            };
            let days = length.as_micros() as f64 / 1e6 / units.seconds_per_day() as f64;
            row.real_time = day_seconds.map_or_else(String::new, |day| real_time(day * days));
            age = end;
        }
        rows.push(row);
    }
    Ok(rows)
}
