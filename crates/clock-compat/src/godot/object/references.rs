//! Follows the properties that refer to other resources.

use std::rc::Rc;

use clock_calendar::__private::names::quote;

use super::Object;
use crate::error::{Error, ErrorKind};
use crate::godot::class::{Class, ScriptClass};
use crate::godot::text_format::document::Document;
use crate::godot::text_format::value::Value;
use crate::report::Report;

impl Object<'_> {
    pub(in crate::godot) fn child(&self, key: &str, class: Class) -> Result<Option<Self>, Error> {
        self.value(key)?
            .map(|(document, value)| self.follow(key, document, &value, class))
            .transpose()
    }

    /// The resources in a list. An empty slot is left out, with a warning.
    pub(in crate::godot) fn children(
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
    pub(in crate::godot) fn numbered(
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
        let mut children = Vec::new();
        for (number, item) in entries.iter().filter(|entry| entry.1 != Value::Null) {
            let number = number.as_whole().ok_or_else(wrong_type)?;
            children.push((number, self.follow(key, document, item, class)?));
        }
        Ok(children)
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
                let path = self.project.external_path(document, id).map_err(here)?;
                let target = self
                    .project
                    .load(&self.project.resolve(&path, &document.path).map_err(here)?)?;
                let section = target.find("resource", "")?.ok_or_else(wrong_class)?;
                (target, section, path)
            }
            _ => return Err(wrong_class()),
        };
        self.project
            .spend(1 + section.properties.len())
            .map_err(here)?;
        let mut child = Self::new(self.project, &target, &section)?;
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
                    let reference = self.project.external_path(document, &id).ok()?;
                    let path = self.project.resolve(&reference, &document.path).ok()?;
                    self.referrers
                        .iter()
                        .any(|referrer| referrer.0 == path)
                        .then(|| cycle(&reference))
                }
                Value::Internal(id) => {
                    let section = document.find("sub_resource", &id).ok()??;
                    let target = (document.path.clone(), section.position);
                    self.referrers.contains(&target).then(|| cycle(&quote(&id)))
                }
                _ => None,
            })
    }
}

pub(in crate::godot) fn cycle(reference: &str) -> Error {
    Error::new(
        ErrorKind::ReferenceCycle,
        format_args!("a cycle of references leads back to {reference}"),
    )
}
