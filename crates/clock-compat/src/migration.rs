//! Tells what kind of input a path is, and hands it to its reader.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::folder::{self, extension, relative_name};
use crate::godot::{self, Save};
use crate::json::{self, Json};
use crate::old_values::UNIT_KEYS;
use crate::report::Place;
use crate::{Error, ErrorKind, Import, Report, old_settings, simple_calendar, text};

/// In a folder, a JSON or TOML file is parsed only if it has one of these, or a unit's key.
const TELLTALES: [&str; 4] = [
    "\"time_state\"",
    "\"numberOfDays\"",
    "auto_increment_time",
    "delta_multiplier",
];

/// All that [`migrate`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Migration {
    imports: Vec<Import>,
    report: Report,
}

impl Migration {
    /// One for each host, and for each calendar, clock or `TimeScale` file that no host uses. There
    /// are none if only scripts need changing.
    pub fn imports(&self) -> &[Import] {
        &self.imports
    }

    /// What concerns no one import: files that were skipped, and the lines of GDScript that use a
    /// deprecated name.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

/// Converts a folder or one file, of any kind that this crate reads. It writes nothing.
///
/// | `path` | What is read |
/// | --- | --- |
/// | A folder | Every file under it of the kinds below. A 1.x clock starts at its first save by name |
/// | A `.tscn` or `.tres` | Its hosts and calendars, and the files that they refer to |
/// | A 1.x save | The Godot project around it, with this save alone |
/// | A `.gd` | Its lines that use a deprecated name |
/// | Other JSON or TOML | As [`simple_calendar::import`] or [`old_settings`] |
///
/// `res://` is the nearest folder above a file that has a `project.godot`, or else the folder
/// given. Reports and errors name files from the folder given, or from that of the file given.
///
/// # Errors
/// If there is nothing to migrate, or a file that has to do with time cannot be read or converted.
/// In a folder, any other file that cannot be read is a warning.
pub fn migrate(path: impl AsRef<Path>) -> Result<Migration, Error> {
    let given = Place::file(&path.as_ref().to_string_lossy());
    let path = path
        .as_ref()
        .canonicalize()
        .map_err(|error| text::unreadable(error).at(&given))?;
    let mut search = Search::default();
    if path.is_dir() {
        search.add_folder(&path, true)?;
    } else {
        search.add_lone_file(&path)?;
    }
    search.finish().map_err(|error| error.at(&given))
}

#[derive(Default)]
struct Search {
    found: Migration,
    /// Messages name files from here.
    base: PathBuf,
    is_of_folder: bool,
    /// By root.
    projects: BTreeMap<PathBuf, ProjectFiles>,
}

#[derive(Default)]
struct ProjectFiles {
    scenes: Vec<PathBuf>,
    saves: Vec<Save>,
}

impl Search {
    fn add_lone_file(&mut self, path: &Path) -> Result<(), Error> {
        self.base = path.parent().unwrap_or(path).into();
        let place = Place::file(&relative_name(path, &self.base));
        self.add_by_content(path).map_err(|error| error.at(&place))
    }

    fn add_by_content(&mut self, path: &Path) -> Result<(), Error> {
        let (text, extension) = (text::read(path)?, extension(path));
        if text.trim().is_empty() && !path.ends_with("project.godot") {
            return Err(Error::new(
                ErrorKind::NothingToMigrate,
                "nothing to migrate: the file is empty",
            ));
        }
        if godot::is_recognised(&text) || is_scene(&extension) {
            self.project_of(path).scenes.push(path.into());
            return Ok(());
        }
        if extension == "gd" {
            godot::report_deprecated_names(
                &text,
                &relative_name(path, &self.base),
                &mut self.found.report,
            );
            return Ok(());
        }
        if path.ends_with("project.godot") {
            return self.add_folder(&self.base.clone(), true);
        }
        let is_json = extension == "json" || text.trim_start().starts_with('{');
        let tree = match if is_json {
            json::parse(&text)
        } else {
            old_settings::parse_toml(&text)
        } {
            Err(_) if !is_json && extension != "toml" => {
                return Err(Error::new(
                    ErrorKind::Parse,
                    "not a Godot scene, resource or script, nor JSON or TOML",
                ));
            }
            tree => tree?,
        };
        let file = Json::root(&tree);
        if Save::is_recognised(&file) {
            let message = "a save is migrated with its project, but no folder above it has a project.godot; copy it into one";
            let root = folder::project_of(path)
                .ok_or_else(|| Error::new(ErrorKind::MissingReference, message))?;
            self.add_folder(root, false)?;
        }
        self.add_tree(&file, path, file.get("time_scale").is_table())
    }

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
                self.found
                    .report
                    .skipped(&error.at(&Place::file(&relative_name(path, folder))));
            }
        }
        Ok(())
    }

    /// Returns why the file was skipped, if it was.
    fn add_from_folder(&mut self, path: &Path, reads_data: bool) -> Result<Option<Error>, Error> {
        let (name, extension) = (relative_name(path, &self.base), extension(path));
        let is_script = extension == "gd" && !godot::is_part_of_add_on(&name);
        if is_scene(&extension) {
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
            godot::report_deprecated_names(&text, &name, &mut self.found.report);
        } else if TELLTALES
            .iter()
            .chain(&UNIT_KEYS)
            .any(|word| text.contains(word))
        {
            let tree = if extension == "json" {
                json::parse(&text)
            } else {
                old_settings::parse_toml(&text)
            };
            let added = tree.and_then(|tree| self.add_tree(&Json::root(&tree), path, false));
            added.map_err(|error| error.at(&Place::file(&name)))?;
        }
        Ok(None)
    }

    fn add_tree(&mut self, file: &Json<'_>, path: &Path, is_settings: bool) -> Result<(), Error> {
        let name = relative_name(path, &self.base);
        if Save::is_recognised(file) {
            let save = Save::read(file, &name)?;
            self.project_of(path).saves.push(save);
        } else if simple_calendar::is_recognised(file) {
            let imports = simple_calendar::convert_file(file)?;
            self.found
                .imports
                .extend(imports.into_iter().map(|import| import.in_file(&name)));
        } else if is_settings || old_settings::is_recognised(file) {
            self.found
                .imports
                .push(old_settings::convert(file)?.in_file(&name));
        }
        Ok(())
    }

    fn project_of(&mut self, file: &Path) -> &mut ProjectFiles {
        self.projects
            .entry(folder::project_of(file).unwrap_or(&self.base).into())
            .or_default()
    }

    fn finish(mut self) -> Result<Migration, Error> {
        for (root, ProjectFiles { scenes, saves }) in &self.projects {
            let input = godot::Input {
                root,
                base: &self.base,
                files: scenes,
                saves,
                skips_unrelated: self.is_of_folder,
            };
            self.found
                .imports
                .extend(godot::convert(&input, &mut self.found.report)?);
        }
        self.found.report.finish(None);
        let warnings = self.found.report.warnings();
        if !self.found.imports.is_empty()
            || warnings.iter().any(|warning| warning.new_name().is_some())
        {
            return Ok(self.found);
        }
        let mut message = String::from(
            "nothing to migrate: found no host, calendar, old settings or deprecated name",
        );
        message.extend(
            warnings
                .iter()
                .take(3)
                .map(|warning| format!("; {warning}")),
        );
        message.extend(
            warnings
                .get(3)
                .map(|_| format!("; and {} more", warnings.len() - 3)),
        );
        Err(Error::new(ErrorKind::NothingToMigrate, message))
    }
}

fn is_scene(extension: &str) -> bool {
    matches!(extension, "tscn" | "tres" | "scn" | "res")
}
