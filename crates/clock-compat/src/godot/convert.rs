//! Converts a project: first its hosts, and then whatever none of them uses.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::class::Class;
use super::cycle_pairing::pair_systems;
use super::find::{find_objects, mentions_add_on};
use super::host;
use super::object::Object;
use super::project::{Project, autoloads};
use super::save::Save;
use super::scenes::Scenes;
use crate::error::Error;
use crate::import::Import;
use crate::input::folder;
use crate::place::Place;
use crate::report::Report;

/// The files to look through in one project.
pub(crate) struct Input<'a> {
    pub(crate) root: &'a Path,
    /// Messages name files from here.
    pub(crate) base: &'a Path,
    /// Scenes and resources, and `project.godot` if its autoloads are wanted.
    pub(crate) files: &'a [PathBuf],
    pub(crate) saves: &'a [Save],
    /// Whether a file that cannot be read, and shows no sign of the add-on, is only a warning.
    pub(crate) skips_unrelated: bool,
}

pub(crate) fn convert(input: &Input<'_>, report: &mut Report) -> Result<Vec<Import>, Error> {
    let is_searchable = input.skips_unrelated || folder::is_project(input.root);
    let project = Project::new(input.root, input.base, is_searchable);
    let settings = input.root.join("project.godot");
    let inputs: HashSet<&Path> = input.files.iter().map(PathBuf::as_path).collect();
    let is_input = |path: &Path| inputs.contains(path);
    let mut scenes = Scenes::new(&project);
    let mut objects: Vec<Object<'_>> = Vec::new();
    for path in input.files.iter().filter(|path| **path != settings) {
        match find_objects(&project, &mut scenes, path, &is_input, report) {
            Ok(found) => objects.extend(found),
            Err(error) if input.skips_unrelated && !mentions_add_on(path) => report.skipped(&error),
            Err(error) => return Err(error),
        }
    }
    let of_class = |class: Class| {
        objects
            .iter()
            .filter(move |object| object.class() == Some(class))
    };
    let is_unused = |object: &&Object<'_>| !project.used.borrow().contains(&object.id());

    let mut imports = of_class(Class::TimeHost)
        .map(host::convert_host)
        .collect::<Result<Vec<_>, _>>()?;
    let mut ids: Vec<String> = Vec::new();
    for (system, cycle) in pair_systems(&project, &objects)? {
        project.used.borrow_mut().extend(cycle.map(Object::id));
        imports.push(host::convert_system(system, cycle, input.saves)?);
        ids.push(host::state_id(system)?);
    }
    for save in input.saves.iter().filter(|save| !ids.contains(&save.id)) {
        report.warn(
            &save.place,
            "time_state",
            "was left out, since no GameTimeSystem has a time state with its id",
        );
    }

    // The order matters: converting a clock marks its calendar as used, and a calendar its parts.
    for clock in of_class(Class::GameClock).filter(is_unused) {
        imports.push(host::convert_lone_clock(clock)?);
    }
    for calendar in of_class(Class::GameCalendar).filter(is_unused) {
        imports.push(host::convert_lone_calendar(calendar)?);
    }
    for object in objects.iter().filter(is_unused) {
        match object.class() {
            Some(Class::TimeScale) if object.section().tag == "resource" => {
                imports.push(host::convert_lone_scale(object)?)
            }
            Some(
                Class::TimeHost | Class::GameTimeSystem | Class::GameClock | Class::GameCalendar,
            )
            | None => {}
            Some(class) => report.warn(
                &object.place(),
                format_args!("{class:?}"),
                "was left out, since no host uses it",
            ),
        }
    }
    if inputs.contains(settings.as_path()) {
        add_autoloads(&project, &settings, &mut imports, report)?;
    }
    project.warn_of_shared_uids(report);
    Ok(imports)
}

/// An autoloaded script is a host for which no file holds values. If anything else was found, that
/// is likely what the script loads, so a host of defaults is not offered beside it.
fn add_autoloads(
    project: &Project,
    settings: &Path,
    imports: &mut Vec<Import>,
    report: &mut Report,
) -> Result<(), Error> {
    let has_stored_values = !imports.is_empty();
    let file = project.name_of(settings);
    for autoload in autoloads::read(settings) {
        // An autoloaded scene is among the inputs already.
        let path = project.resolve(&autoload.reference, settings);
        if folder::extension(path.as_deref().unwrap_or(Path::new(&autoload.reference))) != "gd" {
            continue;
        }
        let class = project.script_class(&autoload.reference, settings).class();
        let Some(class) = class.filter(|class| class.is_node()) else {
            continue;
        };
        let place = Place::line(&file, autoload.line);
        let message =
            format!("is an autoloaded {class:?}; the values that its script sets are not seen");
        report.warn(&place, &autoload.name, message);
        if !has_stored_values && class != Class::DayNightCycleSystem {
            imports.push(host::convert_autoload(&autoload.name, class, &place)?.in_file(&file));
        }
    }
    Ok(())
}
