//! Lists the lines of the game's scripts that need a hand. No script is changed.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;

use super::new_classes::{
    PROCESS_SWITCHES, has_member, inherits_member, is_any_member, is_new_class, keeps_its_name,
    successor,
};
use super::old_add_on::OldAddOn;
use crate::godot::class::Class;
use crate::godot::project::Project;
use crate::godot::script::header::header;
use crate::godot::script::members::members;
use crate::godot::script::tokens::{Kind, Token, tokens};
use crate::godot::script::{is_in_add_on_folder, shown_line};
use crate::place::Place;
use crate::report::Report;

const IN_SOURCE: &str = "is gone; the calendar's `source` holds it now";

/// The old members that are known even where the add-on's scripts are not in the project.
const GONE_MEMBERS: [(&str, &str); 8] = [
    ("time_state", "is gone; use the host's GameClock"),
    ("date_time", "is gone; use the clock's moment()"),
    (
        "game_seconds",
        "is gone; the clock's now() counts microseconds",
    ),
    ("times_of_day", IN_SOURCE),
    ("days_per_week", IN_SOURCE),
    ("start_day_of_week_index", IN_SOURCE),
    ("event_days", IN_SOURCE),
    ("years", IN_SOURCE),
];
const CALLBACKS: [&str; 2] = ["_process", "_physics_process"];

pub(super) struct ScriptChecker<'a> {
    project: &'a Project,
    add_on: &'a OldAddOn<'a>,
    /// The global classes that go with the old add-on, with what to say of each.
    gone_classes: HashMap<String, String>,
    gone_members: HashMap<&'a str, &'static str>,
    /// The names of the nodes and autoloads that are hosts.
    host_names: HashSet<String>,
}

/// A script, which may be built into a scene.
pub(super) struct Script<'s> {
    pub(super) source: &'s str,
    pub(super) path: &'s Path,
    pub(super) first_line: usize,
}

/// A token, and what is wrong with it.
type Finding<'s> = (Token<'s>, String);

impl<'a> ScriptChecker<'a> {
    /// `had_systems` tells that the speed and the units were moved out of a 1.x `TimeScale`.
    pub(super) fn new(
        project: &'a Project,
        add_on: &'a OldAddOn<'a>,
        had_systems: bool,
        host_names: HashSet<String>,
    ) -> Self {
        let mut gone_classes = HashMap::new();
        let mut gone_members: HashMap<&str, &str> = HashMap::new();
        for (path, source) in &add_on.scripts {
            if let Some(name) = header(source).class_name {
                let message = if is_new_class(name) {
                    "is now another class of that name, with other members"
                } else {
                    "is gone with the old add-on"
                };
                gone_classes.insert(name.into(), message.into());
            }
            let reference = format!("res://{}", project.name_of(path));
            let class = project.script_class(&reference, path).class();
            if class.and_then(successor).is_some() {
                // A name of one word is too likely to be something else's as well.
                let names = members(source).map(|member| member.text);
                let names = names.filter(|it| it.contains('_') && !it.starts_with('_'));
                let names = names.filter(|name| !is_any_member(name));
                gone_members.extend(names.map(|name| (name, "is gone with the old add-on")));
            }
        }
        for class in Class::all() {
            let name = format!("{class:?}");
            match successor(class) {
                _ if keeps_its_name(class) || add_on.is_namesake(class) => {
                    gone_classes.remove(&name)
                }
                Some(new) => gone_classes.insert(name, format!("is gone; use {new}")),
                None => gone_classes.insert(name, IN_SOURCE.into()),
            };
        }
        gone_members.extend(GONE_MEMBERS);
        if had_systems {
            gone_members.extend([
                ("delta_multiplier", "is now in the host's `pacing`"),
                (
                    "time_scale",
                    "is now the host's `pacing` and the calendar's `units`",
                ),
            ]);
        }
        // What the game declares may be what it means.
        for source in add_on.game_scripts.values() {
            for member in members(source) {
                gone_members.remove(member.text);
            }
        }
        Self {
            project,
            add_on,
            gone_classes,
            gone_members,
            host_names,
        }
    }

