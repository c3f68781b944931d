//! When a component takes up a growth and its id, and when it leaves them.

use clock_host::{Age, Micros};
use godot::global::Error;
use godot::prelude::*;

use super::AgeingComponent;
use super::attachment::Attachment;
use crate::clock::GameClock;
use crate::fault::{Fault, Outcome, attempt};
use crate::growth::{Handle, Key};
use crate::keeper::growth_owners::{Holder, Plot};
use crate::signals::emission::Emission;
use crate::values::{callable, to_utf8};
use crate::{clock_watch, dispatch, edits};

impl AgeingComponent {
    /// Returns its growth, which begins now if it has none yet.
    pub(super) fn attached(&mut self) -> Outcome<&Attachment> {
        self.take_in_edited_stages();
        if self.attachment.is_none() {
            self.attachment = Some(self.attach()?);
        }
        let attachment = self.attachment.as_ref().expect("it has just been attached");
        attachment.handle.place.refresh();
        Ok(attachment)
    }

    fn attach(&mut self) -> Outcome<Attachment> {
        let clock = self.clock.as_ref();
        let clock = clock.ok_or_else(|| Fault::new(Error::ERR_UNCONFIGURED, "it has no clock"))?;
        let (place, node) = (GameClock::place_of(clock), self.base().instance_id());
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
        Ok(Attachment { node, handle })
    }

    pub(super) fn enter(&mut self) {
        if self.clock.is_none() {
            return;
        }
        let save_id = to_utf8(&self.save_id);
        let entered = self.attached().and_then(|attachment| {
            clock_watch::expect_to_move(&attachment.handle.place);
            attachment.edit_holder(|holder| holder.is_in_tree = true)?;
            // A component gives up its growth's id when it loses its own.
            match save_id.is_empty() {
                true => Ok(()),
                false => attachment.claim(&save_id).map(drop),
            }
        });
        self.report("AgeingComponent", entered);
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
            let announce = callable("AgeingComponent state_loaded", move || {
                let loaded = Emission::new(node, "state_loaded", &[]);
                attempt("AgeingComponent", || dispatch::announce([loaded], None));
            });
            announce.call_deferred(&[]);
        }
    }
}
