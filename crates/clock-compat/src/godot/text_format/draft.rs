//! A scene or resource that is being edited. Whatever is not edited is written back as it was,
//! with its spacing, comments and line endings.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::document::Document;
use super::mentions::mentions;
use super::syntax::{Field, Section};

pub(in crate::godot) struct Draft {
    pub(in crate::godot) document: Rc<Document>,
    /// One for each of the document's sections, at its position, and then those that were added.
    blocks: Vec<Block>,
    /// The position of each added block, by its tag and id.
    added: HashMap<(&'static str, String), usize>,
    /// What follows the last section.
    end: String,
    line_break: &'static str,
}

#[derive(Default)]
struct Block {
    tag: String,
    /// The blank lines and comments above it.
    before: String,
    /// The header up to its attributes.
    open: String,
    attributes: Vec<Entry>,
    /// The rest of the header's line.
    close: String,
    properties: Vec<Entry>,
    is_removed: bool,
}

#[derive(Default)]
struct Entry {
    key: String,
    before: String,
    /// The key as it is written, with its `=`.
    head: String,
    value: String,
    /// The rest of a property's line.
    after: String,
    is_removed: bool,
}

/// `text` as a string in Godot's format.
pub(in crate::godot) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\r', "\\r"))
}

impl Draft {
    pub(in crate::godot) fn new(document: &Rc<Document>) -> Self {
        let mut splitter = Splitter {
            document,
            offset: 0,
        };
        let sections = document.sections.iter();
        let blocks = sections.map(|section| splitter.block(section)).collect();
        let text = document.text();
        let first_line = text.split('\n').next().unwrap_or_default();
        let is_crlf = first_line.ends_with('\r');
        Self {
            document: Rc::clone(document),
            blocks,
            added: HashMap::new(),
            end: splitter.up_to(text.len()),
            line_break: if is_crlf { "\r\n" } else { "\n" },
        }
    }

    /// Replaces the value of an attribute that the section has.
    pub(in crate::godot) fn set_attribute(&mut self, section: usize, key: &str, text: &str) {
        for entry in with_key(&mut self.blocks[section].attributes, key) {
            entry.value = quoted(text);
        }
    }

    pub(in crate::godot) fn remove_attribute(&mut self, section: usize, key: &str) {
        let attributes = &mut self.blocks[section].attributes;
        attributes.retain(|entry| entry.key != key);
    }

    /// Replaces a property's value where it stands, or else adds the property at the end.
    pub(in crate::godot) fn set(&mut self, section: usize, key: &str, value: &str) {
        let value = value.replace('\n', self.line_break);
        let properties = &mut self.blocks[section].properties;
        if let Some(entry) = with_key(properties, key).next_back() {
            entry.value = value;
            return;
        }
        properties.push(Entry {
            key: key.into(),
            head: format!("{key} = "),
            value,
            after: self.line_break.into(),
            ..Entry::default()
        });
    }

    /// Gives a property another key, so that what takes its place stays on its line.
    pub(in crate::godot) fn rename(&mut self, section: usize, old_key: &str, new_key: &str) {
        for entry in with_key(&mut self.blocks[section].properties, old_key) {
            (entry.key, entry.head) = (new_key.into(), format!("{new_key} = "));
        }
    }

    pub(in crate::godot) fn remove(&mut self, section: usize, key: &str) {
        for entry in with_key(&mut self.blocks[section].properties, key) {
            entry.is_removed = true;
        }
    }

    /// The text of each value that a section has now.
    pub(in crate::godot) fn values_mut(
        &mut self,
        section: usize,
    ) -> impl Iterator<Item = &mut String> {
        let properties = self.blocks[section].properties.iter_mut();
        properties
            .filter(|entry| !entry.is_removed)
            .map(|entry| &mut entry.value)
    }

    pub(in crate::godot) fn remove_section(&mut self, section: usize) {
        self.blocks[section].is_removed = true;
    }

