//! Copies a project's files, with new text for some and without others.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::destination::unwritable;
use super::staging_folder::StagingFolder;
use crate::error::{Error, ErrorKind};
use crate::godot::text_format::draft::Draft;
use crate::input::folder::relative_name;
use crate::input::text;
use crate::place::Place;
use crate::report::Report;

/// How the copy differs from the project. Each path is one in the project.
#[derive(Default)]
pub(super) struct Plan {
    /// With a folder goes all that it holds.
    pub(super) left_out: HashSet<PathBuf>,
    /// Files that are copied though their folder is left out.
    pub(super) kept: HashSet<PathBuf>,
    /// A scene or resource that changes loses its BOM, since Godot refuses a scene that has one.
    pub(super) drafts: BTreeMap<PathBuf, Draft>,
    /// A link that has a text here becomes a file.
    pub(super) rewritten: HashMap<PathBuf, String>,
    pub(super) added: HashMap<PathBuf, String>,
}

impl Plan {
    pub(super) fn is_left_out(&self, path: &Path) -> bool {
        path.ancestors().any(|it| self.left_out.contains(it)) && !self.kept.contains(path)
    }

    pub(super) fn changes_anything(&self) -> Result<bool, Error> {
        if !self.left_out.is_empty() || !self.rewritten.is_empty() {
            return Ok(true);
        }
        let mut texts = self.drafts.values().map(Draft::changed_text);
        Ok(texts.find_map(Result::transpose).transpose()?.is_some())
    }

    pub(super) fn copy(
        &self,
        root: &Path,
        stage: &mut StagingFolder,
        report: &mut Report,
    ) -> Result<(), Error> {
        let place_of = |path: &Path| Place::file(&relative_name(path, root));
        let name_of = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let needed: HashSet<&Path> = self.kept.iter().flat_map(|it| it.ancestors()).collect();
        let entries = WalkDir::new(root).min_depth(1).into_iter();
        let is_copied = |path: &Path| !self.is_left_out(path) || needed.contains(path);
        for entry in entries.filter_entry(|entry| is_copied(entry.path())) {
            let entry = entry.map_err(|error| {
                let place = place_of(error.path().unwrap_or(root));
                text::unreadable(io::Error::from(error).kind()).at(&place)
            })?;
            let (path, kind) = (entry.path(), entry.file_type());
            let (name, place) = (name_of(path), place_of(path));
            let target = stage.path.join(&name);
            let text = match self.drafts.get(path) {
                Some(draft) => draft.changed_text()?,
                None => self.rewritten.get(path).cloned(),
            };
            let outcome = if kind.is_dir() {
                fs::create_dir(&target).and_then(|()| stage.copy_mode(path, &name))
            } else if let Some(text) = text {
                stage.rewrite(path, &name, &text)
            } else if kind.is_symlink() {
                self.copy_link(root, path, &target, report)
            } else if kind.is_file() {
                fs::copy(path, &target).map(drop)
            } else {
                report.warn(&place, "skipped", "it is not a file, a folder or a link");
                Ok(())
            };
            outcome.map_err(|cause| {
                Error::new(ErrorKind::Io, format_args!("cannot be copied: {cause}")).at(&place)
            })?;
        }
        for (path, text) in &self.added {
            fs::write(stage.path.join(name_of(path)), text)
                .map_err(|it| unwritable(it).at(&place_of(path)))?;
        }
        Ok(())
    }

    /// A link within the project leads to the same place within the copy, so that no edit of the
    /// copy reaches the input through it.
    fn copy_link(
        &self,
        root: &Path,
        link: &Path,
        target: &Path,
        report: &mut Report,
    ) -> io::Result<()> {
        let place = Place::file(&relative_name(link, root));
        let leads_to = match link.canonicalize() {
            Ok(end) if self.is_left_out(&end) => {
                report.warn(&place, "link", "was left out, as is what it leads to");
                return Ok(());
            }
            Ok(end) if end.starts_with(root) => way_to(&end, link.parent().unwrap_or(root)),
            Ok(end) => {
                let message = format!(
                    "still leads to {}, which is outside the project and was not converted",
                    end.display()
                );
                report.warn(&place, "link", message);
                end
            }
            Err(_) => {
                report.warn(&place, "link", "leads nowhere, and was copied as it is");
                fs::read_link(link)?
            }
        };
        make_link(&leads_to, target, link.is_dir())
    }
}

fn way_to(path: &Path, from: &Path) -> PathBuf {
    let shared = path.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let way: PathBuf = up.chain(path.iter().skip(shared)).collect();
    if path == from { ".".into() } else { way }
}

#[cfg(unix)]
fn make_link(leads_to: &Path, link: &Path, _is_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(leads_to, link)
}

#[cfg(windows)]
fn make_link(leads_to: &Path, link: &Path, is_folder: bool) -> io::Result<()> {
    if is_folder {
        std::os::windows::fs::symlink_dir(leads_to, link)
    } else {
        std::os::windows::fs::symlink_file(leads_to, link)
    }
}

#[cfg(not(any(unix, windows)))]
fn make_link(_leads_to: &Path, _link: &Path, _is_folder: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
