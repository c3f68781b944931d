//! A call between one step of the 2D physics and its callbacks, which the engine makes only at the
//! start of the next step.
//!
//! When one step follows another, the only code that runs in that gap is the 3D server's callbacks.
//! So for the length of a step, the 3D world has a body with no shape, whose callback is the herald.

use std::cell::Cell;

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

use super::name;

thread_local! {
    static BODY: Cell<Option<Rid>> = const { Cell::new(None) };
}

fn server() -> Option<Gd<Object>> {
    let (engine, server) = (Engine::singleton(), name("PhysicsServer3D"));
    (engine.has_singleton(&server)).then(|| engine.get_singleton(&server))?
}

fn root_space(node: &Gd<Node>) -> Option<Variant> {
    let root = node.get_tree().get_root()?.upcast::<Object>();
    let world = root.get(&name("world_3d")).try_to::<Gd<RefCounted>>();
    Some(world.ok()?.get(&name("space")))
}

/// Has `announce` called if another step follows this one at once. Without 3D physics it never is.
pub(super) fn post(node: &Gd<Node>, announce: fn()) {
    if BODY.get().is_none()
        && let Some(mut server) = server()
        && let Some(space) = root_space(node)
        && let Ok(body) = server.call(&name("body_create"), &[]).try_to::<Rid>()
        && body.is_valid()
    {
        BODY.set(Some(body));
        let hook = Callable::from_fn("TimeScope", move |_| announce());
        server.call(
            &name("body_set_force_integration_callback"),
            vslice![body, hook],
        );
        server.call(&name("body_set_space"), vslice![body, space]);
    }
}

pub(super) fn dismiss() {
    if let Some(body) = BODY.take()
        && let Some(mut server) = server()
    {
        server.call(&name("free_rid"), vslice![body]);
    }
}
