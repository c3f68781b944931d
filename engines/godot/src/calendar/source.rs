//! What a calendar's `source` means: the name of a preset, or the text of a file.

use clock_host::GameCalendar;

use crate::fault::Fault;

/// Returns the source as one word, unless it could be the text of a file.
pub(super) fn word(source: &str) -> Option<&str> {
    let word = source.trim_start_matches('\u{feff}').trim();
    (!word.contains(['=', '[', '#', '\n'])).then_some(word)
}

/// Returns the preset that the source names, with its name in the usual spelling.
pub(super) fn preset(source: &str) -> Option<(&'static str, GameCalendar)> {
    match word(source)?
        .replace([' ', '-'], "_")
        .to_ascii_lowercase()
        .as_str()
    {
        "" | "gregorian" => Some(("gregorian", GameCalendar::gregorian())),
        "four_seasons" => Some(("four_seasons", GameCalendar::four_seasons())),
        _ => None,
    }
}

/// Why a source is no calendar.
#[derive(Clone)]
pub(super) struct Refusal {
    pub(super) fault: Fault,
    pub(super) key_path: Option<String>,
}

pub(super) fn read(source: &str) -> Result<GameCalendar, Refusal> {
    match (preset(source), word(source)) {
        (Some((_, preset)), _) => Ok(preset),
        (None, Some(word)) => Err(Refusal {
            fault: Fault::data(format_args!(
                "the source {word:.60} is neither the text of a calendar file nor a preset. The presets \
                 are gregorian and four_seasons"
            )),
            key_path: None,
        }),
        (None, None) => GameCalendar::from_toml(source).map_err(|error| Refusal {
            key_path: error.key_path(),
            fault: Fault::data(error),
        }),
    }
}
