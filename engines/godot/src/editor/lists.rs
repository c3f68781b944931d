//! The Inspector's controls for lists. They are scripts in the add-on's `editor` folder, since this
//! build of godot-rust has no `Control`, and they ask this plugin what to show.

use godot::classes::{EditorPlugin, IEditorPlugin, ResourceLoader};
use godot::prelude::*;

use super::year;
use crate::calendar::timetable::Timetable;
use crate::calendar::{GameCalendar, lists::CALENDAR};
use crate::clock::GameClock;
use crate::host::TimeHost;
use crate::lists::form::{Form, Target, target};
use crate::lists::kind::{self, ANY_AND_NONE, Kind, Named};
use crate::lists::plain_forms::{DAY_SHARES, ROUTINE, TIMETABLE};
use crate::lists::{action, notes::Note};
use crate::routine::Routine;
use crate::values::text_list;

const INSPECTOR: &str = "res://addons/clock/editor/inspector.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct ClockListsPlugin {
    inspector: Option<Gd<RefCounted>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for ClockListsPlugin {
    fn enter_tree(&mut self) {
        let this = self.to_gd();
        let mut plugin = self.base_mut();
        action::follow(plugin.call("get_undo_redo", &[]).try_to().ok());
        let script = ResourceLoader::singleton().load(INSPECTOR);
        let inspector: Option<Gd<RefCounted>> =
            script.and_then(|mut it| it.call("new", vslice![this]).try_to().ok());
        if let Some(inspector) = &inspector {
            plugin.call("add_inspector_plugin", vslice![inspector.clone()]);
        }
        drop(plugin);
        self.inspector = inspector;
    }

    fn exit_tree(&mut self) {
        action::follow(None);
        if let Some(inspector) = self.inspector.take() {
            self.base_mut()
                .call("remove_inspector_plugin", vslice![inspector]);
        }
    }
}

#[godot_api]
impl ClockListsPlugin {
    #[func]
    fn has_lists(object: Option<Gd<Object>>) -> bool {
        object.as_ref().and_then(form_of).is_some()
    }

    /// Returns which control of the add-on's a property needs, if any.
    #[func]
    fn control_for(object: Gd<Object>, property: String) -> GString {
        GString::from(match kind_of(&object, &property) {
            Some(Kind::Name(_)) => "name",
            Some(Kind::OptionalName(_)) => "optional name",
            Some(Kind::Several(Some(_), _)) => "names",
            Some(Kind::Several(None, _)) => "numbers",
            Some(Kind::Entry) => "hidden",
            _ => "",
        })
    }

    /// A calendar's fields choose among its own names, and other fields among those of `calendars`.
    #[func]
    fn choices(object: Gd<Object>, property: String, calendars: VarArray) -> PackedStringArray {
        let names = match (
            kind_of(&object, &property),
            object.try_cast::<GameCalendar>(),
        ) {
            (Some(Kind::Name(named) | Kind::OptionalName(named)), Ok(calendar)) => {
                calendar.bind().choices(named)
            }
            (Some(Kind::Several(Some(named), _)), _) => names_in(&sound(&calendars), named),
            _ => Vec::new(),
        };
        text_list(names.iter().map(String::as_str))
    }

    /// Splits the text of a field that holds several names.
    #[func]
    fn entries(text: String) -> PackedStringArray {
        text_list(kind::entries(&text))
    }

    #[func]
    fn is_day_length(text: String) -> bool {
        TimeHost::is_day_length(&text)
    }

    /// Returns each fault and warning as a dictionary of the fields of a `Note`.
    #[func]
    fn notes(object: Gd<Object>, calendars: VarArray) -> VarArray {
        let notes: Vec<Note> = match_class! { object,
            calendar @ GameCalendar => calendar.bind().notes(),
            clock @ GameClock => clock.bind().notes(),
            timetable @ Timetable => Vec::from_iter(timetable.bind().notes(&sound(&calendars))),
            routine @ Routine => Vec::from_iter(routine.bind().notes(&sound(&calendars))),
            _ => Vec::new(),
        };
        let describe = |note: Note| {
            vdict! { "property" => note.property, "item" => note.item, "text" => note.text, "is_fault" => note.is_fault }.to_variant()
        };
        notes.into_iter().map(describe).collect()
    }

    /// Returns an empty dictionary if the calendar is faulty.
    #[func]
    fn year(calendar: Gd<GameCalendar>, year: i64) -> VarDictionary {
        let compiled = calendar.bind().compiled();
        compiled
            .map(|it| year::describe(&it, year))
            .unwrap_or_default()
    }
}

fn form_of(object: &Gd<Object>) -> Option<&'static Form> {
    let forms = [
        ("GameCalendar", CALENDAR),
        ("GameClock", DAY_SHARES),
        ("Routine", ROUTINE),
        ("Timetable", TIMETABLE),
    ];
    forms
        .into_iter()
        .find_map(|(class, form)| object.is_class(class).then_some(form))
}

fn kind_of(object: &Gd<Object>, property: &str) -> Option<Kind> {
    match target(form_of(object)?, property)? {
        Target::Field(_, field) => Some(field.kind),
        Target::Count(..) => None,
    }
}

fn sound(calendars: &VarArray) -> Vec<clock_host::GameCalendar> {
    let compiled = |it: Variant| it.try_to::<Gd<GameCalendar>>().ok()?.bind().compiled().ok();
    calendars.iter_shared().filter_map(compiled).collect()
}

fn names_in(calendars: &[clock_host::GameCalendar], named: Named) -> Vec<String> {
    let mut names = Vec::new();
    if named == Named::Festival {
        names.extend(ANY_AND_NONE.map(|(word, _)| word.to_owned()));
    }
    for calendar in calendars {
        match named {
            Named::Month => names.extend(calendar.month_names().map(kind::quoted)),
            Named::Weekday => names.extend(calendar.weekday_names().map(kind::quoted)),
            Named::Season => names.extend(calendar.season_names().map(kind::quoted)),
            Named::Festival => names.extend(calendar.festival_names().map(kind::quoted)),
        }
    }
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}
