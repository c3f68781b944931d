mod drawing;
mod keys;
mod logic;
mod saves;

use std::path::Path;
use std::time::Duration;

use clock_host::HostSettings;
use ratatui::crossterm::event::KeyCode;

use crate::app::App;
use crate::game::Village;

const SETTINGS: &str = include_str!("../../village.toml");

/// The real time that game hours take at the built-in pacing.
fn hours(count: u64) -> Duration {
    Duration::from_secs(2 * count)
}

/// The built-in settings, with each piece of text replaced by its partner.
fn settings(edits: &[(&str, &str)]) -> HostSettings {
    let text = edits.iter().fold(SETTINGS.to_owned(), |text, (from, to)| {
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
