//! The words on and around the chart. They are placed here, for the narrowest chart on which they
//! are shown, so that none is cut off or covers another. Lengths are in `rem`.

use clock_host::CalendarUnits;
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::names::{LETTER_WIDTH, name};
use crate::year::{Month, Year};

/// The least widths of the chart on a phone, on paper and on a desktop. The style sheet has them too.
const WIDTHS: [(&str, f64); 3] = [("narrow", 18.0), ("middling", 36.0), ("wide", 56.0)];
const HEIGHT: f64 = 20.0;
const LINE_HEIGHT: f64 = 1.0;
/// What a label's border and padding add to its text, across and down.
const FRAME: (f64, f64) = (1.2, 0.5);

/// A point of the chart, as shares of its width and height.
pub(super) type Point = (f64, f64);

pub(super) fn percent(fraction: f64) -> String {
    format!("{:.2}%", fraction * 100.0)
}

/// A point near each line for its text, or nothing if they do not all fit.
pub(super) fn place(labels: &[(String, Vec<Point>)]) -> Option<Vec<Point>> {
    // Neighbours start at different places along their lines, since they may run close.
    const FIRST_TRIES: [f64; 4] = [0.16, 0.64, 0.36, 0.84];
    let half_height = (LINE_HEIGHT + FRAME.1) / HEIGHT / 2.0;
    let mut placed: Vec<(Point, f64)> = Vec::new();
    for (index, (text, line)) in labels.iter().enumerate() {
        let half_width = (text.width() as f64 * LETTER_WIDTH + FRAME.0) / WIDTHS[0].1 / 2.0;
        if half_width > 0.3 {
            return None;
        }
        let first = (FIRST_TRIES[index % FIRST_TRIES.len()] * line.len() as f64) as usize;
        let mut tries = line[first..].iter().chain(&line[..first]).map(|(x, y)| {
            (
                x.clamp(half_width, 1.0 - half_width),
                y.clamp(half_height, 1.0 - half_height),
            )
        });
        let is_free = |(x, y): &Point| {
            placed.iter().all(|(other, its_half)| {
                (x - other.0).abs() >= half_width + its_half
                    || (y - other.1).abs() >= 2.0 * half_height
            })
        };
        placed.push((tries.find(is_free)?, half_width));
    }
    Some(placed.into_iter().map(|(point, _)| point).collect())
}

/// The hours that are named and have a line, each with its share of the height.
pub(super) fn marked_hours(units: CalendarUnits) -> impl Iterator<Item = (u32, f64)> {
    let hours = units.hours_per_day();
    let even_steps = (4..=8).rev().find(|&steps| hours.is_multiple_of(steps));
    let step = hours.div_ceil(even_steps.unwrap_or(8));
    let marked = (0..=hours).step_by(step as usize);
    marked.map(move |hour| (hour, f64::from(hour) / f64::from(hours)))
}

pub(super) fn hour_axis(units: CalendarUnits) -> Markup {
    let digits = units.hours_per_day().to_string().len();
    html! {
        div.hours aria-hidden="true" style={ "width:" (digits + 2) ".6ch" } {
            @for (hour, height) in marked_hours(units) {
                span style={ "top:" (percent(height)) } { (hour) ":00" }
            }
        }
    }
}

pub(super) fn month_axis(year: &Year<'_>) -> Markup {
    html! {
        div.month-axis aria-hidden="true" {
            @for (class, width) in WIDTHS { (month_names(year, class, width)) }
        }
    }
}

/// Full names if they fit, or else short ones, or else short ones that stand upright.
fn month_names(year: &Year<'_>, class: &str, width: f64) -> Markup {
    let per_day = width / year.days.len() as f64;
    let room = |month: &Month<'_>| month.days.len() as f64 * per_day;
    // A few days between two months are too thin to be named.
    let least_days = year.days.len() / year.months.len() / 3;
    let months = year
        .months
        .iter()
        .filter(|month| month.days.len() > least_days);
    let fits = |month, text: &str| text.width() as f64 * LETTER_WIDTH + 0.2 <= room(month);
    let is_full = months.clone().all(|month| fits(month, month.name));
    let is_upright = !is_full && !months.clone().all(|month| fits(month, month.abbreviation));

    let (mut labels, mut taken_until) = (Vec::new(), f64::MIN);
    for month in months {
        let middle = year.index_of(month.days[0]) as f64 * per_day + room(month) / 2.0;
        if !is_upright || middle - taken_until >= LINE_HEIGHT {
            labels.push((
                middle / width,
                if is_full {
                    month.name
                } else {
                    month.abbreviation
                },
            ));
            taken_until = middle;
        }
    }
    html! {
        div.month-names.(class).upright[is_upright] {
            @for (left, text) in labels {
                span style={ "margin-left:" (percent(left)) } { (name(text)) }
            }
        }
    }
}
