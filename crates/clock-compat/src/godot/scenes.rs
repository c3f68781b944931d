//! Lists the add-on's nodes in a scene, with those that its instanced and inherited scenes bring.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::class::Class;
use super::object::Object;
use super::object::instances::{Instance, MOST_LEVELS, too_deep};
use super::object::references::cycle;
use super::project::Project;
use super::text_format::document::Document;
use super::text_format::syntax::Section;
use crate::error::{Error, ErrorKind};
use crate::report::Report;

/// Scenes that each instance the next twice double their nodes at every level.
const MOST_NODES: usize = 10_000;

#[derive(Default)]
pub(super) struct Scene<'a> {
    /// Each node that has a script of the add-on, or had one in the scene that it comes from.
    pub(super) nodes: Vec<Object<'a>>,
    /// The levels of scenes within it.
    levels: usize,
}

/// Works each scene out once, however often it is instanced.
pub(super) struct Scenes<'a> {
    project: &'a Project,
    done: HashMap<PathBuf, Result<Rc<Scene<'a>>, Error>>,
    /// The scenes being worked out, each an instance in the one before.
    open: Vec<PathBuf>,
}

impl<'a> Scenes<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self {
            project,
            done: HashMap::new(),
            open: Vec::new(),
        }
    }

    pub(super) fn get(&mut self, path: &Path, report: &mut Report) -> Result<Rc<Scene<'a>>, Error> {
        if let Some(scene) = self.done.get(path) {
            return scene.clone();
        }
        let document = self.project.load(path)?;
        self.open.push(path.into());
        let scene = self.unfold(&document, report).map(Rc::new);
        self.open.pop();
        self.done.insert(path.into(), scene.clone());
        scene
    }

    /// Goes through the sections in file order, as Godot does, so an override finds its base made.
    fn unfold(&mut self, document: &Rc<Document>, report: &mut Report) -> Result<Scene<'a>, Error> {
        let mut scene = Scene::default();
        let mut instanced: HashMap<String, usize> = HashMap::new();
        for section in document.sections(&["node"])? {
            let section = &section?;
            let path = document.node_path(section)?;
            let inner = self.instanced_by(document, section, report)?;
            if let Some(inner) = &inner {
                scene.levels = scene.levels.max(inner.levels + 1);
                for node in &inner.nodes {
                    let node = node.instanced_at(document, &path)?;
                    instanced.insert(node.node_path().into(), scene.nodes.len());
                    scene.nodes.push(node);
                }
            }
            let is_override = inner.is_some() || section.attribute("type").is_none();
            if let Some(&index) = instanced.get(&path).filter(|_| is_override) {
                scene.nodes[index].override_with(document, section)?;
            } else {
                let node = Object::new(self.project, document, section)?;
                if node.class().is_some_and(Class::is_node) {
                    scene.nodes.push(node.with_instanced_scenes()?);
                }
            }
            if scene.levels > MOST_LEVELS {
                return Err(too_deep().at(&document.place(section.line)));
            }
            if scene.nodes.len() > MOST_NODES {
                let message = format!(
                    "the scene unfolds to more than the limit of {MOST_NODES} of the add-on's nodes"
                );
                let error = Error::new(ErrorKind::LimitExceeded, message);
                return Err(error.at(&document.place(section.line)));
            }
        }
        Ok(scene)
    }

    /// The scene that a node is an instance of. Most have nothing to do with time, so one that
    /// cannot be read is only a warning.
    fn instanced_by(
        &mut self,
        document: &Document,
        section: &Section,
        report: &mut Report,
    ) -> Result<Option<Rc<Scene<'a>>>, Error> {
        let instance = Instance::of(self.project, document, section);
        let scene = instance.and_then(|instance| {
            instance
                .map(|it| self.enter(&it, document, report))
                .transpose()
        });
        match scene {
            Err(error) if !is_endless(&error) => {
                report.skipped(&error);
                Ok(None)
            }
            scene => scene,
        }
    }

    fn enter(
        &mut self,
        instance: &Instance,
        from: &Document,
        report: &mut Report,
    ) -> Result<Rc<Scene<'a>>, Error> {
        let here = |error: Error| error.at(&instance.place);
        let path = self
            .project
            .resolve(&instance.reference, &from.path)
            .map_err(here)?;
        if let Some(scene) = self.done.get(&path) {
            return scene.clone();
        }
        if self.open.contains(&path) {
            return Err(here(cycle(&instance.reference)));
        }
        if self.open.len() > MOST_LEVELS {
            return Err(here(too_deep()));
        }
        // A file that is too large to read is refused for its own sake, not for its nesting.
        if let Err(error) = self.project.load(&path) {
            report.skipped(&error);
            return Ok(Rc::default());
        }
        self.get(&path, report)
    }
}

fn is_endless(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::ReferenceCycle | ErrorKind::LimitExceeded
    )
}
