//! Putting calendars' words and patterns into the template that the editor generates.
//!
//! Godot asks one parser about each listed file, so a parser of ours for scenes would replace
//! Godot's own, and lose its labels and built-in scripts. Instead, while a template is generated,
//! each scene and resource is listed a second time, under an alias that only our parser claims.

mod aliases;
mod parser;
mod words;

use godot::classes::{EditorPlugin, Engine, IEditorPlugin};
use godot::prelude::*;

/// `FileDialog.FILE_MODE_SAVE_FILE`.
const SAVE_FILE: i64 = 4;

/// The engine adds this by itself, so there is no plugin to enable.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct ClockTemplatePlugin {
    parser: Option<Gd<RefCounted>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for ClockTemplatePlugin {
    fn enter_tree(&mut self) {
        self.parser = parser::new();
        self.tell_editor("add_translation_parser_plugin");
        // The editor may still be building its dialogs.
        self.base().callable("watch_dialog").call_deferred(&[]);
    }

    fn exit_tree(&mut self) {
        self.tell_editor("remove_translation_parser_plugin");
        self.parser = None;
    }
}

#[godot_api]
impl ClockTemplatePlugin {
    /// Has the dialog that names the template call this plugin before and after the editor.
    #[func]
    fn watch_dialog(&self) {
        let Some(dialog) = template_dialog() else {
            return;
        };
        let chosen = Signal::from_object_signal(&dialog, "file_selected");
        let connections = chosen.connections();
        let others = connections.iter_shared();
        let others: Vec<Callable> = others
            .filter_map(|it| it.get("callable")?.try_to().ok())
            .collect();
        // A signal calls in the order of connection.
        others.iter().for_each(|other| chosen.disconnect(other));
        chosen.connect(&self.base().callable("before_generating"));
        others.iter().for_each(|other| _ = chosen.connect(other));
        chosen.connect(&self.base().callable("after_generating"));
    }

    #[func]
    fn before_generating(&mut self, _template: GString) {
        // The first parser that claims `.tres` gets it, and that should be the game's own.
        self.tell_editor("remove_translation_parser_plugin");
        self.tell_editor("add_translation_parser_plugin");
        aliases::list();
    }

    #[func]
    fn after_generating(&self, _template: GString) {
        aliases::unlist();
    }
}

impl ClockTemplatePlugin {
    fn tell_editor(&mut self, method: &str) {
        if let Some(parser) = self.parser.clone() {
            self.base_mut().call(method, vslice![parser]);
        }
    }
}

fn template_dialog() -> Option<Gd<Node>> {
    let mut editor = Engine::singleton().get_singleton("EditorInterface")?;
    let base: Gd<Node> = editor.call("get_base_control", &[]).try_to().ok()?;
    let under = |node: &Gd<Node>, class: &str, is_deep: bool| {
        let search = node.find_children_ex("*").type_(class).owned(false);
        search.recursive(is_deep).done()
    };
    let settings = under(&base, "ProjectSettingsEditor", false).front()?;
    let page = under(&settings, "LocalizationEditor", true).front()?;
    let dialogs = under(&page, "EditorFileDialog", false);
    (dialogs.iter_shared()).find(|dialog| dialog.get("file_mode") == SAVE_FILE.to_variant())
}