    pub(in crate::godot) fn has_section(&self, section: usize) -> bool {
        !self.blocks[section].is_removed
    }

    /// Adds an empty resource, and returns its position and its id.
    pub(in crate::godot) fn add_sub_resource(&mut self, class: &str) -> (usize, String) {
        let id = self.free_id("sub_resource", class);
        let header = format!("[sub_resource type={} id={}]", quoted(class), quoted(&id));
        (self.add("sub_resource", &id, header, self.line_break), id)
    }

    /// Adds a reference to the resource file at `path`, and returns its id.
    pub(in crate::godot) fn add_ext_resource(&mut self, path: &str) -> String {
        let id = self.free_id("ext_resource", "time");
        let (path, quoted_id) = (quoted(path), quoted(&id));
        let header = format!("[ext_resource type=\"Resource\" path={path} id={quoted_id}]");
        let is_first = self.blocks.iter().all(|block| block.tag != "ext_resource");
        let before = if is_first { self.line_break } else { "" };
        self.add("ext_resource", &id, header, before);
        id
    }

    /// Removes each resource that was used and no longer is.
    pub(in crate::godot) fn remove_orphans(&mut self) {
        let were_used = Self::new(&self.document).used_blocks(|_| false);
        // A resource that nothing used before stays, and so does all that it uses.
        let are_used = self.used_blocks(|position| !were_used.contains(&position));
        for position in were_used.difference(&are_used) {
            self.blocks[*position].is_removed = true;
        }
    }

    /// The new text, unless it is the same as the old.
    pub(in crate::godot) fn changed_text(&self) -> Option<String> {
        let mut text = String::new();
        // The space above a removed block may be all that parts its neighbours.
        let mut inherited = String::new();
        for position in self.order() {
            let block = &self.blocks[position];
            if !block.before.is_empty() && inherited.trim().is_empty() {
                inherited.clear();
            }
            inherited += &block.before;
            if !block.is_removed {
                text += &std::mem::take(&mut inherited);
                block.write(&mut text, self.line_break);
            }
        }
        text += &self.end;
        (text != self.document.text()).then_some(text)
    }

    fn add(&mut self, tag: &'static str, id: &str, header: String, before: &str) -> usize {
        let position = self.blocks.len();
        self.added.insert((tag, id.into()), position);
        self.blocks.push(Block {
            tag: tag.into(),
            before: before.into(),
            open: header,
            close: self.line_break.into(),
            ..Block::default()
        });
        position
    }

    fn free_id(&self, tag: &'static str, stem: &str) -> String {
        let mut ids = (self.added.len() + 1..).map(|number| format!("{stem}_{number}"));
        ids.find(|id| self.find(tag, id).is_none())
            .unwrap_or_default()
    }

    fn find(&self, tag: &'static str, id: &str) -> Option<usize> {
        let added = || self.added.get(&(tag, id.into())).copied();
        self.document.find(tag, id).or_else(added)
    }

    /// The blocks that this one refers to.
    fn needs(&self, position: usize) -> Vec<usize> {
        let block = &self.blocks[position];
        let entries = block.attributes.iter().chain(&block.properties);
        entries
            .filter(|entry| !entry.is_removed && !block.is_removed)
            .flat_map(|entry| mentions(&entry.value))
            .filter_map(|mention| self.find(mention.tag, &mention.id))
            .collect()
    }

    /// All that can be reached from the nodes, the main resource and the blocks that `are_kept`.
    fn used_blocks(&self, are_kept: impl Fn(usize) -> bool) -> HashSet<usize> {
        let is_root = |position: &usize| {
            !self.blocks[*position].tag.ends_with("_resource") || are_kept(*position)
        };
        let mut pending: Vec<usize> = (0..self.blocks.len()).filter(is_root).collect();
        let mut used: HashSet<usize> = pending.iter().copied().collect();
        while let Some(position) = pending.pop() {
            let needs = self.needs(position).into_iter();
            pending.extend(needs.filter(|needed| used.insert(*needed)));
        }
        used
    }

