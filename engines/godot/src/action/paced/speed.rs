//! Nodes that have a speed of their own, which is multiplied by the pace.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Kind, Lane, Paced, name, number};

/// The metadata by which a copy of a slowed node gets its own speed and priority back.
const ORIGINAL: &str = "_time_scope_original";
/// A pitch cannot be zero. At this one a sound stands still and is silent, and yet is `playing`.
const LEAST_PITCH: f64 = 1e-4;
/// Added to the priority of a slowed node that reads its speed as it processes. It then does so
/// before the scripts, one of which may set the speed in every frame.
const HEAD_START: i32 = i32::MIN / 2;

#[derive(Clone, Copy)]
pub(super) struct Speed {
    own: f64,
    /// What the node was left with. Any other value is a new speed of its own, from the game.
    written: f64,
    pace: f64,
    lane: Lane,
}

impl Speed {
    /// CPU particles round their speed to single precision as they process.
    fn is_still(self, found: f64) -> bool {
        found as f32 == self.written as f32
    }
}

impl Kind {
    pub(super) fn speed_property(self) -> Option<StringName> {
        match self {
            Self::Sound => Some(name("pitch_scale")),
            Self::Tree | Self::Body(_) | Self::Timer => None,
            _ => Some(name("speed_scale")),
        }
    }

    fn paced_speed(self, own: f64, pace: f64) -> f64 {
        match self {
            Self::Sound => own * pace.max(LEAST_PITCH),
            // Never a round number, so that the game's setting 0 in a hit-stop is seen as a change.
            Self::Player | Self::Sprite => {
                let size = ((own * pace).abs() as f32).next_up().max(1e-30);
                f64::from(size).copysign(own)
            }
            _ => own * pace,
        }
    }

    fn shift_priority(self, node: &mut Gd<Node>, lane: Lane, is_ahead: bool) {
        if !matches!(self, Self::Player | Self::Sprite | Self::CpuParticles) {
            return;
        }
        let shifted = |priority: i32| match (priority < HEAD_START / 2, is_ahead) {
            (false, true) => priority + HEAD_START,
            (true, false) => priority - HEAD_START,
            _ => priority,
        };
        let (frame, physics) = (
            node.get_process_priority(),
            node.get_physics_process_priority(),
        );
        match lane {
            Lane::Frame => node.set_process_priority(shifted(frame)),
            Lane::Physics => node.set_physics_process_priority(shifted(physics)),
        }
    }

    fn restore(self, node: &mut Gd<Node>, speed: Speed) {
        node.remove_meta(&name(ORIGINAL));
        self.shift_priority(node, speed.lane, false);
        if let Some(property) = self.speed_property()
            && speed.is_still(number(&node.get(&property)))
        {
            node.set(&property, &speed.own.to_variant());
        }
    }

    /// Undoes the pace in a node that was duplicated or packed while it was slowed.
    pub(in crate::action) fn mend_copy(self, node: &Gd<Node>) {
        if node.has_meta(&name(ORIGINAL))
            && let Ok(noted) = node
                .get_meta(&name(ORIGINAL))
                .try_to::<PackedFloat64Array>()
            && let &[own, written, lane] = noted.as_slice()
        {
            let speed = Speed {
                own,
                written,
                pace: 1.0,
                lane: if lane == 0.0 {
                    Lane::Frame
                } else {
                    Lane::Physics
                },
            };
            self.restore(&mut node.clone(), speed);
        }
    }
}

impl Paced {
    pub(super) fn pace_speed(&self, pace: f64, lane: Lane) {
        let Some(property) = &self.speed_property else {
            return;
        };
        let held = self.held.get().speed;
        let found = number(&self.node.get(property));
        let unchanged = held.filter(|held| held.is_still(found) && held.lane == lane);
        // Setting the speed of paused GPU particles would set them moving.
        if unchanged.map_or(held.is_none() && pace == 1.0, |held| held.pace == pace)
            || !self.node.can_process()
        {
            return;
        }
        if pace == 1.0 || held.is_some_and(|held| held.lane != lane) {
            self.give_back_speed();
            return self.pace_speed(pace, lane);
        }
        let (own, mut node) = (unchanged.map_or(found, |it| it.own), self.node.clone());
        node.set(property, &self.kind.paced_speed(own, pace).to_variant());
        let written = number(&node.get(property));
        let original = PackedFloat64Array::from([own, written, (lane as u8).into()]);
        node.set_meta(&name(ORIGINAL), &original.to_variant());
        if held.is_none() {
            self.kind.shift_priority(&mut node, lane, true);
        }
        let speed = Speed {
            own,
            written,
            pace,
            lane,
        };
        self.edit(|held| held.speed = Some(speed));
    }

    pub(super) fn give_back_speed(&self) {
        if let Some(speed) = self.edit(|held| held.speed.take()) {
            let mut node = self.node.clone();
            self.kind.restore(&mut node, speed);
            if self.kind == Kind::GpuParticles && node.is_inside_tree() && !node.can_process() {
                node.notify(NodeNotification::PAUSED);
            }
        }
    }
}
