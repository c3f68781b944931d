//! Bringing a clock's properties to its timeline, at its first use after an edit.

use clock_host::{DayShares, Follow, HoursTime, Timestamp};
use godot::prelude::*;

use super::{GameClock, start};
use crate::edits::{self, Watch};
use crate::fault::{Fault, Outcome};
use crate::timeline::SharedTimeline;
use crate::values::containers::Table;
use crate::values::data;

/// What came of the properties when they were last read.
pub(super) struct Applied {
    watch: Watch,
    /// Where `start` put the clock. `None` once a save has put it elsewhere.
    pub(super) start: Option<Timestamp>,
    faults: Vec<Fault>,
}

impl Default for Applied {
    fn default() -> Self {
        Self {
            watch: Watch::default(),
            start: Some(Timestamp::EPOCH),
            faults: Vec::new(),
        }
    }
}

impl GameClock {
    /// Returns its timeline, with the settings applied. A faulty setting is reported once, and the
    /// last good one stays in force.
    pub(super) fn timeline(&mut self) -> &SharedTimeline {
        if self.applied.watch.take_news() {
            let outcomes = [self.apply_calendar_and_shares(), self.apply_start()];
            let faults: Vec<Fault> = outcomes.into_iter().filter_map(Result::err).collect();
            let known = std::mem::replace(&mut self.applied.faults, faults);
            for fault in &self.applied.faults {
                // The editor shows them as the host's configuration warnings.
                if !known.contains(fault) && !edits::is_in_editor() {
                    fault.report(&self.label());
                }
            }
        }
        &self.timeline
    }

    /// Returns what is wrong with its settings, and what is doubtful in its calendar.
    pub(crate) fn warnings(&mut self) -> Vec<String> {
        let doubts = self.timeline().lock().calendar().warnings();
        let faults = self.applied.faults.iter().map(ToString::to_string);
        let label = self.label();
        faults
            .chain(doubts.iter().map(|doubt| format!("calendar: {doubt}")))
            .map(|cause| format!("{label}: {cause}"))
            .collect()
    }

    fn apply_calendar_and_shares(&self) -> Outcome {
        let calendar = match self.calendar_slot.get().cloned() {
            Some(mut calendar) => calendar.bind_mut().compiled(),
            None => Ok(clock_host::GameCalendar::gregorian()),
        };
        let calendar = calendar.map_err(|fault| fault.within("calendar"))?;
        let shares = read_shares(&self.day_shares).and_then(|shares| {
            clock_host::GameClock::new(calendar.clone()).set_day_shares(shares.clone())?;
            Ok(shares)
        });

        let mut timeline = self.timeline.lock();
        // Faulty shares must not keep a good calendar out.
        let last_good = if calendar == *timeline.calendar() {
            timeline.clock.day_shares().cloned()
        } else {
            None
        };
        timeline
            .configure(&calendar, shares.clone().unwrap_or(last_good))
            .map_err(|fault| fault.within("its events cannot follow the new calendar"))?;
        shares.map(drop).map_err(|fault| fault.within("day_shares"))
    }

    fn apply_start(&mut self) -> Outcome {
        let (now, calendar) = {
            let timeline = self.timeline.lock();
            (timeline.now(), timeline.calendar().clone())
        };
        if self.applied.start != Some(now) {
            self.applied.start = None;
            return Ok(());
        }
        let start = start::read(&self.start, &calendar).map_err(|fault| fault.within("start"))?;
        if start != now {
            self.timeline.lock().jump_to(start, Follow::KeepRemaining)?;
            self.applied.start = Some(start);
        }
        Ok(())
    }

    /// Makes the properties say what a save has put into the timeline.
    pub(crate) fn adopt_loaded_settings(&mut self) {
        self.applied.start = None;
        let loaded = self.timeline.lock().clock.day_shares().cloned();
        if read_shares(&self.day_shares).ok().as_ref() != Some(&loaded) {
            let mut table = VarDictionary::new();
            for (from, share) in loaded.iter().flat_map(DayShares::parts) {
                table.set(&from.to_string().to_variant(), &share.to_variant());
            }
            self.day_shares = Table((*table).clone());
        }
    }
}

fn read_shares(table: &Table) -> Outcome<Option<DayShares>> {
    if table.0.is_empty() {
        return Ok(None);
    }
    let shares: serde_json::Map<_, _> = data::read(&table.to_variant())?;
    let mut parts = Vec::new();
    for (from, share) in shares {
        parts.push((from.parse::<HoursTime>()?, share));
    }
    // The order of a dictionary's keys means nothing.
    parts.sort_by_key(|&(from, _)| from);
    let parts = parts
        .into_iter()
        .map(|(from, share)| serde_json::json!({ "from": from, "share": share }));
    serde_json::from_value(parts.collect())
        .map(Some)
        .map_err(Fault::argument)
}
