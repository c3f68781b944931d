//! A year as one web page that needs no other file and runs no script.
//!
//! The templates escape all text. Only the style sheet is put in as it is.

mod chart_labels;
mod daylight;
mod lists;
mod months;
mod moons;
mod names;
mod notes;
mod phases;
mod real_time;
mod seasons;
mod sky;
mod weekdays;
mod wheel;

use anyhow::{Result, ensure};
use clock_compat::__private::steers_terminal;
use clock_host::HostSettings;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::moons::Moons;
use self::names::{name, steady_cycles};
use self::seasons::Palette;
use crate::pace::Pace;
use crate::size_limit::Budget;
use crate::year::Year;

/// A day takes up to a kilobyte, and a browser would labour over many more.
const MOST_DAYS: usize = 10_000;
/// In the head of every page, so that it can be told from a designer's own.
const SIGNATURE: &str = r#"<meta name="generator" content="clock almanac">"#;
/// The pages of the first release are known by how their style sheet starts.
const FIRST_SIGNATURE: &str =
    "</title><style>/* Colours. An element in a season, and a moon, each come with a --hue of";

/// Whether a file that starts with this text is a page of the almanac's, and not one that only
/// quotes or embeds such a page.
pub(crate) fn is_own_page(start: &str) -> bool {
    const OPENING: &str = concat!(
        r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">"#,
        r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#
    );
    let Some(rest) = start.trim_start_matches('\u{feff}').strip_prefix(OPENING) else {
        return false;
    };
    let title = rest.strip_prefix("<title>").unwrap_or_default();
    let after_title = title.trim_start_matches(|letter| letter != '<');
    rest.starts_with(SIGNATURE) || after_title.starts_with(FIRST_SIGNATURE)
}

pub(crate) fn page(
    year: &Year<'_>,
    pace: Option<&Pace>,
    settings: &HostSettings,
) -> Result<String> {
    ensure!(
        year.days.len() <= MOST_DAYS,
        "the year has {} days, but the limit for --html is {MOST_DAYS}",
        year.days.len()
    );
    let palette = Palette::new(year.calendar);
    let moons = Moons::new(year);
    let budget = &Budget::default();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                (PreEscaped(SIGNATURE))
                title { (title(year).unwrap_or("Almanac")) ", year " (year.first_day().displayed_year()) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (moons.shapes())
                (heading(year, &palette))
                main {
                    (months::section(year, &palette, &moons, budget)?)
                    (daylight::section(year))
                    (moons.section(year, budget)?)
                    @if let Some(pace) = pace { (real_time::section(year, pace, &palette)) }
                    (lists::sections(settings, year.calendar, pace))
                }
            }
        }
    };
    // HTML allows no control characters, and a name must not turn the text around it. The marks of
    // direction reach no further than their own name, which may need them.
    let is_allowed = |letter| {
        matches!(
            letter,
            '\t' | '\n' | '\r' | '\u{61c}' | '\u{200e}' | '\u{200f}'
        )
    };
    let is_forbidden = |letter| steers_terminal(letter) && !is_allowed(letter);
    Ok(page.into_string().replace(is_forbidden, "\u{fffd}") + "\n")
}

/// The calendar's name, unless it has none.
fn title<'a>(year: &Year<'a>) -> Option<&'a str> {
    Some(year.calendar.name().trim()).filter(|name| !name.is_empty())
}

fn heading(year: &Year<'_>, palette: &Palette) -> Markup {
    let (calendar, day) = (year.calendar, year.first_day());
    let months = year.months.iter();
    let numbered = months.filter(|month| month.days.iter().any(|day| day.month_number().is_some()));
    let facts = [
        (year.length as usize, "day", ""),
        (numbered.count(), "month", ""),
        (calendar.weekday_names().len(), "day", " a week"),
        (calendar.units().hours_per_day() as usize, "hour", " a day"),
    ];
    html! {
        header {
            div {
                @if let Some(title) = title(year) {
                    p.kicker { "An almanac for the year " (day.displayed_year()) }
                    h1 { (name(title)) }
                } @else {
                    p.kicker { "An almanac" }
                    h1 { "The year " (day.displayed_year()) }
                }
                p.subtitle {
                    @if let Some(era) = day.era() { span { (name(era.name())) " " (era.year()) } }
                    @if let Some(year_name) = day.year_name() { span { (name(year_name)) } }
                    @for cycle in steady_cycles(&year.days) {
                        span { (name(cycle.name())) ": " (name(cycle.stage_name())) }
                    }
                }
                ul.facts {
                    @for (number, noun, rest) in facts {
                        @if number > 0 {
                            li { b { (number) } " " (noun) @if number > 1 { "s" } (rest) }
                        }
                    }
                }
                (seasons::key(year, palette))
            }
            (wheel::figure(year, palette))
        }
    }
}
