//! A component's entry in its clock's timeline, and its hold on its `save_id`.

use clock_host::{Rate, Timestamp};
use godot::global::Error;
use godot::prelude::*;

use super::AgeingComponent;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::{Fault, Outcome, attempt};
use crate::timeline::SharedTimeline;
use crate::timeline::ages::{Ages, Growth, SavedAgeV1};

/// Keeps a component's entry for as long as it lives.
pub(super) struct Attachment {
    pub(super) id: InstanceId,
    timeline: SharedTimeline,
}

impl Attachment {
    pub(super) fn with_ages<T>(&self, work: impl FnOnce(&mut Ages, Timestamp) -> T) -> T {
        let mut timeline = self.timeline.lock();
        let now = timeline.now();
        work(&mut timeline.ages, now)
    }

    pub(super) fn edit<T>(&self, change: impl FnOnce(&mut Growth, Timestamp) -> T) -> T {
        self.with_ages(|ages, now| ages.edit(self.id, now, |growth| change(growth, now)))
    }

    pub(super) fn rate(&self) -> Option<Rate> {
        self.with_ages(|ages, _| Some(ages.life(self.id)?.age.rate()))
    }

    pub(super) fn save(&self) -> SavedAgeV1 {
        self.edit(|growth, now| SavedAgeV1 {
            saved_at: now,
            life: growth.life.clone(),
        })
    }

    /// Frees `save_id` for this component. A holder that is about to be freed gives it up, since a
    /// level is often replaced within one frame.
    fn make_room_for(&self, save_id: &str) -> Outcome {
        let holder = self.with_ages(|ages, _| ages.holder_of(save_id));
        let Some(holder) = holder.filter(|&holder| holder != self.id) else {
            return Ok(());
        };
        let node = Gd::<Node>::try_from_instance_id(holder).ok();
        let mut lineage = std::iter::successors(node.clone(), |node| node.get_parent());
        if let Some(node) = node
            && !lineage.any(|node| node.is_queued_for_deletion())
        {
            return Err(Fault::new(
                Error::ERR_ALREADY_EXISTS,
                format_args!("{} already has the save_id {save_id:?}", node.get_path()),
            ));
        }
        self.with_ages(|ages, now| ages.park(holder, now));
        Ok(())
    }

    /// Takes `save_id` in place of any other. Returns whether the clock had an age under it.
    fn claim(&self, save_id: &str) -> Outcome<bool> {
        self.make_room_for(save_id)?;
        Ok(self.with_ages(|ages, now| {
            ages.release(self.id, now);
            !save_id.is_empty() && ages.claim(self.id, now, save_id)
        }))
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.with_ages(|ages, now| ages.remove(self.id, now));
    }
}

impl AgeingComponent {
    /// Returns its entry, which begins now if it has none yet.
    pub(super) fn attached(&mut self) -> Outcome<&Attachment> {
        let clock = self.clock.as_ref();
        let clock = clock.ok_or_else(|| Fault::new(Error::ERR_UNCONFIGURED, "it has no clock"))?;
        // This also brings the clock's own settings up to date.
        let timeline = GameClock::timeline_of(clock);
        let id = self.base().instance_id();
        Ok(self.attachment.get_or_insert_with(|| {
            let attachment = Attachment { id, timeline };
            attachment.edit(|growth, now| {
                growth.stages = self.read_stages.clone().unwrap_or_default();
                // This cannot fail at the moment at which the age begins.
                _ = growth.life.age.set_rate(now, self.first_rate);
            });
            attachment
        }))
    }

    pub(super) fn enter(&mut self) {
        let save_id = self.save_id.to_string();
        if let Ok(attachment) = self.attached() {
            attachment.edit(|growth, _| growth.is_in_tree = true);
            attempt("AgeingComponent.save_id", || attachment.claim(&save_id));
        }
    }

    pub(super) fn exit(&self) {
        if let Some(attachment) = &self.attachment {
            attachment.edit(|growth, _| growth.is_in_tree = false);
            attachment.with_ages(|ages, now| ages.park(attachment.id, now));
        }
    }

    fn is_live(&self) -> bool {
        self.base().is_inside_tree() && !edits::is_in_editor()
    }

    /// Takes its age over to the clock that has just been set, and leaves nothing on the old one.
    pub(super) fn change_clock(&mut self) {
        let old = self.attachment.take().map(|attachment| {
            attachment.with_ages(|ages, now| ages.release(attachment.id, now));
            attachment.save()
        });
        if let Some(SavedAgeV1 { saved_at, mut life }) = old {
            self.first_rate = life.age.rate();
            if let Ok(attachment) = self.attached() {
                attachment.edit(|growth, now| {
                    life.follow(saved_at, now);
                    growth.life = life;
                });
            }
        }
        if self.is_live() {
            self.enter();
            self.announce_if_ready();
        }
    }

    pub(super) fn change_save_id(&mut self, save_id: GString) -> Outcome {
        let mut was_loaded = false;
        if let Some(attachment) = self.attachment.as_ref().filter(|_| self.is_live()) {
            was_loaded = attachment.claim(&save_id.to_string())?;
        }
        self.save_id = save_id;
        if was_loaded {
            self.announce_if_ready();
        }
        Ok(())
    }

    /// Tells what shows its stage to look again. A setter is bound, so the signal must wait.
    fn announce_if_ready(&mut self) {
        if self.base().is_node_ready() {
            self.base_mut()
                .call_deferred("emit_signal", vslice!["state_loaded"]);
        }
    }
}
