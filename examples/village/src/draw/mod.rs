//! Everything on the screen. It only reads the game.

mod canvas;
mod land;
mod panels;
mod sky;
mod style;

use anyhow::Result;
use canvas::Canvas;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use self::style::{FAINT, GOLD, GREEN, INK, PAPER, PINK, SIDEBAR_WIDTH};
use crate::app::{App, Notice};
use crate::game::Village;

const KEYS: [(&str, &str); 7] = [
    ("q", "quit"),
    ("+/-", "speed"),
    ("space", "pause"),
    ("w", "water"),
    ("z", "sleep"),
    ("s", "save"),
    ("l", "load"),
];

pub(crate) fn screen(frame: &mut Frame<'_>, app: &App, true_colour: bool) -> Result<()> {
    let (village, area) = (&app.village, frame.area());
    frame
        .buffer_mut()
        .set_style(area, Style::new().fg(INK).bg(PAPER));

    // A small terminal loses the sidebar first, and then the log.
    let sidebar_width = if area.width >= 72 && area.height >= 12 {
        SIDEBAR_WIDTH
    } else {
        0
    };
    let log_height = if area.height >= 18 {
        (area.height / 4).min(14)
    } else {
        0
    };
    let [top, middle, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let [left, sidebar] = Layout::horizontal([Fill(1), Length(sidebar_width)]).areas(middle);
    let [view, log] = Layout::vertical([Fill(1), Length(log_height)]).areas(left);

    header(frame, top, village)?;
    scene(frame, view, village)?;
    panels::log(frame, log, village);
    panels::sidebar(frame, sidebar, village)?;
    footer(frame, bottom, app);
    if let Some(notice) = &app.notice {
        banner(frame, view, notice);
    }
    if !true_colour {
        canvas::reduce_to_256_colours(frame.buffer_mut());
    }
    Ok(())
}

fn scene(frame: &mut Frame<'_>, area: Rect, village: &Village) -> Result<()> {
    let mut canvas = Canvas::covering(area);
    let (now, ground) = (
        village.clock().date_time(),
        canvas.height - (canvas.height / 4).max(7),
    );
    let light = sky::paint(&mut canvas, now, ground);
    land::paint(&mut canvas, village, ground, light)?;
    frame.render_widget(&canvas, area);
    Ok(())
}

fn header(frame: &mut Frame<'_>, area: Rect, village: &Village) -> Result<()> {
    let now = village.clock().date_time();
    let date = if area.width >= 60 {
        " %A %{ordinal_day} of %B, year %-Y "
    } else {
        " %a %-d %b "
    };
    let mut line = Line::from_iter([
        now.format(" %R ")?.to_string().fg(GOLD).bold(),
        now.format(date)?.to_string().bold(),
    ]);
    if village.time.is_paused() {
        line.push_span(" PAUSED ".fg(PAPER).bg(GOLD).bold());
    }
    line.push_span(now.format(" %{time_of_day} ")?.to_string().fg(FAINT));
    line.extend(
        now.festivals()
            .map(|festival| format!(" {}! ", festival.name()).fg(PINK).bold()),
    );
    left_and_right(frame, area, line, format!("{} ", now.calendar().name()));
    Ok(())
}

fn footer(frame: &mut Frame<'_>, area: Rect, app: &App) {
    let keys = KEYS
        .iter()
        .flat_map(|(key, action)| [format!(" {key}").fg(GOLD), format!(" {action} ").fg(FAINT)]);
    let smooth_delta = app.real_time.smooth_unscaled_delta().as_secs_f64();
    // The average starts from zero, so it needs some frames before it means anything.
    let has_settled = app.real_time.frame_count() >= 40 && smooth_delta > 0.0;
    let fps = if has_settled {
        format!("{:.0} fps ", 1.0 / smooth_delta)
    } else {
        "-- fps ".into()
    };
    left_and_right(frame, area, keys.collect(), fps);
}

/// `right` is left out if both do not fit.
fn left_and_right(frame: &mut Frame<'_>, area: Rect, left: Line<'_>, right: String) {
    let right = Line::from(right.fg(FAINT)).right_aligned();
    if left.width() + right.width() <= area.width.into() {
        frame.render_widget(right, area);
    }
    frame.render_widget(left, area);
}

fn banner(frame: &mut Frame<'_>, area: Rect, notice: &Notice) {
    let text = Line::from(notice.text.as_str());
    // Wrapping between words leaves some of each row empty, so one more row is spare.
    let rows = text.width().div_ceil(area.width.max(1).into());
    let area = Rect {
        height: (rows + usize::from(rows > 1)).min(area.height.into()) as u16,
        ..area
    };
    let style = Style::new()
        .fg(PAPER)
        .bg(if notice.is_error { PINK } else { GREEN });
    frame.render_widget(Clear, area);
    frame.render_widget(
        Paragraph::new(text)
            .centered()
            .wrap(Wrap { trim: true })
            .style(style),
        area,
    );
}
