//! Follows `res://` paths, and never out of the project's folder.

mod script_classes;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::class::ScriptClass;
use super::text_format::document::{Document, ObjectId};
use crate::error::{Error, ErrorKind};
use crate::input::folder::{extension, relative_name};
use crate::input::text;
use crate::place::Place;

/// Shared resources let a small file stand for a huge one, so the work on a project is counted.
const MOST_STEPS: usize = 4_000_000;

pub(super) struct Project {
    root: PathBuf,
    /// Messages name files from here.
    base: PathBuf,
    documents: RefCell<HashMap<PathBuf, Rc<Document>>>,
    scripts: RefCell<HashMap<(PathBuf, String), ScriptClass>>,
    /// The script of each `class_name`.
    class_names: OnceCell<HashMap<String, PathBuf>>,
    /// The resources that something has referred to.
    pub(super) used: RefCell<HashSet<ObjectId>>,
    steps: Cell<usize>,
}

impl Project {
    pub(super) fn new(root: &Path, base: &Path) -> Self {
        Self {
            root: root.into(),
            base: base.into(),
            documents: RefCell::default(),
            scripts: RefCell::default(),
            class_names: OnceCell::new(),
            used: RefCell::default(),
            steps: Cell::new(0),
        }
    }

    pub(super) fn name_of(&self, path: &Path) -> String {
        relative_name(path, &self.base)
    }

    pub(super) fn spend(&self, steps: usize) -> Result<(), Error> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() <= MOST_STEPS {
            return Ok(());
        }
        let message =
            format_args!("the project's time resources unfold to over {MOST_STEPS} values");
        Err(Error::new(ErrorKind::LimitExceeded, message))
    }

    pub(super) fn load(&self, path: &Path) -> Result<Rc<Document>, Error> {
        if let Some(document) = self.documents.borrow().get(path) {
            return Ok(Rc::clone(document));
        }
        let name = self.name_of(path);
        let is_binary = matches!(extension(path).as_str(), "scn" | "res");
        let text = if is_binary {
            Err(text::binary())
        } else {
            text::read(path)
        };
        let text = text.map_err(|error| error.at(&Place::file(&name)))?;
        let document = Rc::new(Document::parse(path.into(), name, text)?);
        self.documents
            .borrow_mut()
            .insert(path.into(), Rc::clone(&document));
        Ok(document)
    }

    /// Frees a document that has nothing to do with time.
    pub(super) fn forget(&self, path: &Path) {
        self.documents.borrow_mut().remove(path);
    }

    /// The file that `reference` names in the file `from`.
    pub(super) fn resolve(&self, reference: &str, from: &Path) -> Result<PathBuf, Error> {
        let outside = || {
            Error::new(
                ErrorKind::OutsideProject,
                format_args!("{reference} is outside the project folder"),
            )
        };
        let missing = |cause| {
            Error::new(
                ErrorKind::MissingReference,
                format_args!("{reference} {cause}"),
            )
        };
        let (mut path, rest) = match reference.strip_prefix("res://") {
            Some(rest) => (self.root.clone(), rest),
            None if reference.starts_with("uid://") => {
                return Err(missing("has no path; save the file again in Godot"));
            }
            None if reference.starts_with(['/', '\\']) => return Err(outside()),
            None => (from.parent().unwrap_or(&self.root).into(), reference),
        };
        for part in rest.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if path != self.root => drop(path.pop()),
                _ if part == ".." || part.contains(':') => return Err(outside()),
                _ => path.push(part),
            }
        }
        // A link may lead out too.
        match path.canonicalize() {
            Ok(path) if !path.starts_with(&self.root) => Err(outside()),
            Ok(path) if path.is_file() => Ok(path),
            Ok(_) => Err(missing("is not a file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(missing("does not exist")),
            Err(error) => Err(Error::new(
                ErrorKind::Io,
                format_args!("{reference} cannot be read: {error}"),
            )),
        }
    }
}
