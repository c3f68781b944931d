//! The scripts and scenes that `project.godot` adds to the tree at the start.

use std::path::Path;

use crate::godot::text_format::value::Value;
use crate::input::text;

pub(in crate::godot) struct Autoload {
    pub(in crate::godot) name: String,
    /// A path or a uid.
    pub(in crate::godot) reference: String,
    pub(in crate::godot) line: usize,
}

/// There are none if the file cannot be read.
pub(in crate::godot) fn read(settings: &Path) -> Vec<Autoload> {
    let text = text::read(settings).unwrap_or_default();
    (1..)
        .zip(text.lines().map(str::trim))
        .skip_while(|(_, code)| !code.starts_with("[autoload]"))
        .skip(1)
        .take_while(|(_, code)| !code.starts_with('['))
        .filter(|(_, code)| !code.starts_with(';'))
        .filter_map(|(line, code)| {
            let (name, value) = code.split_once('=')?;
            let reference = Value::parse(value.trim(), line).ok()?.into_id()?;
            Some(Autoload {
                name: name.trim().trim_matches('"').into(),
                // The star makes its name a global variable.
                reference: reference.trim_start_matches('*').into(),
                line,
            })
        })
        .collect()
}
