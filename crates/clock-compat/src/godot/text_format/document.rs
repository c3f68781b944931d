//! One scene or resource file, indexed by what others refer to.

use std::collections::HashMap;
use std::path::PathBuf;

use clock_calendar::__private::names::quote;

use super::syntax;
use super::syntax::{Field, Section};
use super::value::Value;
use crate::error::{Error, ErrorKind};
use crate::place::Place;

/// A file, and the position of a section in it.
pub(crate) type ObjectId = (PathBuf, usize);

/// Far longer than a list of every month that a calendar can hold.
const VALUE_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) sections: Vec<Section>,
    text: String,
    /// By tag, and id or node path.
    index: HashMap<(&'static str, String), usize>,
}

impl Document {
    pub(crate) fn parse(path: PathBuf, name: String, text: String) -> Result<Self, Error> {
        let sections = syntax::parse(&text).map_err(|error| error.at(&Place::file(&name)))?;
        let mut document = Self {
            path,
            name,
            sections,
            text,
            index: HashMap::new(),
        };
        for (position, section) in document.sections.iter().enumerate() {
            let key = match section.tag.as_str() {
                "ext_resource" => ("ext_resource", document.attribute(section, "id")?),
                "sub_resource" => ("sub_resource", document.attribute(section, "id")?),
                "resource" => ("resource", String::new()),
                "node" => ("node", document.node_path(section)?),
                _ => continue,
            };
            document.index.insert(key, position);
        }
        Ok(document)
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Godot always writes one, so without it the last value may have lost digits.
    pub(crate) fn ends_with_line_break(&self) -> bool {
        self.text.ends_with('\n')
    }

    pub(crate) fn place(&self, line: usize) -> Place {
        Place::line(&self.name, line)
    }

    pub(crate) fn value(&self, field: &Field) -> Result<Value, Error> {
        let value = if field.value.len() <= VALUE_BYTES {
            Value::parse(&self.text[field.value.clone()], field.line)
        } else {
            Err(Error::new(
                ErrorKind::LimitExceeded,
                "the value is over the limit of 1 MiB",
            ))
        };
        value.map_err(|error| error.during(&field.key).at(&self.place(field.line)))
    }

    pub(crate) fn raw(&self, field: &Field) -> &str {
        self.text[field.value.clone()].trim_end()
    }

    /// The text of an attribute, which is empty if it is absent.
    pub(crate) fn attribute(&self, section: &Section, key: &str) -> Result<String, Error> {
        let value = section
            .attribute(key)
            .map(|field| self.value(field))
            .transpose()?;
        Ok(value.and_then(Value::into_id).unwrap_or_default())
    }

    /// From the scene's root, which is `.`.
    pub(crate) fn node_path(&self, node: &Section) -> Result<String, Error> {
        let (parent, name) = (
            self.attribute(node, "parent")?,
            self.attribute(node, "name")?,
        );
        Ok(match parent.strip_prefix("./").unwrap_or(&parent) {
            "" => ".".into(),
            "." => name,
            parent => format!("{parent}/{name}"),
        })
    }

    pub(crate) fn find(&self, tag: &'static str, id: &str) -> Option<usize> {
        self.index.get(&(tag, id.into())).copied()
    }

    pub(crate) fn require(&self, tag: &'static str, id: &str) -> Result<usize, Error> {
        self.find(tag, id).ok_or_else(|| {
            Error::new(
                ErrorKind::MissingReference,
                format_args!("the file has no {tag} with the id {}", quote(id)),
            )
        })
    }
}
