//! Writes each import to a file of its own.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clock_compat::__private::NewFile;
use clock_compat::Import;

/// A file for each import. All are checked before any is written.
pub(crate) fn targets(
    folder: &Path,
    chosen: &[&Import],
    all: &[Import],
    input: &Path,
    replaces: bool,
) -> Result<Vec<PathBuf>, String> {
    let base = input.parent().filter(|_| input.is_file()).unwrap_or(input);
    let sources = all
        .iter()
        .filter_map(Import::file)
        .map(|file| base.join(file));
    let inputs: HashSet<PathBuf> = sources
        .chain([input.into()])
        .flat_map(fs::canonicalize)
        .collect();
    let mut targets: Vec<PathBuf> = Vec::new();
    let mut taken: HashSet<PathBuf> = HashSet::new();
    // Each stem goes on from its last number, so that many of one name take linear time.
    let mut last_numbers: HashMap<String, usize> = HashMap::new();
    for import in chosen {
        let stem = file_stem(import);
        let number = last_numbers.entry(stem.clone()).or_insert(1);
        let mut target = folder.join(format!("{stem}.toml"));
        while !taken.insert(target.clone()) {
            *number += 1;
            target = folder.join(format!("{stem}-{number}.toml"));
        }
        if target
            .canonicalize()
            .is_ok_and(|target| inputs.contains(&target))
        {
            return Err(format!(
                "{} is part of the input; choose another folder",
                target.display()
            ));
        }
        if target
            .symlink_metadata()
            .is_ok_and(|old| !old.is_file() && !old.is_symlink())
        {
            return Err(format!(
                "{} is not a file; choose another folder",
                target.display()
            ));
        }
        if !replaces && target.symlink_metadata().is_ok() {
            return Err(format!(
                "{} exists; pass --force to replace it",
                target.display()
            ));
        }
        targets.push(target);
    }
    Ok(targets)
}

/// Only letters, digits and dashes, so that no name can lead out of the folder.
fn file_stem(import: &Import) -> String {
    let file = Path::new(import.file().unwrap_or_default())
        .file_stem()
        .unwrap_or_default();
    let name = format!("{} {}", file.to_string_lossy(), import.name()).to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "settings".into()
    } else {
        words.join("-").chars().take(60).collect()
    }
}

/// No file is put in its place until all are written. On an error, the folders that were made go.
pub(crate) fn write_all(
    folder: &Path,
    targets: &[PathBuf],
    texts: &[String],
) -> Result<(), String> {
    let is_missing = |folder: &&Path| folder.symlink_metadata().is_err();
    let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
    let at = |path: &Path, error: io::Error| format!("{}: {error}", path.display());
    let write = || {
        let mut files = Vec::new();
        for (target, text) in targets.iter().zip(texts) {
            fs::create_dir_all(folder).map_err(|error| at(folder, error))?;
            files.push(NewFile::write(target, text).map_err(|error| at(target, error))?);
        }
        let mut files = files.into_iter().zip(targets);
        files.try_for_each(|(file, target)| file.publish().map_err(|error| at(target, error)))
    };
    write().inspect_err(|_| {
        for folder in missing {
            let _ = fs::remove_dir(folder);
        }
    })
}
