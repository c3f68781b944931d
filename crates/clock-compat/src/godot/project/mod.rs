//! Follows paths and uids, and never out of the project's folder.

pub(super) mod autoloads;
mod index;
mod script_classes;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use index::Index;

use super::class::ScriptClass;
use super::text_format::document::{Document, ObjectId};
use super::text_format::text_cache::TextCache;
use crate::error::{Error, ErrorKind};
use crate::input::folder::{extension, relative_name};
use crate::input::text;
use crate::place::Place;
use crate::report::Report;

/// Shared resources let a small file stand for a huge one, so the work on a project is counted.
const MOST_STEPS: usize = 4_000_000;

pub(super) struct Project {
    root: PathBuf,
    /// Messages name files from here.
    base: PathBuf,
    /// Whether all under the root belongs to the game. The folder of a lone scene may be anything.
    is_searchable: bool,
    documents: RefCell<HashMap<PathBuf, Result<Rc<Document>, Error>>>,
    cache: Rc<TextCache>,
    scripts: RefCell<HashMap<PathBuf, ScriptClass>>,
    index: OnceCell<Index>,
    /// The path or uid of each autoload, by name.
    autoloads: OnceCell<HashMap<String, String>>,
    /// Each uid that was followed though several files have it, with the file that was taken.
    shared_uids: RefCell<BTreeSet<(String, PathBuf)>>,
    /// The resources that something has referred to.
    pub(super) used: RefCell<HashSet<ObjectId>>,
    steps: Cell<usize>,
}

impl Project {
    pub(super) fn new(root: &Path, base: &Path, is_searchable: bool) -> Self {
        Self {
            root: root.into(),
            base: base.into(),
            documents: RefCell::default(),
            cache: Rc::default(),
            scripts: RefCell::default(),
            is_searchable,
            index: OnceCell::new(),
            autoloads: OnceCell::new(),
            shared_uids: RefCell::default(),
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
        let message = format!("the project's time resources unfold to over {MOST_STEPS} values");
        Err(Error::new(ErrorKind::LimitExceeded, message))
    }

    pub(super) fn load(&self, path: &Path) -> Result<Rc<Document>, Error> {
        let mut documents = self.documents.borrow_mut();
        let document = documents.entry(path.into());
        document.or_insert_with(|| self.read(path)).clone()
    }

    fn read(&self, path: &Path) -> Result<Rc<Document>, Error> {
        let name = self.name_of(path);
        let is_binary = matches!(extension(path).as_str(), "scn" | "res");
        if is_binary {
            return Err(text::binary().at(&Place::file(&name)));
        }
        Document::read(path, name, &self.cache).map(Rc::new)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            if self.is_searchable {
                Index::of(&self.root)
            } else {
                Index::default()
            }
        })
    }

    /// Where the `[ext_resource]` with this id leads. As in Godot, a uid that the project knows
    /// wins over the path, which goes stale when a file is moved.
    pub(super) fn external_path(&self, document: &Document, id: &str) -> Result<String, Error> {
        let section = &document.require("ext_resource", id)?;
        let (uid, path) = (
            document.attribute(section, "uid")?,
            document.attribute(section, "path")?,
        );
        let by_path = || self.resolve(&path, &document.path).ok();
        let known = self
            .path_of_uid(&uid, by_path)
            .or_else(|| self.path_of_uid(&path, || None));
        Ok(known.unwrap_or(if path.is_empty() { uid } else { path }))
    }

    /// The `res://` path of the file with this uid. Which of several Godot takes depends on the
    /// order in which it met them, so here the `stated` one is preferred, and else the last.
    fn path_of_uid(&self, uid: &str, stated: impl FnOnce() -> Option<PathBuf>) -> Option<String> {
        if !uid.starts_with("uid://") {
            return None;
        }
        let files = self.index().uids.get(uid)?;
        let mut file = files.last()?;
        if files.len() > 1 {
            let position = stated().and_then(|path| files.binary_search(&path).ok());
            file = position.map_or(file, |position| &files[position]);
            self.shared_uids
                .borrow_mut()
                .insert((uid.into(), file.clone()));
        }
        Some(format!("res://{}", relative_name(file, &self.root)))
    }

    pub(super) fn warn_of_shared_uids(&self, report: &mut Report) {
        for (uid, file) in self.shared_uids.borrow().iter() {
            let message =
                "is another file's uid too; this file was read, but Godot may load the other";
            report.warn(&Place::file(&self.name_of(file)), uid, message);
        }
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
                let path = self.path_of_uid(reference, || None);
                let path = path.ok_or_else(|| {
                    missing("is the uid of no script or text resource in the project")
                })?;
                return self.resolve(&path, from);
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
