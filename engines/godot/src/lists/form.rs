//! Which fields and lists a class has, and which of them a property's name means.

use super::kind::Kind;
use super::path::{Step, item_of, joined};

pub(crate) type Form = [Row];

pub(crate) enum Row {
    Field(Field),
    List(List),
    /// The heading of the fields that follow. An empty one ends the group.
    Group(&'static str),
}

pub(crate) struct Field {
    pub(crate) name: &'static str,
    /// The way from its item to its value.
    pub(crate) key: &'static str,
    pub(crate) kind: Kind,
}

pub(crate) const fn field(name: &'static str, key: &'static str, kind: Kind) -> Row {
    Row::Field(Field { name, key, kind })
}

/// With the name `month`, its properties are `month_count`, `month_0/days` and so on.
pub(crate) struct List {
    pub(crate) name: &'static str,
    pub(crate) key: &'static str,
    /// The heading, and what one item is called.
    pub(crate) labels: [&'static str; 2],
    pub(crate) most: usize,
    pub(crate) can_fold: bool,
    /// The method that swaps two items. An inner list has none, since Godot would not tell the
    /// method whose list is meant.
    pub(crate) swap_method: Option<&'static str>,
    pub(crate) item: &'static Form,
}

pub(crate) enum Target {
    /// With the path of its item.
    Field(Vec<Step<'static>>, &'static Field),
    /// With the path of the list.
    Count(Vec<Step<'static>>, &'static List),
}

/// Turns most other properties away cheaply, since Godot offers each one that is read.
pub(crate) fn may_have(form: &Form, property: &[char]) -> bool {
    form.iter().any(|row| match row {
        Row::Field(Field { name, .. }) | Row::List(List { name, .. }) => {
            let is_same = |(byte, &letter)| char::from(byte) == letter;
            name.len() <= property.len() && name.bytes().zip(property).all(is_same)
        }
        Row::Group(_) => false,
    })
}

/// Returns what `property` would mean, if the lists were long enough.
pub(crate) fn target(form: &'static Form, property: &str) -> Option<Target> {
    target_in(form, Vec::new(), property)
}

fn target_in(form: &'static Form, item: Vec<Step<'static>>, property: &str) -> Option<Target> {
    form.iter().find_map(|row| match row {
        Row::Field(field) if field.name == property => Some(Target::Field(item.clone(), field)),
        Row::List(list) => {
            let rest = property.strip_prefix(list.name)?.strip_prefix('_')?;
            let path = joined(&item, list.key);
            if rest == "count" {
                return Some(Target::Count(path, list));
            }
            let (index, inner) = rest.split_once('/')?;
            target_in(list.item, item_of(&path, index.parse().ok()?), inner)
        }
        _ => None,
    })
}
