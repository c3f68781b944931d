//! Writes to standard output, or to the page's file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clock_compat::__private::{NewFile, OneLine};

use crate::html;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) fn print(lines: Vec<String>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", OneLine(line.trim_end_matches(' '))))
        .and_then(|()| out.flush())
    {
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the almanac"),
    }
}

/// Replaces only an empty file or one of the almanac's own pages, so that a slip on the command
/// line cannot cost a designer's file.
pub(crate) fn write_page(file: &Path, page: &str, input: &Path) -> Result<()> {
    let name = file.display();
    let cannot_write = || format!("cannot write {name}");
    match fs::metadata(file) {
        Ok(old) if is_stream(&old) => return fs::write(file, page).with_context(cannot_write),
        Ok(old) => {
            ensure!(
                old.is_file(),
                "{name} is not a file; give --html another name"
            );
            ensure!(
                file.canonicalize().ok() != input.canonicalize().ok(),
                "{name} is the input; give --html another file"
            );
            ensure!(
                is_replaceable(file).with_context(cannot_write)?,
                "{name} exists and is not a page that the almanac wrote; give --html another \
                    file, or remove this one"
            );
            ensure!(!old.permissions().readonly(), "{name} is read-only");
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error).with_context(cannot_write),
    }
    let place = end_of_links(file).with_context(cannot_write)?;
    NewFile::write(&place, page)
        .and_then(NewFile::publish)
        .with_context(cannot_write)
}

fn is_replaceable(file: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(file)?.take(4096).read_to_end(&mut start)?;
    Ok(start.is_empty() || html::is_own_page(&String::from_utf8_lossy(&start)))
}

/// Where a link leads, even if nothing is there yet.
fn end_of_links(file: &Path) -> Result<PathBuf> {
    let mut path = PathBuf::from(file);
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let end = fs::read_link(&path)?;
        path.pop();
        path.push(end);
    }
    bail!("it leads through over {MOST_LINKS} links")
}

/// A pipe or a terminal, such as `/dev/stdout`, holds nothing that could be lost.
#[cfg(unix)]
fn is_stream(file: &Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;

    file.file_type().is_fifo() || file.file_type().is_char_device()
}

#[cfg(not(unix))]
fn is_stream(_file: &Metadata) -> bool {
    false
}
