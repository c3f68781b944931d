//! The boxes of text around the scene.

use anyhow::Result;
use clock_host::{DateTime, Rate, Timestamp};
use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Row, Table};

use super::land::CROP_COLOURS;
use super::style::{FAINT, GOLD, GREEN, INK, PAPER, PINK, SIDEBAR_WIDTH};
use crate::event::Event;
use crate::field::{self, CROPS};
use crate::game::Village;
use crate::{pace, town};

const RULE: Color = Color::from_u32(0x3c4260);
const BAR_WIDTH: usize = 10;

fn panel(title: &str) -> Block<'static> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(RULE);
    block
        .title(format!(" {title} ").fg(INK).bold())
        .padding(Padding::horizontal(1))
}

pub(super) fn log(frame: &mut Frame<'_>, area: Rect, village: &Village) {
    let hidden = village
        .log
        .len()
        .saturating_sub(area.height.saturating_sub(2).into());
    let lines = village.log.iter().skip(hidden).map(|(when, news)| {
        Line::from_iter([
            when.as_str().fg(FAINT),
            "  ".into(),
            news.as_str()
                .fg(if news.ends_with('!') { PINK } else { INK }),
        ])
    });
    frame.render_widget(
        Paragraph::new(lines.collect::<Vec<_>>()).block(panel("Log")),
        area,
    );
}

/// Stacks the panels from the top, for as long as there is room.
pub(super) fn sidebar(frame: &mut Frame<'_>, mut area: Rect, village: &Village) -> Result<()> {
    let mut take = |rows: usize| {
        let height = rows.saturating_add(2).min(area.height.into()) as u16;
        let taken = if height > 2 {
            Rect { height, ..area }
        } else {
            Rect::ZERO
        };
        (area.y, area.height) = (area.y + height, area.height - height);
        taken
    };
    let now = village.clock().date_time();
    let ((grid, grid_rows), almanac) = (month(now)?, almanac(now));
    let block = panel(now.month_name());
    let outer = take(grid_rows + almanac.len());
    let inner = block.inner(outer);
    let grid_height = grid_rows.min(inner.height.into()) as u16;
    frame.render_widget(grid.block(block), outer);
    frame.render_widget(
        Paragraph::new(almanac),
        Rect {
            y: inner.y + grid_height,
            height: inner.height - grid_height,
            ..inner
        },
    );

    for (title, lines) in [("Clocks", clocks(village)?), ("Farm", farm(village)?)] {
        let area = take(lines.len());
        frame.render_widget(Paragraph::new(lines).block(panel(title)), area);
    }
    frame.render_widget(
        Paragraph::new(upcoming(village)?).block(panel("Coming up")),
        take(usize::MAX),
    );
    Ok(())
}

/// The month's grid, and its height.
fn month(now: DateTime<'_>) -> Result<(Table<'_>, usize)> {
    let grid = now.calendar().month_grid(now.year(), now.month())?;
    let cell = |day: Option<DateTime<'_>>| {
        let Some(day) = day else {
            return Line::default();
        };
        let style = match (day.day() == now.day(), day.festivals().next().is_some()) {
            (true, is_festival) => Style::new()
                .fg(PAPER)
                .bg(if is_festival { PINK } else { GOLD })
                .bold(),
            (false, true) => Style::new().fg(PINK).bold(),
            (false, false) => Style::new().fg(if day.day() < now.day() { FAINT } else { INK }),
        };
        Line::styled(day.displayed_day().to_string(), style).right_aligned()
    };
    let cells: Vec<_> = grid.cells().map(cell).collect();
    let weeks = cells
        .chunks(grid.columns())
        .map(|week| Row::new(week.to_vec()));
    let column_width = (usize::from(SIDEBAR_WIDTH - 3) / grid.columns()).clamp(3, 4) as u16 - 1;
    let names = now
        .calendar()
        .weekday_abbreviations()
        .filter(|_| grid.has_weekdays());
    let heading = Row::new(names.map(|name| Line::from(name.fg(FAINT))));
    Ok((
        Table::new(weeks, vec![Length(column_width); grid.columns()]).header(heading),
        grid.rows() + 1,
    ))
}

