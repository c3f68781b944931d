//! Having an export report what would otherwise fail only in the player's game.

use clock_host::GameCalendar;
use godot::classes::{EditorExportPlugin, Engine, FileAccess, IEditorExportPlugin, Os};
use godot::obj::Singleton;
use godot::prelude::*;

use super::faults::{self, Unbound};
use crate::fault::{Fault, warn};

const CATEGORY: &str = "Clock";
/// Every game loads this global class as it starts, but no scene names it, so an export of selected
/// scenes would lack it.
const SAVER: &str = "res://addons/clock/calendar_saver.gd";

/// The numbers of `EditorExportPlatform.ExportMessageType`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Severity {
    Warning = 2,
    Error = 3,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
pub(super) struct ClockExportCheck {
    has_failed: bool,
    calendars: Vec<GameCalendar>,
    /// Each with its file. Only at the end is it known which calendars they could be meant for.
    unbound: Vec<(GString, Unbound)>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for ClockExportCheck {
    fn get_name(&self) -> GString {
        CATEGORY.into()
    }

    fn export_begin(&mut self, _features: PackedStringArray, _: bool, _path: GString, _flags: u32) {
        if FileAccess::file_exists(SAVER) {
            let source = FileAccess::get_file_as_bytes(SAVER);
            self.base_mut().add_file(SAVER, &source, false);
        }
    }

    fn export_file(&mut self, path: GString, _class: GString, _features: PackedStringArray) {
        if path == SAVER {
            return self.base_mut().skip();
        }
        let found = {
            // Loading runs the game's tool scripts.
            let _open = self.base_mut();
            faults::find_in(&path)
        };
        for fault in &found.faults {
            // A calendar's fault names its file already.
            match fault.contains(&path.to_string()) {
                true => self.tell(Severity::Error, fault),
                false => self.tell(Severity::Error, &format!("{path}: {fault}")),
            }
        }
        for calendar in found.calendars {
            if !self.calendars.contains(&calendar) {
                self.calendars.push(calendar);
            }
        }
        (self.unbound).extend(found.unbound.into_iter().map(|it| (path.clone(), it)));
    }

    fn export_end(&mut self) {
        let calendars = std::mem::take(&mut self.calendars);
        for (path, unbound) in std::mem::take(&mut self.unbound) {
            let refusals = calendars.iter().map(|it| unbound.refusal(it));
            let refusals: Vec<_> = refusals.collect::<Option<_>>().unwrap_or_default();
            if let Some(first) = refusals.first() {
                // It is no error, since a script may make the calendar that it is for.
                let class = unbound.class();
                let text = format!("{path}: {class}: it fits no exported calendar: {first}");
                self.tell(Severity::Warning, &text);
            }
        }
        if std::mem::take(&mut self.has_failed) {
            fail_command();
        }
    }

    // Godot requires these, and never calls them unless a plugin asks to customize.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl ClockExportCheck {
    /// Adds a line to the export's result. Godot 4.3 has only the Output panel for it.
    fn tell(&mut self, severity: Severity, text: &str) {
        self.has_failed |= severity == Severity::Error;
        let mut plugin = self.base_mut();
        let platform = (plugin.has_method("get_export_platform"))
            .then(|| plugin.call("get_export_platform", &[]));
        match platform.and_then(|platform| platform.try_to::<Gd<Object>>().ok()) {
            Some(mut it) => _ = it.call("add_message", vslice![severity as i64, CATEGORY, text]),
            None if severity == Severity::Error => _ = Fault::data(text).report(CATEGORY),
            None => warn(text),
        }
    }
}

/// Godot ends an export from the command line with 0, whatever errors a plugin has reported.
fn fail_command() {
    let arguments = Os::singleton().get_cmdline_args();
    if (arguments.as_slice().iter()).any(|argument| argument.begins_with("--export-")) {
        let quit = Callable::from_fn("clock export", |_| {
            let tree = Engine::singleton().get_main_loop();
            if let Some(mut tree) = tree.and_then(|it| it.try_cast::<SceneTree>().ok()) {
                tree.quit_ex().exit_code(1).done();
            }
        });
        quit.call_deferred(&[]);
    }
}
