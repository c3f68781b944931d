//! Tells what kind of input each file is, and hands it to its reader.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::variants::Variants;
use crate::error::{Error, ErrorKind};
use crate::godot::convert::{Input, convert};
use crate::godot::save::Save;
use crate::godot::script::{is_part_of_add_on, report_deprecated_names};
use crate::godot::text_format::syntax::is_godot_text;
use crate::import::Import;
use crate::importers::{
    Contents, Importer, formats_read, has_signature, has_telltale, importer_for,
};
use crate::input::folder::{extension, is_scene, relative_name};
use crate::input::json::Json;
use crate::input::origin::Origin;
use crate::input::parse::{parse_json, parse_toml};
use crate::input::tree::Tree;
use crate::input::{folder, text};
use crate::place::Place;
use crate::report::Report;

#[derive(Default)]
pub(super) struct Search {
    imports: Vec<Import>,
    report: Report,
    /// Messages name files from here.
    base: PathBuf,
    is_of_folder: bool,
    /// By root. Their files refer to each other, so they are converted once all are known.
    projects: BTreeMap<PathBuf, ProjectFiles>,
    variants: Variants,
}

#[derive(Default)]
struct ProjectFiles {
    scenes: Vec<PathBuf>,
    saves: Vec<Save>,
}

impl Search {
    /// Looks through a file or a folder, whose path is canonical.
    pub(super) fn of(path: &Path) -> Result<Self, Error> {
        let mut search = Self::default();
        if path.is_dir() {
            search.add_folder(path, true)?;
        } else {
            search.add_lone_file(path)?;
        }
        Ok(search)
    }

    fn add_lone_file(&mut self, path: &Path) -> Result<(), Error> {
        self.base = path.parent().unwrap_or(path).into();
        let place = Place::file(&relative_name(path, &self.base));
        self.add_by_content(path).map_err(|error| error.at(&place))
    }

    fn add_by_content(&mut self, path: &Path) -> Result<(), Error> {
        let extension = extension(path);
        let text = text::read(path).map_err(|error| or_unknown_format(error, &extension))?;
        if text.trim().is_empty() && !path.ends_with("project.godot") {
            return Err(Error::new(
                ErrorKind::NothingToMigrate,
                "nothing to migrate: the file is empty",
            ));
        }
        if is_godot_text(&text) || is_scene(&extension) {
            self.project_of(path).scenes.push(path.into());
            return Ok(());
        }
        if extension == "gd" {
            report_deprecated_names(&text, &relative_name(path, &self.base), &mut self.report);
            return Ok(());
        }
        if path.ends_with("project.godot") {
            return self.add_folder(&self.base.clone(), true);
        }
        let tree = parse_given(&text, &extension)?;
        let file = Json::root(&tree);
        let importer = importer_for(&file, Origin::Given)
            .ok_or_else(|| unknown_format(ErrorKind::NothingToMigrate, ""))?;
        self.add_tree(importer, &file, path, Origin::Given)
    }

    /// With `reads_data` false, JSON and TOML files are passed over.
    fn add_folder(&mut self, folder: &Path, reads_data: bool) -> Result<(), Error> {
        (self.base, self.is_of_folder) = (folder.into(), true);
        for entry in folder::walk(folder) {
            let (path, outcome) = match &entry {
                Ok(entry) if entry.file_type().is_file() => (
                    entry.path(),
                    self.add_from_folder(entry.path(), reads_data)?,
                ),
                Ok(entry) if entry.path_is_symlink() => (
                    entry.path(),
                    Some(text::unreadable("links are not followed")),
                ),
                Ok(_) => continue,
                Err(error) => (
                    error.path().unwrap_or(folder),
                    error.io_error().map(text::unreadable),
                ),
            };
            if let Some(error) = outcome {
                self.report
                    .skipped(&error.at(&Place::file(&relative_name(path, folder))));
            }
        }
        Ok(())
    }

    /// Returns why the file was skipped, if it was.
    fn add_from_folder(&mut self, path: &Path, reads_data: bool) -> Result<Option<Error>, Error> {
        let (name, extension) = (relative_name(path, &self.base), extension(path));
        let is_script = extension == "gd" && !is_part_of_add_on(&name);
        if is_scene(&extension) || path.ends_with("project.godot") {
            self.project_of(path).scenes.push(path.into());
        }
        if !(is_script || reads_data && matches!(extension.as_str(), "json" | "toml")) {
            return Ok(None);
        }
        let text = match text::read(path) {
            Ok(text) => text,
            Err(error) => return Ok(Some(error)),
        };
        if is_script {
            report_deprecated_names(&text, &name, &mut self.report);
        } else if has_telltale(&text) {
            return self
                .add_found_data(&text, path)
                .map_err(|error| error.at(&Place::file(&name)));
        }
        Ok(None)
    }

