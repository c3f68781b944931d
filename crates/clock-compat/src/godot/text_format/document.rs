//! One scene or resource file, indexed by what others refer to.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use clock_calendar::__private::names::quote;

use super::body::Body;
use super::syntax::{Field, Section};
use super::text_cache::{CachedText, TextCache};
use super::value::Value;
use crate::error::{Error, ErrorKind};
use crate::input::text;
use crate::place::Place;

/// A file, and the position of a section in it.
pub(crate) type ObjectId = (PathBuf, usize);

/// It is small. Its text is on the cache, or else is read again when a section is asked for.
pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// What messages call it.
    pub(crate) name: String,
    /// The first section: `[gd_scene]` or `[gd_resource]`.
    pub(crate) header: Section,
    /// Godot always writes one, so without it the last value may have lost digits.
    pub(crate) ends_with_line_break: bool,
    pub(super) section_count: usize,
    fingerprint: u64,
    cached: RefCell<Weak<CachedText>>,
    cache: Rc<TextCache>,
}

impl Document {
    pub(in crate::godot) fn read(
        path: &Path,
        name: String,
        cache: &Rc<TextCache>,
    ) -> Result<Self, Error> {
        let body = read_body(path, &name)?;
        Ok(Self {
            path: path.into(),
            name,
            header: body.section(0)?,
            ends_with_line_break: body.text.ends_with('\n'),
            section_count: body.section_count(),
            fingerprint: body.fingerprint(),
            cached: RefCell::new(Rc::downgrade(&cache.put(body))),
            cache: Rc::clone(cache),
        })
    }

    pub(super) fn open(&self) -> Result<Rc<CachedText>, Error> {
        if let Some(cached) = self.cached.borrow().upgrade() {
            cached.is_in_use.set(true);
            return Ok(cached);
        }
        let body = read_body(&self.path, &self.name)?;
        if body.fingerprint() != self.fingerprint {
            let message = "was changed while the project was being read; try again";
            return Err(Error::new(ErrorKind::Io, message).at(&Place::file(&self.name)));
        }
        let cached = self.cache.put(body);
        self.cached.replace(Rc::downgrade(&cached));
        Ok(cached)
    }

    pub(crate) fn place(&self, line: usize) -> Place {
        Place::line(&self.name, line)
    }

    fn locate<T>(&self, outcome: Result<T, Error>) -> Result<T, Error> {
        outcome.map_err(|error| error.at(&Place::file(&self.name)))
    }

    pub(crate) fn value(&self, field: &Field) -> Result<Value, Error> {
        self.locate(field.parse())
    }

    /// The text of an attribute, which is empty if it is absent.
    pub(crate) fn attribute(&self, section: &Section, key: &str) -> Result<String, Error> {
        self.locate(section.attribute_text(key))
    }

    /// From the scene's root, which is `.`.
    pub(crate) fn node_path(&self, node: &Section) -> Result<String, Error> {
        self.locate(node.node_path())
    }

    /// Those with one of these tags, in the file's order.
    pub(crate) fn sections(
        &self,
        tags: &'static [&'static str],
    ) -> Result<impl Iterator<Item = Result<Rc<Section>, Error>> + use<>, Error> {
        let cached = self.open()?;
        Ok((0..self.section_count).filter_map(move |position| {
            let is_wanted = tags.contains(&cached.body.tag(position));
            is_wanted.then(|| cached.body.section(position).map(Rc::new))
        }))
    }

    pub(crate) fn find(&self, tag: &'static str, id: &str) -> Result<Option<Rc<Section>>, Error> {
        self.open()?.body.find(tag, id)
    }

    pub(crate) fn require(&self, tag: &'static str, id: &str) -> Result<Rc<Section>, Error> {
        self.find(tag, id)?.ok_or_else(|| {
            Error::new(
                ErrorKind::MissingReference,
                format_args!("the file has no {tag} with the id {}", quote(id)),
            )
        })
    }
}

fn read_body(path: &Path, name: &str) -> Result<Body, Error> {
    let body = text::read(path).and_then(Body::parse);
    body.map_err(|error| error.at(&Place::file(name)))
}
