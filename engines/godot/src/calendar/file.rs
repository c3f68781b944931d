//! Files whose names end in `.calendar`. Claiming `.toml` would ship unrelated files in the game.

use std::sync::OnceLock;

use clock_host::limits::FILE_BYTES;
use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::prelude::*;

use super::{EXTENSION, GameCalendar, is_calendar_file};
use crate::fault::{Fault, Outcome};

/// The engine holds the loader for as long as it is registered.
static LOADER: OnceLock<InstanceId> = OnceLock::new();

pub(crate) fn register() {
    let loader = CalendarLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    LOADER.get_or_init(|| loader.instance_id());
}

pub(crate) fn unregister() {
    if let Some(&id) = LOADER.get()
        && let Ok(loader) = Gd::<CalendarLoader>::try_from_instance_id(id)
    {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

/// Loads `.calendar` files as `GameCalendar` resources. It registers itself, so just use `load`.
#[derive(GodotClass)]
#[class(tool, init, base = ResourceFormatLoader)]
struct CalendarLoader {}

#[godot_api]
impl IResourceFormatLoader for CalendarLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == "GameCalendar" || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        GString::from(if is_calendar_file(&path) {
            "GameCalendar"
        } else {
            ""
        })
    }

    // A faulty calendar still loads, so that its scene opens and the host can show the cause.
    fn load(&self, path: GString, _original: GString, _on_threads: bool, _cache: i32) -> Variant {
        match read_text(&path) {
            Ok(text) => {
                let mut calendar = GameCalendar::new_gd();
                calendar.bind_mut().source = GString::from(&text);
                calendar.to_variant()
            }
            Err(fault) => fault.report(&path.to_string()).to_variant(),
        }
    }
}

fn read_text(path: &GString) -> Outcome<String> {
    let mut file = FileAccess::open(path, ModeFlags::READ)
        .ok_or_else(|| Fault::new(FileAccess::get_open_error(), "the file could not be opened"))?;
    let length = file.get_length();
    if length > FILE_BYTES as u64 {
        return Err(Fault::data(format_args!(
            "a calendar file has at most {FILE_BYTES} bytes, but this has {length}"
        )));
    }
    let text = String::from_utf8(file.get_buffer(length.cast_signed()).to_vec())
        .map_err(|error| Fault::data(error).within("save the file as UTF-8"))?;
    // An empty source means the Gregorian calendar, but an empty file is a mistake.
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Err(Fault::data("the file is empty"));
    }
    Ok(text)
}
