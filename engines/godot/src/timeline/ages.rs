//! The ages on one clock. Only the next change of stage is ever looked at, so none is ticked.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use clock_host::{CalendarUnits, CurrentStage, Micros, Stages, Timestamp};
use godot::obj::InstanceId;
use serde::{Deserialize, Serialize};

use super::life::Life;

/// One component's own save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedAgeV1 {
    pub(crate) saved_at: Timestamp,
    pub(crate) life: Life,
}

/// The entry of one component.
pub(crate) struct Growth {
    pub(crate) life: Life,
    pub(crate) stages: Option<Arc<Stages>>,
    /// A component outside the tree goes on ageing, but hears nothing until it is back.
    pub(crate) is_in_tree: bool,
    /// The id that it holds.
    save_id: Option<Arc<str>>,
    queued: Option<Change>,
}

/// A coming change of stage. Those of one moment go by `save_id`, which a load does not alter.
type Change = (Timestamp, Option<Arc<str>>, InstanceId);

pub(crate) struct Ages {
    units: CalendarUnits,
    components: HashMap<InstanceId, Growth>,
    changes: BTreeSet<Change>,
    holders: HashMap<Arc<str>, InstanceId>,
    /// The ages whose `save_id` no component holds at present.
    parked: BTreeMap<String, Life>,
}

impl Ages {
    pub(super) fn new(units: CalendarUnits) -> Self {
        Self {
            units,
            components: HashMap::new(),
            changes: BTreeSet::new(),
            holders: HashMap::new(),
            parked: BTreeMap::new(),
        }
    }

    pub(crate) const fn units(&self) -> CalendarUnits {
        self.units
    }

    pub(crate) fn life(&self, id: InstanceId) -> Option<&Life> {
        Some(&self.components.get(&id)?.life)
    }

