//! The second names under which scenes and resources are listed while a template is generated.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

const SETTING: &str = "internationalization/locale/translations_pot_files";
const EXTENSIONS: [&str; 4] = ["tscn", "scn", "tres", "res"];
/// It makes another extension, and in the template it reads as the file's first line.
const SUFFIX: &str = ":1";

thread_local! {
    /// The project's own value of the setting, while a template is generated.
    static OWN_LIST: RefCell<Option<Variant>> = const { RefCell::new(None) };
}

pub(super) fn list() -> Option<()> {
    let mut settings = Engine::singleton().get_singleton("ProjectSettings")?;
    let own = settings.get(SETTING);
    let mut files: PackedStringArray = own.try_to_relaxed().ok()?;
    for file in files.to_vec() {
        if EXTENSIONS.iter().any(|it| file.get_extension() == *it) {
            files.push(&format!("{file}{SUFFIX}"));
        }
    }
    settings.set(SETTING, &files.to_variant());
    OWN_LIST.set(Some(own));
    Some(())
}

/// The editor goes through a copy of the list, and then reads the setting again for the header.
pub(super) fn restore_setting() -> Option<()> {
    let own = OWN_LIST.with_borrow(Clone::clone)?;
    (Engine::singleton().get_singleton("ProjectSettings")?).set(SETTING, &own);
    Some(())
}

pub(super) fn unlist() {
    restore_setting();
    OWN_LIST.take();
}

pub(super) fn are_listed() -> bool {
    OWN_LIST.with_borrow(Option::is_some)
}

pub(super) fn extensions() -> impl Iterator<Item = String> {
    EXTENSIONS.iter().map(|it| format!("{it}{SUFFIX}"))
}

/// Returns the file that `path` stands for, if it is an alias.
pub(super) fn file_of(path: &str) -> Option<&str> {
    path.strip_suffix(SUFFIX)
}
