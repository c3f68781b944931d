//! Reads files as text, within a limit.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use clock_calendar::__private::files::line_at;

use crate::error::{Error, ErrorKind};

/// A scene with embedded meshes runs to tens of megabytes.
pub(crate) const FILE_BYTES: usize = 64 << 20;
/// JSON and TOML are held as a tree, which takes many times the size of the text.
pub(crate) const TREE_BYTES: usize = 16 << 20;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path)
        .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    check_size(bytes.len(), FILE_BYTES)?;
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(path)?;
    let text = decode(&bytes)?;
    // A file whose lines end in CR alone would be one long line.
    Ok(if text.contains('\n') {
        text.into()
    } else {
        text.replace('\r', "\n")
    })
}

fn decode(bytes: &[u8]) -> Result<&str, Error> {
    if bytes.starts_with(b"RSRC") || bytes.starts_with(b"RSCC") {
        return Err(binary());
    }
    str::from_utf8(bytes).map(without_bom).map_err(|error| {
        let message = "the file is not UTF-8, or is cut off; save it as UTF-8";
        Error::new(ErrorKind::Parse, message).on_line(line_at(bytes, error.valid_up_to()))
    })
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

pub(crate) fn check_size(bytes: usize, limit: usize) -> Result<(), Error> {
    if bytes <= limit {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::LimitExceeded,
        format_args!("the file is over the limit of {} MiB", limit >> 20),
    ))
}

pub(crate) fn unreadable(cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format_args!("cannot be read: {cause}"))
}

pub(crate) fn binary() -> Error {
    Error::new(
        ErrorKind::Binary,
        "the file is in Godot's binary form; save it from the editor as .tscn or .tres",
    )
}
