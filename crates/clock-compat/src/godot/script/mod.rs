//! Just enough of GDScript to see what a script extends, and where it uses a deprecated name.

pub(super) mod header;
pub(super) mod members;
pub(super) mod tokens;

use std::path::Path;

use clock_calendar::__private::names::boundary_up_to;
use tokens::{Kind, Token, tokens};

use super::class::Class;
use crate::place::Place;
use crate::report::Report;

const SCALE: &str = "ClockPacing and CalendarUnits";
const PROPERTY: &str = "pacing on a host, or units on a calendar";
const DEPRECATED: [(&str, &str); 10] = [
    ("TimeScale", SCALE),
    ("time_scale.gd", SCALE),
    ("time_scale", PROPERTY),
    ("get_time_scale", PROPERTY),
    ("set_time_scale", PROPERTY),
    ("auto_increment_time", "drive_mode"),
    ("get_auto_increment_time", "drive_mode"),
    ("set_auto_increment_time", "set_drive_mode"),
    ("GameTimeSystem", "TimeHost"),
    ("DayNightCycleSystem", "DateTime::time_of_day"),
];
const SHOWN_BYTES: usize = 120;

/// The methods that take a member's name as a string.
const BY_NAME: [&str; 13] = [
    "Callable",
    "call",
    "call_deferred",
    "callv",
    "get",
    "get_indexed",
    "has_method",
    "is_class",
    "rpc",
    "set",
    "set_deferred",
    "set_indexed",
    "tween_property",
];

pub(super) fn is_in_add_on_folder(name: &str) -> bool {
    ["addons/world_time/", "addons/calendar_time/"]
        .iter()
        .any(|folder| name.contains(folder))
}

/// Whether it is one of the add-on's own scripts, which go when the add-on does.
pub(crate) fn is_part_of_add_on(name: &str) -> bool {
    let stem = Path::new(name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    is_in_add_on_folder(name) || (name.contains("addons/") && Class::named(&stem).is_some())
}

/// Each name of a class, a member or a script file that the code uses, with its offset. The names
/// of nodes, and strings that are only text, are not among them.
fn names_in_code(source: &str) -> impl Iterator<Item = (&str, usize)> {
    // The three tokens before this one, nearest first.
    let mut before: [Option<Token<'_>>; 3] = [None; 3];
    // For each open bracket, whether a string in it names a member.
    let mut brackets: Vec<bool> = Vec::new();
    let mut tokens = tokens(source).peekable();
    std::iter::from_fn(move || {
        loop {
            let token = tokens.next()?;
            let was = |back: usize, code: &str| before[back].is_some_and(|it| it.is(code));
            let mut name = None;
            match (token.kind, token.text) {
                // Godot has an `Engine.time_scale` of its own.
                (Kind::Word, _) if was(0, ".") && was(1, "Engine") => {}
                (Kind::Word, "Engine") if was(0, "(") => {
                    brackets.pop();
                    brackets.push(false);
                }
                (Kind::Word, word) => name = Some(word),
                (Kind::Text, path) if path.ends_with(".gd") => name = path.rsplit('/').next(),
                (Kind::Text, text) => {
                    let is_tested = tokens.peek().is_some_and(|next| next.is("in"));
                    name = (is_tested || brackets.last() == Some(&true)).then_some(text);
                }
                (Kind::Mark, "(") => {
                    let is_by_name = BY_NAME.iter().any(|method| was(0, method));
                    brackets.push(is_by_name && !was(2, "Engine"));
                }
                (Kind::Mark, "[") => {
                    let is_subscript = before[0].is_some_and(|it| it.ends_operand());
                    brackets.push(is_subscript && !was(0, "Engine"));
                }
                (Kind::Mark, "{") => brackets.push(false),
                (Kind::Mark, ")" | "]" | "}") => drop(brackets.pop()),
                (Kind::Mark | Kind::NodeName, _) => {}
            }
            before = [Some(token), before[0], before[1]];
            if let Some(name) = name {
                return Some((name, token.offset));
            }
        }
    })
}

pub(crate) fn report_deprecated_names(source: &str, file: &str, report: &mut Report) {
    let (mut line, mut line_start, mut counted): (usize, usize, usize) = (1, 0, 0);
    for (name, offset) in names_in_code(source) {
        let Some((old, new)) = DEPRECATED.into_iter().find(|(old, _)| *old == name) else {
            continue;
        };
        for (index, _) in source[counted..offset].match_indices('\n') {
            (line, line_start) = (line + 1, counted + index + 1);
        }
        counted = offset;
        let code = shown_line(&source[line_start..]);
        report.deprecated(&Place::line(file, line), old, new, code);
    }
}

/// The first line of `code`, as a report quotes it.
pub(super) fn shown_line(code: &str) -> &str {
    let code = code.trim_start();
    let start = &code[..boundary_up_to(code, SHOWN_BYTES)];
    start.lines().next().unwrap_or_default().trim_end()
}
