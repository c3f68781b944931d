//! The classes of the `clock` add-on.

use crate::godot::class::Class;

/// A line for each class. Those that take an old class's place list their members.
/// `.ci/godot-migration` checks it against the built add-on.
const LISTING: &str = include_str!("new_classes.txt");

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
