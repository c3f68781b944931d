//! Putting a look onto a node. Lights are set by the names of their properties, since bindings for
//! the engine's other classes would make the add-on several times as slow to build.

use godot::prelude::*;

use super::looks::Look;

/// For each kind of target, the first that fits: its class, its colour and its energy.
const PROPERTIES: [(&str, &str, Option<&str>); 4] = [
    ("Light3D", "light_color", Some("light_energy")),
    ("Light2D", "color", Some("energy")),
    ("CanvasModulate", "color", None),
    ("CanvasItem", "modulate", None),
];

pub(super) fn can_paint(target: &Gd<Node>) -> bool {
    PROPERTIES.iter().any(|&(class, ..)| target.is_class(class))
}

pub(super) fn paint(target: &mut Gd<Node>, look: Look) {
    if let Some(&(_, color, energy)) = PROPERTIES
        .iter()
        .find(|(class, ..)| target.is_class(*class))
    {
        target.set(color, &look.color.to_variant());
        if let Some(energy) = energy {
            target.set(energy, &look.energy.to_variant());
        }
    }
}

/// A light that is off while the sun is below the horizon, with the energy to give back to it.
pub(super) struct DimmedSun {
    node: Gd<Node3D>,
    energy: Variant,
}

impl DimmedSun {
    /// Turns `sun` off, if it is a light. `earlier` is what came of doing so in the last frame.
    pub(super) fn dim(mut sun: Gd<Node3D>, earlier: Option<Self>) -> Option<Self> {
        if !sun.is_instance_valid() || !sun.is_class("Light3D") {
            return None;
        }
        let (energy, off) = (sun.get("light_energy"), 0.0.to_variant());
        if energy == off {
            return earlier;
        }
        sun.set("light_energy", &off);
        Some(Self { node: sun, energy })
    }

    pub(super) fn is_of(&self, sun: Option<&Gd<Node3D>>) -> bool {
        self.node.is_instance_valid() && sun == Some(&self.node)
    }

    pub(super) fn restore(mut self) {
        if self.node.is_instance_valid() {
            self.node.set("light_energy", &self.energy);
        }
    }
}
