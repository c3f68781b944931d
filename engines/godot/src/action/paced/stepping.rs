//! Nodes that count the engine's delta whatever their speed, so the scope decides when they process.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Kind, Lane, Paced};
use crate::values::names::name;

/// The most frames that one-shot particles are given in one.
const MOST_FRAMES: u32 = 1000;

impl Paced {
    /// An `AnimationTree` has no speed, and a change of its process mode would start it again.
    pub(super) fn step_tree(&self, pace: f64, lane: Lane) {
        let is_its_lane = self.mixer_lane() == Some(lane);
        if !is_its_lane || pace == 1.0 || !self.get("active").booleanize() {
            if self.held.get().withheld == Some(lane) {
                self.give_back_processing();
            }
            return;
        }
        self.withhold(lane);
        if self.node.can_process() {
            let delta = lane.delta_of(&self.node) * pace;
            Callable::from_object_method(&self.node, &name("advance")).call(vslice![delta]);
        }
    }

    /// One-shot GPU particles time their own `finished` in the engine's seconds. So they are given
    /// their share of the frames, be that fewer or more.
    pub(super) fn time_one_shot(&self, pace: f64) {
        let is_counting = self.held.get().withheld.is_some() || self.node.is_processing_internal();
        if pace == 1.0 || !is_counting || !self.get("one_shot").booleanize() {
            return self.give_back_processing();
        }
        let frames = self.edit(|held| {
            let owed = held.owed + pace;
            held.owed = owed.fract();
            owed as u32
        });
        if frames == 0 {
            return self.withhold(Lane::Frame);
        }
        self.give_back_processing();
        // The engine gives it one. A handler of `finished` may free it, or start it again.
        for _ in 1..frames.min(MOST_FRAMES) {
            let node = &self.node;
            if self.is_dismissed.get() || !node.is_processing_internal() || !node.can_process() {
                break;
            }
            node.clone().notify(NodeNotification::INTERNAL_PROCESS);
        }
    }

    fn withhold(&self, lane: Lane) {
        self.edit(|held| held.withheld = Some(lane));
        self.set_processing(lane, false);
    }

    pub(super) fn give_back_processing(&self) {
        if let Some(lane) = self.edit(|held| held.withheld.take()) {
            let is_wanted = self.kind != Kind::Tree
                || (self.mixer_lane() == Some(lane) && self.get("active").booleanize());
            self.set_processing(lane, is_wanted);
        }
    }

    fn set_processing(&self, lane: Lane, is_on: bool) {
        match lane {
            Lane::Frame => self.node.clone().set_process_internal(is_on),
            Lane::Physics => self.node.clone().set_physics_process_internal(is_on),
        }
    }
}
