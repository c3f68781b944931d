//! Walks a project's folder as Godot does.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// Everything under `folder`, by name, but for hidden folders and those with a `.gdignore`. Links
/// are not followed.
pub(crate) fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_ignored = |entry: &DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(b".")
            || (entry.file_type().is_dir() && entry.path().join(".gdignore").exists())
    };
    WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(move |entry| !is_ignored(entry))
}

pub(crate) fn is_project(folder: &Path) -> bool {
    folder.join("project.godot").is_file()
}

/// The folder that `res://` stands for in `file`.
pub(crate) fn project_of(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| is_project(folder))
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}

/// The way from `base` to `path`, with `/` on every platform.
pub(crate) fn relative_name(path: &Path, base: &Path) -> String {
    let shared = path
        .iter()
        .zip(base)
        .take_while(|(ours, theirs)| ours == theirs)
        .count();
    let up = base.iter().skip(shared).map(|_| "..".into());
    up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}

/// Whether it is that of a Godot scene or resource, in text or binary.
pub(crate) fn is_scene(extension: &str) -> bool {
    matches!(extension, "tscn" | "tres" | "scn" | "res")
}
