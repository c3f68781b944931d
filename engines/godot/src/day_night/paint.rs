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
