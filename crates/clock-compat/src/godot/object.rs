//! A node or a resource, with its properties read by type and its references followed.

use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;

use clock_calendar::__private::names::quote;

use super::class::{Class, ScriptClass};
use super::document::Document;
use super::project::Project;
use super::syntax::{Field, Section};
use super::value::Value;
use crate::report::Place;
use crate::text::whole;
use crate::{Error, ErrorKind, Report, names};

/// A file, and the position of a section in it.
pub(super) type ObjectId = (PathBuf, usize);
type Layer = (Rc<Document>, usize);

const MOST_INSTANCES: usize = 32;
/// Godot's own bookkeeping, which says nothing about time.
const BOOKKEEPING: [&str; 5] = [
    "script",
    "resource_name",
    "resource_local_to_scene",
    "resource_scene_unique_id",
    "unique_name_in_owner",
];

#[derive(Clone)]
pub(super) struct Object<'a> {
    project: &'a Project,
    /// Its own section, and then those that it overrides in instanced scenes.
    layers: Vec<Layer>,
    /// The objects through which it was reached.
    referrers: Vec<ObjectId>,
    pub(super) script: ScriptClass,
}

impl<'a> Object<'a> {
    pub(super) fn new(
        project: &'a Project,
        document: &Rc<Document>,
        section: usize,
    ) -> Result<Self, Error> {
        let layers = vec![(Rc::clone(document), section)];
        Self {
            project,
            layers,
            referrers: Vec::new(),
            script: ScriptClass::Unknown,
        }
        .with_script()
    }

