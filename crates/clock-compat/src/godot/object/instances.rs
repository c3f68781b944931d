//! Follows a node into the scenes that it is an instance of.

use std::path::PathBuf;
use std::rc::Rc;

use super::Object;
use super::references::cycle;
use crate::error::{Error, ErrorKind};
use crate::godot::text_format::document::Document;
use crate::godot::text_format::value::Value;
use crate::place::Place;

const MOST_INSTANCES: usize = 32;

impl Object<'_> {
    /// This node, with the properties that it has from the scenes that it is an instance of.
    pub(in crate::godot) fn with_instanced_scenes(mut self) -> Result<Self, Error> {
        let mut document = Rc::clone(self.document());
        let mut path = document.node_path(self.section())?;
        let mut seen: Vec<PathBuf> = vec![document.path.clone()];
        while let Some((reference, inner_path, place)) = instance_around(&document, &path)? {
            let scene = self
                .project
                .resolve(&reference, &document.path)
                .map_err(|error| error.at(&place))?;
            if seen.contains(&scene) {
                return Err(cycle(&reference).at(&place));
            }
            if seen.len() == MOST_INSTANCES {
                let message =
                    format_args!("scenes are instanced past the limit of {MOST_INSTANCES} levels");
                return Err(Error::new(ErrorKind::LimitExceeded, message).at(&place));
            }
            (document, path) = (self.project.load(&scene)?, inner_path);
            self.layers.extend(
                document
                    .find("node", &path)
                    .map(|section| (Rc::clone(&document), section)),
            );
            seen.push(scene);
        }
        self.with_script()
    }
}

/// The instanced scene that the node at `path` comes from, the node's path in it, and the line that
/// says so.
fn instance_around(
    document: &Document,
    path: &str,
) -> Result<Option<(String, String, Place)>, Error> {
    let ancestors = path
        .rmatch_indices('/')
        .take(256)
        .map(|(slash, _)| (&path[..slash], &path[slash + 1..]));
    // Each candidate is a node that may be the instance, with the way from it to `path`, nearest
    // first.
    let candidates = [(path, ".")]
        .into_iter()
        .chain(ancestors)
        .chain([(".", path)]);
    for (outer, inner) in candidates {
        let Some(node) = document
            .find("node", outer)
            .map(|section| &document.sections[section])
        else {
            continue;
        };
        if let Some(field) = node.attribute("instance") {
            let place = document.place(field.line);
            let Value::External(id) = document.value(field)? else {
                break;
            };
            let reference = document
                .external_path(&id)
                .map_err(|error| error.at(&place))?;
            // An imported model is instanced too, and has no scripts.
            return Ok(reference
                .ends_with("scn")
                .then(|| (reference, inner.into(), place)));
        }
        // A node with a type is made in this scene, so nothing at or under it comes from further
        // out.
        if node.attribute("type").is_some() {
            break;
        }
    }
    Ok(None)
}
