//! The folder in which the copy is made, before it is moved into place.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) struct StagingFolder {
    pub(super) path: PathBuf,
    /// The modes of the folders that their owner may not write to, by their paths in the copy. They
    /// are set last, since such a folder cannot be filled, moved or removed.
    closed: Vec<(PathBuf, Permissions)>,
}

impl StagingFolder {
    pub(super) fn new(path: PathBuf) -> Self {
        let closed = Vec::new();
        Self { path, closed }
    }

    /// Gives a new folder of the copy the mode of `original`, before anything is put in it.
    pub(super) fn copy_mode(&mut self, original: &Path, name: &Path) -> io::Result<()> {
        let mode = fs::metadata(original)?.permissions();
        let Some(open) = opened(&mode) else {
            return Ok(());
        };
        if open != mode {
            self.closed.push((name.into(), mode));
        }
        // A file system that has no modes, such as FAT, may refuse to set one.
        match fs::set_permissions(self.path.join(name), open) {
            Err(error) if has_no_modes(&error) => Ok(()),
            outcome => outcome,
        }
    }

    /// Writes new text for a file, with the mode of `original`.
    pub(super) fn rewrite(&self, original: &Path, name: &Path, text: &str) -> io::Result<()> {
        let mut file = File::create_new(self.path.join(name))?;
        file.set_permissions(fs::metadata(original)?.permissions())?;
        file.write_all(text.as_bytes())
    }

    /// Sets the modes that had to wait, now that the copy is at `place`. A folder that was there
    /// before keeps its own.
    pub(super) fn close_folders(&self, place: &Path, was_there: bool) {
        for (name, mode) in self.closed.iter().rev() {
            if !(was_there && name.as_os_str().is_empty()) {
                // The copy is whole, and only its owner has more rights than before.
                let _ = fs::set_permissions(place.join(name), mode.clone());
            }
        }
    }
}

fn has_no_modes(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::Unsupported | io::ErrorKind::PermissionDenied
    )
}

/// The same mode, with every right for the owner. Only Unix gives a folder a mode.
#[cfg(unix)]
fn opened(mode: &Permissions) -> Option<Permissions> {
    use std::os::unix::fs::PermissionsExt;

    Some(Permissions::from_mode(mode.mode() | 0o700))
}

#[cfg(not(unix))]
fn opened(_mode: &Permissions) -> Option<Permissions> {
    None
}
