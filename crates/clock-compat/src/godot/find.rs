//! Picks the add-on's nodes and resources out of a file.

use std::collections::HashSet;
use std::path::Path;

use super::class::{self, Class};
use super::object::Object;
use super::project::Project;
use super::scenes::Scenes;
use crate::error::Error;
use crate::input::text;
use crate::report::Report;

/// Those of the add-on's nodes. An instance that sets none of them is the same as its scene.
const NODE_PROPERTIES: [&str; 7] = [
    "time_scale",
    "clocks",
    "auto_increment_time",
    "drive_mode",
    "calendar",
    "time_state",
    "times_of_day",
];

/// The add-on's nodes and resources in one file. A node that it instances unchanged is left to the
/// scene that defines it, if that `is_input`.
pub(super) fn find_objects<'a>(
    project: &'a Project,
    scenes: &mut Scenes<'a>,
    path: &Path,
    is_input: &dyn Fn(&Path) -> bool,
    report: &mut Report,
) -> Result<Vec<Object<'a>>, Error> {
    let document = project.load(path)?;
    let scene = scenes.get(path, report)?;
    let is_listed_elsewhere = |node: &Object<'_>| {
        let defining = node
            .layers()
            .find(|layer| layer.has("script") || stated_key(layer).is_some());
        defining.is_some_and(|layer| {
            let file = layer.document().path.as_path();
            file != path && is_input(file)
        })
    };
    let nodes = scene
        .nodes
        .iter()
        .filter(|node| node.class().is_some_and(Class::is_node));
    let known_paths: HashSet<&str> = nodes.clone().map(Object::node_path).collect();
    let mut objects: Vec<Object<'a>> = nodes
        .filter(|node| !is_listed_elsewhere(node))
        .cloned()
        .collect();

    for section in document.sections(&["node", "resource", "sub_resource"])? {
        let section = section?;
        let object = Object::new(project, &document, &section)?;
        if section.tag != "node" {
            objects.extend(
                object
                    .class()
                    .is_some_and(|class| !class.is_node())
                    .then_some(object),
            );
        } else if let Some(key) =
            stated_key(&object).filter(|_| !known_paths.contains(object.node_path()))
        {
            warn_of_stray_node(
                &object.with_instanced_scenes()?,
                key,
                !known_paths.is_empty(),
                report,
            );
        }
    }
    Ok(objects)
}

fn stated_key(node: &Object<'_>) -> Option<&'static str> {
    NODE_PROPERTIES.into_iter().find(|key| node.has(key))
}

/// For a node that states `key` as a host would, but is not known to be one.
fn warn_of_stray_node(node: &Object<'_>, key: &str, is_beside_host: bool, report: &mut Report) {
    let is_made = node.layers().any(|layer| {
        ["type", "instance"]
            .iter()
            .any(|it| layer.section().attribute(it).is_some())
    });
    // Cars have a drive_mode too, so it takes some sign of time.
    if !is_made && is_beside_host {
        node.warn(
            key,
            "was left out: it overrides a node that was not found in the instanced scene",
            report,
        );
    } else if node.has("auto_increment_time") || speaks_of_time(&node.script_path()) {
        node.warn(
            key,
            "was left out: its node's script is not known to extend a host's",
            report,
        );
    }
}

pub(super) fn mentions_add_on(path: &Path) -> bool {
    text::read_bytes(path)
        .is_ok_and(|bytes| class::is_mentioned_in(&String::from_utf8_lossy(&bytes)))
}

fn speaks_of_time(script: &str) -> bool {
    let name = script.rsplit('/').next().unwrap_or_default().to_lowercase();
    ["time", "clock", "host"]
        .iter()
        .any(|word| name.contains(word))
}
