//! Takes the old add-on out of `project.godot`: its editor plugin, and its autoloads.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::copy::Plan;
use super::new_classes::{is_new_class, successor};
use super::old_add_on::OldAddOn;
use crate::error::Error;
use crate::godot::class::Class;
use crate::godot::project::Project;
use crate::godot::project::autoloads::{self, Autoload};
use crate::godot::script::{is_in_add_on_folder, shown_line};
use crate::input::folder::extension;
use crate::input::text;
use crate::place::Place;
use crate::report::Report;

const SHOWN_DATA_FOLDER: &str = "config/use_hidden_project_data_directory=false";

pub(super) struct Settings<'a> {
    pub(super) project: &'a Project,
    pub(super) add_on: &'a OldAddOn<'a>,
    /// That of `project.godot`.
    pub(super) path: &'a Path,
}

impl Settings<'_> {
    pub(super) fn convert(&self, plan: &mut Plan, report: &mut Report) -> Result<(), Error> {
        let file = self.project.name_of(self.path);
        let old = text::read(self.path).map_err(|error| error.at(&Place::file(&file)))?;
        let autoloads = autoloads::read(self.path);
        let autoloads: HashMap<usize, &Autoload> =
            autoloads.iter().map(|it| (it.line, it)).collect();
        let (mut new, mut section) = (String::new(), "");
        for (number, line) in (1..).zip(old.split_inclusive('\n')) {
            let place = Place::line(&file, number);
            if line.starts_with('[') {
                section = line.trim();
            }
            if let Some(autoload) = autoloads.get(&number) {
                new += &self.convert_autoload(autoload, line, &place, plan, report);
            } else if !is_in_add_on_folder(line) || line.starts_with(';') {
                new += line;
            } else if section == "[editor_plugins]" {
                new += &without_old_plugins(line);
                report.change(
                    &place,
                    "editor_plugins",
                    "nothing",
                    self.noting_link("the old add-on's entry was removed", plan),
                );
            } else {
                new += line;
                report.warn(&place, "names the old add-on's folder", shown_line(line));
            }
        }
        if new != old {
            plan.rewritten.insert(self.file_in_copy(plan), new);
        }
        Ok(())
    }

    /// The file that gets the new text. If `project.godot` is a link, that is the file that it leads
    /// to, unless the copy will not have that one.
    fn file_in_copy(&self, plan: &Plan) -> PathBuf {
        let end = self.project.resolve("res://project.godot", self.path).ok();
        end.filter(|end| !plan.is_left_out(end))
            .unwrap_or_else(|| self.path.into())
    }

    /// `outcome`, with what the change does to a link.
    fn noting_link(&self, outcome: &str, plan: &Plan) -> String {
        if self.path.is_symlink() && self.file_in_copy(plan) == self.path {
            format!("{outcome}, in a file that takes the place of the link")
        } else {
            outcome.into()
        }
    }

    /// The names of the autoloads that are hosts.
    pub(super) fn host_names(&self) -> impl Iterator<Item = String> {
        let hosts = autoloads::read(self.path).into_iter().filter(|autoload| {
            let class = self.project.script_class(&autoload.reference, self.path);
            class.class().and_then(successor) == Some("TimeHost")
        });
        hosts.map(|autoload| autoload.name)
    }

    /// Whether Godot keeps its cache in `godot`, and not in `.godot`.
    pub(super) fn shows_data_folder(&self) -> bool {
        let settings = text::read(self.path).unwrap_or_default();
        (settings.lines())
            .any(|line| line.split_whitespace().collect::<String>() == SHOWN_DATA_FOLDER)
    }

    /// Returns what takes the place of its line.
    fn convert_autoload(
        &self,
        Autoload {
            name, reference, ..
        }: &Autoload,
        line: &str,
        place: &Place,
        plan: &mut Plan,
        report: &mut Report,
    ) -> String {
        if is_new_class(name) {
            report.warn(
                place,
                name,
                "is a class of the new add-on; rename this autoload",
            );
        }
        let path = self.project.resolve(reference, self.path);
        let is_script = extension(path.as_deref().unwrap_or(Path::new(reference))) == "gd";
        let class = self.project.script_class(reference, self.path).class();
        let class = class.filter(|class| is_script && class.is_node());
        if class.is_some_and(|class| class != Class::TimeHost) {
            let message = "has no stored calendar or time state; give it a clock from a script";
            report.warn(place, name, message);
        }
        if !self.add_on.owns_script(reference, self.path) {
            return line.into();
        }
        let Some(class) = class.and_then(successor) else {
            report.warn(
                place,
                name,
                self.noting_link("was a script of the old add-on, and was left out", plan),
            );
            return String::new();
        };

        // Godot autoloads scripts and scenes but not classes, so a script of one line stands in.
        let stem: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let mut file = format!("{}_autoload.gd", stem.to_lowercase());
        let path_of = |file: &str| self.path.with_file_name(file);
        while path_of(&file).symlink_metadata().is_ok() || plan.added.contains_key(&path_of(&file))
        {
            file.insert(0, '_');
        }
        plan.added
            .insert(path_of(&file), format!("extends {class}\n"));
        report.change(
            place,
            name,
            class,
            self.noting_link(&format!("is autoloaded from the new script {file}"), plan),
        );
        line.replacen(reference, &format!("res://{file}"), 1)
    }
}

/// For a line such as `enabled=PackedStringArray("res://addons/a/plugin.cfg", …)`.
fn without_old_plugins(line: &str) -> String {
    let (Some(start), Some(end)) = (line.find('"'), line.rfind('"')) else {
        return line.into();
    };
    let paths = line[start..=end].split('"').skip(1).step_by(2);
    let kept = paths.filter(|path| !is_in_add_on_folder(path));
    let kept: Vec<String> = kept.map(|path| format!("\"{path}\"")).collect();
    format!("{}{}{}", &line[..start], kept.join(", "), &line[end + 1..])
}
