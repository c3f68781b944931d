//! The class `TimeScope`.

use clock_host::{Effect, EffectId};
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::meta::ClassId;
use godot::meta::conv::ByValue;
use godot::meta::shape::{ClassHeritage, GodotShape};
use godot::obj::Singleton;
use godot::prelude::*;

use super::nesting::{self, Nested, Scope};
use super::paced::Lane;
use super::seconds::given_seconds;
use super::ticking;
use super::times::SharedTimes;
use crate::fault::{Fault, attempt};
use crate::keeper::waits::WaitSignal;
use crate::values::{given_rate, warning_list};
use crate::{edits, frame_jobs};

/// What `add_effect` gives when it fails. Every id is positive.
const NO_EFFECT: i64 = 0;

/// Time for one part of the scene, with hit-stop and bullet time.
///
/// It governs its parent and all under that. With no code, it sets the pace of their animation
/// players and trees, animated sprites, particles, sounds, rigid bodies and `ClockTimer`s. A script
/// takes part by using `delta` and `physics_delta` in place of the engine's. Nested scopes multiply.
///
/// While the scope cannot process, as in the tree's pause, its time and its effects stand still.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct TimeScope {
    /// Its speed, as a multiple of the scope around it, or else of `Engine.time_scale`. 0 stops it.
    #[export(range = (0.0, 4.0, 0.001, or_greater, suffix = "×"))]
    #[var(get = get_time_scale, set = set_time_scale)]
    time_scale: PhantomVar<f64>,
    /// Makes it ignore the scopes around it. To keep a node out of a slow motion, as for the player
    /// or the music, give it such a scope as a child.
    #[export]
    #[var(get = is_top_level, set = set_top_level)]
    top_level: PhantomVar<bool>,
    /// The seconds of this scope's time that this frame takes. Use it in `_process`.
    #[var(get = get_delta, no_set)]
    delta: PhantomVar<f64>,
    /// The seconds of this scope's time that this physics step takes. Use it in `_physics_process`.
    #[var(get = get_physics_delta, no_set)]
    physics_delta: PhantomVar<f64>,
    /// The real seconds that this frame takes, whatever any scope or `Engine.time_scale` does.
    #[var(get = get_unscaled_delta, no_set)]
    unscaled_delta: PhantomVar<f64>,
    /// What `delta` would be in a frame of the recent average length. It does not add up to `time`.
    #[var(get = get_smooth_delta, no_set)]
    smooth_delta: PhantomVar<f64>,
    /// The seconds of this scope's time so far, with this frame.
    #[var(get = get_time, no_set)]
    time: PhantomVar<f64>,
    /// How many frames it has been in the tree for, stopped and paused ones included.
    #[var(get = get_frame_count, no_set)]
    frame_count: PhantomVar<i64>,
    /// What this scope and those around it multiply the engine's delta by: in a physics step that
    /// step's, and otherwise this frame's. Multiply a velocity by it for `move_and_slide`.
    #[var(get = get_pace, no_set)]
    pace: PhantomVar<f64>,

    times: SharedTimes,
    nested: Option<Nested>,
    base: Base<Node>,
}

#[godot_api]
impl INode for TimeScope {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED => {
                self.nested = None;
                self.nested = (self.parent_id()).map(|it| Nested::under(it, self.as_scope()));
            }
            NodeNotification::UNPARENTED => self.nested = None,
            NodeNotification::CHILD_ORDER_CHANGED if edits::is_in_editor() => {
                self.base_mut().update_configuration_warnings();
            }
            NodeNotification::ENTER_TREE if !edits::is_in_editor() => {
                let (scope, parent) = (self.as_scope(), self.parent_id());
                ticking::add_user(&mut self.base_mut());
                if let Some(parent) = parent {
                    ticking::add_scope(scope, parent);
                }
            }
            NodeNotification::EXIT_TREE => {
                let id = self.base().instance_id();
                let _open = self.base_mut();
                ticking::remove_scope(id);
                ticking::remove_user();
            }
            NodeNotification::PREDELETE => {
                let waits = self.times.lock().alarms.waits.take_all();
                let _open = self.base_mut();
                waits.for_each(WaitSignal::abandon);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let node = self.base();
        let faults = [
            (
                node.get_owner().is_none(),
                "It governs its parent, and has none in this scene. Make it a child of the node \
                 whose time it is to set.",
            ),
            (
                node.get_owner().is_some() && node.get_child_count() > 0,
                "It governs its parent and all under that, not only its own children. To govern \
                 only those, put them and the scope under a new node.",
            ),
            (
                self.nested.as_ref().is_some_and(Nested::has_rival),
                "Its parent has another TimeScope, and the two multiply. One scope can run any \
                 number of effects.",
            ),
        ];
        let found = faults.into_iter().filter(|fault| fault.0);
        warning_list(&found.map(|fault| fault.1.into()).collect::<Vec<_>>())
    }
}

#[godot_api]
impl TimeScope {
    /// Returns the nearest scope that governs `node`, or null if there is none. That is a child of
    /// the node, or else of its nearest ancestor that has one.
    #[func]
    fn of(node: Option<Gd<Node>>) -> Option<Gd<Self>> {
        let node = attempt("TimeScope.of", || {
            node.ok_or_else(|| Fault::argument("the node is null"))
        })?;
        Gd::try_from_instance_id(nesting::around(&node).next()?.id).ok()
    }

