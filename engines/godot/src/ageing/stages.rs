//! The property `stages`, which scripts may assign or edit in place.

use godot::prelude::*;

use super::AgeingComponent;
use crate::edits::{self, Reader};
use crate::fault::Outcome;
use crate::values::containers::List;
use crate::values::locked;
use crate::values::stages::read_stages;

impl AgeingComponent {
    /// What is wrong with the stages, which only the editor keeps when they are faulty.
    pub(crate) fn fault(&self) -> Option<String> {
        Some(format!("stages: {}", self.read_stages.as_ref().err()?))
    }

    /// Returns a copy of the stages, whose edits it takes in before time next moves.
    pub(super) fn lend_stages(&self) -> List {
        if edits::is_in_editor() {
            return self.stages.clone();
        }
        let mut lent = locked(&self.lent_stages);
        if lent.is_none() {
            edits::expect_edit_in_place(Reader::new(self.base().instance_id(), |id| {
                if let Ok(mut component) = Gd::<Self>::try_from_instance_id(id) {
                    component.bind_mut().take_in_edited_stages();
                }
            }));
        }
        lent.get_or_insert_with(|| self.stages.deep_copy()).clone()
    }

    pub(super) fn take_in_edited_stages(&mut self) {
        let lent = locked(&self.lent_stages).take();
        if let Some(lent) = lent
            && lent.to_variant() != self.stages.to_variant()
        {
            self.assign_stages(&lent);
        }
    }

    pub(super) fn assign_stages(&mut self, stages: &List) {
        let changed = self.change_stages(stages);
        self.report("AgeingComponent.stages", changed);
    }

    fn change_stages(&mut self, stages: &List) -> Outcome {
        // An array that a script still holds must not seem to be in force, so it keeps a copy.
        let (read, copy) = match read_stages(stages) {
            // In the editor, stages pass through faulty states as they are typed.
            read if edits::is_in_editor() => (read.map(|it| it.stages), stages.deep_copy()),
            read => read.map(|it| (Ok(it.stages), it.copy))?,
        };
        if let (Some(attachment), Ok(read)) = (&self.attachment, &read) {
            (attachment.handle)
                .with(|clock, growth| clock.set_stages(growth, read.as_ref(), None))?;
            attachment.edit_holder(|holder| holder.stages.clone_from(read))?;
        }
        let old = std::mem::replace(&mut self.stages, copy);
        *locked(&self.lent_stages) = None;
        self.read_stages = read;
        if edits::is_in_editor() {
            if stages.0.len() != old.0.len() {
                self.base_mut().notify_property_list_changed();
            }
            self.base_mut().update_configuration_warnings();
        }
        Ok(())
    }
}
