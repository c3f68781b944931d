//! Converts a project's scenes and resources, as drafts.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::companion;
use super::copy::Plan;
use super::new_classes::{is_new_class, successor};
use super::rewriter::{Rewriter, externals};
use super::script_lines::{Script, ScriptChecker};
use super::second_generation::ClockIds;
use crate::error::{Error, ErrorKind};
use crate::godot::class::Class;
use crate::godot::find::{find_objects, mentions_add_on};
use crate::godot::object::Object;
use crate::godot::save::Save;
use crate::godot::scenes::Scenes;
use crate::godot::text_format::document::Document;
use crate::godot::text_format::value::Value;
use crate::input::folder::{extension, is_scene};
use crate::input::text;
use crate::place::Place;
use crate::report::Report;

/// What the scenes and resources hold of the old add-on.
#[derive(Default)]
pub(super) struct Contents<'a> {
    objects: Vec<Object<'a>>,
    /// The files that each scene or resource refers to, with the positions of those references.
    references: BTreeMap<PathBuf, Vec<(usize, PathBuf)>>,
    /// The source and first line of each script that is built into a file.
    built_in_scripts: Vec<(PathBuf, String, usize)>,
}

impl Contents<'_> {
    pub(super) fn has_systems(&self) -> bool {
        let mut classes = self.objects.iter().map(Object::class);
        classes.any(|class| class == Some(Class::GameTimeSystem))
    }

    /// The names of the nodes that are hosts.
    pub(super) fn host_names(&self) -> impl Iterator<Item = String> {
        let is_host = |it: &&Object<'_>| it.class().and_then(successor) == Some("TimeHost");
        let hosts = self.objects.iter().filter(is_host);
        hosts.filter_map(|host| host.document().attribute(host.section(), "name").ok())
    }

    pub(super) fn check_scripts(&self, checker: &ScriptChecker<'_>, report: &mut Report) {
        for (path, source, first_line) in &self.built_in_scripts {
            let first_line = *first_line;
            checker.check(
                &Script {
                    source,
                    path,
                    first_line,
                },
                report,
            );
        }
    }
}

