//! What grows on one clock. Only the next change of stage is ever looked at, so nothing is ticked.

use alloc::sync::Arc;

use clock_calendar::CalendarUnits;
use clock_core::{Age, Micros, Timestamp};

use super::roster::{Roster, Timed};
use super::stage_table::StageTable;
use crate::error::Error;
use crate::scheduler::event::EventId;
use crate::settings::named::Named;
use crate::sharing::{Sharing, fingerprint_of};
use crate::stages::Stages;
use crate::stages::current::CurrentStage;

/// The stage that a growth has entered, and whether the game has been told. One number holds both,
/// since there may be millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entered(u64);

impl Entered {
    /// No age reaches an ordinal of 2^63.
    pub(crate) const fn new(ordinal: u64, is_told: bool) -> Self {
        Self(ordinal << 1 | is_told as u64)
    }

    pub(crate) const fn ordinal(self) -> u64 {
        self.0 >> 1
    }

    pub(crate) const fn is_told(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Life<E> {
    pub(crate) age: Age,
    pub(crate) table: Arc<StageTable>,
    pub(crate) entered: Entered,
    pub(crate) payload: E,
}

impl<E> Timed for Life<E> {
    fn due(&self) -> Option<Timestamp> {
        if !self.entered.is_told() {
            return Some(self.age.last_change());
        }
        (self.age).when(self.table.start_of(self.entered.ordinal() + 1)?)
    }
}

impl<E> Life<E> {
    /// A life in the stage that its age has at `now`, which the game knows.
    pub(crate) fn new(age: Age, table: Arc<StageTable>, payload: E, now: Timestamp) -> Self {
        let mut life = Self {
            age,
            table,
            entered: Entered::new(0, true),
            payload,
        };
        life.entered = Entered::new(life.table.ordinal_at(life.age_at(now)), true);
        life
    }

    /// An age that is dated ahead of its clock waits for it, and one that is too large stays at
    /// the greatest.
    pub(crate) fn age_at(&self, now: Timestamp) -> Micros {
        let age = self.age.at(now.max(self.age.last_change()));
        age.unwrap_or(Micros::MAX)
    }

    pub(crate) fn stage_at(&self, now: Timestamp) -> CurrentStage<'_> {
        let age = self.age_at(now);
        let ordinal = self.table.ordinal_at(age).max(self.entered.ordinal());
        self.table.describe(ordinal, age)
    }

    /// Makes `after` the age's last change, at which it is as old as it was at `before`.
    pub(crate) fn restate(&mut self, before: Timestamp, after: Timestamp) {
        let before = before.max(self.age.last_change());
        // At the moment of its last change, an age can be set and shifted anywhere.
        if self.age.add(before, Micros::ZERO).is_err() {
            _ = self.age.set(before, Micros::MAX);
        }
        _ = self.age.shift(before, after);
    }

    /// Enters the stage of its age at `now`, without passing through those between.
    pub(crate) fn leap(&mut self, now: Timestamp) {
        let ordinal = self.table.ordinal_at(self.age_at(now));
        if ordinal != self.entered.ordinal() {
            self.entered = Entered::new(ordinal, false);
        }
    }

    /// Takes the stage called `name` as the one that it has entered, or if there is none, leaves
    /// that to its age. The age must have been restated.
    pub(crate) fn enter_named(&mut self, name: &str, loops: u64, is_told: bool) {
        let age = self.age_at(self.age.last_change());
        self.entered = match self.table.ordinal_named(name, loops, age) {
            Some(ordinal) => Entered::new(ordinal, is_told),
            None => Entered::new(self.table.ordinal_at(age), false),
        };
    }

    /// Goes on by other stages, and returns its old ones. The age must have been restated.
    pub(crate) fn change_table(&mut self, table: Arc<StageTable>) -> Arc<StageTable> {
        let (old, ordinal) = (
            core::mem::replace(&mut self.table, table),
            self.entered.ordinal(),
        );
        if old != self.table {
            let (_, loops) = old.place_of(ordinal);
            self.enter_named(old.name_of(ordinal), loops, self.entered.is_told());
        }
        old
    }

    /// Enters the stage that is due, and returns its name, its index and the loops before it.
    pub(super) fn enter_next(&mut self) -> (Arc<str>, usize, u64) {
        let ordinal = self.entered.ordinal() + u64::from(self.entered.is_told());
        self.entered = Entered::new(ordinal, true);
        let (index, loops) = self.table.place_of(ordinal);
        (Arc::clone(self.table.name_of(ordinal)), index, loops)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Growths<E> {
    pub(crate) lives: Roster<Life<E>>,
    tables: Sharing<StageTable>,
    units: CalendarUnits,
}

impl<E> Growths<E> {
    pub(crate) const fn new(units: CalendarUnits) -> Self {
        Self {
            lives: Roster::new(),
            tables: Sharing::new(),
            units,
        }
    }

    /// The same tables, for the same lives with other payloads.
    pub(super) fn without_lives<T>(&self) -> Growths<T> {
        Growths {
            tables: self.tables.clone(),
            ..Growths::new(self.units)
        }
    }

    /// The table of `stages` for one more life.
    pub(crate) fn table(
        &mut self,
        name: Option<&str>,
        stages: &Stages,
    ) -> Result<Arc<StageTable>, Error> {
        self.table_by_fingerprint(fingerprint_of(name, stages), name, stages)
    }

    /// The same, for stages whose fingerprint is known.
    pub(crate) fn table_by_fingerprint(
        &mut self,
        key: u64,
        name: Option<&str>,
        stages: &Stages,
    ) -> Result<Arc<StageTable>, Error> {
        let is_wanted =
            |known: &StageTable| known.name.as_deref() == name && known.stages == *stages;
        if let Some(known) = self.tables.reuse(key, is_wanted) {
            return Ok(known);
        }
        let table = StageTable::new(name.map(Arc::from), stages.clone(), key, self.units)?;
        Ok(self.tables.add(key, table))
    }

    pub(crate) fn release(&mut self, table: &Arc<StageTable>) {
        self.tables.release(table.fingerprint, table);
    }

    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        let life = self.lives.remove(id)?;
        self.release(&life.table);
        Some(life.payload)
    }
}

impl<E: Clone> Growths<E> {
    /// The same lives after their clock has gone from `before` to `after`, with no time passing.
    /// They are in `units`, and take the stages that `named` has under their lists' names.
    pub(super) fn carried_over(
        &self,
        (before, after): (Timestamp, Timestamp),
        units: CalendarUnits,
        named: &Named<Stages>,
    ) -> Result<Self, Error> {
        let mut carried = Self::new(units);
        for (id, life) in self.lives.iter() {
            let (old, mut life) = (&life.table, life.clone());
            let name = old.name.as_deref();
            let renewed = name.and_then(|name| named.get(name));
            let stages = renewed.map_or(&old.stages, |(_, stages)| stages);
            let table = carried.table_by_fingerprint(old.fingerprint, name, stages)?;
            if before != after || table != *old {
                life.restate(before, after);
            }
            life.change_table(table);
            carried.lives.push(id, life);
        }
        Ok(carried)
    }
}
