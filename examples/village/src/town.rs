//! The shop's timetable, and the miller's walks.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use clock_host::{Micros, Timekeeper, Timetable};

use crate::event::Event;

const WALK: Micros = Micros::from_secs(45 * 60);

pub(crate) static SHOP: LazyLock<Timetable> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../shop.json")).expect("the built-in timetable is valid")
});

/// The latest walk that a villager has set out on.
#[derive(Debug, PartialEq)]
pub(crate) struct Walk {
    pub(crate) from: String,
    pub(crate) to: String,
    /// From 0 to 1, where it stays until the next walk.
    pub(crate) progress: f64,
}

/// This follows from the time alone, so the miller is in the right place after a sleep or a load.
pub(crate) fn millers_walk(time: &Timekeeper<Event>) -> Result<Walk> {
    let miller = time
        .routines(time.main_id())?
        .next()
        .context("it lacks the miller")?;
    let (routine, now) = (
        miller.routine().bind(time.main().calendar())?,
        time.main().now(),
    );
    let step_at = |at| routine.current_step(at).context("the miller has no plan");
    let step = step_at(now)?;
    let previous = step_at(step.starts().saturating_sub(Micros::from_micros(1)))?;
    let walked = now.saturating_since(step.starts()).min(WALK);
    Ok(Walk {
        from: previous.value().clone(),
        to: step.value().clone(),
        progress: walked.as_secs_f64() / WALK.as_secs_f64(),
    })
}
