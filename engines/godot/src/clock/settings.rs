//! Bringing a clock's properties to its timekeeper, at its first use after an edit.

use std::collections::BTreeMap;

use clock_host::{DayShares, Follow, GameCalendar, HoursTime, Keep, Stages, Timestamp};
use godot::global::Error;
use godot::prelude::*;

use super::{GameClock, start};
use crate::edits;
use crate::fault::{Fault, Outcome};
use crate::keeper::clock_location::Place;
use crate::keeper::clock_state::Seated;
use crate::keeper::signal_cues::Cue;
use crate::values::containers::Table;
use crate::values::{data, locked, text_of, wrong_type};

impl GameClock {
    /// Returns its place, with the settings applied. A faulty setting is reported once, and the
    /// last good one stays in force.
    pub(super) fn place(&self) -> &Place {
        let new_faults = self.watch.on_news(|| {
            crate::debugger::in_use::note_clock(self.bare_place().object());
            let mut known = locked(&self.faults);
            let outcomes = [
                self.apply_calendar_and_shares(),
                self.apply_start(),
                self.apply_named_stages(),
                self.bare_place().with(|it| it.fit_routines_to_calendar()),
            ];
            let mut faults: Vec<Fault> = outcomes.into_iter().filter_map(Result::err).collect();
            let old = std::mem::replace(&mut *known, faults.clone());
            // The editor shows them as the host's configuration warnings.
            faults.retain(|fault| !old.contains(fault) && !edits::is_in_editor());
            faults
        });
        for fault in new_faults.into_iter().flatten() {
            fault.report(&self.label());
        }
        self.bare_place()
    }

    /// Returns its place for a call that moves, saves or loads it.
    pub(crate) fn running_place(&self) -> Outcome<Place> {
        if self.place().with(|clock| clock.seat.lacks_calendar) {
            let message = "the clock stands still, because its calendar is faulty";
            return Err(Fault::new(Error::ERR_UNCONFIGURED, message));
        }
        self.bare_place().with(|clock| clock.begin());
        Ok(self.bare_place().clone())
    }

    /// A save that was moved to the last good calendar might lose events.
    pub(crate) fn require_sound_calendar(&self) -> Outcome {
        self.read_calendar().map(drop)
    }

    /// Returns what is wrong with its own settings, and its calendar, unless that is faulty.
    pub(crate) fn own_faults(&self) -> Option<(Vec<Fault>, GameCalendar)> {
        let calendar = self.read_calendar().ok()?;
        self.place();
        let faults = locked(&self.faults).clone();
        Some((faults, calendar))
    }

    /// Returns what is wrong with its settings, and what is doubtful in its calendar.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let doubts = self.place().with(|it| it.clock().calendar().warnings());
        let (faults, label) = (locked(&self.faults).clone(), self.label());
        (faults.iter().map(ToString::to_string))
            .chain(doubts.iter().map(|doubt| format!("calendar: {doubt}")))
            .map(|cause| format!("{label}: {cause}"))
            .collect()
    }

    fn read_calendar(&self) -> Outcome<GameCalendar> {
        let calendar = match self.calendar_slot.get() {
            Some(calendar) => calendar.bind().compiled(),
            None => Ok(GameCalendar::gregorian()),
        };
        calendar.map_err(|fault| fault.within("calendar"))
    }

    fn apply_calendar_and_shares(&self) -> Outcome {
        let (calendar, shares) = (self.read_calendar(), read_shares(&self.day_shares));
        self.bare_place().with(|clock| {
            clock.seat.lacks_calendar = calendar.is_err() && !clock.has_run();
            change_calendar(clock, calendar?)
                .map_err(|fault| fault.within("its events cannot follow the new calendar"))?;
            let set = shares.and_then(|shares| Ok(clock.clock_mut().set_day_shares(shares)?));
            set.map_err(|fault| fault.within("day_shares"))
        })
    }

    fn apply_named_stages(&self) -> Outcome {
        let mut applied = locked(&self.applied_stages);
        if applied.to_variant() == self.named_stages.to_variant() {
            return Ok(());
        }
        let named =
            read_named_stages(&self.named_stages).map_err(|it| it.within("named_stages"))?;
        *applied = Table(self.named_stages.0.duplicate_deep());
        let warnings = self.bare_place().with(|clock| {
            clock.seat.named_stages = named;
            clock.follow_named_stages()
        });
        warnings
            .first()
            .map_or(Ok(()), |it| Err(Fault::argument(it)))
    }

    pub(crate) fn has_start(&self) -> bool {
        text_of(&self.start).is_none_or(|text| !text.trim().is_empty())
    }

    pub(crate) fn read_start(&self) -> Outcome<Timestamp> {
        let calendar = self
            .bare_place()
            .with(|clock| clock.clock().calendar().clone());
        start::read(&self.start, &calendar).map_err(|fault| fault.within("start"))
    }

    fn apply_start(&self) -> Outcome {
        let is_at_start = self.bare_place().with(|clock| {
            let now = clock.now();
            clock.seat.start.take_if(|start| *start != now);
            // A date cannot be read without its calendar, whose fault is the one to report.
            clock.seat.start.is_some() && !clock.seat.lacks_calendar
        });
        if !is_at_start {
            return Ok(());
        }
        let start = self.read_start()?;
        self.bare_place().with(|clock| {
            _ = (clock.time).jump_keeping(clock.id(), start, Follow::KeepRemaining)?;
            clock.seat.start = Some(start);
            Ok(())
        })
    }

    /// Makes the property `day_shares` say what a load has put into the timekeeper.
    pub(crate) fn show_loaded_shares(&mut self) {
        let loaded = self
            .bare_place()
            .with(|it| it.clock().day_shares().cloned());
        if read_shares(&self.day_shares).ok().as_ref() != Some(&loaded) {
            let mut table = VarDictionary::new();
            for (from, share) in loaded.iter().flat_map(DayShares::parts) {
                table.set(&from.to_string().to_variant(), &share.to_variant());
            }
            self.day_shares = Table((*table).clone());
        }
    }
}

/// Keeps the timestamp. The work is done on a copy, since a calendar that would end an event is
/// refused. One that a routine does not fit is not, since the game may be about to change that too.
fn change_calendar(clock: &mut Seated<'_>, calendar: GameCalendar) -> Outcome {
    if calendar == *clock.clock().calendar() {
        return Ok(());
    }
    let (id, mut time) = (clock.id(), clock.time.clone());
    // The old shares may name times that the new calendar lacks.
    time.clock_mut(id)?.set_day_shares(None)?;
    let report = time.set_calendar_keeping(id, calendar, Keep::Timestamp, Follow::KeepRemaining)?;
    let mut ended = report.called_off().iter();
    if let Some(ended) = ended.find(|it| !matches!(it.payload(), Cue::Step(_))) {
        return Err(ended.reason().clone().into());
    }
    *clock.time = time;
    clock.seat.followers.has_new_calendar = true;
    Ok(())
}

fn read_named_stages(table: &Table) -> Outcome<BTreeMap<String, Stages>> {
    let read = |(key, list): (Variant, Variant)| {
        let name = text_of(&key).ok_or_else(|| wrong_type(&key, "text as a key"))?;
        let stages = data::read(&list).map_err(|fault| fault.within(&name))?;
        Ok((name, stages))
    };
    table.0.iter_shared().map(read).collect()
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