    /// Starts a passing change of speed with the next frame, and returns its id, or 0 if it fails.
    /// It eases to `rate`, holds that, and eases back. `add_effect(0.0, 0.08)` is a hit-stop that
    /// costs exactly 80 ms at any frame rate.
    ///
    /// The spans are real seconds, which no scope and no `Engine.time_scale` stretches. A `hold` of
    /// `INF` stays until `release`. An ease may last a minute. Effects multiply.
    #[func]
    fn add_effect(
        &self,
        rate: f64,
        hold: f64,
        #[opt(default = 0.0)] ease_in: f64,
        #[opt(default = 0.0)] ease_out: f64,
    ) -> i64 {
        let id = attempt("TimeScope.add_effect", || {
            let mut effect = Effect::new(given_rate(rate)?)
                .ease_in(given_seconds("ease_in", ease_in)?)
                .ease_out(given_seconds("ease_out", ease_out)?);
            if hold != f64::INFINITY {
                effect = effect.hold(given_seconds("hold", hold)?);
            }
            self.times.lock().add_effect(effect)
        });
        id.map_or(NO_EFFECT, EffectId::as_i64)
    }

    /// Starts the ease-out of the effect with this id, from the rate that it has now. Returns false,
    /// and does nothing, if it was released before or has ended.
    #[func]
    fn release(&self, id: i64) -> bool {
        self.times.lock().release(EffectId::from_i64(id))
    }

    /// Returns whether the effect with this id is still running, which includes its ease-out.
    #[func]
    fn has_effect(&self, id: i64) -> bool {
        (self.times.lock().of(Lane::Frame)).contains(EffectId::from_i64(id))
    }

    /// Ends all of this scope's effects at once, with no ease-out.
    #[func]
    fn clear_effects(&self) {
        self.times.lock().clear_effects();
    }

    /// Returns a signal to `await`, which comes after `seconds` of this scope's time. A wait that
    /// follows another counts from that one's exact end, so a sequence loses no time. A wait of 0
    /// ends in the next frame.
    ///
    /// It never ends if the scope is freed first. A negative span is an error, and never ends.
    #[func]
    fn wait(&self, seconds: f64) -> Signal {
        let span = attempt("TimeScope.wait", || given_seconds("seconds", seconds));
        let (wait, signal) = WaitSignal::new(self.base().instance_id());
        self.times.lock().alarms.add_wait(wait, span);
        // A sweep finds the new waiter, whose variables would leak if it were freed unseen.
        let times = self.times.clone();
        frame_jobs::before_any_freeing(move || times.sweep_waits());
        signal
    }

    /// Returns a new tween that is bound to this scope and runs at its pace. Its own
    /// `set_speed_scale` still works, and multiplies with that.
    ///
    /// GDScript calls `Node`'s own method on a variable of type `Node`, which `:= $TimeScope` makes.
    /// Declare the variable as a `TimeScope`.
    #[func]
    fn create_tween(&self) -> Tween {
        let scope = self.to_gd().upcast::<Node>();
        Tween(attempt("TimeScope.create_tween", || {
            let tree = Engine::singleton().get_main_loop();
            let made = tree.and_then(|mut tree| tree.try_call("create_tween", &[]).ok());
            let made = made.and_then(|made| made.try_to::<Gd<RefCounted>>().ok());
            let mut made = made.ok_or_else(|| Fault::argument("there is no scene tree"))?;
            made.call("bind_node", vslice![scope]);
            self.times.lock().tweens.add(made.instance_id());
            Ok(made)
        }))
    }

    #[func]
    fn get_time_scale(&self) -> f64 {
        self.times.lock().of(Lane::Frame).time_scale().as_f64()
    }

    #[func]
    fn set_time_scale(&self, time_scale: f64) {
        attempt("TimeScope.time_scale", || {
            let scale = given_rate(time_scale)?;
            self.times.lock().set_time_scale(scale)
        });
    }

    #[func]
    fn is_top_level(&self) -> bool {
        self.times.lock().is_top_level
    }

    #[func]
    fn set_top_level(&self, top_level: bool) {
        self.times.lock().is_top_level = top_level;
    }

    #[func]
    fn get_delta(&self) -> f64 {
        self.times.lock().delta(Lane::Frame)
    }

    #[func]
    fn get_physics_delta(&self) -> f64 {
        self.times.lock().delta(Lane::Physics)
    }

    #[func]
    fn get_unscaled_delta(&self) -> f64 {
        self.times.lock().real_delta
    }

    #[func]
    fn get_smooth_delta(&self) -> f64 {
        (self.times.lock().of(Lane::Frame).smooth_delta()).as_secs_f64()
    }

    #[func]
    fn get_time(&self) -> f64 {
        self.times.lock().of(Lane::Frame).time().as_secs_f64()
    }

    #[func]
    fn get_frame_count(&self) -> i64 {
        (self.times.lock().of(Lane::Frame).frame_count()).cast_signed()
    }

    #[func]
    fn get_pace(&self) -> f64 {
        self.times.lock().paces()[Lane::current() as usize]
    }
}

impl TimeScope {
    fn as_scope(&self) -> Scope {
        Scope {
            id: self.base().instance_id(),
            times: self.times.clone(),
        }
    }

    fn parent_id(&self) -> Option<InstanceId> {
        Some(self.base().get_parent()?.instance_id())
    }
}

/// What scripts see as a `Tween`. The library is built without that class.
struct Tween(Option<Gd<RefCounted>>);

impl GodotConvert for Tween {
    type Via = Option<Gd<RefCounted>>;

    fn godot_shape() -> GodotShape {
        GodotShape::Class {
            class_id: ClassId::new_dynamic("Tween"),
            heritage: ClassHeritage::Other,
            is_nullable: true,
        }
    }
}

impl ToGodot for Tween {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.clone()
    }
}
