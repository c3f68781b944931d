//! The names of a calendar's months and weekdays, and keeping what refers to them in step.

use std::collections::HashMap;

use clock_host::{GameCalendar, Month, NameRef};
use serde_json::Value as Json;

use crate::fault::Outcome;
use crate::lists::kind::{Named, as_text};
use crate::lists::path::{Path, Step, item_of, joined};
use crate::toml_text::{TomlText, literal};

/// Each list whose items may name a month, and the key that does.
const MONTH_KEYS: &[(&str, &str)] = &[
    ("leap_rules", "month"),
    ("seasons", "starts.month"),
    ("seasons", "ends.month"),
    ("sun", "on.month"),
    ("moons", "new_on.month"),
    ("festivals", "starts.month"),
    ("eras", "starts.month"),
];
const WEEKDAY_KEYS: &[(&str, &str)] = &[("months", "starts_on"), ("festivals", "starts.weekday")];
const FIRST_WEEKDAY: &Path = &[Step::Key("epoch"), Step::Key("weekday")];

/// Returns what the list at the start of `path` gives names to, if others refer to them.
pub(super) fn named_by(path: &Path) -> Option<Named> {
    match path.first()? {
        Step::Key("months") => Some(Named::Month),
        Step::Key("weekdays") => Some(Named::Weekday),
        _ => None,
    }
}

/// A weekday may be written as its name alone.
pub(super) fn name_of(text: &TomlText, item: &Path) -> Option<Json> {
    text.value(&joined(item, "name"))
        .or_else(|| text.value(item))
}

pub(super) struct Names {
    names: Vec<String>,
    /// A calendar with just these names as its months. It says what a reference means, even while
    /// the real one is faulty.
    judge: Option<GameCalendar>,
}

impl Names {
    pub(super) fn of(text: &TomlText, named: Named) -> Self {
        let list = [Step::Key(if named == Named::Month {
            "months"
        } else {
            "weekdays"
        })];
        let (mut names, mut judge) = (Vec::new(), GameCalendar::builder());
        for index in 0..text.count(&list) {
            let item = item_of(&list, index);
            let name = name_of(text, &item)
                .as_ref()
                .map(as_text)
                .unwrap_or_default();
            let or_unused = |name: &str| match name.trim().len() {
                1..=clock_host::limits::NAME_BYTES => name.to_owned(),
                _ => format!("\u{fffd}{index}"),
            };
            let month = Month::new(or_unused(&name), 1);
            judge = judge.month(match text.value(&joined(&item, "abbreviation")) {
                Some(short) => month.abbreviation(or_unused(&as_text(&short))),
                None => month,
            });
            names.push(name);
        }
        Self {
            names,
            judge: judge.build().ok(),
        }
    }

    pub(super) fn find(&self, reference: &Json) -> Option<usize> {
        let position = match (reference, &self.judge) {
            (Json::String(name), Some(judge)) => {
                judge.month_position(NameRef::from(name)).ok()? as usize
            }
            (Json::String(name), None) => self.names.iter().position(|it| it == name)? + 1,
            (number, _) => number.as_f64()? as usize,
        };
        position
            .checked_sub(1)
            .filter(|&index| index < self.names.len())
    }

    /// Returns the name of one, or its position if the name would not tell it from the others.
    pub(super) fn reference(&self, index: usize) -> Json {
        let name = self.names.get(index).map(|name| Json::from(name.as_str()));
        name.filter(|name| self.find(name) == Some(index))
            .unwrap_or_else(|| (index + 1).into())
    }

    /// Returns how a field shows one.
    pub(super) fn label(&self, index: usize) -> String {
        match self.reference(index) {
            Json::String(name) => name,
            position => format!("{} ({position})", self.names[index]),
        }
    }

    pub(super) fn labels(&self) -> Vec<String> {
        (0..self.names.len())
            .map(|index| self.label(index))
            .collect()
    }
}

/// Makes each reference in `new` mean the month or weekday that it meant among the `old` names.
/// `new_index` says where each has gone.
pub(super) fn follow(
    old: &Names,
    new: TomlText,
    named: Named,
    new_index: impl Fn(usize) -> Option<usize>,
) -> Outcome<TomlText> {
    let names = Names::of(&new, named);
    let (mut changes, mut known) = (Vec::new(), HashMap::new());
    for path in references(&new, named) {
        let Some(reference) = new.value(&path) else {
            continue;
        };
        let meaning = known.entry(reference).or_insert_with_key(|reference| {
            let before = old.find(reference)?;
            let Some(index) = new_index(before) else {
                return Some(None);
            };
            let is_old_name =
                *reference == old.names[before] && names.names.get(index) != old.names.get(before);
            (is_old_name || names.find(reference) != Some(index))
                .then(|| Some(literal(&names.reference(index))))
        });
        // The first weekday has a default. Anything else that names a removed one shows a fault.
        if let Some(value) = meaning
            && (value.is_some() || path == FIRST_WEEKDAY)
        {
            changes.push((path, value.clone()));
        }
    }
    if changes.is_empty() {
        Ok(new)
    } else {
        new.with(&changes)
    }
}

fn references(text: &TomlText, named: Named) -> Vec<Vec<Step<'static>>> {
    let (keys, mut paths) = match named {
        Named::Month => (MONTH_KEYS, Vec::new()),
        _ => (WEEKDAY_KEYS, vec![FIRST_WEEKDAY.to_vec()]),
    };
    for &(list, key) in keys {
        let list = [Step::Key(list)];
        paths.extend((0..text.count(&list)).map(|index| joined(&item_of(&list, index), key)));
    }
    paths
}
