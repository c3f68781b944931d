//! Parses JSON and TOML into one kind of tree, within the limits of size and nesting.

use clock_calendar::__private::files::{self, line_at};
use clock_calendar::__private::names::quote;
use serde_path_to_error::{Path, Segment};

use super::text::{TREE_BYTES, check_size, without_bom};
use super::tree::Tree;
use crate::error::{Error, ErrorKind};

/// `serde_json` refuses to open a list or an object within this many others.
const JSON_LEVELS: usize = 127;

pub(crate) fn parse_json(text: &str) -> Result<Tree, Error> {
    check_size(text.len(), TREE_BYTES)?;
    let text = without_bom(text);
    let mut parser = serde_json::Deserializer::from_str(text);
    let tree = serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        let (path, fault) = (error.path(), error.inner());
        let known = path.iter().filter(|step| !matches!(step, Segment::Unknown));
        if known.count() == JSON_LEVELS && is_at_opening_bracket(fault, text) {
            let message = format!("the JSON is nested past the limit of {JSON_LEVELS} levels");
            return Error::new(ErrorKind::LimitExceeded, message).on_line(fault.line());
        }
        not_json(fault, &key_path(path))
    })?;
    parser.end().map_err(|fault| not_json(&fault, ""))?;
    Ok(tree)
}

pub(crate) fn parse_toml(text: &str) -> Result<Tree, Error> {
    let text = without_bom(text);
    // The parser limits brackets and dotted keys apart, but together they can still overflow the
    // stack.
    files::check_size(text, TREE_BYTES)?;
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let message = format!("not valid TOML: {}", error.message());
        Error::new(ErrorKind::Parse, message).on_line(line_at(text, offset))
    })
}

/// `serde_json` classes too deep a nesting with faults of syntax. It differs from them in where it
/// stops: on a bracket that would start a value.
fn is_at_opening_bracket(fault: &serde_json::Error, text: &str) -> bool {
    // The line counts from 1, and the column is the number of its bytes that were read.
    let earlier_lines = text
        .split_inclusive('\n')
        .take(fault.line().saturating_sub(1));
    let end = earlier_lines.map(str::len).sum::<usize>() + fault.column();
    let Some([before @ .., b'[' | b'{']) = text.as_bytes().get(..end) else {
        return false;
    };
    matches!(before.trim_ascii_end().last(), Some(b'[' | b',' | b':'))
}

/// As much of `path` as is known. A key that could not be read ends it.
fn key_path(path: &Path) -> String {
    let mut text = String::new();
    for segment in path {
        match segment {
            Segment::Seq { index } => text += &format!("[{index}]"),
            Segment::Map { key } if text.is_empty() => text += key,
            Segment::Map { key } => text += &format!(".{key}"),
            Segment::Enum { .. } | Segment::Unknown => break,
        }
    }
    text
}

fn not_json(fault: &serde_json::Error, path: &str) -> Error {
    let (line, column) = (fault.line(), fault.column());
    if fault.is_eof() {
        return Error::new(ErrorKind::Parse, "the JSON is cut off").on_line(line);
    }
    // `serde_json` prints its cause only together with the position, which is shown our own way.
    let printed = fault.to_string();
    let position = format!(" at line {line} column {column}");
    let cause = printed.strip_suffix(&position).unwrap_or(&printed);
    let mut message = format!("not valid JSON: {cause}, in column {column}");
    if !path.is_empty() {
        message += &format!(", within {}", quote(path));
    }
    Error::new(ErrorKind::Parse, message)
        .on_line(line)
        .with_key_path(path)
}
