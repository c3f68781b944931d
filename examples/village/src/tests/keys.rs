use std::path::Path;
use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{app, hours, press, reading, ripens_at};
use crate::pace;

#[test]
fn speed_doubles_and_halves_within_its_limits() {
    let mut app = app(Path::new("unused"));
    for (keys, millis) in [
        ("+".into(), 24_000.0),
        ("+".repeat(99), 187.5),
        ("-".repeat(99), 48_000.0 * 8_192.0),
    ] {
        press(&mut app, &keys);
        assert_eq!(
            pace::day_length(&app.village.time).unwrap(),
            Duration::from_secs_f64(millis / 1e3)
        );
    }
}

#[test]
fn space_pauses_and_resumes() {
    let mut app = app(Path::new("unused"));
    for expected in ["0001-01-12 05:30:00", "0001-01-12 05:33:00"] {
        press(&mut app, " ");
        app.update(Duration::from_millis(100)).unwrap();
        assert_eq!(reading(&app.village), expected);
    }
}

#[test]
fn q_escape_and_control_c_quit() {
    for key in [
        KeyCode::Char('q').into(),
        KeyCode::Esc.into(),
        KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
    ] {
        assert!(app(Path::new("unused")).press(key).unwrap().is_break());
    }
}

#[test]
fn w_waters_the_field() {
    let mut app = app(Path::new("unused"));
    app.village.pass(hours(50)).unwrap();
    assert_eq!(ripens_at(&app.village, "pumpkins"), None);
    press(&mut app, "w");
    assert!(ripens_at(&app.village, "pumpkins").is_some());
}
