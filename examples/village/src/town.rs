//! The shop's timetable and the miller's routine. Both are data, and neither has state to save.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use clock_host::{
    BoundTimetable, CatchUp, GameCalendar, Micros, Recurrence, Routine, Scheduler, Timestamp,
    Timetable,
};
use serde::Deserialize;

use crate::event::Event;

const WALK: Micros = Micros::from_secs(45 * 60);

#[derive(Deserialize)]
struct Town {
    shop: Timetable,
    miller: Routine<Place>,
}

static TOWN: LazyLock<Town> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../town.json")).expect("the built-in town is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Place {
    Cottage,
    Green,
    Shop,
    Mill,
}

/// The latest walk that a villager has set out on.
#[derive(Debug, PartialEq)]
pub(crate) struct Walk {
    pub(crate) from: Place,
    pub(crate) to: Place,
    /// From 0 to 1, where it stays until the next walk.
    pub(crate) progress: f64,
}

pub(crate) fn shop_hours(calendar: &GameCalendar) -> Result<BoundTimetable> {
    Ok(TOWN.shop.bind(calendar)?)
}

/// Replaces whatever openings and closings `agenda` has with those of the timetable.
pub(crate) fn schedule_shop(now: Timestamp, agenda: &mut Scheduler<Event>) -> Result<()> {
    agenda.retain(|event| !matches!(event.payload(), Event::ShopOpens | Event::ShopCloses));
    for (rule, event) in [
        (Recurrence::opens(TOWN.shop.clone()), Event::ShopOpens),
        (Recurrence::closes(TOWN.shop.clone()), Event::ShopCloses),
    ] {
        agenda
            .schedule_every(now, rule, CatchUp::Each, event)
            .context("the world's calendar cannot hold the shop's timetable")?;
    }
    Ok(())
}

/// This follows from the time alone, so the miller is in the right place after a sleep or a load.
pub(crate) fn millers_walk(calendar: &GameCalendar, now: Timestamp) -> Result<Walk> {
    let routine = TOWN.miller.bind(calendar)?;
    let step_at = |at| routine.current_step(at).context("the miller has no plan");
    let step = step_at(now)?;
    let previous = step_at(step.starts().saturating_sub(Micros::from_micros(1)))?;
    let walked = now.saturating_since(step.starts()).min(WALK);
    Ok(Walk {
        from: *previous.value(),
        to: *step.value(),
        progress: walked.as_secs_f64() / WALK.as_secs_f64(),
    })
}
