//! Finds the hosts and calendars of a Godot project that used World Time 1.x or Calendar Time 2.x.
//!
//! The parser is this crate's own, since it must keep property values, read Godot 4's typed
//! collections, and refuse a file that is cut off.

mod calendar;
mod class;
mod cursor;
mod document;
mod host;
mod object;
mod project;
mod save;
mod script;
mod syntax;
mod value;
mod years;

use std::path::{Path, PathBuf};

use class::Class;
use object::Object;
use project::Project;
pub(crate) use save::Save;
pub(crate) use script::{is_part_of_add_on, report_deprecated_names};

use crate::{Error, Import, Report, text};

/// Those of the add-on's nodes. An instance that sets none of them is the same as its scene.
const NODE_PROPERTIES: [&str; 7] = [
    "time_scale",
    "clocks",
    "auto_increment_time",
    "drive_mode",
    "calendar",
    "time_state",
    "times_of_day",
];

/// The files to look through in one project.
pub(crate) struct Input<'a> {
    pub(crate) root: &'a Path,
    /// Messages name files from here.
    pub(crate) base: &'a Path,
    pub(crate) files: &'a [PathBuf],
    pub(crate) saves: &'a [Save],
    /// Whether a file that cannot be read, and shows no sign of the add-on, is only a warning.
    pub(crate) skips_unrelated: bool,
}

pub(crate) fn is_recognised(text: &str) -> bool {
    syntax::is_godot_text(text)
}

pub(crate) fn convert(input: &Input<'_>, report: &mut Report) -> Result<Vec<Import>, Error> {
    let project = Project::new(input.root, input.base);
    let mut objects: Vec<Object<'_>> = Vec::new();
    for path in input.files {
        match find_objects(&project, path, report) {
            Ok(found) if found.is_empty() => project.forget(path),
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
    let systems: Vec<&Object<'_>> = of_class(Class::GameTimeSystem).collect();
    let cycles = of_class(Class::DayNightCycleSystem).map(|cycle| Ok((cycle, Link::of(cycle)?)));
    let cycles = cycles.collect::<Result<Vec<_>, Error>>()?;
    let mut ids: Vec<String> = Vec::new();
    for system in &systems {
        project
            .spend(cycles.len())
            .map_err(|error| error.at(&system.place()))?;
        let link = Link::of(system)?;
        let ranked = cycles
            .iter()
            .filter_map(|(cycle, other)| Some((link.distance(other, systems.len())?, *cycle)));
        let cycle = ranked
            .min_by_key(|(distance, _)| *distance)
            .map(|(_, cycle)| cycle);
        project.used.borrow_mut().extend(cycle.map(Object::id));
        imports.push(host::convert_system(system, cycle, input.saves)?);
        ids.push(link.state_id);
    }
    for save in input.saves.iter().filter(|save| !ids.contains(&save.id)) {
        report.warn(
            &save.place,
            "time_state",
            "was left out, since no GameTimeSystem has a time state with its id",
        );
    }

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
    Ok(imports)
}

/// What ties a day and night cycle to its time system.
struct Link {
    file: PathBuf,
    state: Option<object::ObjectId>,
    state_id: String,
}

impl Link {
    fn of(node: &Object<'_>) -> Result<Self, Error> {
        let state = node
            .child("time_state", Class::TimeState)?
            .map(|state| state.id());
        Ok(Self {
            file: node.id().0,
            state,
            state_id: host::state_id(node)?,
        })
    }

    /// How loosely the two belong together, if they do. A script may have joined them where the
    /// files do not.
    fn distance(&self, cycle: &Self, systems: usize) -> Option<(bool, bool)> {
        let (shares_state, shares_file) = (
            self.state.is_some() && self.state == cycle.state,
            self.file == cycle.file,
        );
        let may_be_joined =
            cycle.state.is_none() || (systems == 1 && self.state_id == cycle.state_id);
        (shares_state || (may_be_joined && (shares_file || systems == 1)))
            .then_some((!shares_state, !shares_file))
    }
}

/// The add-on's nodes and resources in one file.
fn find_objects<'a>(
    project: &'a Project,
    path: &Path,
    report: &mut Report,
) -> Result<Vec<Object<'a>>, Error> {
    let document = project.load(path)?;
    let mut objects: Vec<Object<'a>> = Vec::new();
    for (position, section) in document.sections.iter().enumerate() {
        let is_node = section.tag == "node";
        if !is_node && section.tag != "resource" && section.tag != "sub_resource" {
            continue;
        }
        let mut object = Object::new(project, &document, position)?;
        let stated = NODE_PROPERTIES
            .into_iter()
            .find(|key| is_node && object.has(key));
        if is_node && (stated.is_some() || object.class().is_some()) {
            object = object.with_instanced_scenes()?;
        }
        match (object.class(), stated) {
            (Some(class), _) if class.is_node() == is_node => objects.push(object),
            // Cars have a drive_mode too, so it takes a name that speaks of time.
            (_, Some(key))
                if object.has("auto_increment_time") || speaks_of_time(&object.script_path()) =>
            {
                object.warn(
                    key,
                    "was left out: its node's script is not known to extend a host's",
                    report,
                );
            }
            _ => {}
        }
    }
    Ok(objects)
}

fn mentions_add_on(path: &Path) -> bool {
    text::read_bytes(path)
        .is_ok_and(|bytes| class::is_mentioned_in(&String::from_utf8_lossy(&bytes)))
}

fn speaks_of_time(script: &str) -> bool {
    let name = script.rsplit('/').next().unwrap_or_default().to_lowercase();
    ["time", "clock", "host"]
        .iter()
        .any(|word| name.contains(word))
}
