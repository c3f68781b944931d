//! Looking through what a scene or a resource stores.

use std::collections::HashSet;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// Returns `root` and each resource that it leads to through those that are `wanted`. A scene keeps
/// the values of all its nodes in one stored property, so this reaches those too.
pub(crate) fn resources_in(
    root: &Gd<Resource>,
    wanted: impl Fn(&Gd<Resource>) -> bool,
) -> Vec<Gd<Resource>> {
    let (mut seen, mut values) = (HashSet::new(), vec![root.to_variant()]);
    let mut resources = Vec::new();
    while let Some(value) = values.pop() {
        match value.get_type() {
            VariantType::ARRAY => values.extend(value.to::<AnyArray>().iter_shared()),
            VariantType::DICTIONARY => {
                let entries: AnyDictionary = value.to();
                values.extend(entries.iter_shared().flat_map(<[Variant; 2]>::from));
            }
            VariantType::OBJECT => {
                if let Ok(resource) = value.try_to::<Gd<Resource>>()
                    && (resource == *root || wanted(&resource))
                    && seen.insert(resource.instance_id())
                {
                    values.extend(stored_values(&resource));
                    resources.push(resource);
                }
            }
            _ => {}
        }
    }
    resources
}

/// Returns whether the script of `node` has this `class_name`, or extends one that has.
pub(crate) fn has_script(node: &Gd<Node>, class: &str) -> bool {
    std::iter::successors(node.get_script(), |it| it.get_base_script())
        .any(|script| script.get_global_name() == class)
}

pub(crate) fn has_own_file(resource: &Gd<Resource>) -> bool {
    let path = resource.get_path();
    !path.is_empty() && !path.contains("::")
}

fn stored_values(resource: &Gd<Resource>) -> Vec<Variant> {
    let properties = resource.get_property_list();
    let stored = properties.iter_shared().filter_map(|property| {
        let usage: PropertyUsageFlags = property.get("usage")?.try_to().ok()?;
        let name: GString = property.get("name")?.try_to().ok()?;
        (usage.is_set(PropertyUsageFlags::STORAGE)).then(|| resource.get(&StringName::from(&name)))
    });
    stored.collect()
}
