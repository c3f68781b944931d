//! Files whose names end in `.calendar`. Claiming `.toml` would ship unrelated files in the game.

use std::sync::OnceLock;

use clock_host::limits::FILE_BYTES;
use godot::classes::file_access::ModeFlags;
use godot::classes::{
    FileAccess, IResourceFormatLoader, IResourceFormatSaver, Resource, ResourceFormatLoader,
    ResourceFormatSaver, ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use super::GameCalendar;
use crate::fault::{Fault, Outcome, error_code};

const EXTENSION: &str = "calendar";

/// The engine holds the loader and the saver for as long as they are registered.
static REGISTERED: OnceLock<(InstanceId, InstanceId)> = OnceLock::new();

pub(crate) fn register() {
    let (loader, saver) = (CalendarLoader::new_gd(), CalendarSaver::new_gd());
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    ResourceSaver::singleton().add_resource_format_saver(&saver);
    REGISTERED.get_or_init(|| (loader.instance_id(), saver.instance_id()));
}

pub(crate) fn unregister() {
    let Some(&(loader, saver)) = REGISTERED.get() else {
        return;
    };
    if let Ok(loader) = Gd::<CalendarLoader>::try_from_instance_id(loader) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
    if let Ok(saver) = Gd::<CalendarSaver>::try_from_instance_id(saver) {
        ResourceSaver::singleton().remove_resource_format_saver(&saver);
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
        let is_ours = path.get_extension().to_lower() == EXTENSION;
        GString::from(if is_ours { "GameCalendar" } else { "" })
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

/// Writes a `GameCalendar` back to its `.calendar` file. It registers itself.
#[derive(GodotClass)]
#[class(tool, init, base = ResourceFormatSaver)]
struct CalendarSaver {}

#[godot_api]
impl IResourceFormatSaver for CalendarSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        as_calendar(resource).is_some()
    }

    fn get_recognized_extensions(&self, resource: Option<Gd<Resource>>) -> PackedStringArray {
        as_calendar(resource).iter().map(|_| GString::from(EXTENSION)).collect()
    }

    fn save(&mut self, resource: Option<Gd<Resource>>, path: GString, _flags: u32) -> Error {
        error_code(&path.to_string(), || {
            let calendar = as_calendar(resource).ok_or_else(|| Fault::argument("this is not a calendar"))?;
            let calendar = calendar.bind();
            let has_own_scale = calendar.time_scale.is_some() && !calendar.has_unedited_scale();
            if calendar.units.is_some() || has_own_scale {
                return Err(Fault::argument(
                    "a .calendar file holds only the source. Put the units there, or save as .tres",
                ));
            }
            let mut file = open(&path, ModeFlags::WRITE)?;
            file.store_string(&calendar.source);
            file.flush();
            match file.get_error() {
                Error::OK => Ok(()),
                code => Err(Fault::new(code, "the file could not be written")),
            }
        })
    }
}

fn as_calendar(resource: Option<Gd<Resource>>) -> Option<Gd<GameCalendar>> {
    resource?.try_cast().ok()
}

fn open(path: &GString, mode: ModeFlags) -> Outcome<Gd<FileAccess>> {
    FileAccess::open(path, mode)
        .ok_or_else(|| Fault::new(FileAccess::get_open_error(), "the file could not be opened"))
}

fn read_text(path: &GString) -> Outcome<String> {
    let file = open(path, ModeFlags::READ)?;
    let length = file.get_length();
    if length > FILE_BYTES as u64 {
        return Err(Fault::data(format_args!(
            "a calendar file has at most {FILE_BYTES} bytes, but this has {length}"
        )));
    }
    String::from_utf8(file.get_buffer(length.cast_signed()).to_vec())
        .map_err(|error| Fault::data(error).within("save the file as UTF-8"))
}
