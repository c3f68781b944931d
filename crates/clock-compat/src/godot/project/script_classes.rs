//! Tells which of the add-on's classes a script extends, through any scripts between them.

use std::path::{Path, PathBuf};

use super::{Project, autoloads};
use crate::godot::class::{Class, ScriptClass};
use crate::godot::script::header::{Base, header, variables};
use crate::godot::script::is_in_add_on_folder;
use crate::input::folder::{extension, relative_name};
use crate::input::text;

/// What one link of a chain of scripts tells.
enum Step {
    Class(ScriptClass),
    /// The class is that of this script.
    Script(PathBuf),
}

impl Project {
    /// The class of the script that `reference` names in the file `from`.
    pub(in crate::godot) fn script_class(&self, reference: &str, from: &Path) -> ScriptClass {
        self.follow_bases(self.step_to_path(reference, from))
    }

    /// The class of a script that is built into the file `from`.
    pub(in crate::godot) fn class_of_source(&self, source: &str, from: &Path) -> ScriptClass {
        self.follow_bases(self.step_from_source(source, from))
    }

    /// The script that `source` extends, unless that is named as one of the add-on's classes.
    pub(in crate::godot) fn base_script(&self, source: &str, from: &Path) -> Option<PathBuf> {
        match self.step_from_source(source, from) {
            Step::Script(path) => Some(path),
            Step::Class(_) => None,
        }
    }

    /// Reads each script once, however many others extend it.
    fn follow_bases(&self, mut step: Step) -> ScriptClass {
        let mut scripts = self.scripts.borrow_mut();
        let mut chain: Vec<PathBuf> = Vec::new();
        let class = loop {
            let path = match step {
                Step::Class(class) => break class,
                Step::Script(path) => path,
            };
            if let Some(class) = scripts.get(&path) {
                break *class;
            }
            // A cycle ends when it meets this entry.
            scripts.insert(path.clone(), ScriptClass::Unknown);
            step = self.step_from_file(&path);
            chain.push(path);
        };
        scripts.extend(chain.into_iter().map(|path| (path, class)));
        class
    }

    fn step_to_path(&self, reference: &str, from: &Path) -> Step {
        match self.resolve(reference, from) {
            Ok(path) => Step::Script(path),
            Err(_) => Step::Class(class_by_file_name(Path::new(reference))),
        }
    }

    fn step_from_file(&self, path: &Path) -> Step {
        if extension(path) != "gd" {
            return Step::Class(ScriptClass::Unknown);
        }
        let by_name = class_by_file_name(path);
        let Ok(source) = text::read(path) else {
            return Step::Class(by_name);
        };
        match by_name {
            ScriptClass::Known(class) if self.is_script_of(class, path, &source) => {
                Step::Class(by_name)
            }
            _ => self.step_from_source(&source, path),
        }
    }

    /// Whether a script with the file name of `class` is the add-on's though it may not say so, and
    /// not one of the game's own.
    fn is_script_of(&self, class: Class, path: &Path, source: &str) -> bool {
        if is_in_add_on_folder(&relative_name(path, &self.root)) {
            return true;
        }
        let header = header(source);
        let base = Base::Name(if class.is_node() { "Node" } else { "Resource" });
        let mut variables = variables(source).peekable();
        header.class_name.is_none()
            && header.extends.is_none_or(|stated| stated == base)
            && (variables.peek().is_none() || variables.any(|name| class.has_property(name)))
            && !self.index().class_names.contains_key(&format!("{class:?}"))
    }

    fn step_from_source(&self, source: &str, from: &Path) -> Step {
        let header = header(source);
        if let Some(class) = header.class_name.and_then(Class::named) {
            return Step::Class(ScriptClass::Known(class));
        }
        match header.extends {
            Some(Base::Path(reference)) => self.step_to_path(reference, from),
            Some(Base::Name(name)) => self.step_to_name(name),
            Some(Base::Inner) | None => Step::Class(ScriptClass::Unknown),
        }
    }

    fn step_to_name(&self, name: &str) -> Step {
        if let Some(class) = Class::named(name) {
            return Step::Class(ScriptClass::Known(class));
        }
        if let Some(path) = self.index().class_names.get(name) {
            return Step::Script(path.clone());
        }
        let settings = self.root.join("project.godot");
        let autoloads = self.autoloads.get_or_init(|| {
            let autoloads = autoloads::read(&settings).into_iter();
            autoloads.map(|it| (it.name, it.reference)).collect()
        });
        match autoloads.get(name) {
            Some(reference) => self.step_to_path(reference, &settings),
            None => Step::Class(ScriptClass::Unknown),
        }
    }
}

/// All that can be told of a script that cannot be read.
fn class_by_file_name(path: &Path) -> ScriptClass {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match Class::named(&stem) {
        Some(class) => ScriptClass::Known(class),
        None => Class::hinted_by(&stem).map_or(ScriptClass::Unknown, ScriptClass::Guessed),
    }
}
