//! Follows a node into the scenes that it is an instance of.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Object;
use super::references::cycle;
use crate::error::{Error, ErrorKind};
use crate::godot::project::Project;
use crate::godot::text_format::document::Document;
use crate::godot::text_format::syntax::Section;
use crate::godot::text_format::value::Value;
use crate::input::folder::extension;
use crate::place::Place;

pub(in crate::godot) const MOST_LEVELS: usize = 128;

/// The scene that a node instances or, if the node is the root, that its file inherits.
pub(in crate::godot) struct Instance {
    pub(in crate::godot) reference: String,
    pub(in crate::godot) place: Place,
}

impl Instance {
    pub(in crate::godot) fn of(
        project: &Project,
        document: &Document,
        node: &Section,
    ) -> Result<Option<Self>, Error> {
        let field = node
            .attribute("instance")
            .or(node.attribute("instance_placeholder"));
        let Some(field) = field else {
            return Ok(None);
        };
        let place = document.place(field.line);
        let reference = match document.value(field)? {
            Value::External(id) => project
                .external_path(document, &id)
                .map_err(|error| error.at(&place))?,
            Value::Text(reference) => reference,
            _ => return Ok(None),
        };
        // An imported model is instanced too, and has no scripts.
        let is_scene =
            reference.starts_with("uid://") || extension(Path::new(&reference)).ends_with("scn");
        Ok(is_scene.then_some(Self { reference, place }))
    }
}

impl Object<'_> {
    /// This node as `scene` has it, where its own scene is the node at `root`.
    pub(in crate::godot) fn instanced_at(
        &self,
        scene: &Rc<Document>,
        root: &str,
    ) -> Result<Self, Error> {
        let node_path = match (root, self.node_path.as_str()) {
            (".", path) | (path, ".") => path.into(),
            (root, path) => format!("{root}/{path}"),
        };
        let steps = 8 + self.layers.len() + node_path.len() / 8;
        self.project
            .spend(steps)
            .map_err(|error| error.at(&Place::file(&scene.name)))?;
        Ok(Self {
            scene: Rc::clone(scene),
            node_path,
            ..self.clone()
        })
    }

    /// Lets a later section act on this node, after all that did so far.
    pub(in crate::godot) fn override_with(
        &mut self,
        document: &Rc<Document>,
        section: &Rc<Section>,
    ) -> Result<(), Error> {
        self.layers
            .insert(0, (Rc::clone(document), Rc::clone(section)));
        let steps = self
            .layers
            .iter()
            .map(|(_, section)| 1 + section.properties.len() / 32);
        self.project
            .spend(steps.sum())
            .map_err(|error| error.at(&self.place()))?;
        *self = self.clone().with_script()?;
        Ok(())
    }

    /// What each of its sections states alone, from the last to act to the first.
    pub(in crate::godot) fn layers(&self) -> impl Iterator<Item = Self> {
        self.layers.iter().map(|layer| Self {
            project: self.project,
            layers: vec![layer.clone()],
            scene: Rc::clone(&self.scene),
            node_path: self.node_path.clone(),
            referrers: Vec::new(),
            script: self.script,
        })
    }

    /// This node, with the properties that it has from the scenes that it is an instance of.
    pub(in crate::godot) fn with_instanced_scenes(mut self) -> Result<Self, Error> {
        let mut document = Rc::clone(self.document());
        let mut path = self.node_path.clone();
        let mut seen: Vec<PathBuf> = vec![document.path.clone()];
        while let Some((instance, inner_path)) = instance_around(self.project, &document, &path)? {
            let here = |error: Error| error.at(&instance.place);
            let scene = self
                .project
                .resolve(&instance.reference, &document.path)
                .map_err(here)?;
            if seen.contains(&scene) {
                return Err(here(cycle(&instance.reference)));
            }
            if seen.len() > MOST_LEVELS {
                return Err(here(too_deep()));
            }
            self.project.spend(8 + path.len() / 8).map_err(here)?;
            (document, path) = (self.project.load(&scene)?, inner_path);
            self.layers.extend(
                document
                    .find("node", &path)?
                    .map(|section| (Rc::clone(&document), section)),
            );
            seen.push(scene);
        }
        self.with_script()
    }
}

/// The instance that the node at `path` comes from, and the node's path in it.
fn instance_around(
    project: &Project,
    document: &Document,
    path: &str,
) -> Result<Option<(Instance, String)>, Error> {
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
        let Some(node) = document.find("node", outer)? else {
            continue;
        };
        if let Some(instance) = Instance::of(project, document, &node)? {
            return Ok(Some((instance, inner.into())));
        }
        // A model, or a node with a type, is made in this scene, so nothing at or under it comes
        // from further out.
        if node
            .attribute("instance")
            .or(node.attribute("type"))
            .is_some()
        {
            break;
        }
    }
    Ok(None)
}

pub(in crate::godot) fn too_deep() -> Error {
    let message = format!("scenes are instanced past the limit of {MOST_LEVELS} levels");
    Error::new(ErrorKind::LimitExceeded, message)
}
