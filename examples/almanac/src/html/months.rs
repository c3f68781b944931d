//! The months, each as a grid of days with its notes below.

use clock_host::{CurrentCycle, DateTime};
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::moons::Moons;
use super::names::{is_known_by_name, name, steady_cycles};
use super::seasons::Palette;
use crate::wording::count;
use crate::year::{Month, Year};

/// How many festivals, and how many cycles, a day's tooltip names.
const MOST_IN_TOOLTIP: usize = 4;

pub(super) fn section(year: &Year<'_>, palette: &Palette, moons: &Moons<'_>) -> Markup {
    let sheet = Sheet {
        year,
        palette,
        moons,
        yearly_cycles: steady_cycles(&year.days),
    };
    // A few days between two months would leave most of a place empty, so they share one with the
    // month before them.
    let places = year.months.chunk_by(|_, next| is_interlude(next));
    html! {
        section id="months" {
            h2 { "The months" }
            p.legend {
                @if year.days.iter().any(|day| day.festivals().next().is_some()) {
                    span { i.festival-sign {} "Festival" }
                }
                (moons.legend())
            }
            div.months style={ "--columns:" (year.months[0].grid.columns()) } {
                @for place in places {
                    div.place { @for month in place { (sheet.month(month)) } }
                }
            }
        }
    }
}

fn is_interlude(month: &Month<'_>) -> bool {
    month.grid.rows() == 1 && month.days().all(|day| day.month_number().is_none())
}

struct Sheet<'a> {
    year: &'a Year<'a>,
    palette: &'a Palette,
    moons: &'a Moons<'a>,
    /// The page's heading has these, so no month repeats them.
    yearly_cycles: Vec<CurrentCycle<'a>>,
}

impl Sheet<'_> {
    fn month(&self, month: &Month<'_>) -> Markup {
        let (calendar, grid) = (self.year.calendar, month.grid);
        let days: Vec<_> = month.days().collect();
        let is_lone = is_interlude(month) && days.len() == 1;
        let cells = grid.cells().filter(|cell| cell.is_some() || !is_lone);
        let cells: Vec<_> = cells.collect();
        let steady = steady_cycles(&days);
        let is_outside_week = !grid.has_weekdays() && calendar.weekday_names().len() > 0;
        let has_short_names = calendar.weekday_names().all(|name| name.width() <= 4);
        let weekdays = calendar
            .weekday_names()
            .zip(calendar.weekday_abbreviations());
        html! {
            article.month.interlude[is_interlude(month)].lone[is_lone] {
                div.title {
                    h3 { (name(month.name)) }
                    p {
                        @for cycle in steady.iter().filter(|cycle| !self.yearly_cycles.contains(cycle)) {
                            (name(cycle.stage_name())) " · "
                        }
                        (count(days.len() as u64, "day"))
                        @if is_outside_week { ", outside the week" }
                        @if let Some(weekday) = days[0].weekday_name().filter(|_| is_lone) {
                            ", " (name(weekday))
                        }
                    }
                }
                div.grid {
                    table aria-label=(month.name) {
                        @if grid.has_weekdays() && !is_lone {
                            thead { tr {
                                @for (full, short) in weekdays { th scope="col" title=(full) { (if has_short_names { full } else { short }) } }
                            } }
                        }
                        tbody {
                            @for week in cells.chunks(grid.columns()) {
                                tr {
                                    @for cell in week {
                                        @if let Some(day) = cell { (self.day(*day, month, &steady)) }
                                        @else { td {} }
                                    }
                                }
                            }
                        }
                    }
                }
                ul.notes { @for &day in &days { (self.notes(day, month)) } }
            }
        }
    }

    fn day(&self, day: DateTime<'_>, month: &Month<'_>, steady: &[CurrentCycle<'_>]) -> Markup {
        let season = day.season();
        let is_festival = day.festivals().next().is_some();
        html! {
            td.day.season[season.is_some()].festival[is_festival]
                style=[season.map(|season| self.palette.style(season))]
                title=[self.tooltip(day, steady)]
            {
                b { (day_label(day, month)) }
                (self.moons.on(day))
            }
        }
    }

    fn tooltip(&self, day: DateTime<'_>, steady: &[CurrentCycle<'_>]) -> Option<String> {
        let festivals = day.festivals().map(|festival| festival.name().to_owned());
        let cycles = day
            .cycles()
            .filter(|cycle| !steady.contains(cycle))
            .map(|cycle| format!("{}: {}", cycle.name(), cycle.stage_name()));
        let lines: Vec<_> = festivals
            .take(MOST_IN_TOOLTIP)
            .chain(day.season().map(|season| season.name().to_owned()))
            .chain(self.moons.phases_on(day))
            .chain(cycles.take(MOST_IN_TOOLTIP))
            .collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// What starts on this day.
    fn notes(&self, day: DateTime<'_>, month: &Month<'_>) -> Markup {
        let yesterday = self.year.index_of(day).checked_sub(1);
        let yesterday = yesterday.map(|index| self.year.days[index]);
        let new_era = day
            .era()
            .filter(|era| yesterday.is_some_and(|day| day.era() != Some(*era)));
        let when = html! { b { (day_label(day, month)) } " " };
        html! {
            @if day.day() == 1 && day.month_name() != month.name {
                li { (when) span { (name(day.month_name())) } }
            }
            @if let Some(era) = new_era {
                li { (when) span { (name(era.name())) " begins" } }
            }
            @if let Some(season) = day.season().filter(|season| season.day() == 1) {
                li.season style=(self.palette.style(season)) {
                    (when) span { (name(season.name())) " begins" }
                }
            }
            // One that started last year has no earlier note to name it.
            @for festival in day.festivals().filter(|festival| festival.day() == 1 || yesterday.is_none()) {
                @let title = name(festival.name());
                @match (festival.day(), festival.days()) {
                    (1, 1) if is_known_by_name(day) && festival.name() == day.month_name() => {}
                    (1, 1) => li.festival { (when) span { (title) } },
                    (1, days) => li.festival { (when) span { (title) " " small { (days) " days" } } },
                    (nth, days) => li.festival {
                        (when) span { (title) " " small { "day " (nth) " of " (days) } }
                    },
                }
            }
        }
    }
}

/// A lone day within a month has a star, since its number would repeat one of the month's own.
fn day_label(day: DateTime<'_>, month: &Month<'_>) -> String {
    if day.month_name() != month.name && is_known_by_name(day) {
        "✶".into()
    } else {
        day.displayed_day().to_string()
    }
}