    pub(super) fn check(&self, script: &Script<'_>, report: &mut Report) {
        let source = script.source;
        let class = self.project.class_of_source(source, script.path).class();
        let class = class.filter(|class| !self.add_on.is_namesake(*class));
        let base = class.and_then(successor);
        let mut findings = self.names_that_are_gone(script, base.is_some());
        findings.extend(clashes(source, base));
        findings.extend(self.process_switches(script, base == Some("TimeHost")));
        if let Some(base) = base {
            findings.extend(self.overrides(script, base));
        }
        findings.sort_by_key(|(token, _)| token.offset);

        let file = self.project.name_of(script.path);
        let (mut line, mut line_start, mut counted) = (script.first_line, 0, 0);
        for (token, problem) in findings {
            for (index, _) in source[counted..token.offset].match_indices('\n') {
                (line, line_start) = (line + 1, counted + index + 1);
            }
            counted = token.offset;
            let message = format!("{problem}: {}", shown_line(&source[line_start..]));
            report.warn(&Place::line(&file, line), token.text, message);
        }
    }

    /// C# can reach a GDScript class or member only by its name or path in a string.
    pub(super) fn check_c_sharp(&self, source: &str, path: &Path, report: &mut Report) {
        let file = self.project.name_of(path);
        let lines = (1..).zip(source.lines());
        for (number, line) in lines.filter(|(_, line)| !line.trim_start().starts_with("//")) {
            for text in line.split('"').skip(1).step_by(2) {
                let problem = self.gone_members.get(text).map(|it| it.to_string());
                if let Some(problem) = problem.or_else(|| self.path_problem(text, path)) {
                    let message = format!("{problem}: {}", shown_line(line));
                    report.warn(&Place::line(&file, number), text, message);
                }
            }
        }
    }

