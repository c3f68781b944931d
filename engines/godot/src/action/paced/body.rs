//! Rigid bodies. A physics server has one step for all, so a slowed body is disguised during it.
//!
//! At a pace `p`, a step of the body's own is a whole step with its velocities times `p`, its gravity
//! times `p²` and its mass over `p²`. Between steps it has its true values, so scripts read and set
//! its velocity and apply impulses as at normal speed.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::builtin::VariantOperator;
use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

use super::step_callback;
use super::{Lane, Paced, number};
use crate::values::names::name;

/// Below this pace a body is held still, since its mass would be too great for the solver.
const LEAST_PACE: f64 = 1e-3;

// Both servers have these numbers.
const MODE_RIGID: f64 = 2.0;
const PARAM_MASS: i64 = 2;
const PARAM_INERTIA: i64 = 3;
const PARAM_GRAVITY_SCALE: i64 = 5;
const STATE_SLEEPING: i64 = 3;
const STATE_CAN_SLEEP: i64 = 4;
/// Each with its state, its property, and the property of the direct state that damps it.
const VELOCITIES: [(i64, &str, &str); 2] = [
    (1, "linear_velocity", "total_linear_damp"),
    (2, "angular_velocity", "total_angular_damp"),
];

struct Body {
    node: Gd<Node>,
    server: Gd<Object>,
    rid: Variant,
}

/// A body in the middle of a step.
struct Disguise {
    body: Body,
    /// Zero if it is held still.
    pace: f64,
    was_asleep: bool,
    inertia: Variant,
    velocities: [Variant; 2],
    /// The node's copies of those, which change only if a script sets them.
    shown: [Variant; 2],
}

thread_local! {
    static DISGUISED: RefCell<BTreeMap<InstanceId, Disguise>> = const { RefCell::new(BTreeMap::new()) };
    static TO_RENEW: RefCell<Vec<Body>> = const { RefCell::new(Vec::new()) };
}

/// Multiplies a number or a vector.
fn times(value: &Variant, factor: f64) -> Variant {
    let product = value.evaluate(&factor.to_variant(), VariantOperator::MULTIPLY);
    product.unwrap_or_default()
}

/// Whether an inertia is a real one. Zero asks the server to work it out.
fn is_stated(inertia: &Variant) -> bool {
    match inertia.try_to::<Vector3>() {
        Ok(axes) => axes.is_finite() && axes != Vector3::ZERO,
        Err(_) => number(inertia) > 0.0,
    }
}

impl Body {
    fn of(node: &Gd<Node>, server: &'static str) -> Option<Self> {
        Some(Self {
            server: Engine::singleton().get_singleton(&name(server))?,
            rid: node.clone().call(&name("get_rid"), &[]),
            node: node.clone(),
        })
    }

    fn call(&mut self, method: &'static str, arguments: &[Variant]) -> Variant {
        let arguments = [std::slice::from_ref(&self.rid), arguments].concat();
        self.server.call(&name(method), &arguments)
    }

    fn own(&self, property: &'static str) -> Variant {
        self.node.get(&name(property))
    }

    /// A `PhysicalBone3D` has no such property.
    fn own_inertia(&self) -> Variant {
        let inertia = Some(self.own("inertia")).filter(|inertia| !inertia.is_nil());
        inertia.unwrap_or_else(|| Vector3::ZERO.to_variant())
    }

    fn state(&mut self, state: i64) -> Variant {
        self.call("body_get_state", vslice![state])
    }

    fn set_state(&mut self, state: i64, value: Variant) {
        self.call("body_set_state", &[state.to_variant(), value]);
    }

    fn set_param(&mut self, param: i64, value: Variant) {
        self.call("body_set_param", &[param.to_variant(), value]);
    }

    fn is_simulated(&mut self) -> bool {
        number(&self.call("body_get_mode", &[])) >= MODE_RIGID
    }

    /// Godot's own physics would otherwise keep the old mass for impulses until its next step.
    fn renew_mass(&mut self) {
        let (mode, sleeping) = (self.call("body_get_mode", &[]), self.state(STATE_SLEEPING));
        if number(&mode) >= MODE_RIGID {
            self.call("body_set_mode", &[mode]);
            if sleeping.booleanize() {
                self.set_state(STATE_SLEEPING, sleeping);
            }
        }
    }

    fn disguise(mut self, pace: f64) -> Disguise {
        let heavier = pace.max(LEAST_PACE).powi(-2);
        let pace = if pace < LEAST_PACE { 0.0 } else { pace };
        let inertia = self.call("body_get_param", vslice![PARAM_INERTIA]);
        self.set_param(PARAM_MASS, times(&self.own("mass"), heavier));
        if is_stated(&self.own_inertia()) {
            self.set_param(PARAM_INERTIA, times(&self.own_inertia(), heavier));
        }
        let velocities = VELOCITIES.map(|(state, ..)| self.state(state));
        // Any more would wake it. It needs the mass, for when something hits it.
        // Jolt's server calls a body asleep until its first step, so the node must agree.
        let was_asleep =
            self.state(STATE_SLEEPING).booleanize() && self.own("sleeping") != false.to_variant();
        if !was_asleep {
            let gravity = times(&self.own("gravity_scale"), pace * pace);
            self.set_param(PARAM_GRAVITY_SCALE, gravity);
            self.set_state(STATE_CAN_SLEEP, false.to_variant());
            for (&(state, _, damp), velocity) in VELOCITIES.iter().zip(&velocities) {
                let factor = pace * self.undamping(damp, pace);
                self.set_state(state, times(velocity, factor));
            }
        }
        Disguise {
            shown: VELOCITIES.map(|(_, property, _)| self.own(property)),
            body: self,
            pace,
            was_asleep,
            inertia,
            velocities,
        }
    }

