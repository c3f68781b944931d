//! The class `AgeingComponent`: its properties and signals.

mod attaching;
mod attachment;
mod inspector;
mod methods;
mod stages;

use std::sync::Mutex;

use clock_host::{Micros, Rate, Stages};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use self::attachment::Attachment;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::Outcome;
use crate::values::containers::List;
use crate::values::{given_rate, to_utf8, warning_list};

/// The hidden property by which `duplicate` copies an age.
const HEAD_START: &str = "_age";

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
    /// that goes on growing after it is freed. To leave nothing, clear this before you free it.
    #[export]
    #[var(set = set_save_id)]
    save_id: GString,
    /// The stages of its life, as in `[{"name": "seed", "lasts": "1d 12h"}, {"name": "ripe"}]`. The
    /// last goes on for ever, unless it has `lasts`, and `then` names the stage to go back to.
    /// When they change, it keeps its age and never goes back a stage.
    #[var(get = get_stages, set = set_stages, usage_flags = [STORAGE])]
    stages: List,

    /// The rate until it is attached, and from then on the timekeeper has it.
    #[init(val = Rate::ONE)]
    first_rate: Rate,
    /// The age of the component that this is a duplicate of, until it is attached.
    head_start: Micros,
    #[init(val = Ok(None))]
    read_stages: Outcome<Option<Stages>>,
    /// The copy of `stages` that a script was given, and may be editing.
    lent_stages: Mutex<Option<List>>,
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
        let mut fields = inspector::fields(&self.stages);
        if self.attachment.is_some() && !edits::is_in_editor() {
            fields.push(PropertyInfo {
                usage: PropertyUsageFlags::STORAGE,
                ..PropertyInfo::new_var::<i64>(HEAD_START)
            });
        }
        fields
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let property = to_utf8(&GString::from(&property));
        if property == HEAD_START {
            return Some(self.attachment.as_ref()?.handle.age().ok()?.to_variant());
        }
        inspector::get(&self.stages, &property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let property = to_utf8(&GString::from(&property));
        if property == HEAD_START {
            self.head_start = Micros::from_micros(value.try_to::<i64>().unwrap_or(0).max(0));
            return true;
        }
        let Some(stages) = inspector::edited(&self.stages, &property, &value) else {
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
        warnings.extend(self.fault());
        warning_list(&warnings)
    }
}

#[godot_api]
impl AgeingComponent {
    /// Emitted as each stage begins, at that very time, but not for the stage that it starts in.
    /// After a time outside the tree, it is emitted once, for the stage that has been reached.
    #[signal]
    fn stage_changed(stage: GString);

    /// Emitted when a load or a restart has replaced its age, which does not emit `stage_changed`. Redraw what
    /// shows its stage.
    #[signal]
    fn state_loaded();

    #[func]
    fn set_clock(&mut self, clock: Option<Gd<GameClock>>) {
        if clock != self.clock {
            self.clock = clock;
            let changed = self.change_clock();
            self.report("AgeingComponent.clock", changed);
            if edits::is_in_editor() {
                self.base_mut().update_configuration_warnings();
            }
        }
    }

    #[func]
    fn get_rate(&self) -> f64 {
        let rate = (self.attachment.as_ref()).and_then(|it| it.handle.rate().ok());
        rate.unwrap_or(self.first_rate.as_f64())
    }

    #[func]
    fn set_rate(&mut self, rate: f64) {
        let set = match &self.attachment {
            Some(attachment) => attachment.handle.set_rate(rate),
            None => given_rate(rate).map(|rate| self.first_rate = rate),
        };
        self.report("AgeingComponent.rate", set);
    }

    #[func]
    fn set_save_id(&mut self, save_id: GString) {
        if save_id != self.save_id {
            let changed = self.change_save_id(save_id);
            self.report("AgeingComponent.save_id", changed);
        }
    }

    #[func]
    fn get_stages(&self) -> List {
        self.lend_stages()
    }

    #[func]
    fn set_stages(&mut self, stages: List) {
        self.assign_stages(&stages);
    }
}

impl AgeingComponent {
    /// Reports a fault with the node open, since a logger may read it.
    fn report(&mut self, call: &str, outcome: Outcome) {
        if let Err(fault) = outcome {
            let _open = self.base_mut();
            fault.report(call);
        }
    }
}