    /// Each `set_process` on a host: the script's own node if it `is_host`, a node or autoload with
    /// a host's name, or a variable that is declared with a host's type or node.
    fn process_switches<'s>(&self, script: &Script<'s>, is_host: bool) -> Vec<Finding<'s>> {
        let tokens: Vec<Token<'s>> = tokens(script.source).collect();
        let names_host = |token: &Token<'_>| {
            let name = token.text.rsplit(['/', '%']).next().unwrap_or_default();
            self.host_names.contains(name)
        };
        let is_host_type = |token: &Token<'_>| {
            let source = format!("extends {}", token.text);
            let class = self.project.class_of_source(&source, script.path).class();
            let class = class.filter(|class| !self.add_on.is_namesake(*class));
            class.and_then(successor) == Some("TimeHost")
        };
        let is_switch = |token: &Token<'_>| PROCESS_SWITCHES.iter().any(|it| token.is(it));
        if !tokens.iter().any(is_switch) {
            return Vec::new();
        }

        let mut variables: HashSet<&str> = HashSet::new();
        for (index, name) in tokens
            .iter()
            .enumerate()
            .filter(|it| it.1.kind == Kind::Word)
        {
            let is_typed = matches!(&tokens[index + 1..], [colon, class, ..]
                if colon.is(":") && class.kind == Kind::Word && is_host_type(class));
            let is_assigned = index > 0 && tokens[index - 1].is("var") && {
                let end = script.source[name.offset..].find(['\n', ';']);
                let end = end.map_or(usize::MAX, |length| name.offset + length);
                let value = tokens[index + 1..].iter().take_while(|it| it.offset < end);
                value.filter(|it| !it.is(")")).last().is_some_and(|last| {
                    names_host(last) || (last.kind == Kind::Word && is_host_type(last))
                })
            };
            if is_typed || is_assigned {
                variables.insert(name.text);
            }
        }
        let is_on_host = |before: &[Token<'_>]| match before {
            [.., path, close, dot] if dot.is(".") && close.is(")") => names_host(path),
            [.., owner, dot] if dot.is(".") && !owner.is("self") && !owner.is("super") => {
                names_host(owner) || variables.contains(owner.text)
            }
            _ => is_host,
        };
        let switches = tokens.iter().enumerate();
        switches
            .filter(|(index, token)| is_switch(token) && is_on_host(&tokens[..*index]))
            .map(|(_, token)| finding(*token, "has no effect on the clocks now; set drive_mode"))
            .collect()
    }

    /// A script that `is_subclass` names the old members with no dot before them.
    fn names_that_are_gone<'s>(&self, script: &Script<'s>, is_subclass: bool) -> Vec<Finding<'s>> {
        let own: HashSet<&str> = members(script.source).map(|it| it.text).collect();
        let mut findings = Vec::new();
        let mut before: [Option<Token<'_>>; 2] = [None; 2];
        for token in tokens(script.source) {
            let was = |back: usize, code: &str| before[back].is_some_and(|it| it.is(code));
            let class = || self.gone_classes.get(token.text).cloned();
            let member = || self.gone_members.get(token.text).map(|it| it.to_string());
            let problem = match token.kind {
                Kind::Text => self.path_problem(token.text, script.path),
                Kind::Word if was(0, ".") => member().filter(|_| !was(1, "Engine")),
                Kind::Word if own.contains(token.text) => None,
                Kind::Word => class().or_else(|| member().filter(|_| is_subclass)),
                Kind::Mark | Kind::NodeName => None,
            };
            findings.extend(problem.map(|problem| (token, problem)));
            before = [Some(token), before[0]];
        }
        findings
    }

    fn path_problem(&self, text: &str, from: &Path) -> Option<String> {
        let may_be_script = text.ends_with(".gd") || text.starts_with("uid://");
        if may_be_script && self.add_on.owns_script(text, from) {
            let class = self.project.script_class(text, from).class();
            return Some(match class.and_then(successor) {
                Some(class) => format!("was left out; name the class {class} instead"),
                None => "was left out, and has no counterpart".into(),
            });
        }
        let is_held = || {
            let path = self.project.resolve(text, from);
            path.is_ok_and(|path| self.add_on.holds(&path))
        };
        (is_in_add_on_folder(text) || (text.starts_with("uid://") && is_held()))
            .then(|| "is in the old add-on's folder, which was left out".into())
    }

    /// The new classes are native, so `super` finds only their own methods, and they do their work
    /// outside Godot's callbacks.
    fn overrides<'s>(&self, script: &Script<'s>, base: &str) -> Vec<Finding<'s>> {
        let inherited = self.add_on.inherited_members(script.source, script.path);
        let tokens: Vec<Token<'s>> = tokens(script.source).collect();
        let mut findings = Vec::new();
        let mut function = "";
        let mut called_up: HashSet<&str> = HashSet::new();
        for (index, token) in tokens.iter().enumerate() {
            let after = |steps: usize| tokens.get(index + steps).map_or("", |it| it.text);
            if token.is("func") && after(1) != "(" {
                function = after(1);
            } else if token.is("super") {
                let method = if after(1) == "." { after(2) } else { function };
                called_up.insert(method);
                let is_native = has_member(base, method) || inherits_member(base, method);
                if !inherited.contains(method) && !is_native {
                    let problem = format!("{base} has no {method} to call; remove the call");
                    findings.push(finding(*token, problem));
                }
            }
        }
        let callbacks = members(script.source).filter(|it| CALLBACKS.contains(&it.text));
        for callback in callbacks.filter(|it| base == "TimeHost" && !called_up.contains(it.text)) {
            let problem = "no longer replaces the host's own; if it drives the clocks, set \
                drive_mode to MANUAL";
            findings.push(finding(callback, problem));
        }
        findings
    }
}

/// The names that a script declares and the new add-on has taken.
fn clashes<'s>(source: &'s str, base: Option<&str>) -> Vec<Finding<'s>> {
    let mut named = tokens(source).skip_while(|token| !token.is("class_name"));
    let mut findings = Vec::new();
    for name in named.nth(1).into_iter().chain(members(source)) {
        if is_new_class(name.text) {
            findings.push(finding(name, "is a class of the new add-on; rename yours"));
        } else if let Some(base) = base.filter(|base| has_member(base, name.text)) {
            let problem = format!("redefines a member of {base}; remove or rename it");
            findings.push(finding(name, problem));
        }
    }
    findings
}

fn finding(token: Token<'_>, problem: impl Display) -> Finding<'_> {
    (token, problem.to_string())
}
