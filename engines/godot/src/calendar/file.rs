//! Files whose names end in `.calendar`. Claiming `.toml` would ship unrelated files in the game.
//!
//! The add-on's `calendar_saver.gd` passes saves on to here, since this build of godot-rust has no
//! `ResourceFormatSaver`.

use std::path::PathBuf;
use std::sync::OnceLock;

use clock_host::limits::FILE_BYTES;
use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess, IResourceFormatLoader, Os, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;

use super::file_style::{BOM, FileStyle};
use super::{EXTENSION, GameCalendar, is_calendar_file};
use crate::edits::is_in_editor;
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
        let mut calendar = GameCalendar::new_gd();
        let loaded = read_bytes(&path).and_then(|bytes| calendar.bind_mut().take_file(bytes));
        match loaded {
            Ok(()) => calendar.to_variant(),
            Err(fault) => fault.report(&path.to_string()).to_variant(),
        }
    }
}

#[godot_api(secondary)]
impl GameCalendar {
    #[func]
    fn _save_file(&mut self, path: GString) -> Error {
        let saved = self
            .file_bytes(&path)
            .and_then(|bytes| replace_file(&path, &bytes));
        // A logger may read the calendar.
        let _open = self.base_mut();
        saved.map_or_else(|fault| fault.report(&path.to_string()), |()| Error::OK)
    }
}

impl GameCalendar {
    fn take_file(&mut self, bytes: PackedByteArray) -> Outcome {
        let text = String::from_utf8_lossy(bytes.as_slice()).replace('\0', "");
        self.file_style = FileStyle::of(&text);
        (self.editing).replace(text.strip_prefix(BOM).unwrap_or(&text).into());
        match as_text(&bytes).err() {
            Some(fault) if !is_in_editor() => return Err(fault),
            Some(_) => self.unread_file = Some(bytes),
            None => {}
        }
        Ok(())
    }

    /// Returns why its file is no text, if the editor has opened it all the same.
    pub(super) fn file_fault(&self) -> Option<Fault> {
        as_text(self.unread_file.as_ref()?).err()
    }

    fn file_bytes(&mut self, path: &GString) -> Outcome<PackedByteArray> {
        if let Some(bytes) = &self.unread_file {
            return Ok(bytes.clone());
        }
        // Its own file may have been given other line ends since it was loaded.
        if *path == self.base().get_path()
            && let Ok(bytes) = read_bytes(path)
            && let Ok(text) = as_text(&bytes)
        {
            self.file_style = FileStyle::of(text);
        }
        let (mut draft, style) = (self.editing.now().clone(), self.file_style);
        if let Some(units) = self.other_units()?
            && self.plain().map(|it| it.units()) != Ok(units)
        {
            draft = draft.with_units(units)?;
        }
        let keeps_name = style.is_one_word && FileStyle::of(draft.source()).is_one_word;
        let mut text = if keeps_name {
            draft.source()
        } else {
            draft.in_full()
        }
        .to_owned();
        if style.has_only_crlf && !text.contains('\r') {
            text = text.replace('\n', "\r\n");
        }
        if style.has_bom {
            text.insert(0, BOM);
        }
        check_length(text.len() as u64)?;
        Ok(text.as_bytes().into())
    }
}

fn check_length(length: u64) -> Outcome {
    if length > FILE_BYTES as u64 {
        return Err(Fault::data(format_args!(
            "a calendar file has at most {FILE_BYTES} bytes, but this has {length}"
        )));
    }
    Ok(())
}

fn read_bytes(path: &GString) -> Outcome<PackedByteArray> {
    let mut file = FileAccess::open(path, ModeFlags::READ)
        .ok_or_else(|| Fault::new(FileAccess::get_open_error(), "the file could not be opened"))?;
    let length = file.get_length();
    check_length(length)?;
    Ok(file.get_buffer(length.cast_signed()))
}

fn as_text(bytes: &PackedByteArray) -> Outcome<&str> {
    let text = str::from_utf8(bytes.as_slice())
        .map_err(|error| Fault::data(error).within("save the file as UTF-8"))?;
    // Godot's strings end at the first of these, which UTF-16 is full of.
    if text.contains('\0') {
        return Err(Fault::data("save the file as UTF-8: it holds a zero byte"));
    }
    // An empty source means the Gregorian calendar, but an empty file is a mistake.
    if text.trim_start_matches(BOM).trim().is_empty() {
        return Err(Fault::data("the file is empty"));
    }
    Ok(text)
}

/// Writes a file beside the old one, and then renames it over that. Godot's own rename removes the
/// old file first on Windows.
fn replace_file(path: &GString, bytes: &PackedByteArray) -> Outcome {
    let failure = |cause: &dyn std::fmt::Display| {
        Fault::new(Error::ERR_FILE_CANT_WRITE, cause).within("the file could not be written")
    };
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let whole_path =
        settings.map(|mut it| it.call("globalize_path", vslice![path.clone()]).to_string());
    let target = PathBuf::from(whole_path.unwrap_or_else(|| path.to_string()));
    // A link must stay a link.
    let target = if target.is_symlink() {
        target.canonicalize().unwrap_or(target)
    } else {
        target
    };
    let permissions = target.metadata().ok().map(|it| it.permissions());
    if permissions
        .as_ref()
        .is_some_and(std::fs::Permissions::readonly)
    {
        return Err(failure(&"it is read-only"));
    }
    let os = Os::singleton();
    let beside = format!(
        "{}.{}-{}.tmp",
        target.display(),
        os.get_process_id(),
        os.get_thread_caller_id()
    );
    // A browser stores only what it hears of through `FileAccess`.
    let mut file = FileAccess::open(&beside, ModeFlags::WRITE).ok_or_else(|| {
        failure(&godot::global::error_string(
            FileAccess::get_open_error().ord().into(),
        ))
    })?;
    file.store_buffer(bytes);
    file.close();
    let finish = || {
        let written = std::fs::OpenOptions::new().write(true).open(&beside)?;
        if written.metadata()?.len() != bytes.len() as u64 {
            return Err(std::io::ErrorKind::StorageFull.into());
        }
        // Some file systems can do neither, and the save is good without them.
        _ = (
            written.sync_all(),
            permissions.map(|it| written.set_permissions(it)),
        );
        drop(written);
        std::fs::rename(&beside, &target)
    };
    finish().map_err(|error: std::io::Error| {
        _ = std::fs::remove_file(&beside);
        failure(&error)
    })
}
