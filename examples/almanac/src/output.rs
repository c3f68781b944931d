//! Writes to standard output, or to the page's file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub(crate) fn print(lines: Vec<String>) -> Result<()> {
    // A name may hold a tab or a newline, which would break the grid.
    let mut lines = lines.iter().map(|line| line.replace(char::is_control, "?"));
    let mut out = io::BufWriter::new(io::stdout().lock());
    match lines
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))
        .and_then(|()| out.flush())
    {
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the almanac"),
    }
}

/// Replaces only a web page, so that arguments in the wrong order cannot cost a designer's file.
pub(crate) fn write_page(file: &Path, page: &str, input: &Path) -> Result<()> {
    let cannot_write = || format!("cannot write {}", file.display());
    if file.is_file() {
        ensure!(
            file.canonicalize().ok() != input.canonicalize().ok(),
            "{} is the input; give --html another file",
            file.display()
        );
        ensure!(
            is_replaceable(file).with_context(cannot_write)?,
            "{} exists and is not a web page; give --html another file",
            file.display()
        );
    }
    fs::write(file, page).with_context(cannot_write)
}

fn is_replaceable(file: &Path) -> io::Result<bool> {
    let mut first_byte = Vec::new();
    File::open(file)?.take(1).read_to_end(&mut first_byte)?;
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    Ok(matches!(first_byte[..], [] | [b'<']) || extension == "html" || extension == "htm")
}