impl<'a> Rewriter<'a> {
    /// Reads `files`, and all that they refer to, even in the add-on's folder or a hidden one.
    pub(super) fn read(&mut self, files: &[PathBuf]) -> Result<Contents<'a>, Error> {
        let mut contents = Contents::default();
        let mut scenes = Scenes::new(self.project);
        let mut pending: Vec<PathBuf> = files.iter().rev().cloned().collect();
        // Every file that a node can come from gets its turn, so each lists just its own.
        let mut seen: HashSet<PathBuf> = files.iter().cloned().collect();
        while let Some(path) = pending.pop() {
            let document = match self.project.load(&path) {
                Ok(document) => document,
                Err(error) => {
                    self.pass_over(&path, error)?;
                    continue;
                }
            };
            let references =
                externals(self.project, &document)?
                    .into_iter()
                    .filter_map(|external| {
                        let target = self.project.resolve(&external.reference, &path).ok()?;
                        Some((external.position, target))
                    });
            let references: Vec<(usize, PathBuf)> = references.collect();
            for (_, target) in &references {
                if is_scene(&extension(target)) && seen.insert(target.clone()) {
                    pending.push(target.clone());
                }
            }
            contents.references.insert(path.clone(), references);
            if let Err(error) = self.read_document(&document, &mut scenes, &mut contents) {
                self.pass_over(&path, error)?;
            }
        }
        Ok(contents)
    }

    fn read_document(
        &mut self,
        document: &Rc<Document>,
        scenes: &mut Scenes<'a>,
        contents: &mut Contents<'a>,
    ) -> Result<(), Error> {
        // These warn of what settings cannot hold, and of files that get their own turn here.
        let unheard = &mut Report::default();
        let path = &document.path;
        let found = find_objects(self.project, scenes, path, &|_| true, unheard)?;
        let scene = scenes.get(path, unheard)?;
        self.report_connections(document, &scene.nodes)?;
        for node in scene.nodes.iter().filter(|it| it.class().is_none()) {
            if node.document().path == *path && node.section().property("script").is_some() {
                let message = "replaces a script of the old add-on, but the node now has that \
                    class whatever its script";
                node.warn("script", message, &mut self.report);
            }
        }
        for section in document.sections(&["sub_resource", "resource"])? {
            let section = section?;
            if let Some(field) = section.property("script/source")
                && let Ok(Value::Text(source)) = document.value(field)
            {
                contents
                    .built_in_scripts
                    .push((path.clone(), source, field.line));
            }
        }

        let found: Vec<Object<'a>> = found.into_iter().filter(|it| self.is_old(it)).collect();
        if !found.is_empty() || self.refers_to_add_on(document)? {
            self.draft(document);
        }
        contents.objects.extend(found);
        Ok(())
    }

    /// Whether an object is neither the game's own nor converted already.
    fn is_old(&self, object: &Object<'_>) -> bool {
        let is_new = object.layers().any(|layer| {
            let document = layer.document();
            let is_main = layer.section().tag == "resource";
            let section = if is_main {
                &document.header
            } else {
                layer.section()
            };
            document
                .attribute(section, "type")
                .is_ok_and(|it| is_new_class(&it))
        });
        let is_namesake = object.class().is_some_and(|it| self.add_on.is_namesake(it));
        !is_new && (!is_namesake || self.add_on.owns_script_of(object))
    }

    /// A file that cannot be read is copied as it is, unless it is text that uses the add-on.
    fn pass_over(&mut self, path: &Path, error: Error) -> Result<(), Error> {
        let place = Place::file(&self.project.name_of(path));
        if error.kind() == ErrorKind::Binary && *error.place() == place {
            if may_hold_a_script(path) {
                let message = "was copied as it is; if it uses the old add-on, save it as .tscn \
                    or .tres in the old project, and convert again";
                self.report.warn(&place, "binary file", message);
            }
        } else if mentions_add_on(path) {
            return Err(error);
        } else {
            self.report.skipped(&error);
        }
        Ok(())
    }

    pub(super) fn convert(&mut self, contents: &Contents<'a>, saves: &[Save]) -> Result<(), Error> {
        let objects = &contents.objects;
        let of_class = |class| objects.iter().filter(move |it| it.class() == Some(class));
        // An object's users know more of it than it does itself, so they go first.
        let mut ids = ClockIds::new();
        of_class(Class::TimeHost).try_for_each(|host| self.convert_host(host, &mut ids))?;
        self.convert_systems(objects, saves)?;
        of_class(Class::TimeState).try_for_each(|state| self.convert_state(state))?;
        of_class(Class::GameClock).try_for_each(|clock| self.convert_clock(clock, None))?;
        of_class(Class::GameCalendar).try_for_each(|it| self.convert_calendar(it, None))?;
        of_class(Class::TimeScale).try_for_each(|scale| self.convert_scale(scale))?;

        let drafts = self.drafts.values();
        let documents: Vec<Rc<Document>> = drafts.map(|it| Rc::clone(&it.document)).collect();
        for document in &documents {
            self.remove_old_scripts(document)?;
        }
        self.report.withdraw(&self.carried_over);
        Ok(())
    }

    /// Adds the drafts to the plan, and the files in the add-on's folder that `files` still
    /// need.
    pub(super) fn finish(
        mut self,
        contents: &Contents<'_>,
        files: &[PathBuf],
        plan: &mut Plan,
    ) -> Report {
        let mut pending: Vec<&PathBuf> = files.iter().collect();
        let mut seen: HashSet<&PathBuf> = files.iter().collect();
        while let Some(path) = pending.pop() {
            if self.add_on.holds(path) {
                let message = "is the old add-on's, but was kept, since the project uses it";
                let place = Place::file(&self.project.name_of(path));
                self.report.warn(&place, "file", message);
                let companions = ["", ".import", ".uid"].map(|ending| companion(path, ending));
                plan.kept.extend(companions);
            }
            let draft = self.drafts.get(path);
            for (position, target) in contents.references.get(path).into_iter().flatten() {
                if draft.is_none_or(|it| it.has_section(*position)) && seen.insert(target) {
                    pending.push(target);
                }
            }
        }
        plan.drafts = self.drafts;
        self.report
    }
}

/// A binary file names its scripts in plain text, unless it is compressed.
fn may_hold_a_script(path: &Path) -> bool {
    let Ok(bytes) = text::read_bytes(path) else {
        return true;
    };
    extension(path) == "scn"
        || !bytes.starts_with(b"RSRC")
        || bytes.windows(6).any(|window| window == b"Script")
}
