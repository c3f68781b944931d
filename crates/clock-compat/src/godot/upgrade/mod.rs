//! Writes a copy of an old project whose scenes and resources use the `clock` add-on.
//!
//! All is worked out, as a [`Plan`] of edits, before anything is written.

mod connections;
mod copy;
mod cycles;
mod destination;
mod documents;
mod first_generation;
mod new_classes;
mod old_add_on;
mod old_scripts;
mod rewriter;
mod script_lines;
mod second_generation;
mod settings;
mod staging_folder;
mod survey;

use std::path::{Path, PathBuf};

use copy::Plan;
use destination::Destination;
use old_add_on::OldAddOn;
use rewriter::Rewriter;
use script_lines::{Script, ScriptChecker};
use settings::Settings;
use survey::{Survey, read_save};

use super::project::{Project, autoloads};
use super::save::Save;
use crate::error::{Error, ErrorKind};
use crate::input::origin::Origin;
use crate::input::{folder, text};
use crate::place::Place;
use crate::report::Report;

/// Writes a copy of a Godot project that used World Time 1.x or Calendar Time 2.x, in which the
/// scenes and resources use the classes of the `clock` add-on.
///
/// The old add-on and Godot's cache are left out, and all else is copied byte for byte. Scripts are
/// not changed: the report's warnings list each line and signal connection that needs a hand. The
/// new add-on must be installed in the copy before Godot opens it.
///
/// `project` is the project's folder or its `project.godot`. It may also be a 1.x save within the
/// project, at which the clock then starts. The project is never altered.
///
/// # Errors
/// Returns an error if `destination` is within the project, or exists and is not an empty folder;
/// if the project shows no sign of the old add-on; if a file that has to do with time cannot be
/// converted; or if a file cannot be copied. `destination` is then as it was before.
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let old_game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/godot/v1");
/// let new_game = folder.path().join("new_game");
/// let report = clock_compat::convert_project(old_game, &new_game)?;
///
/// let scene = std::fs::read_to_string(new_game.join("farm.tscn"))?;
/// assert!(scene.contains(r#"[node name="GameTimeSystem" type="TimeHost""#));
/// assert!(report.warnings().iter().any(|it| it.old_name() == "EventDay.description"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert_project(
    project: impl AsRef<Path>,
    destination: impl AsRef<Path>,
) -> Result<Report, Error> {
    let given = Place::file(&project.as_ref().to_string_lossy());
    let (root, save) = locate(project.as_ref()).map_err(|error| error.at(&given))?;
    let destination = Destination::check(destination.as_ref(), &root)?;
    let (plan, mut report) = plan(&root, save).map_err(|error| error.at(&given))?;
    destination.write(&root, |stage| plan.copy(&root, stage, &mut report))?;
    report.finish(None);
    report.sort();
    Ok(report)
}

/// The project's folder, and the save that was given in its place.
fn locate(path: &Path) -> Result<(PathBuf, Option<Save>), Error> {
    let path = path.canonicalize().map_err(text::unreadable)?;
    if folder::is_project(&path) {
        return Ok((path, None));
    }
    if let Some(root) = folder::project_of(&path).filter(|_| path.is_file()) {
        let save = read_save(&path, root, Origin::Given)?;
        if save.is_some() || path.ends_with("project.godot") {
            return Ok((root.into(), save));
        }
    }
    let message = "only a whole project can be converted; give the folder that has project.godot";
    Err(Error::new(ErrorKind::NothingToMigrate, message))
}

fn plan(root: &Path, save: Option<Save>) -> Result<(Plan, Report), Error> {
    let mut report = Report::default();
    let project = Project::new(root, root, true);
    let survey = Survey::of(root, &mut report);
    let saves = match save {
        Some(save) => vec![save],
        None => survey.saves(root)?,
    };
    let add_on = OldAddOn::find(&project, &survey.paths, survey.scripts);
    let mut plan = Plan::default();
    leave_out(&project, &add_on, &mut plan, &mut report);
    let settings = Settings {
        project: &project,
        add_on: &add_on,
        path: &root.join("project.godot"),
    };
    settings.convert(&mut plan, &mut report)?;

    let mut files = survey.documents;
    files.retain(|path| !add_on.holds(path));
    let autoloaded = autoloads::read(settings.path).into_iter();
    let autoloaded = autoloaded.flat_map(|it| project.resolve(&it.reference, settings.path));
    files
        .extend(autoloaded.filter(|it| add_on.holds(it) && folder::extension(it).ends_with("scn")));
    let mut rewriter = Rewriter::new(&project, &add_on, report);
    let contents = rewriter.read(&files)?;
    rewriter.convert(&contents, &saves)?;
    let mut report = rewriter.finish(&contents, &files, &mut plan);
    project.warn_of_shared_uids(&mut report);

    let warnings_so_far = report.warnings().len();
    let host_names = contents.host_names().chain(settings.host_names()).collect();
    let checker = ScriptChecker::new(&project, &add_on, contents.has_systems(), host_names);
    for (path, source) in &add_on.game_scripts {
        checker.check(
            &Script {
                source,
                path,
                first_line: 1,
            },
            &mut report,
        );
    }
    contents.check_scripts(&checker, &mut report);
    for path in survey.c_sharp.iter().filter(|path| !add_on.holds(path)) {
        match text::read(path) {
            Ok(source) => checker.check_c_sharp(&source, path, &mut report),
            Err(error) => report.skipped(&error.at(&Place::file(&project.name_of(path)))),
        }
    }

    let has_old_lines = report.warnings().len() > warnings_so_far;
    if !has_old_lines && !plan.changes_anything()? {
        let mut message = String::from(
            "nothing to convert: found no sign of World Time 1.x or Calendar Time 2.x",
        );
        if let Some(warning) = report.warnings().first() {
            message += &format!("; {warning}");
        }
        return Err(Error::new(ErrorKind::NothingToMigrate, message));
    }
    // The cache lists the old classes, which would clash with the new ones until it is rebuilt.
    plan.left_out.insert(root.join(".godot"));
    if settings.shows_data_folder() {
        plan.left_out.insert(root.join("godot"));
    }
    Ok((plan, report))
}

fn leave_out(project: &Project, add_on: &OldAddOn<'_>, plan: &mut Plan, report: &mut Report) {
    let strays = add_on.scripts.keys().filter(|path| !add_on.holds(path));
    for path in add_on.folders.iter().chain(strays) {
        let place = Place::file(&project.name_of(path));
        report.change(&place, "the old add-on", "addons/clock", "was left out");
        plan.left_out
            .extend([path.clone(), companion(path, ".uid")]);
    }
}

/// The file that Godot keeps beside `path`, under the same name and one more `ending`.
fn companion(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