    /// The order in which to write the blocks. Godot needs the external resources first, and each
    /// sub-resource before whatever uses it.
    fn order(&self) -> Vec<usize> {
        let rank = |position: &usize| match self.blocks[*position].tag.as_str() {
            _ if *position == 0 => 0,
            "ext_resource" => 1,
            "sub_resource" => 2,
            _ => 3,
        };
        let mut ranked: Vec<usize> = (0..self.blocks.len()).collect();
        ranked.sort_by_key(rank);

        let mut order = Vec::new();
        let mut is_met = vec![false; self.blocks.len()];
        // Each block comes off the stack twice: to stack its needs, and then to be written.
        let mut stack: Vec<(usize, bool)> = ranked.iter().rev().map(|it| (*it, false)).collect();
        while let Some((position, has_its_needs)) = stack.pop() {
            if has_its_needs {
                order.push(position);
            } else if !std::mem::replace(&mut is_met[position], true) {
                stack.push((position, true));
                stack.extend(self.needs(position).iter().rev().map(|it| (*it, false)));
            }
        }
        order
    }
}

fn with_key<'a>(
    entries: &'a mut [Entry],
    key: &str,
) -> impl DoubleEndedIterator<Item = &'a mut Entry> {
    let entries = entries.iter_mut();
    entries.filter(move |entry| entry.key == key && !entry.is_removed)
}

impl Block {
    fn write(&self, text: &mut String, line_break: &str) {
        *text += &self.open;
        for entry in &self.attributes {
            text.extend([&entry.before, &entry.head, &entry.value].map(String::as_str));
        }
        *text += &self.close;
        for entry in &self.properties {
            *text += &entry.before;
            if entry.is_removed {
                continue;
            }
            // The file's last line may have had no line break.
            if entry.before.is_empty() && !text.ends_with('\n') {
                *text += line_break;
            }
            text.extend([&entry.head, &entry.value, &entry.after].map(String::as_str));
        }
    }
}

/// Hands out a document's text from start to end, so that every byte lands in one piece.
struct Splitter<'a> {
    document: &'a Document,
    offset: usize,
}

impl Splitter<'_> {
    fn block(&mut self, section: &Section) -> Block {
        let before = self.up_to(section.header.start);
        let open = self.up_to(section.header.start + 1 + section.tag.len());
        let attributes = section.attributes.iter();
        let attributes = attributes.map(|field| self.entry(field)).collect();
        let close = self.up_to(section.header.end) + &self.rest_of_line();
        let properties = section.properties.iter().map(|field| {
            let mut entry = self.entry(field);
            entry.after = self.rest_of_line();
            entry
        });
        Block {
            tag: section.tag.clone(),
            before,
            open,
            attributes,
            close,
            properties: properties.collect(),
            is_removed: false,
        }
    }

    fn entry(&mut self, field: &Field) -> Entry {
        Entry {
            key: field.key.clone(),
            before: self.up_to(field.start),
            head: self.up_to(field.value.start),
            value: self.up_to(field.value.start + self.document.raw(field).len()),
            ..Entry::default()
        }
    }

    /// Takes nothing if more than space and a comment follow on this line.
    fn rest_of_line(&mut self) -> String {
        let rest = &self.document.text()[self.offset..];
        let is_space = |character: char| character.is_whitespace() && character != '\n';
        if !rest.trim_start_matches(is_space).starts_with([';', '\n']) {
            return String::new();
        }
        let length = rest.find('\n').map_or(rest.len(), |index| index + 1);
        self.up_to(self.offset + length)
    }

    fn up_to(&mut self, end: usize) -> String {
        // The rest of a line may have taken a key that is only some unusual space.
        let end = end.max(self.offset);
        let start = std::mem::replace(&mut self.offset, end);
        self.document.text()[start..end].into()
    }
}
