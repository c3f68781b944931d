//! What runs only in the editor. An exported game never registers these classes.

mod export;
mod faults;
pub(crate) mod first_import;
mod lists;
mod year;

use godot::classes::{EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use self::export::ClockExportCheck;

/// The engine adds this by itself, so there is no plugin to enable.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct ClockEditorPlugin {
    check: Option<Gd<ClockExportCheck>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for ClockEditorPlugin {
    fn enter_tree(&mut self) {
        let check = ClockExportCheck::new_gd();
        self.base_mut().add_export_plugin(&check);
        self.check = Some(check);
    }

    fn exit_tree(&mut self) {
        if let Some(check) = self.check.take() {
            self.base_mut().remove_export_plugin(&check);
        }
    }
}