    /// Only a file that is clearly in one of the formats is converted, or can be an error. Returns
    /// why another was skipped, if it might have been in one.
    fn add_found_data(&mut self, text: &str, path: &Path) -> Result<Option<Error>, Error> {
        let parse = if extension(path) == "json" {
            parse_json
        } else {
            parse_toml
        };
        let tree = match parse(text) {
            Ok(tree) => tree,
            Err(error) if has_signature(text) => return Err(error),
            Err(error) => return Ok(Some(error)),
        };
        let file = Json::root(&tree);
        if let Some(importer) = importer_for(&file, Origin::Found) {
            self.add_tree(importer, &file, path, Origin::Found)?;
            return Ok(None);
        }
        Ok(importer_for(&file, Origin::Given).map(|importer| {
            let message = format!(
                "it only shares a key with {}; to convert it anyway, give its own path",
                importer.name
            );
            Error::new(ErrorKind::NothingToMigrate, message)
        }))
    }

    fn add_tree(
        &mut self,
        importer: &Importer,
        file: &Json<'_>,
        path: &Path,
        origin: Origin,
    ) -> Result<(), Error> {
        match importer.contents {
            Contents::Imports(convert_file) => {
                let name = relative_name(path, &self.base);
                let imports = convert_file(file)?.into_iter();
                self.imports
                    .extend(imports.map(|import| import.in_file(&name)));
                self.variants.note(file, path);
            }
            Contents::Variants => self.variants.add(file, path)?,
            Contents::GodotSave => {
                if origin == Origin::Given {
                    self.add_project_around(path)?;
                }
                let save = Save::read(file, &relative_name(path, &self.base))?;
                self.project_of(path).saves.push(save);
            }
        }
        Ok(())
    }

    /// Leaves out the project's other saves, so that its clock starts at this one.
    fn add_project_around(&mut self, save: &Path) -> Result<(), Error> {
        let Some(root) = folder::project_of(save) else {
            let message = "a save is migrated with its project, but no folder above it has a project.godot; copy it into one";
            return Err(Error::new(ErrorKind::MissingReference, message));
        };
        self.add_folder(root, false)
    }

    fn project_of(&mut self, file: &Path) -> &mut ProjectFiles {
        self.projects
            .entry(folder::project_of(file).unwrap_or(&self.base).into())
            .or_default()
    }

    pub(super) fn finish(mut self) -> Result<(Vec<Import>, Report), Error> {
        self.imports.extend(self.variants.convert(&self.base)?);
        for (root, ProjectFiles { scenes, saves }) in &self.projects {
            let input = Input {
                root,
                base: &self.base,
                files: scenes,
                saves,
                skips_unrelated: self.is_of_folder,
            };
            self.imports.extend(convert(&input, &mut self.report)?);
        }
        self.report.finish(None);
        Ok((self.imports, self.report))
    }
}

/// A file that was given may have any extension, so its text has a say in what it is.
fn parse_given(text: &str, extension: &str) -> Result<Tree, Error> {
    if extension == "json" || text.trim_start().starts_with('{') {
        return parse_json(text).map_err(|error| or_unknown_format(error, extension));
    }
    match parse_toml(text) {
        Err(_) if extension != "toml" => Err(unknown_format(ErrorKind::Parse, "")),
        outcome => outcome,
    }
}

/// A file that cannot be parsed, and whose extension is none of ours, is likelier to be in another
/// format than to be damaged.
fn or_unknown_format(error: Error, extension: &str) -> Error {
    let is_ours = is_scene(extension) || matches!(extension, "gd" | "godot" | "json" | "toml");
    if is_ours || error.kind() != ErrorKind::Parse {
        return error;
    }
    unknown_format(ErrorKind::Parse, &format!(" ({error})"))
}

fn unknown_format(kind: ErrorKind, detail: &str) -> Error {
    let message = format!("the file is in no known format{detail}; {}", formats_read());
    Error::new(kind, message)
}
