//! Any damage gives sound settings or an error that names a file. `fuzz/` does the same at length.

use clock_compat::migrate;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{farm, fixture_text, project, seeded, through_toml};

const PIECES: [&str; 18] = [
    "", "\"", "\\", "[", "]", "(", ")", "{", "}", "\n", ";", "é", "-", "0", "7", "99999999",
    "1e308", "null",
];

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    vec((any::<Index>(), 0..3usize, select(&PIECES)), 1..3)
}

fn damage(mut text: String, edits: &[(Index, usize, &str)]) -> String {
    for (place, length, piece) in edits {
        // A number replaces digits, which leaves the file readable and so reaches further.
        let digits: Vec<usize> = text
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(index, _)| index)
            .collect();
        let start = if piece.parse::<f64>().is_ok() {
            *place.get(&digits)
        } else {
            boundary_from(&text, place.index(text.len()))
        };
        text.replace_range(start..boundary_from(&text, start + length), piece);
    }
    text
}

/// The first place from `offset` on at which `text` can be cut.
fn boundary_from(text: &str, offset: usize) -> usize {
    let found = (offset..text.len()).find(|&place| text.is_char_boundary(place));
    found.unwrap_or(text.len())
}

fn check(folder: tempfile::TempDir) {
    match migrate(folder) {
        Ok(migration) => migration
            .imports()
            .iter()
            .for_each(|import| drop(through_toml(import).build().unwrap())),
        Err(error) => assert!(
            error.file().is_some() && !error.to_string().contains('\n'),
            "{error}"
        ),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_godot_project(file in select(&["farm.tscn", "time/calendar.tres", "save.json"]), edits in edits()) {
        check(farm(|name, text| if name == file { damage(text, &edits) } else { text }));
    }

    #[test]
    fn a_damaged_world(format in select(&["calendaria", "fantasy_calendar", "seasons_and_stars"]), edits in edits()) {
        check(project(&[("a.json", &damage(fixture_text(&format!("worlds/{format}.json")), &edits))]));
    }

    #[test]
    fn a_damaged_simple_calendar(edits in edits()) {
        check(project(&[("a.json", &damage(fixture_text("simple_calendar/harbour.json"), &edits))]));
    }

    #[test]
    fn damaged_settings_and_scripts(name in select(&["a.toml", "a.gd"]), edits in edits()) {
        let text = "auto_increment_time = true # \"é\"\ntime_scale = { delta_multiplier = 0.25, hours_per_day = 20 }\n";
        check(project(&[(name, &damage(text.into(), &edits))]));
    }
}
