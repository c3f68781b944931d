//! A component's growth on its clock, and its hold on its `save_id`.

use clock_host::{Age, Micros};
use godot::global::Error;
use godot::prelude::*;

use super::AgeingComponent;
use crate::clock::GameClock;
use crate::fault::{Fault, Outcome, attempt};
use crate::growth::{Handle, Key};
use crate::keeper::plots::{Holder, KnownStage, Plot};
use crate::save::v1::{AgeV1, LifeV1};
use crate::signals::Emission;
use crate::values::is_being_freed;
use crate::{dispatch, edits, upkeep};

/// Keeps a component's growth for as long as it lives.
pub(super) struct Attachment {
    node: InstanceId,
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
            (clock.seat.plots).edit(growth, |plot| plot.holder.as_mut().map(change));
            clock.tell_of_missed_stage(growth)
        })
    }

    /// Takes `save_id` in place of any other. Returns whether the clock had a growth under it.
    ///
    /// A holder that is about to be freed gives it up, since a level is often replaced within one
    /// frame.
    fn claim(&self, save_id: &str) -> Outcome<bool> {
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

impl AgeingComponent {
    /// Returns its growth, which begins now if it has none yet.
    pub(super) fn attached(&mut self) -> Outcome<&Attachment> {
        self.take_in_edited_stages();
        let clock = self.clock.as_ref();
        let clock = clock.ok_or_else(|| Fault::new(Error::ERR_UNCONFIGURED, "it has no clock"))?;
        // This also brings the clock's own settings up to date.
        let place = GameClock::place_of(clock);
        let attachment = match self.attachment.take() {
            Some(attachment) => attachment,
            None => {
                let node = self.base().instance_id();
                let holder = Some(Holder {
                    node,
                    stages: self.read_stages.clone().unwrap_or_default(),
                    first_rate: self.first_rate,
                    is_in_tree: false,
                });
                let plot = Plot {
                    holder,
                    ..Plot::default()
                };
                place.with(|clock| {
                    let mut age: Age = clock.new_age(self.first_rate)?;
                    age.set(clock.now(), self.head_start)?;
                    clock.plant(age, plot)
                })?;
                self.head_start = Micros::ZERO;
                let key = Key::Component(node);
                let handle = Handle { place, key };
                Attachment { node, handle }
            }
        };
        Ok(self.attachment.insert(attachment))
    }

    pub(super) fn enter(&mut self) {
        if self.clock.is_none() {
            return;
        }
        let save_id = self.save_id.to_string();
        let entered = self.attached().and_then(|attachment| {
            upkeep::expect_to_move(&attachment.handle.place);
            attachment.edit_holder(|holder| holder.is_in_tree = true)?;
            attachment.claim(&save_id).map(drop)
        });
        let _open = self.base_mut();
        attempt("AgeingComponent", || entered);
    }

    pub(super) fn exit(&self) {
        if let Some(attachment) = &self.attachment {
            attempt("AgeingComponent", || {
                attachment.edit_holder(|holder| holder.is_in_tree = false)
            });
        }
    }

    fn is_live(&self) -> bool {
        self.base().is_inside_tree() && !edits::is_in_editor()
    }

    /// Takes its age over to the clock that has just been set, and leaves nothing on the old one.
    pub(super) fn change_clock(&mut self) -> Outcome {
        if let Some(old) = self.attachment.take() {
            old.claim("")?;
            let saved = old.save()?;
            self.first_rate = saved.life.age.rate();
            if self.clock.is_some() {
                self.attached()?.load(saved, false)?;
            }
        }
        if self.is_live() {
            self.enter();
            self.announce_if_ready();
        }
        Ok(())
    }

    /// Outside the tree, it only gives up its old id, and takes the new one when it enters.
    pub(super) fn change_save_id(&mut self, save_id: GString) -> Outcome {
        let wanted = match self.is_live() {
            true => save_id.to_string(),
            false => String::new(),
        };
        let attachment = self.attachment.as_ref();
        let was_loaded = attachment.map(|it| it.claim(&wanted)).transpose()?;
        self.save_id = save_id;
        if was_loaded == Some(true) {
            self.announce_if_ready();
        }
        Ok(())
    }

    /// Tells what shows its stage to look again. A setter is bound, so the signal must wait.
    fn announce_if_ready(&self) {
        if self.base().is_node_ready() {
            let node = self.base().instance_id();
            let announce = Callable::from_sync_fn("AgeingComponent state_loaded", move |_| {
                let loaded = Emission::new(node, "state_loaded", &[]);
                attempt("AgeingComponent", || dispatch::announce([loaded], None));
            });
            announce.call_deferred(&[]);
        }
    }
}
