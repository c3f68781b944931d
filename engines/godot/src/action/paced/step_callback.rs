//! A call between a physics step and its callbacks, which the engine makes only at the start of the
//! next step.
//!
//! When one step follows another, nothing of the scene tree runs in that gap. But the 3D server makes
//! its callbacks before the 2D one, and goes through its spaces in order. So the herald is the
//! callback of a body with no shape, in a 3D space of its own that is put ahead of the others.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

use crate::values::names::name;

struct Herald {
    server: Gd<Object>,
    /// It is kept, since Jolt takes long to make one. It is active only while there is a `body`.
    space: Rid,
    body: Option<Rid>,
    /// The spaces that have been put behind it for this step.
    behind: Vec<Rid>,
}

thread_local! {
    static HERALD: RefCell<Option<Herald>> = const { RefCell::new(None) };
}

impl Herald {
    fn new() -> Option<Self> {
        let (engine, server) = (Engine::singleton(), name("PhysicsServer3D"));
        let mut server =
            (engine.has_singleton(&server)).then(|| engine.get_singleton(&server))??;
        let space = server.call(&name("space_create"), &[]).try_to().ok();
        Some(Self {
            server,
            space: space.filter(Rid::is_valid)?,
            body: None,
            behind: Vec::new(),
        })
    }

    fn call(&mut self, method: &'static str, arguments: &[Variant]) -> Variant {
        self.server.call(&name(method), arguments)
    }

    fn set_active(&mut self, space: Rid, is_active: bool) {
        self.call("space_set_active", vslice![space, is_active]);
    }

    fn post(&mut self, announce: fn()) {
        let (body, space) = (self.call("body_create", &[]), self.space);
        let hook = Callable::from_fn("TimeScope", move |_| announce());
        self.call("body_set_force_integration_callback", vslice![body, hook]);
        self.call("body_set_space", vslice![body, space]);
        self.set_active(space, true);
        self.body = body.try_to().ok();
    }

    fn go_ahead_of(&mut self, space: Rid) {
        if !self.behind.contains(&space) {
            self.behind.push(space);
            if self.call("space_is_active", vslice![space]).booleanize() {
                self.set_active(space, false);
                self.set_active(space, true);
            }
        }
    }
}

/// Has `announce` called before the callbacks of all 2D spaces and of `space_3d`, if another step
/// follows this one at once. Returns false in a game with no 3D physics.
pub(super) fn post(space_3d: Option<Rid>, announce: fn()) -> bool {
    HERALD.with_borrow_mut(|herald| {
        *herald = herald.take().or_else(Herald::new);
        let Some(herald) = herald else { return false };
        if herald.body.is_none() {
            herald.post(announce);
        }
        if let Some(space) = space_3d {
            herald.go_ahead_of(space);
        }
        true
    })
}

pub(super) fn dismiss() {
    HERALD.with_borrow_mut(|herald| {
        if let Some(herald) = herald
            && let Some(body) = herald.body.take()
        {
            herald.call("free_rid", vslice![body]);
            herald.set_active(herald.space, false);
            herald.behind.clear();
        }
    });
}

pub(super) fn clear() {
    dismiss();
    if let Some(mut herald) = HERALD.take() {
        herald.call("free_rid", vslice![herald.space]);
    }
}
