//! Picks the add-on's nodes and resources out of a file.

use std::path::Path;

use super::class;
use super::object::Object;
use super::project::Project;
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

/// The add-on's nodes and resources in one file.
pub(super) fn find_objects<'a>(
    project: &'a Project,
    path: &Path,
    report: &mut Report,
) -> Result<Vec<Object<'a>>, Error> {
    let document = project.load(path)?;
    let mut objects: Vec<Object<'a>> = Vec::new();
    for (position, section) in document.sections.iter().enumerate() {
        let is_node = section.tag == "node";
        if !is_node && section.tag != "resource" && section.tag != "sub_resource" {
            continue;
        }
        let mut object = Object::new(project, &document, position)?;
        let stated = NODE_PROPERTIES
            .into_iter()
            .find(|key| is_node && object.has(key));
        if is_node && (stated.is_some() || object.class().is_some()) {
            object = object.with_instanced_scenes()?;
        }
        match (object.class(), stated) {
            (Some(class), _) if class.is_node() == is_node => objects.push(object),
            // Cars have a drive_mode too, so it takes a name that speaks of time.
            (_, Some(key))
                if object.has("auto_increment_time") || speaks_of_time(&object.script_path()) =>
            {
                object.warn(
                    key,
                    "was left out: its node's script is not known to extend a host's",
                    report,
                );
            }
            _ => {}
        }
    }
    Ok(objects)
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
