//! The classes of the `clock` add-on.

use crate::godot::class::Class;

/// A line for each class. Those that take an old class's place list their members.
/// `.ci/godot-migration` checks it against the built add-on.
const LISTING: &str = include_str!("new_classes.txt");

/// The methods and signals that Godot 4.6 gives every object, node and resource. Callbacks such as
/// `_ready` are not among them, since a native class has none to call.
const ENGINE_LISTING: &str = include_str!("engine_classes.txt");

/// They stopped and started an old host, which moved its clocks in `_process`.
pub(super) const PROCESS_SWITCHES: [&str; 2] = ["set_process", "set_physics_process"];

fn engine_has(classes: &[&str], name: &str) -> bool {
    let lines = ENGINE_LISTING
        .lines()
        .filter_map(|line| line.split_once(':'));
    lines
        .filter(|(class, _)| classes.contains(class))
        .any(|(_, members)| members.split_whitespace().any(|member| member == name))
}

pub(super) fn is_node_member(name: &str) -> bool {
    engine_has(&["Object", "Node"], name)
}

/// Whether one of the successors has this member from Godot.
pub(super) fn inherits_member(class: &str, name: &str) -> bool {
    if Class::all().any(|old| old.is_node() && successor(old) == Some(class)) {
        is_node_member(name)
    } else {
        engine_has(&["Object", "RefCounted", "Resource"], name)
    }
}

fn listing() -> impl Iterator<Item = (&'static str, &'static str)> {
    LISTING.lines().filter_map(|line| line.split_once(':'))
}

pub(super) fn is_new_class(name: &str) -> bool {
    listing().any(|(class, _)| class == name)
}

pub(super) fn has_member(class: &str, name: &str) -> bool {
    listing().any(|it| it.0 == class && it.1.split_whitespace().any(|member| member == name))
}

pub(super) fn is_any_member(name: &str) -> bool {
    listing().any(|(class, _)| has_member(class, name))
}

/// The class that an object of the old one becomes.
pub(super) fn successor(class: Class) -> Option<&'static str> {
    match class {
        Class::TimeHost | Class::GameTimeSystem => Some("TimeHost"),
        Class::DayNightCycleSystem => Some("DayNightCycleService"),
        Class::GameClock | Class::TimeState => Some("GameClock"),
        Class::GameCalendar => Some("GameCalendar"),
        Class::TimeScale => Some("TimeScale"),
        Class::GameYear
        | Class::GameMonth
        | Class::EventDay
        | Class::TimeOfDay
        | Class::HoursTime
        | Class::GameTimeDuration => None,
    }
}

/// Whether scripts that name this class go on working.
pub(super) fn keeps_its_name(class: Class) -> bool {
    successor(class) == Some(&format!("{class:?}"))
}
