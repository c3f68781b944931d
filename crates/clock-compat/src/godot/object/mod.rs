//! A node or a resource, with its properties read by type and its references followed.

pub(super) mod instances;
mod properties;
pub(super) mod references;

use std::fmt::Display;
use std::rc::Rc;

use clock_calendar::__private::names::quote;

use super::class::{Class, ScriptClass};
use super::project::Project;
use super::text_format::document::{Document, ObjectId};
use super::text_format::syntax::{Field, Section};
use super::text_format::value::Value;
use crate::error::Error;
use crate::place::Place;
use crate::report::Report;

type Layer = (Rc<Document>, Rc<Section>);

/// Godot's own bookkeeping, which says nothing about time.
pub(super) const BOOKKEEPING: [&str; 5] = [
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
    /// The file in which it was found. A node may have all its sections in other scenes.
    scene: Rc<Document>,
    /// From that scene's root. It is empty for a resource.
    node_path: String,
    /// The objects through which it was reached.
    referrers: Vec<ObjectId>,
    pub(super) script: ScriptClass,
}

impl<'a> Object<'a> {
    pub(super) fn new(
        project: &'a Project,
        document: &Rc<Document>,
        section: &Rc<Section>,
    ) -> Result<Self, Error> {
        let layers = vec![(Rc::clone(document), Rc::clone(section))];
        let node_path = match section {
            node if node.tag == "node" => document.node_path(node)?,
            _ => String::new(),
        };
        Self {
            project,
            layers,
            scene: Rc::clone(document),
            node_path,
            referrers: Vec::new(),
            script: ScriptClass::Unknown,
        }
        .with_script()
    }

    pub(super) fn class(&self) -> Option<Class> {
        self.script.class()
    }

    pub(super) fn id(&self) -> ObjectId {
        (self.document().path.clone(), self.section().position)
    }

    /// The file of the last section that acts on it, and that section's position.
    pub(super) fn location(&self) -> (&Rc<Document>, usize) {
        (self.document(), self.section().position)
    }

    pub(super) fn document(&self) -> &Rc<Document> {
        &self.layers[0].0
    }

    pub(super) fn scene(&self) -> &Document {
        &self.scene
    }

    pub(super) fn node_path(&self) -> &str {
        &self.node_path
    }

    pub(super) fn section(&self) -> &Section {
        &self.layers[0].1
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
            Ok(Some((document, Value::External(id)))) => self
                .project
                .external_path(document, &id)
                .unwrap_or_default(),
            _ => String::new(),
        }
    }

    pub(super) fn warn(&self, key: &str, message: impl Display, report: &mut Report) {
        report.warn(&self.place_of(key), self.label(key), message);
    }

    /// Warns of all that the files state about it beyond the properties in `read`.
    pub(super) fn warn_of_the_rest(&self, read: &[&str], report: &mut Report) {
        if let ScriptClass::Guessed(class) = self.script {
            let message =
                format!("is not in the project, and was taken by its name to extend {class:?}");
            report.warn(&self.place_of("script"), self.script_path(), message);
        }
        for (document, section) in &self.layers {
            if !document.ends_with_line_break {
                let message = "has no line break, so check that the file is not cut off";
                report.warn(&Place::file(&document.name), "the last line", message);
            }
            for Field { key, line, .. } in &section.properties {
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
        // A resource file's header names its class too, which helps where the script is missing.
        if self.section().tag == "resource" {
            let document = self.document();
            let name = document.attribute(&document.header, "script_class")?;
            let is_missing = || {
                self.project
                    .resolve(&self.script_path(), &document.path)
                    .is_err()
            };
            if self.script == ScriptClass::Unknown || (!name.is_empty() && is_missing()) {
                self.script = Class::named(&name).map_or(ScriptClass::Unknown, ScriptClass::Known);
            }
        }
        Ok(self)
    }

    fn field(&self, key: &str) -> Option<(&Rc<Document>, &Field)> {
        self.layers
            .iter()
            .find_map(|(document, section)| Some((document, section.property(key)?)))
    }

    /// The value of `key` unless it is null, and the file whose ids it uses.
    pub(super) fn value(&self, key: &str) -> Result<Option<(&Rc<Document>, Value)>, Error> {
        let Some((document, field)) = self.field(key) else {
            return Ok(None);
        };
        // Each reading parses the value anew, so a long one counts as more work.
        self.project
            .spend(1 + field.value.len() / 32)
            .map_err(|error| error.at(&self.place()))?;
        let value = document.value(field)?;
        Ok((value != Value::Null).then_some((document, value)))
    }

    pub(super) fn must_be(&self, key: &str, expected: impl Display) -> Error {
        let given = self
            .field(key)
            .map_or("missing".into(), |(_, field)| quote(field.raw()));
        Error::invalid(format_args!(
            "{} is {given}, but must be {expected}",
            self.label(key)
        ))
        .at(&self.place_of(key))
    }
}

fn script_class(
    project: &Project,
    document: &Document,
    script: Value,
) -> Result<ScriptClass, Error> {
    Ok(match script {
        Value::External(id) => {
            project.script_class(&project.external_path(document, &id)?, &document.path)
        }
        Value::Internal(id) => {
            let section = document.require("sub_resource", &id)?;
            let source = section.property("script/source");
            project.spend(source.map_or(0, |field| field.value.len() / 256))?;
            let source = source
                .map(|field| document.value(field))
                .transpose()?
                .and_then(Value::into_id);
            project.class_of_source(&source.unwrap_or_default(), &document.path)
        }
        _ => ScriptClass::Unknown,
    })
}
