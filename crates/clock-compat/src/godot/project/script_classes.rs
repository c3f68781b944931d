//! Tells which of the add-on's classes a script extends, through any scripts between them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Project;
use crate::godot::class::{Class, ScriptClass};
use crate::godot::script;
use crate::input::folder::extension;
use crate::input::{folder, text};

const MOST_BASE_SCRIPTS: usize = 32;

impl Project {
    /// The class of the script that `reference` names in the file `from`.
    pub(in crate::godot) fn script_class(&self, reference: &str, from: &Path) -> ScriptClass {
        let key = (from.parent().unwrap_or(from).into(), reference.into());
        let mut scripts = self.scripts.borrow_mut();
        *scripts
            .entry(key)
            .or_insert_with(|| self.class_of_path(reference, from, 0))
    }

    /// The class that the script with this source extends.
    pub(in crate::godot) fn class_of_source(
        &self,
        source: &str,
        from: &Path,
        depth: usize,
    ) -> ScriptClass {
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
            let mut scripts = HashMap::new();
            // The folder of a lone scene may be anything, so only a real project is searched.
            if !folder::is_project(&self.root) {
                return scripts;
            }
            for file in folder::walk(&self.root).flatten() {
                if !file.file_type().is_file() || extension(file.path()) != "gd" {
                    continue;
                }
                let source = text::read(file.path()).unwrap_or_default();
                if let Some(name) = script::header(&source).class_name {
                    scripts.insert(name.into(), file.into_path());
                }
            }
            scripts
        })
    }
}