fn almanac(now: DateTime<'_>) -> Vec<Line<'_>> {
    let season = now.season().map(|season| {
        Line::from_iter([
            season.name().fg(GREEN),
            format!(", day {} of {}", season.day(), season.days()).fg(FAINT),
        ])
    });
    let moons = now.moons().filter_map(|moon| {
        Some(Line::from(
            format!("{}: {}", moon.name(), moon.phase_name()?).fg(FAINT),
        ))
    });
    season.into_iter().chain(moons).collect()
}

fn clocks(village: &Village) -> Result<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    for (_, name, clock) in village.time.clocks() {
        let reading = clock.date_time().format("%R %b %e")?.to_string();
        let speed = format!("  ×{}", clock.speed_multiplier());
        lines.push(Line::from_iter([
            format!("{name:9}").fg(FAINT),
            reading.into(),
            speed.fg(FAINT),
        ]));
    }
    let seconds = pace::day_length(&village.time)?.as_secs_f64();
    let pace = format!(
        "a day in {seconds:.*} s",
        if seconds < 10.0 { 1 } else { 0 }
    );
    lines.push(Line::from_iter(["speed    ".fg(FAINT), pace.fg(GOLD)]));
    Ok(lines)
}

/// The two largest units of the time left, such as `2d 3h`. Seconds would only flicker.
fn time_until(village: &Village, at: Timestamp) -> String {
    let left = village
        .clock()
        .calendar()
        .units()
        .split(at.saturating_since(village.clock().now()));
    match (left.days(), left.hours(), left.minutes()) {
        (0, 0, minutes) => format!("{minutes}m"),
        (0, hours, minutes) => format!("{hours}h {minutes:02}m"),
        (days, hours, _) => format!("{days}d {hours:02}h"),
    }
}

fn farm(village: &Village) -> Result<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    let (time, now) = (&village.time, village.clock().now());
    for ((crop, _), colour) in CROPS.into_iter().zip(CROP_COLOURS.map(Color::from_u32)) {
        let growth = field::growth(time, crop)?;
        let stage = growth.stage();
        let share = growth.age().as_secs_f64() / field::ripe_age(time, crop)?.as_secs_f64();
        let grown = (share.min(1.0) * BAR_WIDTH as f64) as usize;
        lines.push(Line::from_iter([
            format!("{crop:9}").fg(FAINT),
            "━".repeat(grown).fg(colour),
            "━".repeat(BAR_WIDTH - grown).fg(RULE),
            match stage.next_change() {
                None => format!("{:>9}", stage.name()).fg(colour).bold(),
                Some(_) if growth.rate() == Rate::ZERO => format!("{:>9}", "dry").fg(PINK),
                Some(_) => format!("{:>9}", stage.name()).into(),
            },
        ]));
    }
    let shop = town::SHOP.bind(village.clock().calendar())?;
    let (state, change) = if shop.is_open(now) {
        ("open".fg(GREEN), shop.next_closing(now))
    } else {
        ("closed".fg(PINK), shop.next_opening(now))
    };
    let wait = change
        .map(|at| format!(" for {}", time_until(village, at)))
        .unwrap_or_default();
    lines.push(Line::from_iter(["shop     ".fg(FAINT), state, wait.into()]));
    lines.push(Line::from_iter([
        "coins    ".fg(FAINT),
        village.coins.to_string().fg(GOLD),
    ]));
    let walk = town::millers_walk(time)?;
    let heading = if walk.progress < 1.0 { "off to" } else { "at" };
    let place = format!("{heading} the {}", walk.to);
    lines.push(Line::from_iter(["miller   ".fg(FAINT), place.into()]));
    Ok(lines)
}

/// `events` sorts them, which is cheap enough for every frame only because there are so few.
fn upcoming(village: &Village) -> Result<Vec<Line<'_>>> {
    let (time, mut coming) = (&village.time, Vec::new());
    for event in time.events(time.main_id())? {
        let then = village.clock().calendar().date_time(event.at());
        let what = match event.payload() {
            Event::Sunrise => "sunrise".into(),
            Event::Sunset => "sunset".into(),
            Event::ShopOpens => "shop opens".into(),
            Event::ShopCloses => "shop closes".into(),
            Event::Festival => then
                .festivals()
                .find(|on| on.day() == 1)
                .map_or("", |on| on.name())
                .fg(PINK),
            Event::Season => then.season().map_or("", |season| season.name()).fg(GREEN),
            Event::Dry(crop) => format!("{crop} dry").fg(FAINT),
            Event::Crop(_) | Event::Miller | Event::Woke => continue,
        };
        coming.push((event.at(), what));
    }
    for (crop, _) in CROPS {
        coming.extend(field::ripens_at(time, crop)?.map(|at| (at, format!("{crop} ripe").into())));
    }
    coming.sort_by_key(|&(at, _)| at);
    let lines = coming.into_iter().map(|(at, what)| {
        Line::from_iter([format!("{:9}", time_until(village, at)).fg(FAINT), what])
    });
    Ok(lines.collect())
}