    /// The factor that turns the damping of a whole step into that of a step at `pace`.
    fn undamping(&mut self, damp: &'static str, pace: f64) -> f64 {
        let state = self
            .call("body_get_direct_state", &[])
            .try_to::<Gd<Object>>();
        let damp = state.map_or(0.0, |state| number(&state.get(&name(damp))));
        let lost = damp * Lane::Physics.delta_of(&self.node);
        match lost < 1.0 && !self.own("custom_integrator").booleanize() {
            true => (1.0 - lost * pace).max(0.0) / (1.0 - lost),
            false => 1.0,
        }
    }
}

impl Disguise {
    fn take_off(self) -> Body {
        let mut body = self.body;
        let is_moving = body.is_simulated() && !body.state(STATE_SLEEPING).booleanize();
        body.set_param(PARAM_MASS, body.own("mass"));
        // Stating an inertia acts at once, and asking for one to be worked out does not.
        if is_stated(&self.inertia) {
            body.set_param(PARAM_INERTIA, self.inertia);
        }
        body.set_param(PARAM_INERTIA, body.own_inertia());
        if !self.was_asleep {
            body.set_param(PARAM_GRAVITY_SCALE, body.own("gravity_scale"));
            body.set_state(STATE_CAN_SLEEP, body.own("can_sleep"));
        }
        let before = self.velocities.into_iter().zip(self.shown);
        let velocities = VELOCITIES.into_iter().zip(before).filter(|_| is_moving);
        for ((state, property, _), (velocity, shown)) in velocities {
            let velocity = match body.own(property) {
                set if set != shown => set,
                _ if self.pace == 0.0 => velocity,
                _ => times(&body.state(state), 1.0 / self.pace),
            };
            body.set_state(state, velocity);
        }
        body
    }

    /// This may be in one of a server's callbacks, where the 2D one refuses to set a mode.
    fn end(self) {
        let mut body = self.take_off();
        match body.node.is_class("Node2D") {
            true => TO_RENEW.with_borrow_mut(|bodies| bodies.push(body)),
            false => body.renew_mass(),
        }
    }
}

/// Gives every body its true values, since a handler of one may push another.
fn end_disguises() {
    DISGUISED.take().into_values().for_each(Disguise::end);
}

/// The servers have made their step, and the 2D one is not in its callbacks.
fn end_disguises_and_renew() {
    end_disguises();
    for mut body in TO_RENEW.take() {
        if body.node.is_instance_valid() {
            body.renew_mass();
        }
    }
}

/// Gives every body its true values. Neither server is in its callbacks.
pub(in crate::action) fn end_steps() {
    end_disguises_and_renew();
    step_callback::dismiss();
}

impl Paced {
    /// Readies it for the step that the server is about to make.
    pub(super) fn pace_body(&self, server: &'static str, pace: f64) {
        if pace == 1.0 {
            return self.give_back_body(server);
        }
        let Some(mut body) = Body::of(&self.node, server) else {
            return;
        };
        // No server steps while the tree is paused, and a disabled body is in no space.
        let space = body.call("body_get_space", &[]).try_to::<Rid>().ok();
        let space = space.filter(Rid::is_valid);
        if self.node.get_tree().is_paused() || space.is_none() || !body.is_simulated() {
            return;
        }
        let space_3d = space.filter(|_| server == "PhysicsServer3D");
        // With no herald, a hook comes at least before the body's own `_integrate_forces` and signals.
        if !step_callback::post(space_3d, end_disguises_and_renew)
            && !self.edit(|held| std::mem::replace(&mut held.is_hooked, true))
        {
            let hook = Callable::from_fn("TimeScope", |_| end_disguises());
            body.call("body_set_force_integration_callback", vslice![hook]);
        }
        let disguise = body.disguise(pace);
        DISGUISED.with_borrow_mut(|all| all.insert(self.node.instance_id(), disguise));
    }

    pub(super) fn give_back_body(&self, server: &'static str) {
        let id = self.node.instance_id();
        if let Some(disguise) = DISGUISED.with_borrow_mut(|all| all.remove(&id)) {
            disguise.end();
        }
        if self.edit(|held| std::mem::take(&mut held.is_hooked))
            && let Some(mut body) = Body::of(&self.node, server)
        {
            let none = Callable::invalid();
            body.call("body_set_force_integration_callback", vslice![none]);
        }
    }
}

pub(in crate::action) fn clear() {
    step_callback::clear();
    DISGUISED.take();
    TO_RENEW.take();
}
