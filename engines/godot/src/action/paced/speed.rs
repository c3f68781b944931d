//! Nodes that have a speed of their own, which is multiplied by the pace.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Kind, Lane, Names, Paced, Speed, number};
use crate::values::names::name;

/// The metadata by which a copy of a slowed node gets its own speed and priority back.
const ORIGINAL: &str = "_time_scope_original";
/// A pitch cannot be zero. At this one a sound stands still and is silent, and yet is `playing`.
const LEAST_PITCH: f64 = 1e-4;
/// Added to the priority of a slowed node that reads its speed as it processes. It then does so
/// before the scripts, one of which may set the speed in every frame.
const HEAD_START: i32 = i32::MIN / 2;

impl Speed {
    /// It compares bits, since a stopped node may have been left with -0.
    const fn is_still(self, found: f64) -> bool {
        (found as f32).to_bits() == self.written.to_bits()
    }

    /// An ease notes this in every frame, so it is a type that needs no allocation.
    fn to_note(self) -> Vector4i {
        let own = self.own.to_bits();
        let written = self.written.to_bits().cast_signed();
        Vector4i::new((own >> 32) as i32, own as i32, written, self.lane as i32)
    }

    fn from_note(note: Vector4i) -> Self {
        let [high, low] = [note.x, note.y].map(|half| u64::from(half.cast_unsigned()));
        Self {
            own: f64::from_bits(high << 32 | low),
            written: f32::from_bits(note.z.cast_unsigned()),
            pace: 1.0,
            lane: match note.w {
                0 => Lane::Frame,
                _ => Lane::Physics,
            },
        }
    }
}

impl Kind {
    pub(super) fn names(self) -> Option<Names> {
        let speed = match self {
            Self::Sound => name("pitch_scale"),
            Self::Tree | Self::Body(_) | Self::Timer => return None,
            _ => name("speed_scale"),
        };
        let original = name(ORIGINAL);
        Some(Names { speed, original })
    }

    /// Never a number that a game would write, so that its setting the speed to just what the pace
    /// has made of it, such as 0 in a hit-stop, is seen as a change.
    fn paced_speed(self, own: f64, pace: f64) -> f32 {
        let pace = match self {
            Self::Sound => pace.max(LEAST_PITCH),
            _ => pace,
        };
        let size = (own * pace).abs() as f32;
        match self {
            Self::CpuParticles | Self::GpuParticles if size == 0.0 => -0.0,
            // An animation takes its direction from the sign.
            _ => size.next_up().max(1e-30).copysign(own as f32),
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
        if let Some(names) = self.names()
            && speed.is_still(number(&node.get(&names.speed)))
        {
            node.set(&names.speed, &speed.own.to_variant());
        }
    }

    /// Undoes the pace in a node that was duplicated or packed while it was slowed.
    pub(in crate::action) fn mend_copy(self, node: &Gd<Node>) {
        if node.has_meta(&name(ORIGINAL))
            && let Ok(note) = node.get_meta(&name(ORIGINAL)).try_to()
        {
            self.restore(&mut node.clone(), Speed::from_note(note));
        }
    }
}

impl Paced {
    /// At a steady pace, this only reads the speed. Godot does not tell when a script sets it.
    pub(super) fn pace_speed(&self, pace: f64, lane: Lane) {
        let Some(names) = &self.names else { return };
        let held = self.held.get().speed;
        let found = number(&self.node.get(&names.speed));
        let own = match held {
            Some(held) if held.lane != lane => {
                self.give_back_speed();
                return self.pace_speed(pace, lane);
            }
            Some(held) if !held.is_still(found) => found,
            Some(held) if held.pace == pace => return,
            Some(held) => held.own,
            None if pace == 1.0 => return,
            None => found,
        };
        // A paused node keeps its pace for when it goes on. A new speed would set GPU particles moving.
        if !self.node.can_process() {
            return;
        }
        if pace == 1.0 {
            return self.give_back_speed();
        }
        let speed = Speed {
            own,
            written: self.kind.paced_speed(own, pace),
            pace,
            lane,
        };
        self.edit(|held| held.speed = Some(speed));
        let mut node = self.node.clone();
        node.set_meta(&names.original, &speed.to_note().to_variant());
        if held.is_none() {
            self.kind.shift_priority(&mut node, lane, true);
        }
        node.set(&names.speed, &speed.written.to_variant());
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
