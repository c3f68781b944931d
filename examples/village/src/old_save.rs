//! The village's first save format, in which a crop was only the event that ripens it.

use std::collections::{BTreeMap, VecDeque};
use std::time::SystemTime;

use anyhow::{Context, Result};
use clock_host::{Age, ClockId, EventId, LastSeen, Micros, Scheduler, TimeHost};
use serde::Deserialize;

use crate::event::Event;
use crate::field::{CROPS, Field, ripe_age};
use crate::game::Village;
use crate::town;

#[derive(Deserialize)]
struct OldSave {
    saved_at: SystemTime,
    village: OldVillage,
}

#[derive(Deserialize)]
struct OldVillage {
    host: TimeHost,
    world: ClockId,
    agenda: Scheduler<Event>,
    field: BTreeMap<String, EventId>,
    coins: u32,
    log: VecDeque<(String, String)>,
}

/// Whether `text` is in the first format, which alone has the key `saved_at`.
pub(crate) fn is_old(text: &str) -> Result<bool> {
    #[derive(Deserialize)]
    struct Keys {
        saved_at: Option<SystemTime>,
    }
    Ok(serde_json::from_str::<Keys>(text)?.saved_at.is_some())
}

/// Each crop keeps the time that it had left, and has just been watered. The shop takes its
/// timetable.
pub(crate) fn upgrade(text: &str) -> Result<Village> {
    let save: OldSave = serde_json::from_str(text)?;
    let mut old = save.village;
    let clock = old
        .host
        .get(old.world)
        .context("it lacks the world's clock")?;
    let (now, units) = (clock.now(), clock.calendar().units());
    let mut field = Field::default();
    for (crop, _) in CROPS {
        let ripening = old.field.get(crop).and_then(|&id| old.agenda.get(id));
        let left = ripening.map_or(Micros::ZERO, |event| event.at().saturating_since(now));
        let grown = ripe_age(crop, units)?.saturating_sub(left);
        let mut age = Age::new(now);
        age.set(now, grown.max(Micros::ZERO))?;
        field.0.insert(crop.into(), age);
        field.water(crop, now, &mut old.agenda)?;
    }
    town::schedule_shop(now, &mut old.agenda)?;
    Ok(Village {
        host: old.host,
        world: old.world,
        agenda: old.agenda,
        last_seen: LastSeen::new(save.saved_at.duration_since(SystemTime::UNIX_EPOCH)?),
        field,
        coins: old.coins,
        log: old.log,
    })
}
