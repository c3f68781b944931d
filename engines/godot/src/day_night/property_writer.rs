//! Changing other objects, either for good or only while the editor draws a frame.

use std::cell::RefCell;

use godot::prelude::*;

use crate::values::names::name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Brush {
    Lasting,
    /// Its changes last until [`wipe`].
    Passing,
}

/// What a passing change has replaced.
enum Covered {
    Value(Gd<Object>, &'static str, Variant),
    Turn(Gd<Node3D>, Vector3, Transform3D),
}

thread_local! {
    /// One list serves all services, since two may change the same node.
    static COVERED: RefCell<Vec<Covered>> = const { RefCell::new(Vec::new()) };
}

impl Brush {
    /// A script of an object that was changed earlier may have freed this one.
    pub(super) fn set<T>(self, object: &Gd<T>, property: &'static str, value: impl ToGodot)
    where
        T: Inherits<Object>,
    {
        if !object.is_instance_valid() {
            return;
        }
        let mut object: Gd<Object> = object.clone().upcast();
        if self == Self::Passing {
            let own = Covered::Value(object.clone(), property, object.get(property));
            COVERED.with_borrow_mut(|covered| covered.push(own));
        }
        object.set(&name(property), &value.to_variant());
    }

    pub(super) fn turn(self, mut node: Gd<Node3D>, rotation: [f64; 3]) {
        if !node.is_instance_valid() {
            return;
        }
        if self == Self::Passing {
            let own = Covered::Turn(node.clone(), node.get_rotation(), node.get_transform());
            COVERED.with_borrow_mut(|covered| covered.push(own));
        }
        node.set_rotation(Vector3::from_array(rotation.map(real::from_f64)));
        if self == Self::Passing && node.is_instance_valid() && node.is_inside_tree() {
            show_turn(node);
        }
    }
}

/// The tree would tell the renderer only after this frame.
fn show_turn(mut node: Gd<Node3D>) {
    node.force_update_transform();
    let children = node.get_children();
    (children.iter_shared().flat_map(Gd::try_cast)).for_each(show_turn);
}

/// Takes back every passing change.
pub(super) fn wipe() {
    for covered in COVERED.take().into_iter().rev() {
        match covered {
            Covered::Value(object, property, own) => Brush::Lasting.set(&object, property, own),
            // A node works either of these out from the other, and not exactly.
            Covered::Turn(mut node, rotation, transform) if node.is_instance_valid() => {
                node.set_rotation(rotation);
                if node.get_transform() != transform {
                    node.set_transform(transform);
                }
            }
            Covered::Turn(..) => {}
        }
    }
}
