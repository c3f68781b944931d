//! A component's growth on its clock, and its hold on its `save_id`.

use godot::global::Error;
use godot::prelude::*;

use crate::fault::{Fault, Outcome};
use crate::growth::Handle;
use crate::keeper::growth_owners::{Holder, KnownStage};
use crate::save::v1::{AgeV1, LifeV1};
use crate::values::is_being_freed;

/// Keeps a component's growth for as long as it lives.
pub(super) struct Attachment {
    pub(super) node: InstanceId,
    pub(super) handle: Handle,
}

impl Attachment {
    pub(super) fn save(&self) -> Outcome<AgeV1> {
        self.handle.with(|clock, growth| {
            let told = clock.seat.plots.get(growth).and_then(|it| it.told.clone());
            let life = LifeV1 {
                age: clock.growth(growth)?.exact_age().clone(),
                known: told.or_else(|| clock.stage(growth).map(KnownStage::from)),
            };
            let saved_at = clock.now();
            Ok(AgeV1 { saved_at, life })
        })
    }

    /// Takes on a saved life. If the clock has gone on since the save, `has_aged` says whether that
    /// time counts.
    pub(super) fn load(&self, AgeV1 { saved_at, life }: AgeV1, has_aged: bool) -> Outcome {
        self.handle.with(|clock, growth| {
            let age = match has_aged && saved_at <= clock.now() {
                true => life.age,
                false => clock.brought_here(life.age, saved_at)?,
            };
            let holder = clock
                .seat
                .plots
                .get(growth)
                .and_then(|it| it.holder.clone());
            let growth = clock.replant(growth, age, holder.and_then(|it| it.stages).as_ref())?;
            (clock.seat.plots).edit(growth, |it| (it.told, it.is_stray) = (life.known, false));
            clock.tell_of_missed_stage(growth)
        })
    }

    pub(super) fn edit_holder(&self, change: impl FnOnce(&mut Holder)) -> Outcome {
        self.handle.with(|clock, growth| {
            let plot = clock.seat.plots.get_mut(growth);
            plot.and_then(|plot| plot.holder.as_mut()).map(change);
            clock.tell_of_missed_stage(growth)
        })
    }

    /// Takes `save_id` in place of any other. Returns whether the clock had a growth under it.
    ///
    /// A holder that is about to be freed gives it up, since a level is often replaced within one
    /// frame.
    pub(super) fn claim(&self, save_id: &str) -> Outcome<bool> {
        self.handle.place.with(|clock| {
            let plots = &clock.seat.plots;
            let holder = (plots.with_id(save_id)).and_then(|it| plots.get(it)?.holder.as_ref());
            if let Some(holder) = holder.filter(|it| it.is_in_tree && it.node != self.node)
                && let Ok(node) = Gd::<Node>::try_from_instance_id(holder.node)
                && !is_being_freed(node.clone())
            {
                return Err(Fault::new(
                    Error::ERR_ALREADY_EXISTS,
                    format_args!("{} already has the save_id {save_id:?}", node.get_path()),
                ));
            }
            clock.claim(self.node, save_id)
        })
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.handle.place.with(|clock| clock.release(self.node));
    }
}
