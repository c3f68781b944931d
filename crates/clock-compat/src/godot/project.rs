//! Follows `res://` paths, and never out of the project's folder.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::class::{Class, ScriptClass};
use super::document::Document;
use super::object::ObjectId;
use super::script;
use crate::folder::{self, extension, relative_name};
use crate::report::Place;
use crate::{Error, ErrorKind, text};

/// Shared resources let a small file stand for a huge one, so the work on a project is counted.
const MOST_STEPS: usize = 4_000_000;
const MOST_BASE_SCRIPTS: usize = 32;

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

    /// The class of the script that `reference` names in the file `from`.
    pub(super) fn script_class(&self, reference: &str, from: &Path) -> ScriptClass {
        let key = (from.parent().unwrap_or(from).into(), reference.into());
        *(self.scripts.borrow_mut().entry(key))
            .or_insert_with(|| self.class_of_path(reference, from, 0))
    }

    /// The class that the script with this source extends.
    pub(super) fn class_of_source(&self, source: &str, from: &Path, depth: usize) -> ScriptClass {
        let header = script::header(source);
        if let Some(class) = [header.class_name, header.extends]
            .into_iter()
            .flatten()
            .find_map(Class::named)
        {
            return ScriptClass::Known(class);
        }
        match header.extends.filter(|_| depth < MOST_BASE_SCRIPTS) {
            Some(path) if path.ends_with(".gd") => self.class_of_path(path, from, depth + 1),
            Some(name) => self
                .class_names()
                .get(name)
                .map_or(ScriptClass::Unknown, |path| {
                    self.class_of_source(&text::read(path).unwrap_or_default(), path, depth + 1)
                }),
            None => ScriptClass::Unknown,
        }
    }

    fn class_of_path(&self, reference: &str, from: &Path, depth: usize) -> ScriptClass {
        let stem = Path::new(reference)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        if let Some(class) = Class::named(&stem) {
            return ScriptClass::Known(class);
        }
        match self
            .resolve(reference, from)
            .and_then(|path| Ok((text::read(&path)?, path)))
        {
            Ok((source, path)) => self.class_of_source(&source, &path, depth),
            Err(_) => Class::hinted_by(&stem).map_or(ScriptClass::Unknown, ScriptClass::Guessed),
        }
    }

    fn class_names(&self) -> &HashMap<String, PathBuf> {
        self.class_names.get_or_init(|| {
            // The folder of a lone scene may be anything, so only a real project is searched.
            let files = folder::is_project(&self.root)
                .then(|| folder::walk(&self.root))
                .into_iter()
                .flatten()
                .flatten();
            (files.filter(|file| file.file_type().is_file() && extension(file.path()) == "gd"))
                .filter_map(|file| {
                    Some((
                        script::header(&text::read(file.path()).ok()?)
                            .class_name?
                            .into(),
                        file.into_path(),
                    ))
                })
                .collect()
        })
    }
}
