//! Splits a `.tscn` or `.tres` file into sections and fields. Values are only passed over here,
//! with no recursion, so a mesh or a kind of value from a later Godot costs little and breaks
//! nothing.

use std::ops::Range;

use super::cursor::{Cursor, MOST_DEPTH, too_deep};
use super::value::Value;
use crate::error::{Error, ErrorKind};

const MOST_FIELDS: usize = 2_000_000;

/// `[tag attributes…]`, and the properties under it.
#[derive(Debug)]
pub(crate) struct Section {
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
}

impl Section {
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
    let section = header(&mut Cursor::new(start, 1), &mut 0).ok()?;
    let field = section.attribute("uid")?;
    Value::parse(&start[field.value.clone()], field.line)
        .ok()?
        .into_id()
}

pub(crate) fn parse(text: &str) -> Result<Vec<Section>, Error> {
    let mut cursor = Cursor::new(text, 1);
    if !is_godot_text(text) {
        return Err(cursor.error("the file does not start with [gd_scene or [gd_resource"));
    }
    let mut sections: Vec<Section> = Vec::new();
    let mut fields: usize = 0;
    cursor.skip_space();
    while let Some(byte) = cursor.peek() {
        match sections.last_mut() {
            Some(section) if byte != b'[' => {
                section
                    .properties
                    .push(field(&mut cursor, false, &mut fields)?)
            }
            _ => sections.push(header(&mut cursor, &mut fields)?),
        }
        cursor.skip_space();
    }
    let body = if sections[0].tag == "gd_scene" {
        "node"
    } else {
        "resource"
    };
    if sections.iter().all(|section| section.tag != body) {
        return Err(cursor.error(format_args!(
            "the file is cut off: it has no [{body}] section"
        )));
    }
    Ok(sections)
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

fn header(cursor: &mut Cursor<'_>, fields: &mut usize) -> Result<Section, Error> {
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
    let start = cursor.offset;
    skip_value(cursor, is_in_header)?;
    if cursor.offset == start {
        return Err(cursor.unexpected("a value"));
    }
    Ok(Field {
        key,
        line,
        start: key_start,
        value: start..cursor.offset,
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
