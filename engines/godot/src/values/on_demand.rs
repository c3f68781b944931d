//! A property whose default resource is made when a script first asks for it.
//!
//! Scripts expect `host.time_scale.delta_multiplier = 2.0` to work on a new host. But Godot takes a
//! resource that is made in `init` for one that all objects share, and warns.

use std::sync::OnceLock;

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::edits::is_in_editor;

pub(crate) struct OnDemand<T: GodotClass>(OnceLock<Gd<T>>);

impl<T: GodotClass> OnDemand<T> {
    pub(crate) const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// Returns the resource, if it has been set or made.
    pub(crate) fn get(&self) -> Option<&Gd<T>> {
        self.0.get()
    }

    pub(crate) fn set(&mut self, resource: Option<Gd<T>>) {
        self.0 = resource.map_or_else(OnceLock::new, OnceLock::from);
    }

    pub(crate) fn get_or_make(&self, make: impl FnOnce() -> Gd<T>) -> Gd<T> {
        self.0.get_or_init(make).clone()
    }

    /// What the property reads as. In the editor, an empty slot stays empty.
    pub(crate) fn for_getter(&self, make: impl FnOnce() -> Gd<T>) -> Option<Gd<T>> {
        if is_in_editor() {
            self.get().cloned()
        } else {
            Some(self.get_or_make(make))
        }
    }

    /// Keeps a running game from storing the property while it is unset, since that would make one.
    pub(crate) fn describe(&self, property: &mut PropertyInfo) {
        if self.get().is_none() && !is_in_editor() {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}
