//! Splits a `.tscn` or `.tres` file into sections and fields. Values are only passed over here,
//! with no recursion, so a mesh or a kind of value from a later Godot costs little and breaks
//! nothing.

use std::ops::Range;

use super::cursor::{Cursor, MOST_DEPTH, too_deep};
use super::value::Value;
use crate::error::{Error, ErrorKind};

const MOST_FIELDS: usize = 2_000_000;
/// Far longer than a list of every month that a calendar can hold.
const VALUE_BYTES: usize = 1 << 20;

/// `[tag attributes…]`, and the properties under it.
#[derive(Debug)]
pub(crate) struct Section {
    /// Among the file's sections, from 0.
    pub(crate) position: usize,
    pub(crate) tag: String,
    pub(crate) line: usize,
    /// Where its header is, with both brackets.
    pub(crate) header: Range<usize>,
    pub(crate) attributes: Vec<Field>,
    pub(crate) properties: Vec<Field>,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) line: usize,
    /// Where its key starts.
    pub(crate) start: usize,
    /// Where the value's text is.
    pub(crate) value: Range<usize>,
    /// A copy of that text, so that a section can outlive the rest of its file.
    pub(super) text: String,
}

impl Field {
    /// An error names the key and the line, but no file.
    pub(super) fn parse(&self) -> Result<Value, Error> {
        let value = if self.text.len() <= VALUE_BYTES {
            Value::parse(&self.text, self.line)
        } else {
            let message = "the value is over the limit of 1 MiB";
            Err(Error::new(ErrorKind::LimitExceeded, message).on_line(self.line))
        };
        value.map_err(|error| error.during(&self.key))
    }

    pub(crate) fn raw(&self) -> &str {
        self.text.trim_end()
    }
}

impl Section {
    /// The text of an attribute, which is empty if it is absent.
    pub(super) fn attribute_text(&self, key: &str) -> Result<String, Error> {
        let value = self.attribute(key).map(Field::parse).transpose()?;
        Ok(value.and_then(Value::into_id).unwrap_or_default())
    }

    /// From the scene's root, which is `.`.
    pub(super) fn node_path(&self) -> Result<String, Error> {
        let (parent, name) = (self.attribute_text("parent")?, self.attribute_text("name")?);
        Ok(match parent.strip_prefix("./").unwrap_or(&parent) {
            "" => ".".into(),
            "." => name,
            parent => format!("{parent}/{name}"),
        })
    }

    pub(crate) fn attribute(&self, key: &str) -> Option<&Field> {
        self.attributes.iter().rfind(|field| field.key == key)
    }

    pub(crate) fn property(&self, key: &str) -> Option<&Field> {
        self.properties.iter().rfind(|field| field.key == key)
    }
}

pub(crate) fn is_godot_text(text: &str) -> bool {
    let mut cursor = Cursor::new(text, 1);
    cursor.skip_space();
    ["[gd_scene", "[gd_resource"]
        .iter()
        .any(|header| cursor.rest().starts_with(header))
}

/// The uid in a file's header. `start` need hold no more of the file than that.
pub(crate) fn declared_uid(start: &str) -> Option<String> {
    let section = header(&mut Cursor::new(start, 1), 0, &mut 0).ok()?;
    let field = section.attribute("uid")?;
    Value::parse(&field.text, field.line).ok()?.into_id()
}

/// Checks a whole file, and hands each section to `visit`.
pub(super) fn parse(
    text: &str,
    mut visit: impl FnMut(Section) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut cursor = Cursor::new(text, 1);
    if !is_godot_text(text) {
        return Err(cursor.error("the file does not start with [gd_scene or [gd_resource"));
    }
    let (mut position, mut fields) = (0, 0);
    let (mut body, mut has_body) = ("resource", false);
    cursor.skip_space();
    while cursor.peek().is_some() {
        let section = section(&mut cursor, position, &mut fields)?;
        if position == 0 && section.tag == "gd_scene" {
            body = "node";
        }
        has_body |= section.tag == body;
        position += 1;
        visit(section)?;
    }
    if !has_body {
        return Err(cursor.error(format_args!(
            "the file is cut off: it has no [{body}] section"
        )));
    }
    Ok(())
}

/// Reads from a header up to the next one. `fields` counts those of the file so far.
pub(super) fn section(
    cursor: &mut Cursor<'_>,
    position: usize,
    fields: &mut usize,
) -> Result<Section, Error> {
    let mut section = header(cursor, position, fields)?;
    cursor.skip_space();
    while cursor.peek().is_some_and(|byte| byte != b'[') {
        section.properties.push(field(cursor, false, fields)?);
        cursor.skip_space();
    }
    Ok(section)
}

fn count(fields: &mut usize) -> Result<(), Error> {
    *fields += 1;
    if *fields <= MOST_FIELDS {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::LimitExceeded,
        format_args!("the file is over the limit of {MOST_FIELDS} fields"),
    ))
}

fn header(cursor: &mut Cursor<'_>, position: usize, fields: &mut usize) -> Result<Section, Error> {
    count(fields)?;
    let (line, start) = (cursor.line, cursor.offset);
    cursor.expect(b'[')?;
    let tag = cursor
        .take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        .into();
    let mut attributes: Vec<Field> = Vec::new();
    while !cursor.eat(b']') {
        attributes.push(field(cursor, true, fields)?);
    }
    Ok(Section {
        position,
        tag,
        line,
        header: start..cursor.offset,
        attributes,
        properties: Vec::new(),
    })
}

fn field(cursor: &mut Cursor<'_>, is_in_header: bool, fields: &mut usize) -> Result<Field, Error> {
    count(fields)?;
    let (line, key_start) = (cursor.line, cursor.offset);
    let key = match cursor.peek() {
        Some(b'"') => cursor.string()?,
        _ => cursor
            .take_while(|byte| !matches!(byte, b'=' | b'\n'))
            .trim_end()
            .into(),
    };
    cursor.expect(b'=').map_err(|error| error.on_line(line))?;
    cursor.skip_space();
    let (start, rest) = (cursor.offset, cursor.rest());
    skip_value(cursor, is_in_header)?;
    if cursor.offset == start {
        return Err(cursor.unexpected("a value"));
    }
    Ok(Field {
        key,
        line,
        start: key_start,
        value: start..cursor.offset,
        text: rest[..cursor.offset - start].into(),
    })
}

fn skip_value(cursor: &mut Cursor<'_>, is_in_header: bool) -> Result<(), Error> {
    let mut closers: Vec<u8> = Vec::new();
    while let Some(byte) = cursor.peek() {
        let ends_value = matches!(byte, b'\n' | b';')
            || (is_in_header && (byte == b']' || byte.is_ascii_whitespace()));
        match byte {
            _ if ends_value && closers.is_empty() => break,
            b'"' => cursor.skip_string()?,
            b';' => cursor.skip_space(),
            b'(' | b'[' | b'{' if closers.len() == MOST_DEPTH => {
                return Err(too_deep().on_line(cursor.line));
            }
            b'(' | b'[' | b'{' => {
                closers.push(match byte {
                    b'(' => b')',
                    b'[' => b']',
                    _ => b'}',
                });
                cursor.bump();
            }
            b')' | b']' | b'}' => match closers.pop() {
                Some(closer) => cursor.expect(closer)?,
                None => return Err(cursor.unexpected("the end of the line")),
            },
            _ => cursor.bump(),
        }
    }
    closers
        .last()
        .map_or(Ok(()), |&closer| cursor.expect(closer))
}
