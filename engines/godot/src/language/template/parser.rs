//! The `EditorTranslationParserPlugin`. It is a script, since its method changed in Godot 4.4.

use godot::classes::{Engine, GDScript};
use godot::obj::Singleton;
use godot::prelude::*;

use super::{aliases, words};
use crate::calendar::is_calendar_file;

const SCRIPT: &str = "@tool
extends EditorTranslationParserPlugin
var extensions: Callable
var entries: Callable
func _get_recognized_extensions() -> PackedStringArray:
	return extensions.call()
";
const PARSE: &str = "func _parse_file(path: String) -> Array[PackedStringArray]:
	return entries.call(path)
";
const PARSE_IN_4_3: &str =
    "func _parse_file(path: String, _ids: Array[String], rows: Array[Array]) -> void:
	for entry: PackedStringArray in entries.call(path):
		rows.append(Array(entry))
";

pub(super) fn new() -> Option<Gd<RefCounted>> {
    let version = Engine::singleton().get_version_info();
    let is_old = version.get("hex")?.try_to::<i64>().ok()? < 0x04_04_00;
    let mut script = GDScript::new_gd();
    script.set_source_code(&[SCRIPT, if is_old { PARSE_IN_4_3 } else { PARSE }].concat());
    script.reload();
    let mut parser: Gd<RefCounted> = script.call("new", &[]).try_to().ok()?;
    let extensions = Callable::from_fn("extensions", |_| extensions());
    let entries = Callable::from_fn("entries", |arguments| {
        let path = arguments.first().map(ToString::to_string);
        entries(&path.unwrap_or_default())
    });
    parser.set("extensions", &extensions.to_variant());
    parser.set("entries", &entries.to_variant());
    Some(parser)
}

fn extensions() -> PackedStringArray {
    let mut extensions: PackedStringArray = ["calendar".into(), "tres".into()].into();
    if aliases::are_listed() {
        extensions.extend(aliases::extensions().map(|it| GString::from(&it)));
    }
    extensions
}

/// Each entry is a text, its context and its plural.
fn entries(path: &str) -> Array<PackedStringArray> {
    aliases::restore_setting();
    let file = aliases::file_of(path);
    if file.is_none() && aliases::are_listed() && !is_calendar_file(&path.into()) {
        // Its alias has a turn of its own.
        return Array::new();
    }
    words::of_file(file.unwrap_or(path))
}
