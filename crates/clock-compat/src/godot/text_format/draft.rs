//! The edits to a scene or resource. They are applied as it is written, one section at a time, so a
//! draft takes memory for its edits alone.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::block::{Block, Edit, Splitter};
use super::body::Body;
use super::document::Document;
use super::mentions::mentions;
use crate::error::Error;

/// A section is known by its position. Those that were added follow the document's own.
pub(in crate::godot) struct Draft {
    pub(in crate::godot) document: Rc<Document>,
    edits: HashMap<usize, Vec<Edit>>,
    removed: HashSet<usize>,
    added: Vec<Added>,
    /// The position of each added section, by its tag and id.
    added_ids: HashMap<(&'static str, String), usize>,
    /// By the id of a script, the class that takes its place as the type of a list's elements.
    replaced_scripts: HashMap<String, &'static str>,
}

struct Added {
    tag: &'static str,
    header: String,
    follows_blank_line: bool,
}

/// `text` as a string in Godot's format.
pub(in crate::godot) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\r', "\\r"))
}

impl Draft {
    pub(in crate::godot) fn new(document: &Rc<Document>) -> Self {
        Self {
            document: Rc::clone(document),
            edits: HashMap::new(),
            removed: HashSet::new(),
            added: Vec::new(),
            added_ids: HashMap::new(),
            replaced_scripts: HashMap::new(),
        }
    }

    fn edit(&mut self, section: usize, edit: Edit) {
        self.edits.entry(section).or_default().push(edit);
    }

    /// Replaces the value of an attribute that the section has.
    pub(in crate::godot) fn set_attribute(&mut self, section: usize, key: &str, text: &str) {
        let (key, value) = (key.into(), quoted(text));
        self.edit(section, Edit::SetAttribute { key, value });
    }

    pub(in crate::godot) fn remove_attribute(&mut self, section: usize, key: &str) {
        self.edit(section, Edit::RemoveAttribute { key: key.into() });
    }

    /// Replaces a property's value where it stands, or else adds the property at the end.
    pub(in crate::godot) fn set(&mut self, section: usize, key: &str, value: &str) {
        let (key, value) = (key.into(), value.into());
        self.edit(section, Edit::Set { key, value });
    }

    /// Gives a property another key, so that what takes its place stays on its line.
    pub(in crate::godot) fn rename(&mut self, section: usize, key: &str, new_key: &str) {
        let (key, new_key) = (key.into(), new_key.into());
        self.edit(section, Edit::Rename { key, new_key });
    }

    pub(in crate::godot) fn remove(&mut self, section: usize, key: &str) {
        self.edit(section, Edit::Remove { key: key.into() });
    }

    /// Where the script with this id is the type of a list's elements, `class` takes its place, and
    /// in any other value `null`.
    pub(in crate::godot) fn replace_script(&mut self, id: &str, class: &'static str) {
        self.replaced_scripts.insert(id.into(), class);
    }

    pub(in crate::godot) fn remove_section(&mut self, section: usize) {
        self.removed.insert(section);
    }

    pub(in crate::godot) fn has_section(&self, section: usize) -> bool {
        !self.removed.contains(&section)
    }

    /// Adds an empty resource, and returns its position and its id.
    pub(in crate::godot) fn add_sub_resource(
        &mut self,
        class: &str,
    ) -> Result<(usize, String), Error> {
        let id = self.free_id("sub_resource", class)?;
        let header = format!("[sub_resource type={} id={}]", quoted(class), quoted(&id));
        Ok((self.add("sub_resource", &id, header, true), id))
    }

    /// Adds a reference to the resource file at `path`, and returns its id.
    pub(in crate::godot) fn add_ext_resource(&mut self, path: &str) -> Result<String, Error> {
        const TAG: &str = "ext_resource";
        let id = self.free_id(TAG, "time")?;
        let (path, quoted_id) = (quoted(path), quoted(&id));
        let header = format!("[{TAG} type=\"Resource\" path={path} id={quoted_id}]");
        let is_first = self.document.sections(&[TAG])?.next().is_none()
            && self.added.iter().all(|added| added.tag != TAG);
        self.add(TAG, &id, header, is_first);
        Ok(id)
    }

    /// Removes each resource that was used and no longer is.
    pub(in crate::godot) fn remove_orphans(&mut self) -> Result<(), Error> {
        let shelved = self.document.open()?;
        let were_used = Layout::of(&Self::new(&self.document), &shelved.body)?.used(|_| false);
        let was_used = |position: usize| were_used.get(position) == Some(&true);
        // A resource that nothing used before stays, and so does all that it uses.
        let are_used = Layout::of(self, &shelved.body)?.used(|position| !was_used(position));
        let orphans = (0..were_used.len()).filter(|it| was_used(*it) && !are_used[*it]);
        self.removed.extend(orphans);
        Ok(())
    }

    /// The new text, unless it is the same as the old.
    pub(in crate::godot) fn changed_text(&self) -> Result<Option<String>, Error> {
        let shelved = self.document.open()?;
        let layout = Layout::of(self, &shelved.body)?;
        let old = &shelved.body.text;
        let mut text = String::with_capacity(old.len());
        // The space above a removed block may be all that parts its neighbours.
        let mut inherited = String::new();
        for position in layout.order() {
            let (block, _) = layout.block(position)?;
            if !block.before.is_empty() && inherited.trim().is_empty() {
                inherited.clear();
            }
            inherited += block.before;
            if self.has_section(position) {
                text += &std::mem::take(&mut inherited);
                block.write(&mut text, layout.line_break);
            }
        }
        text += &old[layout.starts[self.document.section_count]..];
        Ok((text != *old).then_some(text))
    }

