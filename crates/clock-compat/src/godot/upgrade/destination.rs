//! The folder that the copy goes to. It gets the whole copy or nothing.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::staging_folder::StagingFolder;
use crate::error::{Error, ErrorKind};
use crate::place::Place;

pub(super) struct Destination {
    /// With links resolved, as far as it exists.
    path: PathBuf,
    /// As the user named it.
    place: Place,
}

pub(super) fn unwritable(cause: io::Error) -> Error {
    Error::new(ErrorKind::Io, format_args!("cannot be written: {cause}"))
}

impl Destination {
    /// Accepts a folder that is new or empty, and outside the project at `root`.
    pub(super) fn check(given: &Path, root: &Path) -> Result<Self, Error> {
        let place = Place::file(&given.to_string_lossy());
        let path = resolve(given).map_err(|error| unwritable(error).at(&place))?;
        let problem = match fs::read_dir(&path).map(|mut entries| entries.next()) {
            _ if path.starts_with(root) => "is within the project",
            Ok(Some(_)) => "is not empty",
            Ok(None) => return Ok(Self { path, place }),
            Err(error) if path.is_dir() => return Err(unwritable(error).at(&place)),
            Err(_) if path.symlink_metadata().is_ok() => "is not a folder",
            Err(_) => return Ok(Self { path, place }),
        };
        let message = format!("{problem}; choose a new or empty folder outside the project");
        Err(Error::invalid(message).at(&place))
    }

    /// Lets `fill` write into a folder of another name, and moves the result into place. On an
    /// error, all that was made is removed. A new folder gets the mode of the project's, at `root`.
    pub(super) fn write(
        &self,
        root: &Path,
        fill: impl FnOnce(&mut StagingFolder) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let here = |error: io::Error| unwritable(error).at(&self.place);
        let missing: Vec<&Path> = self
            .path
            .ancestors()
            .take_while(|it| !it.exists())
            .collect();
        // A folder that exists is never replaced, since it may be a mount or a shell's own.
        let exists = missing.is_empty();
        let parent = self.path.parent().filter(|_| !exists).unwrap_or(&self.path);
        let mut stage =
            StagingFolder::new(parent.join(format!("unfinished-copy-{}", std::process::id())));

        let made = fs::create_dir_all(parent).and_then(|()| fs::create_dir(&stage.path));
        let outcome = made.map_err(here).and_then(|()| {
            let moded = stage.copy_mode(root, Path::new("")).map_err(here);
            let outcome = moded.and_then(|()| fill(&mut stage)).and_then(|()| {
                let publish = if exists { move_entries } else { move_folder };
                publish(&stage.path, &self.path).map_err(here)
            });
            // The first error is the one to tell, so those of tidying up are dropped.
            let _ = fs::remove_dir_all(&stage.path);
            outcome
        });
        if outcome.is_ok() {
            stage.close_folders(&self.path, exists);
        } else {
            for folder in missing {
                let _ = fs::remove_dir(folder);
            }
        }
        outcome
    }
}

fn move_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Moves all or none.
fn move_entries(from: &Path, to: &Path) -> io::Result<()> {
    let names = fs::read_dir(from)?.map(|entry| Ok(entry?.file_name()));
    let names = names.collect::<io::Result<Vec<_>>>()?;
    for (count, name) in names.iter().enumerate() {
        if let Err(error) = fs::rename(from.join(name), to.join(name)) {
            for name in &names[..count] {
                let _ = fs::rename(to.join(name), from.join(name));
            }
            return Err(error);
        }
    }
    Ok(())
}

/// As `canonicalize`, for a path whose last parts need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            Component::Normal(name) => {
                resolved.push(name);
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
            root => resolved.push(root),
        }
    }
    Ok(resolved)
}
