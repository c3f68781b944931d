//! Tells the old add-on's files from the game's own.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::godot::class::{Class, ScriptClass};
use crate::godot::object::Object;
use crate::godot::project::Project;
use crate::godot::script::header::{Base, header};
use crate::godot::script::is_in_add_on_folder;
use crate::godot::script::members::members;
use crate::godot::text_format::document::Document;
use crate::godot::text_format::value::Value;
use crate::input::folder::extension;
use crate::input::text;

/// Far more than any game's. It ends a cycle of scripts that extend each other.
const MOST_BASES: usize = 64;

pub(super) struct OldAddOn<'a> {
    project: &'a Project,
    /// Its folders, or links to them.
    pub(super) folders: Vec<PathBuf>,
    /// The source of each of its scripts, within those folders or not.
    pub(super) scripts: BTreeMap<PathBuf, String>,
    /// The source of every other script.
    pub(super) game_scripts: BTreeMap<PathBuf, String>,
    /// Its classes whose names the game uses for classes of its own.
    namesakes: Vec<Class>,
}

impl<'a> OldAddOn<'a> {
    /// `paths` has the project's folders and links as well as its files.
    pub(super) fn find(
        project: &'a Project,
        paths: &[PathBuf],
        sources: BTreeMap<PathBuf, String>,
    ) -> Self {
        let is_folder = |path: &&PathBuf| {
            let name = project.name_of(path);
            is_in_add_on_folder(&format!("{name}/")) && !is_in_add_on_folder(&name)
        };
        let mut add_on = Self {
            project,
            folders: paths.iter().filter(is_folder).cloned().collect(),
            scripts: BTreeMap::new(),
            game_scripts: BTreeMap::new(),
            namesakes: Vec::new(),
        };
        for (path, source) in sources {
            if add_on.holds(&path) || add_on.is_stray_script(&path, &source) {
                add_on.scripts.insert(path, source);
            } else {
                let class_name = header(&source).class_name;
                add_on.namesakes.extend(class_name.and_then(Class::named));
                add_on.game_scripts.insert(path, source);
            }
        }
        add_on
    }

    /// Whether a file is in one of its folders.
    pub(super) fn holds(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    /// Whether `reference`, in the file `from`, names one of its scripts, even a missing one.
    pub(super) fn owns_script(&self, reference: &str, from: &Path) -> bool {
        let is_script = |path: &Path| matches!(extension(path).as_str(), "gd" | "cs");
        match self.project.resolve(reference, from) {
            Ok(path) => self.scripts.contains_key(&path) || (is_script(&path) && self.holds(&path)),
            Err(_) => {
                let path = Path::new(reference);
                is_script(path) && (is_in_add_on_folder(reference) || named_by(path).is_some())
            }
        }
    }

    /// Whether the `[ext_resource]` with this id is one of its scripts.
    pub(super) fn owns_external(&self, document: &Document, id: &str) -> bool {
        let Ok(reference) = self.project.external_path(document, id) else {
            return false;
        };
        self.owns_script(&reference, &document.path)
            || (class_in_header(document, id).is_some()
                && self.project.resolve(&reference, &document.path).is_err())
    }

    /// Whether an object's script is the add-on's own, and not one that extends it.
    pub(super) fn owns_script_of(&self, object: &Object<'_>) -> bool {
        matches!(object.value("script"), Ok(Some((document, Value::External(id))))
            if self.owns_external(document, &id))
    }

    /// Whether a class that was told by its name is the game's own after all.
    pub(super) fn is_namesake(&self, class: Class) -> bool {
        self.namesakes.contains(&class)
    }

    /// The members of the game's scripts that `source` extends.
    pub(super) fn inherited_members(&self, source: &str, from: &Path) -> HashSet<&str> {
        let base_of = |source: &str, from: &Path| {
            let base = self.project.base_script(source, from)?;
            self.game_scripts.get_key_value(&base)
        };
        std::iter::successors(base_of(source, from), |(path, base)| base_of(base, path))
            .take(MOST_BASES)
            .flat_map(|(_, base)| members(base).map(|member| member.text))
            .collect()
    }

    /// The members that the game's scripts give an object.
    pub(super) fn members_of(&self, object: &Object<'_>) -> HashSet<String> {
        let Some((source, path)) = self.source_of(object) else {
            return HashSet::new();
        };
        let own = members(&source).map(|member| member.text);
        let inherited = self.inherited_members(&source, &path);
        own.chain(inherited).map(String::from).collect()
    }

    fn source_of(&self, object: &Object<'_>) -> Option<(String, PathBuf)> {
        match object.value("script").ok()?? {
            (document, Value::Internal(id)) => {
                let section = document.find("sub_resource", &id).ok()??;
                let source = document.value(section.property("script/source")?).ok()?;
                Some((source.into_id()?, document.path.clone()))
            }
            (document, _) if !self.owns_script_of(object) => {
                let path = self.project.resolve(&object.script_path(), &document.path);
                let path = path.ok()?;
                Some((text::read(&path).ok()?, path))
            }
            _ => None,
        }
    }

    /// Whether a script outside its folders is one of its own. Leaving out one of the game's would
    /// be the worse mistake, so a name is not enough.
    fn is_stray_script(&self, path: &Path, source: &str) -> bool {
        let header = header(source);
        let class = match (header.class_name, header.extends) {
            (Some(name), _) => Class::named(name),
            (None, None | Some(Base::Name("Node" | "Resource"))) => named_by(path),
            (None, _) => None,
        };
        let Some(class) = class else {
            return false;
        };
        let is_first_generation = self.folders.iter().any(|it| it.ends_with("world_time"));
        let is_too_new = is_first_generation && matches!(class, Class::TimeHost | Class::GameClock);
        let mut members = members(source).peekable();
        let reference = format!("res://{}", self.project.name_of(path));
        !is_too_new
            && (self.folders.is_empty() || named_by(path) == Some(class))
            && (members.peek().is_none() || members.any(|it| class.has_property(it.text)))
            && self.project.script_class(&reference, path) == ScriptClass::Known(class)
    }
}

fn named_by(path: &Path) -> Option<Class> {
    Class::named(&path.file_stem()?.to_string_lossy())
}

/// The class that a resource file's header gives the script with this id.
fn class_in_header(document: &Document, id: &str) -> Option<Class> {
    let resource = document.find("resource", "").ok()??;
    let script = resource.property("script")?;
    let name = document.attribute(&document.header, "script_class");
    let is_its_script = document.value(script).ok()? == Value::External(id.into());
    Class::named(&name.ok()?).filter(|_| is_its_script)
}