    fn add(
        &mut self,
        tag: &'static str,
        id: &str,
        header: String,
        follows_blank_line: bool,
    ) -> usize {
        let position = self.document.section_count + self.added.len();
        self.added_ids.insert((tag, id.into()), position);
        self.added.push(Added {
            tag,
            header,
            follows_blank_line,
        });
        position
    }

    fn free_id(&self, tag: &'static str, stem: &str) -> Result<String, Error> {
        let shelved = self.document.open()?;
        let mut ids = (self.added.len() + 1..).map(|number| format!("{stem}_{number}"));
        let id = ids.find(|id| self.find(&shelved.body, tag, id).is_none());
        Ok(id.unwrap_or_default())
    }

    fn find(&self, body: &Body, tag: &'static str, id: &str) -> Option<usize> {
        let added = || self.added_ids.get(&(tag, id.into())).copied();
        body.position_of(tag, id).or_else(added)
    }

    fn without_scripts(&self, value: &str) -> Option<String> {
        let (mut new, mut copied) = (String::new(), 0);
        for mention in mentions(value).iter().filter(|it| it.tag == "ext_resource") {
            if let Some(class) = self.replaced_scripts.get(&mention.id) {
                new += &value[copied..mention.range.start];
                new += if mention.is_type { class } else { "null" };
                copied = mention.range.end;
            }
        }
        (copied > 0).then(|| new + &value[copied..])
    }
}

/// Where each block of a draft is, and which others it refers to.
struct Layout<'a> {
    draft: &'a Draft,
    body: &'a Body,
    line_break: &'static str,
    /// The offset of each of the document's blocks, and then that of what follows the last.
    starts: Vec<usize>,
    needs: Vec<Box<[usize]>>,
}

impl<'a> Layout<'a> {
    fn of(draft: &'a Draft, body: &'a Body) -> Result<Self, Error> {
        let first_line = body.text.split('\n').next().unwrap_or_default();
        let is_crlf = first_line.ends_with('\r');
        let mut layout = Self {
            draft,
            body,
            line_break: if is_crlf { "\r\n" } else { "\n" },
            starts: vec![0],
            needs: Vec::new(),
        };
        for position in 0..body.section_count() + draft.added.len() {
            let (block, end) = layout.block(position)?;
            let values = block.values().filter(|_| draft.has_section(position));
            let needs = values.flat_map(mentions);
            let needs = needs.filter_map(|it| draft.find(body, it.tag, &it.id));
            layout.needs.push(needs.collect());
            layout.starts.extend(end);
        }
        Ok(layout)
    }

    fn added(&self, position: usize) -> Option<&'a Added> {
        let index = position.checked_sub(self.body.section_count())?;
        self.draft.added.get(index)
    }

    fn tag(&self, position: usize) -> &'static str {
        self.added(position)
            .map_or_else(|| self.body.tag(position), |added| added.tag)
    }

    /// A block with its edits, and the offset of its end if it is in the document.
    fn block(&self, position: usize) -> Result<(Block<'a>, Option<usize>), Error> {
        let (mut block, end) = if let Some(added) = self.added(position) {
            let before = if added.follows_blank_line {
                self.line_break
            } else {
                ""
            };
            (Block::new(before, &added.header, self.line_break), None)
        } else {
            let (text, offset) = (&*self.body.text, self.starts[position]);
            let mut splitter = Splitter { text, offset };
            (
                splitter.block(self.body.section(position)?),
                Some(splitter.offset),
            )
        };
        for edit in self.draft.edits.get(&position).into_iter().flatten() {
            block.apply(edit, self.line_break);
        }
        if !self.draft.replaced_scripts.is_empty() {
            for value in block.property_values_mut() {
                if let Some(new) = self.draft.without_scripts(value) {
                    *value = new.into();
                }
            }
        }
        Ok((block, end))
    }

    /// Whether each block can be reached from the nodes, the main resource and those that
    /// `are_kept`.
    fn used(&self, are_kept: impl Fn(usize) -> bool) -> Vec<bool> {
        let is_root = |position| !self.tag(position).ends_with("_resource") || are_kept(position);
        let mut used: Vec<bool> = (0..self.needs.len()).map(is_root).collect();
        let mut pending: Vec<usize> = (0..used.len()).filter(|it| used[*it]).collect();
        while let Some(position) = pending.pop() {
            let needs = self.needs[position].iter();
            pending.extend(needs.filter(|needed| !std::mem::replace(&mut used[**needed], true)));
        }
        used
    }

    /// The order in which to write the blocks. Godot needs the external resources first, and each
    /// sub-resource before whatever uses it.
    fn order(&self) -> Vec<usize> {
        let rank = |position: &usize| match self.tag(*position) {
            _ if *position == 0 => 0,
            "ext_resource" => 1,
            "sub_resource" => 2,
            _ => 3,
        };
        let mut ranked: Vec<usize> = (0..self.needs.len()).collect();
        ranked.sort_by_key(rank);

        let mut order = Vec::new();
        let mut is_met = vec![false; self.needs.len()];
        // Each block comes off the stack twice: to stack its needs, and then to be written.
        let mut stack: Vec<(usize, bool)> = ranked.iter().rev().map(|it| (*it, false)).collect();
        while let Some((position, has_its_needs)) = stack.pop() {
            if has_its_needs {
                order.push(position);
            } else if !std::mem::replace(&mut is_met[position], true) {
                stack.push((position, true));
                stack.extend(self.needs[position].iter().rev().map(|it| (*it, false)));
            }
        }
        order
    }
}
