//! Putting a look onto a node. Lights are set by the names of their properties, since bindings for
//! the engine's other classes would make the add-on several times as slow to build.

use godot::prelude::*;

use super::kind::Kind;
use super::looks::Look;
use super::property_writer::Brush;
use crate::values::names::name;

/// Two values of `DirectionalLight3D.sky_mode`.
const LIGHT_AND_SKY: i64 = 0;
const LIGHT_ONLY: i64 = 1;

pub(super) fn can_paint(target: &Gd<Node>) -> bool {
    Kind::of(target).properties().is_some()
}

pub(super) fn paint(brush: Brush, target: &Gd<Node>, look: Look) {
    if let Some((color, energy)) = Kind::of(target).properties() {
        brush.set(target, color, look.color);
        if let Some(energy) = energy {
            brush.set(target, energy, look.energy);
        }
    }
}

pub(super) fn can_be_moon(node: &Gd<Node>) -> bool {
    matches!(Kind::of(node), Kind::Node3D | Kind::Light3D | Kind::Light2D)
}

/// Godot's own skies draw each light as a sun, so a faint one is a dark blot on them.
pub(super) fn keep_out_of_plain_sky(brush: Brush, light: &mut Gd<Node3D>) {
    if light.get(&name("sky_mode")) != LIGHT_AND_SKY.to_variant() || !light.is_inside_tree() {
        return;
    }
    let world = light.call(&name("get_world_3d"), &[]).try_to().ok();
    let path = ["environment", "sky", "sky_material"];
    let material = world.and_then(|world| path.into_iter().try_fold(world, part_of));
    let is_plain =
        |it: Gd<Object>| it.is_class("ProceduralSkyMaterial") || it.is_class("PhysicalSkyMaterial");
    if material.is_some_and(is_plain) {
        brush.set(light, "sky_mode", LIGHT_ONLY);
    }
}

/// Returns the `Environment` of a `WorldEnvironment`.
pub(super) fn environment_of(node: Gd<Node>) -> Option<Gd<Object>> {
    let is_world = node.is_instance_valid() && Kind::of(&node) == Kind::WorldEnvironment;
    is_world.then(|| part_of(node.upcast(), "environment"))?
}

fn part_of(object: Gd<Object>, property: &str) -> Option<Gd<Object>> {
    object.get(&name(property)).try_to().ok()
}

/// A light that is off while the sun is below the horizon, with the energy to give back to it.
pub(super) struct DimmedSun {
    node: Gd<Node3D>,
    energy: Variant,
}

impl DimmedSun {
    /// Turns `sun` off, if it is a light. `earlier` is what came of doing so in the last frame.
    pub(super) fn dim(brush: Brush, sun: Gd<Node3D>, earlier: Option<Self>) -> Option<Self> {
        if !sun.is_instance_valid() || Kind::of(&sun) != Kind::Light3D {
            return None;
        }
        let energy = sun.get(&name("light_energy"));
        if energy == 0.0.to_variant() {
            return earlier;
        }
        brush.set(&sun, "light_energy", 0.0);
        (brush == Brush::Lasting).then_some(Self { node: sun, energy })
    }

    pub(super) fn is_of(&self, sun: Option<&Gd<Node3D>>) -> bool {
        self.node.is_instance_valid() && sun == Some(&self.node)
    }

    pub(super) fn restore(self) {
        Brush::Lasting.set(&self.node, "light_energy", self.energy);
    }
}
