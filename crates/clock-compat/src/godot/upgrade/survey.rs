//! Sorts a project's files by what the conversion does with them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::Error;
use crate::godot::save::{SIGNATURE, Save, TELLTALES};
use crate::godot::script::is_in_add_on_folder;
use crate::input::folder::{self, extension, relative_name};
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::parse_json;
use crate::input::text;
use crate::place::Place;
use crate::report::Report;

#[derive(Default)]
pub(super) struct Survey {
    /// All that Godot sees: files, folders and links.
    pub(super) paths: Vec<PathBuf>,
    /// Scenes and resources, as text or binary.
    pub(super) documents: Vec<PathBuf>,
    pub(super) scripts: BTreeMap<PathBuf, String>,
    pub(super) c_sharp: Vec<PathBuf>,
    data: Vec<PathBuf>,
    /// Those that have yet to be followed.
    links: Vec<PathBuf>,
}

impl Survey {
    pub(super) fn of(root: &Path, report: &mut Report) -> Self {
        let mut survey = Self::default();
        survey.add(folder::walk(root), root, report);
        // Godot follows links, so through one it sees into a folder that it would pass over.
        let mut seen: HashSet<PathBuf> = survey.paths.iter().cloned().collect();
        while let Some(link) = survey.links.pop() {
            let end = link.canonicalize().ok().filter(|end| {
                let is_ours = folder::project_of(end) == Some(root) && !folder::is_project(end);
                is_ours && !seen.contains(end)
            });
            if let Some(end) = end {
                let entries = WalkDir::new(&end)
                    .max_depth(0)
                    .into_iter()
                    .chain(folder::walk(&end));
                let new =
                    entries.filter(|it| it.as_ref().is_ok_and(|it| seen.insert(it.path().into())));
                survey.add(new, root, report);
            }
        }
        survey
    }

    fn add(
        &mut self,
        entries: impl Iterator<Item = walkdir::Result<DirEntry>>,
        root: &Path,
        report: &mut Report,
    ) {
        let mut inner_project: Option<PathBuf> = None;
        // A folder that cannot be read fails the copy, which names it.
        for entry in entries.flatten() {
            let path = entry.path();
            if inner_project
                .as_ref()
                .is_some_and(|it| path.starts_with(it))
            {
                continue;
            }
            let name = relative_name(path, root);
            let place = Place::file(&name);
            self.paths.push(path.into());
            if entry.file_type().is_dir() && folder::is_project(path) {
                report.warn(
                    &place,
                    "project",
                    "is another project, and was copied as it is",
                );
                inner_project = Some(path.into());
            }
            match extension(path).as_str() {
                _ if entry.path_is_symlink() && !is_in_add_on_folder(&format!("{name}/")) => {
                    self.links.push(path.into())
                }
                _ if !entry.file_type().is_file() => {}
                kind if folder::is_scene(kind) => self.documents.push(path.into()),
                "cs" => self.c_sharp.push(path.into()),
                "json" => self.data.push(path.into()),
                "gd" => match text::read(path) {
                    Ok(source) => drop(self.scripts.insert(path.into(), source)),
                    Err(error) => report.skipped(&error.at(&place)),
                },
                _ => {}
            }
        }
    }

    /// The 1.x saves among the project's JSON files, by path.
    pub(super) fn saves(&self, root: &Path) -> Result<Vec<Save>, Error> {
        let saves = self
            .data
            .iter()
            .map(|it| read_save(it, root, Origin::Found));
        saves.filter_map(Result::transpose).collect()
    }
}

/// Returns nothing for a file that is no save. One that was only found is an error just if it
/// clearly is a damaged save.
pub(super) fn read_save(path: &Path, root: &Path, origin: Origin) -> Result<Option<Save>, Error> {
    let name = relative_name(path, root);
    let here = |error: Error| error.at(&Place::file(&name));
    let has_all = |text: &str, words: &[&str]| words.iter().all(|word| text.contains(word));
    let text = text::read(path).unwrap_or_default();
    if !has_all(&text, TELLTALES) {
        return Ok(None);
    }
    let tree = match parse_json(&text) {
        Ok(tree) => tree,
        Err(error) if origin == Origin::Given || has_all(&text, SIGNATURE) => {
            return Err(here(error));
        }
        Err(_) => return Ok(None),
    };
    let file = Json::root(&tree);
    let save = Save::is_recognised(&file, origin).then(|| Save::read(&file, &name));
    save.transpose().map_err(here)
}
