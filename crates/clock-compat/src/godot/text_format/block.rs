//! One section's text in pieces that can be edited. Every byte lands in one piece, so whatever is
//! not edited is written back as it was.

use std::borrow::Cow;

use super::syntax::{Field, Section};

/// A change to a section. Values are in Godot's format.
pub(super) enum Edit {
    SetAttribute { key: String, value: String },
    RemoveAttribute { key: String },
    Set { key: String, value: String },
    Rename { key: String, new_key: String },
    Remove { key: String },
}

#[derive(Default)]
pub(super) struct Block<'a> {
    /// The blank lines and comments above it.
    pub(super) before: &'a str,
    /// The header up to its attributes.
    open: &'a str,
    attributes: Vec<Entry<'a>>,
    /// The end of the header, and the rest of its line.
    close: [&'a str; 2],
    properties: Vec<Entry<'a>>,
}

#[derive(Default)]
struct Entry<'a> {
    key: String,
    before: &'a str,
    /// The key as it is written, with its `=`.
    head: Cow<'a, str>,
    value: Cow<'a, str>,
    /// The rest of a property's line.
    after: &'a str,
    is_removed: bool,
}

impl<'a> Block<'a> {
    /// A new section, which is all header so far.
    pub(super) fn new(before: &'a str, header: &'a str, line_break: &'a str) -> Self {
        Self {
            before,
            open: header,
            close: ["", line_break],
            ..Self::default()
        }
    }

    pub(super) fn apply(&mut self, edit: &Edit, line_break: &'a str) {
        match edit {
            Edit::SetAttribute { key, value } => {
                for entry in with_key(&mut self.attributes, key) {
                    entry.value = value.clone().into();
                }
            }
            Edit::RemoveAttribute { key } => self.attributes.retain(|entry| entry.key != *key),
            Edit::Set { key, value } => {
                let value = value.replace('\n', line_break).into();
                if let Some(entry) = with_key(&mut self.properties, key).next_back() {
                    entry.value = value;
                    return;
                }
                self.properties.push(Entry {
                    key: key.clone(),
                    head: format!("{key} = ").into(),
                    value,
                    after: line_break,
                    ..Entry::default()
                });
            }
            Edit::Rename { key, new_key } => {
                for entry in with_key(&mut self.properties, key) {
                    (entry.key, entry.head) = (new_key.clone(), format!("{new_key} = ").into());
                }
            }
            Edit::Remove { key } => {
                with_key(&mut self.properties, key).for_each(|entry| entry.is_removed = true);
            }
        }
    }

    /// The text of each attribute and property that it has now.
    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        let entries = self.attributes.iter().chain(&self.properties);
        entries.filter(|it| !it.is_removed).map(|it| &*it.value)
    }

    pub(super) fn property_values_mut(&mut self) -> impl Iterator<Item = &mut Cow<'a, str>> {
        self.properties.iter_mut().map(|entry| &mut entry.value)
    }

    /// Writes all but what is `before` it.
    pub(super) fn write(&self, text: &mut String, line_break: &str) {
        *text += self.open;
        for entry in &self.attributes {
            text.extend([entry.before, &entry.head, &entry.value]);
        }
        text.extend(self.close);
        for entry in &self.properties {
            *text += entry.before;
            if entry.is_removed {
                continue;
            }
            // The file's last line may have had no line break.
            if entry.before.is_empty() && !text.ends_with('\n') {
                *text += line_break;
            }
            text.extend([&*entry.head, &entry.value, entry.after]);
        }
    }
}

fn with_key<'e, 'a>(
    entries: &'e mut [Entry<'a>],
    key: &str,
) -> impl DoubleEndedIterator<Item = &'e mut Entry<'a>> {
    let entries = entries.iter_mut();
    entries.filter(move |entry| entry.key == key && !entry.is_removed)
}

/// Hands out a file's text in order, from `offset` on.
pub(super) struct Splitter<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

impl<'a> Splitter<'a> {
    pub(super) fn block(&mut self, section: Section) -> Block<'a> {
        let before = self.up_to(section.header.start);
        let open = self.up_to(section.header.start + 1 + section.tag.len());
        let attributes = section.attributes.into_iter();
        let attributes = attributes.map(|field| self.entry(field)).collect();
        let close = [self.up_to(section.header.end), self.rest_of_line()];
        let properties = section.properties.into_iter().map(|field| {
            let mut entry = self.entry(field);
            entry.after = self.rest_of_line();
            entry
        });
        Block {
            before,
            open,
            attributes,
            close,
            properties: properties.collect(),
        }
    }

    fn entry(&mut self, field: Field) -> Entry<'a> {
        Entry {
            before: self.up_to(field.start),
            head: self.up_to(field.value.start).into(),
            value: self.up_to(field.value.start + field.raw().len()).into(),
            key: field.key,
            ..Entry::default()
        }
    }

    /// Takes nothing if more than space and a comment follow on this line.
    fn rest_of_line(&mut self) -> &'a str {
        let rest = &self.text[self.offset..];
        let is_space = |character: char| character.is_whitespace() && character != '\n';
        if !rest.trim_start_matches(is_space).starts_with([';', '\n']) {
            return "";
        }
        let length = rest.find('\n').map_or(rest.len(), |index| index + 1);
        self.up_to(self.offset + length)
    }

    fn up_to(&mut self, end: usize) -> &'a str {
        // The rest of a line may have taken a key that is only some unusual space.
        let end = end.max(self.offset);
        let start = std::mem::replace(&mut self.offset, end);
        &self.text[start..end]
    }
}
