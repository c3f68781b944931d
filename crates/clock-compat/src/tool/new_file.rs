use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// A file that is written in full beside its place, so that a failure leaves the old one whole.
/// Dropping it removes it.
#[derive(Debug)]
pub struct NewFile {
    written: TempPath,
    place: PathBuf,
    replaces: bool,
}

impl NewFile {
    /// Writes `text` with the mode and owner of the file at `place`, if there is one.
    ///
    /// # Errors
    /// Returns an error if the folder does not take a new file, or the file not the text.
    pub fn write(place: &Path, text: &str) -> io::Result<Self> {
        let old = place.symlink_metadata().ok();
        let folder = place.parent().unwrap_or(place);
        // A temporary file of the usual kind would be private to its owner.
        let (mut file, written) = Builder::new()
            .prefix(".unfinished-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(old) = old.as_ref().filter(|old| old.is_file()) {
            keep_owner(&file, old);
            file.set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        Ok(Self {
            written,
            place: place.into(),
            replaces: old.is_some(),
        })
    }

    /// Moves it into its place in one step. A link there is replaced, not followed.
    ///
    /// # Errors
    /// Returns an error if it cannot be moved, or a place that was free has been taken since.
    pub fn publish(self) -> io::Result<()> {
        let is_free = || self.place.symlink_metadata().is_err();
        if !self.replaces && !is_free() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(self.written.persist(&self.place)?)
    }
}

/// Only the superuser may give a file away, so each of the two is kept where that is allowed.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_file: &File, _old: &Metadata) {}
