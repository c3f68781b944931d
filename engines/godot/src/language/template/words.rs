//! Finding the calendars' words and the ready scenes' patterns in one of a project's files.

use godot::classes::{PackedScene, ResourceLoader};
use godot::obj::Singleton;
use godot::prelude::*;

use crate::calendar::GameCalendar;
use crate::clock::GameClock;
use crate::fault::Fault;
use crate::language::patterns;
use crate::values::stored::{has_own_file, has_script, resources_in};
use crate::values::{text_list, text_of};

const CALL: &str = "Generating the translation template";
/// Each ready scene that has a pattern, and its property.
const PATTERNS: [[&str; 2]; 2] = [["ClockLabel", "pattern"], ["MonthView", "title_pattern"]];
/// What `speed_control.gd` looks up.
const SPEED_WORDS: [[&str; 3]; 2] = [["Pause", "speed control", ""], ["%s×", "speed control", ""]];

type Entries = Array<PackedStringArray>;

/// It includes the calendars of other files that this one uses, but not those of other scenes.
pub(super) fn of_file(path: &str) -> Entries {
    let mut entries = Entries::new();
    let Some(root) = ResourceLoader::singleton().load(path) else {
        Fault::data(format_args!("{path} does not load")).report(CALL);
        return entries;
    };
    let may_lead_to_calendar = |it: &Gd<Resource>| {
        !has_own_file(it)
            || it.is_class("GameCalendar")
            || it.is_class("GameClock")
            || it.get_path().get_extension() == "tres"
    };
    for resource in resources_in(&root, may_lead_to_calendar) {
        add_calendar(&resource, &mut entries);
    }
    if let Ok(scene) = root.try_cast::<PackedScene>()
        && let Some(root) = scene.instantiate()
    {
        let nodes = root.find_children_ex("*").owned(false).done();
        (std::iter::once(root.clone()).chain(nodes.iter_shared()))
            .for_each(|node| add_node(&node, &mut entries));
        root.free();
    }
    entries
}

fn add_calendar(resource: &Gd<Resource>, entries: &mut Entries) {
    let calendar = match resource.clone().try_cast::<GameCalendar>() {
        Ok(calendar) => calendar.bind().compiled(),
        Err(other) if other.clone().try_cast::<GameClock>().is_err() => return,
        Err(clock) if clock.get("calendar").booleanize() => return,
        Err(_) => Ok(clock_host::GameCalendar::gregorian()),
    };
    let phrases = calendar.map(|it| it.phrases());
    for phrase in phrases
        .map_err(|fault| fault.report(CALL))
        .unwrap_or_default()
    {
        let plural = phrase.plural().unwrap_or_default();
        add([phrase.text(), phrase.context(), plural], entries);
    }
}

fn add_node(node: &Gd<Node>, entries: &mut Entries) {
    for [class, property] in PATTERNS {
        if has_script(node, class)
            && let Some(pattern) = text_of(&node.get(property)).filter(|it| !it.is_empty())
        {
            add([&pattern, patterns::CONTEXT, ""], entries);
        }
    }
    if has_script(node, "SpeedControl") {
        SPEED_WORDS.into_iter().for_each(|it| add(it, entries));
    }
}

fn add(entry: [&str; 3], entries: &mut Entries) {
    entries.push(&text_list(entry.into_iter()));
}
