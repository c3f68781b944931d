mod drawing;
mod keys;
mod logic;
mod saves;
mod town;

use std::path::Path;
use std::time::Duration;

use clock_host::{HostSettings, Timestamp};
use ratatui::crossterm::event::KeyCode;

use crate::app::App;
use crate::field;
use crate::game::Village;

const SETTINGS: &str = include_str!("../../village.toml");

const SHARES: &str = r#"[{ from = "5:00", share = 5 }, { from = "21:00", share = 1 }]"#;

/// The real time that game hours take under [`settings`].
fn hours(count: u64) -> Duration {
    Duration::from_secs(2 * count)
}

/// The built-in settings, with hours of even length and dates that turn at midnight, and each piece
/// of text replaced by its partner.
fn settings(edits: &[(&str, &str)]) -> HostSettings {
    let plain = SETTINGS
        .replace(SHARES, "'off'")
        .replace(r#"day_starts = "6:00""#, "")
        .replace("day = 11", "day = 12");
    let text = edits.iter().fold(plain, |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    HostSettings::from_toml(&text).unwrap()
}

/// It starts at 5:30 on Blossom 12.
fn village() -> Village {
    Village::new(&settings(&[])).unwrap()
}

fn app(save_path: &Path) -> App {
    App::new(settings(&[]), village(), save_path.into()).unwrap()
}

fn press(app: &mut App, keys: &str) {
    for key in keys.chars() {
        assert!(app.press(KeyCode::Char(key).into()).unwrap().is_continue());
    }
}

fn reading(village: &Village) -> String {
    village.clock().date_time().to_string()
}

/// It starts at 5:30, in the last hour of Blossom 11, with the built-in short nights. An hour takes
/// 2.5 s from 5:00, and 1 s from 21:00.
fn built_in() -> (HostSettings, Village) {
    crate::files::new_game(None).unwrap()
}

fn ripens_at(village: &Village, crop: &str) -> Option<Timestamp> {
    field::ripens_at(&village.time, crop).unwrap()
}
