//! Finding the faulty calendars, clocks, timetables, routines, stages and patterns in a project's file.

use std::collections::BTreeMap;
use std::sync::Arc;

use clock_host::DatePattern;
use godot::builtin::AnyDictionary;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{FileAccess, PackedScene, ResourceLoader};
use godot::obj::Singleton;
use godot::prelude::*;

use crate::ageing::AgeingComponent;
use crate::calendar::timetable::Timetable;
use crate::calendar::{GameCalendar, is_calendar_file};
use crate::clock::GameClock;
use crate::fault::Fault;
use crate::keeper::followers::plans_fault;
use crate::routine::Routine;
use crate::values::stored::{has_own_file, has_script, resources_in};

/// A text file that has none of these holds nothing of ours, and need not be loaded.
const CLASSES: [&str; 4] = ["GameCalendar", "GameClock", "Routine", "Timetable"];
/// The same for nodes. An instanced scene's node has no class in the file that overrides it.
const NODE_PROPERTIES: [&str; 2] = ["stages", "pattern"];

#[derive(Default)]
pub(super) struct Findings {
    pub(super) faults: Vec<String>,
    /// The sound ones.
    pub(super) calendars: Vec<clock_host::GameCalendar>,
    pub(super) unbound: Vec<Unbound>,
}

/// What can be checked fully only against a calendar.
pub(super) enum Unbound {
    Timetable(clock_host::Timetable),
    Routine(Arc<clock_host::Routine<String>>),
}

impl Unbound {
    pub(super) const fn class(&self) -> &str {
        match self {
            Self::Timetable(_) => "Timetable",
            Self::Routine(_) => "Routine",
        }
    }

    pub(super) fn refusal(&self, calendar: &clock_host::GameCalendar) -> Option<Fault> {
        match self {
            Self::Timetable(timetable) => timetable.bind(calendar).err().map(Fault::from),
            Self::Routine(routine) => routine.bind(calendar).err().map(plans_fault),
        }
    }
}

/// A resource that has a file of its own is left to that file's turn.
pub(super) fn find_in(path: &GString) -> Findings {
    let mut found = Findings::default();
    if !may_hold_ours(path) {
        return found;
    }
    // The editor's copy may have changes that are not in the file.
    let mut loader = ResourceLoader::singleton();
    match loader.load_ex(path).cache_mode(CacheMode::IGNORE).done() {
        Some(root) => {
            let resources = resources_in(&root, |it| !has_own_file(it));
            resources.iter().for_each(|it| found.check(it));
        }
        None if is_calendar_file(path) => found.faults.push("it does not load".into()),
        None => {}
    }
    found
}

fn may_hold_ours(path: &GString) -> bool {
    match path.get_extension().to_lower().to_string().as_str() {
        "tres" | "tscn" => {
            let bytes = FileAccess::get_file_as_bytes(path);
            let text = String::from_utf8_lossy(bytes.as_slice());
            (CLASSES.iter().chain(&NODE_PROPERTIES)).any(|word| text.contains(word))
        }
        "res" | "scn" => true,
        _ => is_calendar_file(path),
    }
}

impl Findings {
    fn check(&mut self, resource: &Gd<Resource>) {
        if let Ok(calendar) = resource.clone().try_cast::<GameCalendar>() {
            match calendar.bind().compiled() {
                Ok(calendar) => self.calendars.push(calendar),
                Err(fault) => self.faults.push(format!("GameCalendar: {fault}")),
            }
        } else if let Ok(clock) = resource.clone().try_cast::<GameClock>() {
            let clock = clock.bind();
            if let Some((faults, calendar)) = clock.own_faults() {
                (self.faults).extend(faults.iter().map(|it| format!("{}: {it}", clock.label())));
                self.calendars.push(calendar);
            }
        } else if let Ok(timetable) = resource.clone().try_cast::<Timetable>() {
            match timetable.bind().unbound() {
                Ok(timetable) => self.unbound.push(Unbound::Timetable(timetable)),
                Err(fault) => self.faults.push(format!("Timetable: {fault}")),
            }
        } else if let Ok(routine) = resource.clone().try_cast::<Routine>() {
            match routine.bind().unbound() {
                Ok(routine) => self.unbound.extend(routine.map(Unbound::Routine)),
                Err(fault) => self.faults.push(format!("Routine: {fault}")),
            }
        } else if let Ok(scene) = resource.clone().try_cast::<PackedScene>() {
            self.check_nodes(&scene);
        }
    }

    fn check_nodes(&mut self, scene: &Gd<PackedScene>) {
        let bundle = scene.get("_bundled").try_to::<AnyDictionary>().ok();
        let names = bundle.and_then(|it| it.get("names")?.try_to::<PackedStringArray>().ok());
        let is_named = |name: &&str| names.as_ref().is_some_and(|it| it.contains(*name));
        let has_ours = NODE_PROPERTIES.iter().any(is_named);
        let Some(root) = has_ours.then(|| scene.instantiate()).flatten() else {
            return;
        };
        // A field may have a thousand crops with one fault, so only the first is named.
        let (mut firsts, mut nodes) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(node) = nodes.pop() {
            if let Some(fault) = fault_of(&node) {
                firsts.insert(fault, root.get_path_to(&node));
            }
            nodes.extend(node.get_children().iter_shared());
        }
        (self.faults).extend(
            firsts
                .iter()
                .map(|(fault, at)| format!("node {at}: {fault}")),
        );
        root.free();
    }
}

fn fault_of(node: &Gd<Node>) -> Option<String> {
    if let Ok(component) = node.clone().try_cast::<AgeingComponent>() {
        return component.bind().fault();
    }
    has_script(node, "ClockLabel").then_some(())?;
    let pattern: String = node.get("pattern").try_to().ok()?;
    Some(format!("pattern: {}", DatePattern::new(&pattern).err()?))
}
