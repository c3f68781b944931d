//! The class `AgeingComponent`: its properties and signals.

mod attachment;
mod inspector;
mod methods;

use std::sync::Arc;

use clock_host::{Rate, Stages};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::attachment::Attachment;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::{Outcome, attempt};
use crate::values::containers::List;
use crate::values::{data, given_rate, warning_list};

/// How old something is on a `GameClock`, and the stage of its life: a crop, a wound or a cheese.
///
/// It is never ticked, so any number of them cost nothing in a frame, and a year's sleep needs no
/// catching up. It starts to age when it first enters the tree, and goes on outside it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct AgeingComponent {
    /// The clock by which it ages. If this changes, it keeps its age.
    #[export]
    #[var(set = set_clock)]
    clock: Option<Gd<GameClock>>,
    /// How fast it ages, as a multiple of its clock's time. 0 stops it, as for a dry crop.
    #[export(range = (0.0, 4.0, 0.001, or_greater, suffix = "×"))]
    #[var(get = get_rate, set = set_rate)]
    rate: PhantomVar<f64>,
    /// Has its age and rate saved with its clock, under this name, which no other component in the
    /// tree may have. It takes up what the clock holds under the name when it enters the tree, and
    /// leaves its own there when it exits. To leave nothing, clear this before you free it.
    #[export]
    #[var(set = set_save_id)]
    save_id: GString,
    /// The stages of its life, as in `[{"name": "seed", "lasts": "1d 12h"}, {"name": "ripe"}]`. The
    /// last goes on for ever, unless it has `lasts`, and `then` names the stage to go back to.
    /// A change takes effect when the array is assigned, and not when it is edited in place.
    #[var(set = set_stages, usage_flags = [STORAGE])]
    stages: List,

    /// The rate until it is attached, and from then on the timeline has it.
    #[init(val = Rate::ONE)]
    first_rate: Rate,
    #[init(val = Ok(None))]
    read_stages: Outcome<Option<Arc<Stages>>>,
    attachment: Option<Attachment>,
    base: Base<Node>,
}

#[godot_api]
impl INode for AgeingComponent {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !edits::is_in_editor() => self.enter(),
            NodeNotification::EXIT_TREE => self.exit(),
            _ => {}
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        inspector::fields(&self.stages)
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        inspector::get(&self.stages, &property.to_string())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let Some(stages) = inspector::edited(&self.stages, &property.to_string(), &value) else {
            return false;
        };
        self.set_stages(stages);
        true
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::new();
        if self.clock.is_none() {
            warnings.push("It has no clock, so it does not age until a script sets one.".into());
        }
        if let Err(fault) = &self.read_stages {
            warnings.push(format!("stages: {fault}"));
        }
        warning_list(&warnings)
    }
}

#[godot_api]
impl AgeingComponent {
    /// Emitted as each stage begins, at that very time, but not for the stage that it starts in.
    /// After a time outside the tree, it is emitted once, for the stage that has been reached.
    #[signal]
    fn stage_changed(stage: GString);

    /// Emitted when a save has replaced its age, which does not emit `stage_changed`. Redraw what
    /// shows its stage.
    #[signal]
    fn state_loaded();

    #[func]
    fn set_clock(&mut self, clock: Option<Gd<GameClock>>) {
        if clock != self.clock {
            self.clock = clock;
            self.change_clock();
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn get_rate(&self) -> f64 {
        let rate = self.attachment.as_ref().and_then(Attachment::rate);
        rate.unwrap_or(self.first_rate).as_f64()
    }

    #[func]
    fn set_rate(&mut self, rate: f64) {
        attempt("AgeingComponent.rate", || {
            let rate = given_rate(rate)?;
            if let Some(attachment) = &self.attachment {
                attachment.edit(|growth, now| growth.life.age.set_rate(now, rate))?;
            }
            self.first_rate = rate;
            Ok(())
        });
    }

    #[func]
    fn set_save_id(&mut self, save_id: GString) {
        if save_id != self.save_id {
            attempt("AgeingComponent.save_id", || self.change_save_id(save_id));
        }
    }

    #[func]
    fn set_stages(&mut self, stages: List) {
        let read = if stages.0.is_empty() {
            Ok(None)
        } else {
            data::read::<Stages>(&stages.to_variant()).map(|stages| Some(Arc::new(stages)))
        };
        // In the editor, stages pass through faulty states as they are typed.
        if let Err(fault) = &read
            && !edits::is_in_editor()
        {
            fault.report("AgeingComponent.stages");
            return;
        }
        if let (Some(attachment), Ok(read)) = (&self.attachment, &read) {
            attachment.edit(|growth, _| growth.stages.clone_from(read));
        }
        let has_other_fields = stages.0.len() != self.stages.0.len();
        self.stages = stages;
        self.read_stages = read;
        if has_other_fields {
            self.base_mut().notify_property_list_changed();
        }
        self.base_mut().update_configuration_warnings();
    }
}

impl AgeingComponent {
    /// Emits a signal of the component with this id, unless a handler has freed it.
    pub(crate) fn tell(id: InstanceId, signal: &str, arguments: &[Variant]) {
        // An object may be freed while it emits, which `Gd` would take for a fault of ours.
        if let Ok(component) = Gd::<Self>::try_from_instance_id(id) {
            Signal::from_object_signal(&component, signal).emit(arguments);
        }
    }
}
