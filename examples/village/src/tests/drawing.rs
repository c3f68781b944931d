use std::path::Path;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::{app, hours, press, settings};
use crate::app::App;
use crate::draw;
use crate::game::Village;

fn screen(app: &App, width: u16, height: u16, true_colour: bool) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal
        .draw(|frame| draw::screen(frame, app, true_colour).unwrap())
        .unwrap()
        .buffer
        .clone()
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.max(1).into());
    rows.map(|row| {
        row.iter()
            .map(|cell| cell.symbol())
            .collect::<String>()
            .trim_end()
            .to_owned()
            + "\n"
    })
    .collect()
}

#[test]
fn the_layout_suits_small_and_large_terminals() {
    let mut app = app(Path::new("unused"));
    app.village.pass(hours(54)).unwrap();
    for _ in 0..100 {
        app.update(Duration::from_millis(20)).unwrap();
    }
    for (width, height) in [(30, 6), (80, 24), (120, 40)] {
        insta::assert_snapshot!(
            format!("{width}x{height}"),
            text(&screen(&app, width, height, true))
        );
    }
}

#[test]
fn any_size_can_be_drawn_at_any_hour() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = app(&folder.path().join("missing"));
    press(&mut app, "l");
    for width in [0, 1, 2, 9, 33, 71, 72, 73, 181, 400] {
        for height in [0, 1, 2, 3, 4, 11, 12, 13, 14, 18, 25, 111] {
            app.village.pass(hours(25)).unwrap();
            let shown = text(&screen(&app, width, height, true));
            let time = app
                .village
                .clock()
                .date_time()
                .format("%R")
                .unwrap()
                .to_string();
            assert!(width < 9 || height < 3 || shown.contains(&time), "{shown}");
        }
    }
}

#[test]
fn an_unusual_calendar_can_be_drawn() {
    let mut app = app(Path::new("unused"));
    let edits = [
        (
            "\"Monday\"",
            "'月曜日', \"a\\tb\", 'c', 'd', 'e', 'f', 'g', 'h'",
        ),
        ("\"Blossom\", days = 28", "\"Blossom\", days = 900"),
        (
            "moons = [{ name = \"Moon\", period_days = 28, centred_phases = true }]",
            "units = { minutes_per_hour = 90, hours_per_day = 20 }",
        ),
        ("\"Night\"", "\"Gloam\\ning\""),
        ("\"Spring\"", "\"Mud\""),
    ];
    app.village = Village::new(&settings(&edits)).unwrap();
    for _ in 0..30 {
        app.village.pass(hours(3)).unwrap();
        assert!(text(&screen(&app, 100, 90, true)).contains("Mud, day"));
    }
}

#[test]
fn the_sky_blends_from_day_to_night_without_a_jump() {
    let mut app = app(Path::new("unused"));
    let mut blues = Vec::new();
    for _ in 0..24 * 10 {
        app.village.pass(hours(1) / 10).unwrap();
        let Color::Rgb(_, _, blue) = screen(&app, 20, 17, true)[(0, 1)].bg else {
            panic!("not a true colour")
        };
        blues.push(blue);
    }
    assert!(
        blues.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 12),
        "{blues:?}"
    );
    let (noon, midnight) = (blues[64], blues[184]);
    assert!(noon > 200 && midnight < 60, "{blues:?}");
}

#[test]
fn a_terminal_without_true_colour_gets_none() {
    let buffer = screen(&app(Path::new("unused")), 80, 24, false);
    assert!(
        buffer
            .content
            .iter()
            .all(|cell| matches!((cell.fg, cell.bg), (Color::Indexed(_), Color::Indexed(_))))
    );
}
