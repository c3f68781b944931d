//! Where each uid and each global class name leads. One walk through the project finds them all.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::godot::script::header::header;
use crate::godot::text_format::syntax;
use crate::input::folder::extension;
use crate::input::{folder, text};

/// A uid is on a file's first line, so the rest need not be read.
const START_BYTES: u64 = 4096;

#[derive(Default)]
pub(super) struct Index {
    /// A file that was copied outside the editor shares its uid. Each list is sorted.
    pub(super) uids: HashMap<String, Vec<PathBuf>>,
    pub(super) class_names: HashMap<String, PathBuf>,
}

impl Index {
    pub(super) fn of(root: &Path) -> Self {
        let mut index = Self::default();
        // Godot passes over a project within a project. The walk gives a folder's files in one run.
        let mut inner_project: Option<PathBuf> = None;
        for entry in folder::walk(root).flatten() {
            let path = entry.path();
            if inner_project
                .as_ref()
                .is_some_and(|inner| path.starts_with(inner))
            {
                continue;
            }
            if entry.file_type().is_file() {
                index.add(path);
            } else if folder::is_project(path) {
                inner_project = Some(path.into());
            }
        }
        index.uids.values_mut().for_each(|files| files.sort());
        index
    }

    /// A file that cannot be read declares nothing.
    fn add(&mut self, path: &Path) -> Option<()> {
        let (uid, owner) = match extension(path).as_str() {
            "gd" => {
                let source = text::read(path).ok()?;
                self.class_names
                    .insert(header(&source).class_name?.into(), path.into());
                return Some(());
            }
            "tscn" | "tres" => (syntax::declared_uid(&start_of(path)?)?, path.into()),
            "uid" => (start_of(path)?.trim().into(), path.with_extension("")),
            _ => return None,
        };
        // A `.uid` file is often left behind when its script is moved.
        owner
            .is_file()
            .then(|| self.uids.entry(uid).or_default().push(owner))
    }
}

fn start_of(path: &Path) -> Option<String> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path)
        .ok()?
        .take(START_BYTES)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(text::without_bom(&String::from_utf8_lossy(&bytes)).into())
}
