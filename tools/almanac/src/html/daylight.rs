//! The chart of daylight and times of day. Days run across it, and the clock face down it.
//!
//! Its shapes stretch to any width. Its words are laid over them as HTML, so they keep their size.

use std::collections::BTreeMap;

use clock_host::{DateTime, limits};
use maud::{Markup, html};

use super::chart_labels::{hour_axis, marked_hours, month_axis, percent, place};
use super::names::{date, name};
use super::sky::{Daylight, clock, time_of_day_starts};
use crate::year::Year;

/// The width and the height of the picture, in its own units.
const SIZE: f64 = 1000.0;
/// A longer year is drawn from evenly spaced days.
const MOST_COLUMNS: usize = 500;
/// The work that the times of day may take. It covers every day of a year of 365 with 32 of them.
const MOST_STEPS: usize = 400_000;

/// The column in which a time of day starts, and the moment.
type Start<'a> = (usize, DateTime<'a>);

pub(super) fn section(year: &Year<'_>) -> Markup {
    let (chart, columns) = Chart::of(year, MOST_COLUMNS);
    let light: Vec<_> = columns.map(Daylight::on).collect();
    // Finding one start looks at each of those that follow the sun.
    let parts = year.calendar.time_of_day_names().len().max(1);
    let steps_a_day = parts * parts.min(limits::SUN_TIMES_OF_DAY);
    let (lines, columns) = Chart::of(year, MOST_STEPS / steps_a_day);
    let mut starts: BTreeMap<u32, Vec<Start<'_>>> = BTreeMap::new();
    for (column, day) in columns.enumerate() {
        for (position, start) in time_of_day_starts(day) {
            starts.entry(position).or_default().push((column, start));
        }
    }
    let mut starts: Vec<_> = starts.into_values().collect();
    starts.sort_by_key(|starts| starts[0].1.time());

    let has_sun = light.iter().any(Option::is_some);
    let title = match (has_sun, starts.is_empty()) {
        (false, true) => return html! {},
        (false, false) => "Times of day",
        (true, true) => "Daylight",
        (true, false) => "Daylight and times of day",
    };
    let (labels, are_numbered) = lines.labels(&starts);
    html! {
        section id="daylight" {
            h2 { (title) }
            figure.chart.sunless[!has_sun] {
                (hour_axis(year.calendar.units()))
                div.plot {
                    svg viewBox={ "0 0 " (SIZE) " " (SIZE) } preserveAspectRatio="none" role="img" aria-label=(title) {
                        @if has_sun { (glowing(&chart.daylight(&light))) }
                        path.rules d=(month_rules(year)) {}
                        path.rules.hour-lines d=(hour_rules(year)) {}
                        @for starts in &starts { path.starts d=(lines.line(starts)) {} }
                    }
                    (labels)
                }
                (month_axis(year))
                figcaption.legend {
                    @if has_sun { span { i.sun-sign {} "The sun is up" } }
                    @if !starts.is_empty() { span { i.start-sign {} "A time of day starts" } }
                }
            }
            dl.figures {
                (extremes(year))
                @for (index, starts) in starts.iter().enumerate() {
                    (start_times(starts, are_numbered.then_some(index + 1)))
                }
            }
        }
    }
}

struct Chart {
    column_width: f64,
}

impl Chart {
    /// A chart of at most this many evenly spaced days, and those days.
    fn of<'a>(year: &Year<'a>, most_columns: usize) -> (Self, impl Iterator<Item = DateTime<'a>>) {
        let stride = year.days.len().div_ceil(most_columns);
        let column_width = SIZE * stride as f64 / year.days.len() as f64;
        (
            Self { column_width },
            year.days.iter().copied().step_by(stride),
        )
    }

    fn x(&self, column: f64) -> f64 {
        column * self.column_width
    }

    /// A line through the middle of each column from `first` on, drawn out to both ends.
    fn points(&self, first: usize, heights: &[f64]) -> Vec<String> {
        let (left, last) = (first as f64, heights.len() - 1);
        let middles = heights.iter().enumerate();
        let middles = middles.map(|(index, &y)| (left + index as f64 + 0.5, y));
        [(left, heights[0])]
            .into_iter()
            .chain(middles)
            .chain([(left + heights.len() as f64, heights[last])])
            .map(|(column, y)| format!("{:.1},{:.1}", self.x(column), y * SIZE))
            .collect()
    }

    fn daylight(&self, light: &[Option<Daylight>]) -> String {
        let spans: Vec<_> = light
            .iter()
            .map(|light| match light {
                Some(Daylight::Between { rise, set }) => Some((*rise, *set)),
                Some(Daylight::AllDay) => Some((0.0, 1.0)),
                Some(Daylight::None) | None => None,
            })
            .collect();
        let (mut path, mut first) = (String::new(), 0);
        for run in spans.chunk_by(|span, next| span.is_some() == next.is_some()) {
            // Light that runs past either midnight comes in again at the chart's other edge.
            for shift in [-1.0, 0.0, 1.0] {
                let shifted = run
                    .iter()
                    .flatten()
                    .map(|(rise, set)| (rise + shift, set + shift));
                if shifted.clone().any(|(rise, set)| set > 0.0 && rise < 1.0) {
                    let (rises, sets): (Vec<_>, Vec<_>) = shifted.unzip();
                    let mut outline = self.points(first, &rises);
                    outline.extend(self.points(first, &sets).into_iter().rev());
                    path += &format!("M{}z", outline.join(" "));
                }
            }
            first += run.len();
        }
        path
    }

    /// The line breaks where a time of day does not start, and where it crosses midnight.
    fn line(&self, starts: &[Start<'_>]) -> String {
        let runs = starts.chunk_by(|(column, start), (next_column, next)| {
            column + 1 == *next_column && (start.day_fraction() - next.day_fraction()).abs() < 0.5
        });
        runs.map(|run| {
            let heights: Vec<_> = run.iter().map(|(_, start)| start.day_fraction()).collect();
            format!("M{}", self.points(run[0].0, &heights).join(" "))
        })
        .collect()
    }

    /// Each line's name, or else its number if the names do not fit, and whether it is that.
    fn labels(&self, starts: &[Vec<Start<'_>>]) -> (Markup, bool) {
        let point = |(column, start): &Start<'_>| {
            (
                self.x(*column as f64 + 0.5).min(SIZE) / SIZE,
                start.day_fraction(),
            )
        };
        let labelled = |is_numbered: bool| {
            let labels = (1..).zip(starts).map(|(number, line): (usize, _)| {
                let text = match is_numbered {
                    true => number.to_string(),
                    false => time_of_day_name(line[0].1).into(),
                };
                (text, line.iter().map(point).collect())
            });
            let labels: Vec<_> = labels.collect();
            let markup = html! {
                @for ((text, _), (left, top)) in labels.iter().zip(place(&labels)?) {
                    span.label style={ "left:" (percent(left)) ";top:" (percent(top)) } { (name(text)) }
                }
            };
            Some((markup, is_numbered))
        };
        labelled(false)
            .or_else(|| labelled(true))
            .unwrap_or_default()
    }
}