    pub(crate) fn stage(&self, id: InstanceId, now: Timestamp) -> Option<CurrentStage<'_>> {
        let growth = self.components.get(&id)?;
        growth
            .life
            .stage_at(now, growth.stages.as_deref(), self.units)
    }

    /// Changes a component's entry, which is made if need be, and queues its next change of stage.
    pub(crate) fn edit<T>(
        &mut self,
        id: InstanceId,
        now: Timestamp,
        change: impl FnOnce(&mut Growth) -> T,
    ) -> T {
        let growth = self.components.entry(id).or_insert_with(|| Growth {
            life: Life::new(now),
            stages: None,
            is_in_tree: false,
            save_id: None,
            queued: None,
        });
        if let Some(queued) = growth.queued.take() {
            self.changes.remove(&queued);
        }
        let result = change(growth);
        if let Some(time) = growth.next_change(now, self.units) {
            let queued = (time, growth.save_id.clone(), id);
            self.changes.insert(queued.clone());
            growth.queued = Some(queued);
        }
        result
    }

    /// Takes a component's own save. On a clock that has not reached the moment of the save, it is
    /// as old as it was then.
    pub(crate) fn load_one(&mut self, id: InstanceId, now: Timestamp, saved: SavedAgeV1) {
        let mut life = saved.life;
        if now < saved.saved_at {
            life.follow(saved.saved_at, now);
        }
        self.edit(id, now, |growth| growth.life = life);
    }

    /// Forgets a component, and parks its age if it holds an id.
    pub(crate) fn remove(&mut self, id: InstanceId, now: Timestamp) -> Option<Life> {
        self.park(id, now);
        self.edit(id, now, |growth| growth.is_in_tree = false);
        self.components.remove(&id).map(|growth| growth.life)
    }

    pub(crate) fn holder_of(&self, save_id: &str) -> Option<InstanceId> {
        self.holders.get(save_id).copied()
    }

    /// Gives a component an id that no other holds, and the age that is parked under it, if any.
    /// Returns whether there was one.
    pub(crate) fn claim(&mut self, id: InstanceId, now: Timestamp, save_id: &str) -> bool {
        let parked = self.parked.remove(save_id);
        let was_parked = parked.is_some();
        let save_id: Arc<str> = save_id.into();
        self.holders.insert(save_id.clone(), id);
        self.edit(id, now, |growth| {
            growth.save_id = Some(save_id);
            if let Some(life) = parked {
                growth.life = life;
            }
        });
        was_parked
    }

    /// Takes a component's id from it, and leaves nothing under that id.
    pub(crate) fn release(&mut self, id: InstanceId, now: Timestamp) -> Option<Arc<str>> {
        let save_id = self.edit(id, now, |growth| growth.save_id.take())?;
        self.holders.remove(&save_id);
        Some(save_id)
    }

    /// Takes a component's id from it, and keeps its age for the next to claim that id.
    pub(crate) fn park(&mut self, id: InstanceId, now: Timestamp) {
        if let Some(save_id) = self.release(id, now)
            && let Some(life) = self.life(id).cloned()
        {
            self.parked.insert(save_id.to_string(), life);
        }
    }

    /// The components that hold an id, in the order of those ids.
    pub(crate) fn saved_components(&self) -> Vec<InstanceId> {
        let sorted: BTreeMap<_, _> = self.holders.iter().collect();
        sorted.into_values().copied().collect()
    }

    pub(super) fn next_change(&self) -> Option<Timestamp> {
        self.changes.first().map(|&(time, ..)| time)
    }

    pub(super) fn pop_change(&mut self, now: Timestamp) -> Option<(InstanceId, Arc<str>)> {
        let &(_, _, id) = self.changes.first().filter(|(time, ..)| *time <= now)?;
        let units = self.units;
        self.edit(id, now, |growth| {
            let stage = growth.life.stage_at(now, growth.stages.as_deref(), units)?;
            Some((id, growth.life.make_known(&stage)))
        })
    }

    /// Returns a component's stage, if scripts have not been told of it.
    pub(crate) fn take_news(&mut self, id: InstanceId, now: Timestamp) -> Option<Arc<str>> {
        let units = self.units;
        self.edit(id, now, |growth| {
            let stage = growth.life.stage_at(now, growth.stages.as_deref(), units)?;
            (!growth.life.is_known(&stage)).then(|| growth.life.make_known(&stage))
        })
    }

    pub(super) fn follow(&mut self, before: Timestamp, after: Timestamp, units: CalendarUnits) {
        self.units = units;
        for life in self.parked.values_mut() {
            life.follow(before, after);
        }
        for id in Vec::from_iter(self.components.keys().copied()) {
            self.edit(id, after, |growth| growth.life.follow(before, after));
        }
    }

    pub(super) fn save(&self) -> BTreeMap<String, Life> {
        let held = self.components.values().filter_map(|growth| {
            Some((growth.save_id.as_deref()?.to_owned(), growth.life.clone()))
        });
        self.parked.clone().into_iter().chain(held).collect()
    }

    /// A component whose id the save lacks did not exist then, so it starts again.
    pub(super) fn load(&mut self, mut saved: BTreeMap<String, Life>, now: Timestamp) {
        for (save_id, id) in self.holders.clone() {
            self.edit(id, now, |growth| match saved.remove(&*save_id) {
                Some(life) => growth.life = life,
                None => growth.life.restart_at(now, Micros::ZERO),
            });
        }
        self.parked = saved;
    }
}

impl Growth {
    /// Returns when its next signal is due. The stage in which it starts needs none.
    fn next_change(&mut self, now: Timestamp, units: CalendarUnits) -> Option<Timestamp> {
        let stage = self.life.stage_at(now, self.stages.as_deref(), units)?;
        if !self.life.has_known_stage() {
            self.life.make_known(&stage);
        }
        if !self.is_in_tree {
            return None;
        }
        if !self.life.is_known(&stage) {
            return Some(now);
        }
        // An age too large to count stays in its stage, though its next change would be past.
        let time = self.life.age.when(stage.next_change()?)?;
        (time > now).then_some(time)
    }
}
