//! Giving a node its scope's pace, and giving it its own speed back.
//!
//! The classes are known only by name, since an export template may lack any of them.

pub(super) mod body;
mod speed;
mod step_callback;
mod stepping;
pub(super) mod tween;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

use crate::values::names::name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    Frame,
    Physics,
}

impl Lane {
    pub(super) fn current() -> Self {
        match Engine::singleton().is_in_physics_frame() {
            true => Self::Physics,
            false => Self::Frame,
        }
    }

    /// Its number as the process callback of a `Timer` or an `AnimationMixer`.
    pub(super) fn callback_mode(self) -> i64 {
        (self == Self::Frame).into()
    }

    pub(super) fn delta_of(self, node: &Gd<Node>) -> f64 {
        match self {
            Self::Frame => node.get_process_delta_time().max(0.0),
            Self::Physics => node.get_physics_process_delta_time().max(0.0),
        }
    }
}

/// A scope's pace in each lane.
pub(super) type Paces = [f64; 2];
pub(super) const NORMAL: Paces = [1.0; 2];

/// Before any node processes, or after all have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Early,
    Late,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Player,
    Tree,
    Sprite,
    CpuParticles,
    GpuParticles,
    Sound,
    /// With the name of its physics server.
    Body(&'static str),
    Timer,
}

const KINDS: [(&str, Kind); 15] = [
    ("AnimationPlayer", Kind::Player),
    ("AnimationTree", Kind::Tree),
    ("AnimatedSprite2D", Kind::Sprite),
    ("AnimatedSprite3D", Kind::Sprite),
    ("CPUParticles2D", Kind::CpuParticles),
    ("CPUParticles3D", Kind::CpuParticles),
    ("GPUParticles2D", Kind::GpuParticles),
    ("GPUParticles3D", Kind::GpuParticles),
    ("AudioStreamPlayer", Kind::Sound),
    ("AudioStreamPlayer2D", Kind::Sound),
    ("AudioStreamPlayer3D", Kind::Sound),
    ("RigidBody2D", Kind::Body("PhysicsServer2D")),
    ("RigidBody3D", Kind::Body("PhysicsServer3D")),
    ("PhysicalBone3D", Kind::Body("PhysicsServer3D")),
    ("ClockTimer", Kind::Timer),
];

thread_local! {
    static KIND_OF_CLASS: RefCell<HashMap<GString, Option<Kind>>> = RefCell::default();
}

fn number(value: &Variant) -> f64 {
    (value.try_to().or_else(|_| value.try_to_relaxed())).unwrap_or_default()
}

impl Kind {
    pub(super) fn of(node: &Gd<Node>) -> Option<Self> {
        let find = || KINDS.iter().find(|it| node.is_class(it.0)).map(|it| it.1);
        KIND_OF_CLASS.with_borrow_mut(|kinds| *kinds.entry(node.get_class()).or_insert_with(find))
    }
}

#[derive(Clone, Copy)]
struct Speed {
    own: f64,
    /// What the node was left with. Any other value is a new speed of its own, from the game.
    /// Most nodes keep theirs in single precision.
    written: f32,
    pace: f64,
    lane: Lane,
}

/// The names that pacing a node takes in every frame.
struct Names {
    speed: StringName,
    original: StringName,
}

/// What a scope has changed in a node.
#[derive(Clone, Copy, Default)]
struct Held {
    speed: Option<Speed>,
    /// The lane in which the engine's own processing of it is turned off.
    withheld: Option<Lane>,
    /// The share of a frame that it is owed.
    owed: f64,
    is_hooked: bool,
}

/// A node under a scope. A script may run at any call to it, so nothing here stays borrowed.
pub(super) struct Paced {
    node: Gd<Node>,
    kind: Kind,
    names: Option<Names>,
    held: Cell<Held>,
    is_dismissed: Cell<bool>,
    on_leaving: Callable,
}

impl Paced {
    /// `on_leaving` must dismiss it. The tree's `node_removed` would be too late for that: a change
    /// of priority there puts the node back into the engine's list of those to process.
    pub(super) fn new(mut node: Gd<Node>, kind: Kind, on_leaving: impl Fn() + 'static) -> Self {
        kind.mend_copy(&node);
        let on_leaving = Callable::from_fn("TimeScope", move |_| on_leaving());
        node.connect(&name("tree_exiting"), &on_leaving);
        Self {
            on_leaving,
            node,
            kind,
            names: kind.names(),
            held: Cell::default(),
            is_dismissed: Cell::new(false),
        }
    }

    pub(super) fn is_held(&self) -> bool {
        let held = self.held.get();
        held.speed.is_some() || held.withheld.is_some() || held.is_hooked
    }

    fn edit<T>(&self, change: impl FnOnce(&mut Held) -> T) -> T {
        let mut held = self.held.get();
        let answer = change(&mut held);
        self.held.set(held);
        answer
    }

    fn get(&self, property: &'static str) -> Variant {
        self.node.get(&name(property))
    }

    /// Returns whether this pass has anything to do to it.
    pub(super) fn is_in(&self, lane: Lane, pass: Pass) -> bool {
        match self.kind {
            Kind::Player | Kind::Tree => pass == Pass::Early,
            Kind::Sprite | Kind::CpuParticles => (lane, pass) == (Lane::Frame, Pass::Early),
            Kind::GpuParticles => lane == Lane::Frame,
            Kind::Sound => lane == Lane::Frame || pass == Pass::Late,
            Kind::Body(_) => (lane, pass) == (Lane::Physics, Pass::Late),
            Kind::Timer => false,
        }
    }

    pub(super) fn pace(&self, paces: Paces, lane: Lane, pass: Pass) {
        if self.is_dismissed.get() || (paces == NORMAL && !self.is_held()) {
            return;
        }
        let pace = paces[lane as usize];
        match self.kind {
            Kind::Player => match self.mixer_lane() {
                Some(own) if own == lane => self.pace_speed(pace, lane),
                Some(_) => {}
                // The game gives it its deltas.
                None => self.give_back_speed(),
            },
            Kind::Tree => self.step_tree(pace, lane),
            Kind::Body(server) => self.pace_body(server, pace),
            _ => self.pace_speed(paces[Lane::Frame as usize], Lane::Frame),
        }
        if (self.kind, pass) == (Kind::GpuParticles, Pass::Early) {
            self.time_one_shot(pace);
        }
    }

    fn mixer_lane(&self) -> Option<Lane> {
        // These are far cheaper than a property, and answer for any that is playing.
        if self.node.is_processing_internal() {
            return Some(Lane::Frame);
        }
        if self.node.is_physics_processing_internal() {
            return Some(Lane::Physics);
        }
        let mode = self.get("callback_mode_process").try_to::<i64>().ok()?;
        let mut lanes = [Lane::Frame, Lane::Physics].into_iter();
        lanes.find(|lane| lane.callback_mode() == mode)
    }

    /// Gives back all that was changed, for good.
    pub(super) fn dismiss(&self) {
        if !self.is_dismissed.replace(true) && self.node.is_instance_valid() {
            (self.node.clone()).disconnect(&name("tree_exiting"), &self.on_leaving);
            self.give_back_speed();
            self.give_back_processing();
            if let Kind::Body(server) = self.kind {
                self.give_back_body(server);
            }
        }
    }
}

pub(super) fn clear() {
    KIND_OF_CLASS.take();
}
