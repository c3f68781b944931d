//! Just enough of GDScript to see what a script extends, and where it uses a deprecated name.

use std::path::Path;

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

/// A word or the inside of a string, and where it starts.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    offset: usize,
}

fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut next: usize = 0;
    std::iter::from_fn(move || {
        loop {
            let (offset, rest) = (next, &source[next..]);
            let first = rest.chars().next()?;
            if let Some(quote) = ["\"\"\"", "'''", "\"", "'"]
                .into_iter()
                .find(|quote| rest.starts_with(quote))
            {
                let text = string_inside(&rest[quote.len()..], quote);
                let is_closed = rest[quote.len() + text.len()..].starts_with(quote);
                next += text.len() + quote.len() * (1 + usize::from(is_closed));
                return Some(Token { text, offset });
            } else if is_in_word(first) {
                next += rest
                    .find(|character| !is_in_word(character))
                    .unwrap_or(rest.len());
                return Some(Token {
                    text: &source[offset..next],
                    offset,
                });
            }
            next += if first == '#' {
                rest.find('\n').unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
        }
    })
}

fn string_inside<'a>(rest: &'a str, quote: &str) -> &'a str {
    let mut characters = rest.char_indices();
    while let Some((index, character)) = characters.next() {
        if rest[index..].starts_with(quote) {
            return &rest[..index];
        } else if character == '\\' {
            characters.next();
        }
    }
    rest
}

#[derive(Default)]
pub(super) struct Header<'a> {
    pub(super) class_name: Option<&'a str>,
    /// A class's name, or a script's path.
    pub(super) extends: Option<&'a str>,
}

pub(super) fn header(source: &str) -> Header<'_> {
    let mut header = Header::default();
    let starts_body = |token: &Token<'_>| {
        matches!(
            token.text,
            "func" | "var" | "const" | "class" | "signal" | "enum"
        )
    };
    let mut tokens = tokens(source)
        .take_while(|token| !starts_body(token))
        .map(|token| token.text);
    while let Some(word) = tokens.next() {
        match word {
            "class_name" => header.class_name = tokens.next(),
            "extends" => header.extends = tokens.next(),
            _ => {}
        }
    }
    header
}

/// Whether it is one of the add-on's own scripts, which go when the add-on does.
pub(crate) fn is_part_of_add_on(name: &str) -> bool {
    let stem = Path::new(name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    ["addons/world_time/", "addons/calendar_time/"]
        .iter()
        .any(|folder| name.contains(folder))
        || (name.contains("addons/") && Class::named(&stem).is_some())
}

pub(crate) fn report_deprecated_names(source: &str, file: &str, report: &mut Report) {
    let (mut line, mut line_start, mut counted): (usize, usize, usize) = (1, 0, 0);
    let mut previous = "";
    for Token { text, offset } in tokens(source) {
        // Godot has an `Engine.time_scale` of its own.
        let is_godots =
            std::mem::replace(&mut previous, text) == "Engine" && source[..offset].ends_with('.');
        let name = text
            .rsplit_once('/')
            .filter(|_| text.ends_with(".gd"))
            .map_or(text, |(_, name)| name);
        let Some((old, new)) = DEPRECATED
            .into_iter()
            .find(|(old, _)| *old == name && !is_godots)
        else {
            continue;
        };
        for (index, _) in source[counted..offset].match_indices('\n') {
            (line, line_start) = (line + 1, counted + index + 1);
        }
        counted = offset;
        let code = source[line_start..].trim_start();
        let code = code[..code.floor_char_boundary(SHOWN_BYTES)]
            .lines()
            .next()
            .unwrap_or_default();
        report.deprecated(&Place::line(file, line), old, new, code.trim_end());
    }
}