    /// This node, with the properties that it has from the scenes that it is an instance of.
    pub(super) fn with_instanced_scenes(mut self) -> Result<Self, Error> {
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

    pub(super) fn class(&self) -> Option<Class> {
        self.script.class()
    }

    pub(super) fn id(&self) -> ObjectId {
        (self.document().path.clone(), self.layers[0].1)
    }

    pub(super) fn document(&self) -> &Rc<Document> {
        &self.layers[0].0
    }

    pub(super) fn section(&self) -> &Section {
        &self.document().sections[self.layers[0].1]
    }

    pub(super) fn place(&self) -> Place {
        self.document().place(self.section().line)
    }

    /// The line that states `key`, or else the object's first.
    pub(super) fn place_of(&self, key: &str) -> Place {
        self.field(key).map_or_else(
            || self.place(),
            |(document, field)| document.place(field.line),
        )
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.field(key).is_some()
    }

    /// `key` as a report names it.
    pub(super) fn label(&self, key: &str) -> String {
        self.class()
            .map_or_else(|| key.into(), |class| format!("{class:?}.{key}"))
    }

    /// The path of its script, which is empty if it has none.
    pub(super) fn script_path(&self) -> String {
        match self.value("script") {
            Ok(Some((document, Value::External(id)))) => {
                document.external_path(&id).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>, Error> {
        self.read(key, "true or false", |value| {
            if let Value::Flag(flag) = value {
                Some(flag)
            } else {
                None
            }
        })
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        self.read(key, "a number", |value| {
            if let Value::Number(number) = value {
                Some(number)
            } else {
                None
            }
        })
    }

    pub(super) fn count(&self, key: &str) -> Result<Option<u32>, Error> {
        self.read(key, "a whole number from 0 to 2^32 - 1", |value| {
            as_whole(&value)?.try_into().ok()
        })
    }

    /// Its text, which is empty if it is absent.
    pub(super) fn text(&self, key: &str) -> Result<String, Error> {
        Ok(self.read(key, "text", Value::into_id)?.unwrap_or_default())
    }

    /// The text of `key`, made fit to be a name.
    pub(super) fn name(
        &self,
        key: &str,
        fallback: &str,
        report: &mut Report,
    ) -> Result<String, Error> {
        Ok(names::usable(
            &self.text(key)?,
            fallback,
            &self.place_of(key),
            &self.label(key),
            report,
        ))
    }

    pub(super) fn child(&self, key: &str, class: Class) -> Result<Option<Self>, Error> {
        self.value(key)?
            .map(|(document, value)| self.follow(key, document, &value, class))
            .transpose()
    }

    /// The resources in a list. An empty slot is left out, with a warning.
    pub(super) fn children(
        &self,
        key: &str,
        class: Class,
        report: &mut Report,
    ) -> Result<Vec<Self>, Error> {
        let Some((document, value)) = self.value(key)? else {
            return Ok(Vec::new());
        };
        let Value::List(items) = value else {
            return Err(self.must_be(key, "a list"));
        };
        if items.contains(&Value::Null) {
            self.warn(key, "has an empty slot, which was left out", report);
        }
        items
            .iter()
            .filter(|item| **item != Value::Null)
            .map(|item| self.follow(key, document, item, class))
            .collect()
    }

    /// The resources in a dictionary whose keys are whole numbers.
    pub(super) fn numbered(
        &self,
        key: &str,
        class: Class,
        report: &mut Report,
    ) -> Result<Vec<(i64, Self)>, Error> {
        let wrong_type = || self.must_be(key, "a dictionary whose keys are whole numbers");
        let Some((document, value)) = self.value(key)? else {
            return Ok(Vec::new());
        };
        let Value::Dictionary(entries) = value else {
            return Err(wrong_type());
        };
        if entries.iter().any(|entry| entry.1 == Value::Null) {
            self.warn(key, "has an empty slot, which was left out", report);
        }
        (entries.iter().filter(|entry| entry.1 != Value::Null))
            .map(|(number, item)| {
                Ok((
                    as_whole(number).ok_or_else(wrong_type)?,
                    self.follow(key, document, item, class)?,
                ))
            })
            .collect()
    }

    pub(super) fn warn(&self, key: &str, message: impl Display, report: &mut Report) {
        report.warn(&self.place_of(key), self.label(key), message);
    }

    /// Warns of all that the files state about it beyond the properties in `read`.
    pub(super) fn warn_of_the_rest(&self, read: &[&str], report: &mut Report) {
        if let ScriptClass::Guessed(class) = self.script {
            let message = format_args!(
                "is not in the project, and was taken by its name to extend {class:?}"
            );
            report.warn(&self.place_of("script"), self.script_path(), message);
        }
        for (document, section) in &self.layers {
            if !document.ends_with_line_break() {
                let message = "has no line break, so check that the file is not cut off";
                report.warn(&Place::file(&document.name), "the last line", message);
            }
            for Field { key, line, .. } in &document.sections[*section].properties {
                if !read.contains(&key.as_str())
                    && !BOOKKEEPING.contains(&key.as_str())
                    && !key.starts_with("metadata/_")
                {
                    report.warn(
                        &document.place(*line),
                        self.label(key),
                        "has no counterpart, and was left out",
                    );
                }
            }
        }
    }

    fn with_script(mut self) -> Result<Self, Error> {
        let script = self
            .field("script")
            .map(|(document, field)| (document, document.value(field)));
        let class = match script {
            Some((document, value)) => script_class(self.project, document, value?),
            None => Ok(ScriptClass::Unknown),
        };
        self.script = class.map_err(|error| error.during("script").at(&self.place_of("script")))?;
        if self.script == ScriptClass::Unknown && self.section().tag == "resource" {
            let name = self
                .document()
                .attribute(&self.document().sections[0], "script_class")?;
            self.script = Class::named(&name).map_or(ScriptClass::Unknown, ScriptClass::Known);
        }
        Ok(self)
    }

    fn field(&self, key: &str) -> Option<(&Rc<Document>, &Field)> {
        self.layers.iter().find_map(|(document, section)| {
            Some((document, document.sections[*section].property(key)?))
        })
    }

    /// The value of `key` unless it is null, and the file whose ids it uses.
    fn value(&self, key: &str) -> Result<Option<(&Rc<Document>, Value)>, Error> {
        let Some((document, field)) = self.field(key) else {
            return Ok(None);
        };
        self.project
            .spend(1 + field.value.len() / 32)
            .map_err(|error| error.at(&self.place()))?;
        Ok(Some((document, document.value(field)?)).filter(|(_, value)| *value != Value::Null))
    }

    fn read<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl Fn(Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.value(key)?
            .map(|(_, value)| convert(value).ok_or_else(|| self.must_be(key, expected)))
            .transpose()
    }

    pub(super) fn must_be(&self, key: &str, expected: impl Display) -> Error {
        let given = self
            .field(key)
            .map_or("missing".into(), |(document, field)| {
                quote(document.raw(field))
            });
        Error::invalid(format_args!(
            "{} is {given}, but must be {expected}",
            self.label(key)
        ))
        .at(&self.place_of(key))
    }

    fn follow(
        &self,
        key: &str,
        document: &Rc<Document>,
        reference: &Value,
        class: Class,
    ) -> Result<Self, Error> {
        let here = |error: Error| error.during(self.label(key)).at(&self.place_of(key));
        let wrong_class = || self.must_be(key, format_args!("of the class {class:?}"));
        let (target, section, name) = match reference {
            Value::Internal(id) => (
                Rc::clone(document),
                document.require("sub_resource", id).map_err(here)?,
                quote(id),
            ),
            Value::External(id) => {
                let path = document.external_path(id).map_err(here)?;
                let target = self
                    .project
                    .load(&self.project.resolve(&path, &document.path).map_err(here)?)?;
                let section = target.find("resource", "").ok_or_else(wrong_class)?;
                (target, section, path)
            }
            _ => return Err(wrong_class()),
        };
        self.project
            .spend(1 + target.sections[section].properties.len())
            .map_err(here)?;
        let mut child = Self::new(self.project, &target, section)?;
        child.referrers = self.referrers.iter().cloned().chain([self.id()]).collect();
        if child.referrers.contains(&child.id()) {
            return Err(here(cycle(&name)));
        }
        // The property's type vouches for a script that is not known. The two kinds of time differ
        // only by days.
        let is_time = |class| matches!(class, Class::HoursTime | Class::GameTimeDuration);
        match child.class() {
            Some(other) if other == class || (is_time(other) && is_time(class)) => {}
            None if child.has("script") => child.script = ScriptClass::Known(class),
            _ => return Err(child.find_cycle().map_or_else(wrong_class, here)),
        }
        self.project.used.borrow_mut().insert(child.id());
        Ok(child)
    }

    /// A cycle always passes through an object of the wrong class, and is then the better cause to
    /// name.
    fn find_cycle(&self) -> Option<Error> {
        let document = self.document();
        self.section()
            .properties
            .iter()
            .find_map(|field| match document.value(field).ok()? {
                Value::External(id) => {
                    let reference = document.external_path(&id).ok()?;
                    let path = self.project.resolve(&reference, &document.path).ok()?;
                    self.referrers
                        .iter()
                        .any(|referrer| referrer.0 == path)
                        .then(|| cycle(&reference))
                }
                Value::Internal(id) => {
                    let target = (document.path.clone(), document.find("sub_resource", &id)?);
                    self.referrers.contains(&target).then(|| cycle(&quote(&id)))
                }
                _ => None,
            })
    }
}

fn as_whole(value: &Value) -> Option<i64> {
    if let Value::Number(number) = value {
        whole(*number)
    } else {
        None
    }
}

fn cycle(reference: &str) -> Error {
    Error::new(
        ErrorKind::ReferenceCycle,
        format_args!("a cycle of references leads back to {reference}"),
    )
}

fn script_class(
    project: &Project,
    document: &Document,
    script: Value,
) -> Result<ScriptClass, Error> {
    Ok(match script {
        Value::External(id) => project.script_class(&document.external_path(&id)?, &document.path),
        Value::Internal(id) => {
            let source =
                document.sections[document.require("sub_resource", &id)?].property("script/source");
            project.spend(source.map_or(0, |field| field.value.len() / 256))?;
            let source = source
                .map(|field| document.value(field))
                .transpose()?
                .and_then(Value::into_id);
            project.class_of_source(&source.unwrap_or_default(), &document.path, 0)
        }
        _ => ScriptClass::Unknown,
    })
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
    for (outer, inner) in [(path, ".")]
        .into_iter()
        .chain(ancestors)
        .chain([(".", path)])
    {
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
        if node.attribute("type").is_some() {
            break;
        }
    }
    Ok(None)
}
