//! A file's text, with where its sections are. A section is parsed when it is asked for, since a
//! parsed one takes ten times the memory of its text.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use super::cursor::Cursor;
use super::syntax::{self, Section};
use crate::error::Error;

/// The tags of the sections that can be asked for by tag.
const TAGS: [&str; 5] = [
    "ext_resource",
    "sub_resource",
    "resource",
    "node",
    "connection",
];
/// About what `starts` and `index` take for each section.
const SECTION_BYTES: usize = 160;

pub(super) struct Body {
    pub(super) text: String,
    starts: Vec<Start>,
    /// By tag, and id or node path.
    index: HashMap<(&'static str, String), usize>,
    /// The sections that were looked up. One may be referred to a million times.
    found: RefCell<HashMap<usize, Rc<Section>>>,
}

struct Start {
    /// Empty if it is none of `TAGS`.
    tag: &'static str,
    offset: usize,
    line: usize,
}

impl Body {
    pub(super) fn parse(text: String) -> Result<Self, Error> {
        let (mut starts, mut index) = (Vec::new(), HashMap::new());
        syntax::parse(&text, |section| {
            let tag = TAGS.into_iter().find(|tag| *tag == section.tag);
            let tag = tag.unwrap_or_default();
            let id = match tag {
                "ext_resource" | "sub_resource" => Some(section.attribute_text("id")?),
                "resource" => Some(String::new()),
                "node" => Some(section.node_path()?),
                _ => None,
            };
            index.extend(id.map(|id| ((tag, id), section.position)));
            starts.push(Start {
                tag,
                offset: section.header.start,
                line: section.line,
            });
            Ok(())
        })?;
        Ok(Self {
            text,
            starts,
            index,
            found: RefCell::default(),
        })
    }

    pub(super) fn section_count(&self) -> usize {
        self.starts.len()
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.text.len() + self.starts.len() * SECTION_BYTES
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.text.as_bytes());
        hasher.finish()
    }

    pub(super) fn tag(&self, position: usize) -> &'static str {
        self.starts[position].tag
    }

    pub(super) fn section(&self, position: usize) -> Result<Section, Error> {
        let start = &self.starts[position];
        let mut cursor = Cursor::new(&self.text, start.line);
        cursor.offset = start.offset;
        syntax::section(&mut cursor, position, &mut 0)
    }

    pub(super) fn position_of(&self, tag: &'static str, id: &str) -> Option<usize> {
        self.index.get(&(tag, id.into())).copied()
    }

    pub(super) fn find(&self, tag: &'static str, id: &str) -> Result<Option<Rc<Section>>, Error> {
        let Some(position) = self.position_of(tag, id) else {
            return Ok(None);
        };
        let mut found = self.found.borrow_mut();
        if let Some(section) = found.get(&position) {
            return Ok(Some(Rc::clone(section)));
        }
        let section = Rc::new(self.section(position)?);
        found.insert(position, Rc::clone(&section));
        Ok(Some(section))
    }
}
