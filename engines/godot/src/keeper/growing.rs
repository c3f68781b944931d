//! Planting growths, and handing them from component to component.

use std::collections::BTreeSet;
use std::sync::Arc;

use clock_host::{
    Age, CurrentStage, EventId, GrowthId, GrowthMut, GrowthRef, Micros, Rate, Stages, Timestamp,
    When,
};
use godot::obj::InstanceId;

use super::clock_state::Seated;
use super::growth_owners::{Holder, KnownStage, NO_STAGES, Plot};
use super::signal_cues::Cue;
use crate::fault::{Fault, Outcome};

impl Seated<'_> {
    pub(crate) fn growth(&self, growth: EventId) -> Outcome<GrowthRef<'_, Cue>> {
        Ok(self.time.growth(GrowthId::new(self.id(), growth))?)
    }

    pub(crate) fn growth_mut(&mut self, growth: EventId) -> Outcome<GrowthMut<'_, Cue>> {
        let id = GrowthId::new(self.id(), growth);
        self.time.growth(id)?;
        if let Some(plot) = self.seat.plots.get_mut(growth) {
            plot.is_stray = false;
        }
        Ok(self.time.growth_mut(id)?)
    }

    fn stages_of(&self, growth: EventId) -> Option<&Stages> {
        Some(self.growth(growth).ok()?.stages()).filter(|&stages| *stages != *NO_STAGES)
    }

    pub(crate) fn stage(&self, growth: EventId) -> Option<CurrentStage<'_>> {
        let growth = self.growth(growth).ok()?;
        (*growth.stages() != *NO_STAGES).then(|| growth.stage())
    }

    pub(crate) fn new_age(&self, rate: Rate) -> Outcome<Age> {
        let mut age = Age::new(self.now());
        age.set_rate(self.now(), rate)?;
        Ok(age)
    }

    /// Returns an age that is as old now as `age` was at `then`, on another clock or in another game.
    pub(crate) fn brought_here(&self, mut age: Age, then: Timestamp) -> Outcome<Age> {
        // An age that restates itself first has its last change at `then`, so that fits now.
        if age.add(then, Micros::ZERO).is_err() {
            age.set(then, Micros::MAX)?;
        }
        age.shift(then, self.now())?;
        Ok(age)
    }

    /// Plants a growth that has no plot yet.
    pub(crate) fn sow(&mut self, age: Age, stages: Option<&Stages>) -> Outcome<EventId> {
        let stages = stages.unwrap_or(&NO_STAGES);
        let growth = self.time.grow_from(self.id(), stages, age, Cue::Stage)?;
        Ok(growth.event())
    }

    pub(crate) fn plant(&mut self, age: Age, plot: Plot) -> Outcome<EventId> {
        let stages = plot.holder.as_ref().and_then(|it| it.stages.as_ref());
        let growth = self.sow(age, stages)?;
        self.seat.plots.put(growth, plot);
        Ok(growth)
    }

    /// Puts a new life into the plot of `old`.
    pub(crate) fn replant(
        &mut self,
        old: EventId,
        age: Age,
        stages: Option<&Stages>,
    ) -> Outcome<EventId> {
        let growth = self.sow(age, stages)?;
        let plot = self.uproot(old);
        self.seat.plots.put(growth, plot);
        Ok(growth)
    }

    pub(crate) fn uproot(&mut self, growth: EventId) -> Plot {
        self.time.cancel(self.scheduled(growth));
        self.seat.plots.take(growth)
    }

    pub(crate) fn named_stages(&self, name: &str) -> Outcome<Stages> {
        let named = &self.seat.named_stages;
        named.get(name).cloned().ok_or_else(|| {
            let names: Vec<&String> = named.keys().collect();
            Fault::argument(format_args!(
                "the clock's named_stages have no {name:?} among {names:?}"
            ))
        })
    }

    /// Gives each growth the stages that its name now stands for. Returns a warning for each name
    /// that it could not follow.
    pub(crate) fn follow_named_stages(&mut self) -> BTreeSet<String> {
        let plots = self.seat.plots.iter();
        let named = plots.filter_map(|(growth, plot)| Some((growth, plot.stages_name.clone()?)));
        let mut warnings = BTreeSet::new();
        for (growth, name) in named.collect::<Vec<_>>() {
            let stages = self.named_stages(&name);
            if let Err(fault) = stages.and_then(|it| self.change_stages(growth, Some(&it))) {
                warnings.insert(format!("growths keep the stages that they had: {fault}"));
            }
        }
        warnings
    }

    /// Gives a growth other stages, which may have a name. Returns its number, which may be new.
    pub(crate) fn set_stages(
        &mut self,
        growth: EventId,
        stages: Option<&Stages>,
        name: Option<String>,
    ) -> Outcome<EventId> {
        let growth = self.change_stages(growth, stages)?;
        if let Some(plot) = self.seat.plots.get_mut(growth) {
            plot.stages_name = name;
        }
        Ok(growth)
    }

    /// A growth's first stages tell of none that it has passed.
    fn change_stages(&mut self, growth: EventId, stages: Option<&Stages>) -> Outcome<EventId> {
        match (self.stages_of(growth), stages) {
            (old, new) if old == new => Ok(growth),
            (Some(_), Some(stages)) => {
                self.growth_mut(growth)?.set_stages(stages)?;
                Ok(growth)
            }
            _ => self.replant(growth, self.growth(growth)?.exact_age().clone(), stages),
        }
    }

    /// Gives a growth to a component, whose stages it takes.
    pub(crate) fn hand_over(&mut self, growth: EventId, holder: Holder) -> Outcome<EventId> {
        // A component with no stages of its own shows those of `GameClock.grow`.
        let growth = match &holder.stages {
            Some(stages) => self.set_stages(growth, Some(stages), None)?,
            None => growth,
        };
        (self.seat.plots).edit(growth, |plot| plot.holder = Some(holder));
        self.tell_of_missed_stage(growth)?;
        Ok(growth)
    }

    /// Has a component in the tree hear of the stage that was reached while it was not listening.
    pub(crate) fn tell_of_missed_stage(&mut self, growth: EventId) -> Outcome {
        let plot = self.seat.plots.get(growth);
        let is_heard = |plot: &&Plot| plot.holder.as_ref().is_some_and(|it| it.is_in_tree);
        let Some(told) = plot.filter(is_heard).and_then(|plot| plot.told.as_ref()) else {
            return Ok(());
        };
        let is_new = |stage| *told != KnownStage::from(stage);
        if self.stage(growth).is_some_and(is_new) {
            let at_once = When::after(Micros::ZERO).on(self.id());
            self.time.wait(at_once, Cue::MissedStage(growth))?;
        } else if let Some(plot) = self.seat.plots.get_mut(growth) {
            plot.told = None;
        }
        Ok(())
    }

    pub(crate) fn held_by(&self, node: InstanceId) -> Outcome<EventId> {
        (self.seat.plots.of_node(node)).ok_or_else(|| Fault::argument("it has no age on its clock"))
    }

    /// Gives the component `node` the id, with the growth that the clock has under it, if any.
    /// Returns whether there was one. A component that held that growth goes on with a copy.
    pub(crate) fn claim(&mut self, node: InstanceId, id: &str) -> Outcome<bool> {
        let own = self.held_by(node)?;
        let Some(kept) = self.seat.plots.with_id(id).filter(|&kept| kept != own) else {
            let id = Some(id).filter(|id| !id.is_empty());
            if self.seat.plots.get(own).and_then(|plot| plot.id.as_deref()) != id {
                self.seat
                    .plots
                    .edit(own, |plot| plot.id = id.map(Arc::from));
            }
            return Ok(false);
        };
        let plot = self.seat.plots.edit(kept, |plot| Plot {
            holder: plot.holder.take(),
            is_stray: plot.is_stray,
            ..Plot::default()
        });
        let is_stray = plot.is_stray;
        if plot.holder.is_some() {
            self.plant(self.growth(kept)?.exact_age().clone(), plot)?;
        }
        if is_stray {
            self.uproot(kept);
            return self.claim(node, id);
        }
        if let Some(holder) = self.uproot(own).holder {
            self.hand_over(kept, holder)?;
        }
        Ok(true)
    }

    /// Forgets the component `node`. Its growth stays if it has an id.
    pub(crate) fn release(&mut self, node: InstanceId) {
        if let Some(growth) = self.seat.plots.of_node(node) {
            let plot = self.seat.plots.get(growth);
            if plot.is_some_and(|plot| plot.id.is_some() && !plot.is_stray) {
                self.seat.plots.edit(growth, |plot| plot.holder = None);
            } else {
                self.uproot(growth);
            }
        }
    }
}
