//! The stages and routines of the settings, a card for each.

use std::fmt::Display;

use clock_host::{GameCalendar, HostSettings};
use maud::{Markup, html};

use super::names::name;
use crate::pace::Pace;
use crate::routines::{self, Plan};
use crate::stages::{self, StageRow};

pub(super) fn sections(
    settings: &HostSettings,
    calendar: &GameCalendar,
    pace: Option<&Pace>,
) -> Markup {
    let stages = settings.stages().map(|(title, list)| {
        let rows = stages::rows(list, calendar.units(), pace);
        card(title, rows.map(|rows| stage_table(&rows)))
    });
    let routines = settings.routines().map(|(title, routine)| {
        let plans = routines::plans(routine, calendar);
        card(title, plans.map(|plans| plan_tables(&plans)))
    });
    html! {
        (section("stages", "Stages", stages))
        (section("routines", "Routines", routines))
    }
}

fn section(id: &str, heading: &str, cards: impl ExactSizeIterator<Item = Markup>) -> Markup {
    html! {
        @if cards.len() > 0 {
            section id=(id) {
                h2 { (heading) }
                div.lists { @for card in cards { (card) } }
            }
        }
    }
}

fn card(title: &str, body: Result<Markup, impl Display>) -> Markup {
    html! {
        article {
            h3 { (name(title)) }
            @match body {
                Ok(body) => (body),
                Err(error) => p.detail { "Not for this calendar: " (error.to_string()) },
            }
        }
    }
}

fn stage_table(rows: &[StageRow<'_>]) -> Markup {
    let has_real_time = rows.iter().any(|row| !row.real_time.is_empty());
    html! {
        table {
            thead {
                tr {
                    th scope="col" { "Stage" }
                    th scope="col" { "Lasts" }
                    @if has_real_time { th scope="col" { "In real time" } }
                }
            }
            tbody {
                @for row in rows {
                    tr {
                        th scope="row" { (name(row.name)) }
                        td { (row.lasts) }
                        @if has_real_time { td { (row.real_time) } }
                    }
                }
            }
        }
    }
}

fn plan_tables(plans: &[Plan]) -> Markup {
    html! {
        @for plan in plans {
            table.plan {
                caption { (plan.days) }
                @for (time, step) in &plan.steps {
                    tr { th scope="row" { (time) } td { (name(step)) } }
                }
                @if plan.steps.is_empty() { tr { td { "No steps" } } }
            }
        }
    }
}