/// Fills the daylight's outline, over ever narrower strokes of it that pass for twilight.
fn glowing(outline: &str) -> Markup {
    html! {
        defs { path id="light" d=(outline) {} }
        @for width in (1..=6).rev() { use.glow href="#light" stroke-width=(width * width + 2) {} }
        use.light href="#light" {}
    }
}

fn time_of_day_name(start: DateTime<'_>) -> &str {
    start.time_of_day().map_or("", |part| part.name())
}

fn hour_rules(year: &Year<'_>) -> String {
    let inner = marked_hours(year.calendar.units()).filter(|(_, height)| height.fract() > 0.0);
    inner
        .map(|(_, height)| format!("M0 {:.1}H{SIZE}", height * SIZE))
        .collect()
}

fn month_rules(year: &Year<'_>) -> String {
    let first_days = year.months.iter().map(|month| month.days[0]);
    let rule = |day| {
        let x = SIZE * year.index_of(day) as f64 / year.days.len() as f64;
        format!("M{x:.1} 0V{SIZE}")
    };
    first_days.skip(1).map(rule).collect()
}

/// The first of the longest days and of the shortest, or one entry if all are alike.
fn extremes(year: &Year<'_>) -> Markup {
    let days = year.days.iter();
    let days: Vec<_> = days
        .filter_map(|&day| Some((day, Daylight::on(day)?)))
        .collect();
    let seconds_per_day = year.calendar.units().seconds_per_day() as f64;
    let seconds = |(_, light): &&(_, Daylight)| (light.length() * seconds_per_day).round() as i64;
    let longest = days.iter().min_by_key(|day| -seconds(day));
    let Some((longest, shortest)) = longest.zip(days.iter().min_by_key(seconds)) else {
        return html! {};
    };
    html! {
        @if seconds(&longest) == seconds(&shortest) {
            div { dt { "Daylight" } dd { (sun_times(longest.0, longest.1)) } }
        } @else {
            @for (title, &(day, light)) in [("Longest day", longest), ("Shortest day", shortest)] {
                div { dt { (title) } dd { (date(day)) } dd.detail { (sun_times(day, light)) } }
            }
        }
    }
}

fn sun_times(day: DateTime<'_>, light: Daylight) -> String {
    match (day.sunrise().map(clock), day.sunset().map(clock)) {
        (Some(rise), Some(set)) => format!("{rise} to {set}"),
        (Some(rise), None) => format!("from {rise}"),
        (None, Some(set)) => format!("until {set}"),
        (None, None) if light == Daylight::AllDay => "The sun never sets".into(),
        (None, None) => "The sun never rises".into(),
    }
}

/// The earliest and the latest start of one time of day.
fn start_times(starts: &[Start<'_>], number: Option<usize>) -> Markup {
    let mut moments: Vec<_> = starts.iter().map(|&(_, start)| start).collect();
    moments.sort_by_key(DateTime::time);
    // The starts may lie on both sides of midnight, so their range begins after the widest gap.
    let gap_after = |index: usize| {
        let next = moments[(index + 1) % moments.len()].day_fraction();
        next - moments[index].day_fraction() + f64::from(index + 1 == moments.len())
    };
    let widest = (0..moments.len()).max_by(|&a, &b| gap_after(a).total_cmp(&gap_after(b)));
    let last = widest.unwrap_or(0);
    let [earliest, latest] =
        [last + 1, last].map(|index| clock(moments[index % moments.len()].time()));
    html! {
        div {
            dt {
                @if let Some(number) = number { b.number { (number) } " " }
                (name(time_of_day_name(moments[0])))
            }
            dd { "from " (earliest) }
            @if latest != earliest { dd.detail { "or as late as " (latest) } }
        }
    }
}
