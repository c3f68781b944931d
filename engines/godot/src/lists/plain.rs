//! Lists over a script's arrays and dictionaries.

use std::sync::Arc;

use godot::obj::WithBaseField;
use godot::prelude::*;
use serde_json::{Value as Json, json};

use super::data::Data;
use super::editing::Editing;
use super::form::{Field, Form, List, Target, target};
use super::path::{Path, Step, joined};
use crate::fault::{Fault, Outcome};
use crate::values::data;

/// Data that has no such form, as when it holds an object, shows no lists.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Plain(pub(crate) Arc<Json>);

impl Plain {
    pub(crate) fn of(properties: &VarDictionary) -> Outcome<Self> {
        Ok(Self(Arc::new(data::read(&properties.to_variant())?)))
    }

    pub(crate) fn get<T: FromGodot + Default>(&self, key: &str) -> T {
        data::write(&self.0[key]).try_to().unwrap_or_default()
    }

    fn at(&self, path: &Path) -> Option<&Json> {
        path.iter().try_fold(&*self.0, |value, step| match *step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }

    fn changed(&self, path: &Path, value: Option<Json>) -> Self {
        let mut root = Json::clone(&self.0);
        put(&mut root, path, value);
        Self(root.into())
    }

    fn items(&self, list: &Path) -> &[Json] {
        self.at(list)
            .and_then(Json::as_array)
            .map_or(&[], Vec::as_slice)
    }
}

/// A change that a class with such data makes to its lists.
pub(crate) enum Edit<'a> {
    Set {
        property: String,
        target: Target,
        value: &'a Variant,
        owner: Gd<Resource>,
    },
    Swap(&'static str, i64, i64),
}

impl<'a> Edit<'a> {
    /// Gives `None` if the form has no such property.
    pub(crate) fn of_field(
        form: &'static Form,
        property: &StringName,
        value: &'a Variant,
        owner: impl FnOnce() -> Gd<Resource>,
    ) -> Option<Self> {
        let property = property.to_string();
        Some(Self::Set {
            target: target(form, &property)?,
            property,
            value,
            owner: owner(),
        })
    }
}

impl Editing<Plain> {
    /// Returns the data to store, unless nothing changed. `stored` is what the class holds now.
    pub(crate) fn edit(
        &mut self,
        stored: Outcome<Plain>,
        edit: &Edit<'_>,
    ) -> Outcome<Option<Plain>> {
        self.replace(stored?);
        let has_changed = match edit {
            Edit::Set {
                property,
                target,
                value,
                owner,
            } => self.set(property, target, value, owner)?,
            &Edit::Swap(list, first, second) => self.swap(list, first, second)?,
        };
        Ok(has_changed.then(|| self.now().clone()))
    }
}

/// Reports an edit that failed, or has the Inspector build the lists anew if their items changed.
pub(crate) fn announce(
    owner: &mut impl WithBaseField<Base = Resource>,
    edit: &Edit<'_>,
    edited: Outcome<Option<Plain>>,
) {
    let (name, changes_lists) = match edit {
        Edit::Set {
            property, target, ..
        } => (property.as_str(), matches!(target, Target::Count(..))),
        Edit::Swap(list, ..) => (*list, true),
    };
    let mut owner = owner.base_mut();
    match edited {
        Ok(Some(_)) if changes_lists => owner.notify_property_list_changed(),
        Ok(_) => {}
        Err(fault) => _ = fault.report(&format!("{}.{name}", owner.get_class())),
    }
}

impl Data for Plain {
    fn count(&self, list: &Path) -> usize {
        self.items(list).len()
    }

    /// A filter with several exceptions has no fields for them.
    fn shows(&self, item: &Path, field: &Field) -> bool {
        let path = joined(item, field.key);
        let holder = self.at(&path[..path.len() - 1]);
        matches!(path.last(), Some(Step::Index(_))) || holder.is_none_or(Json::is_object)
    }

    fn read(&self, item: &Path, field: &Field) -> Variant {
        let path = joined(item, field.key);
        match (self.at(item), path.last()) {
            (Some(Json::String(window)), Some(&Step::Index(end))) => {
                field.kind.shown(as_pair(window).get(end))
            }
            _ => field.kind.shown(self.at(&path)),
        }
    }

    fn written(&self, item: &Path, field: &Field, value: &Variant) -> Outcome<Self> {
        if !self.shows(item, field) {
            return Err(Fault::argument(
                "the filter has a form that this field cannot hold",
            ));
        }
        Ok(self.changed(&joined(item, field.key), field.kind.stored(value)?))
    }

    fn resized(&self, path: &Path, list: &List, count: usize) -> Outcome<Self> {
        let mut items = self.items(path).to_vec();
        items.truncate(count);
        while items.len() < count {
            items.push(match list.key {
                "hours" => json!("9:00-17:00"),
                "plans" => json!({ "steps": [["6:00", "step 1"]] }),
                "steps" => json!([free_time(&items), format!("step {}", items.len() + 1)]),
                _ => json!([free_time(&items), 1]),
            });
        }
        Ok(self.changed(path, Some(items.into())))
    }

    fn reordered(&self, list: &Path, order: &[usize]) -> Outcome<Self> {
        let items = self.items(list);
        Ok(self.changed(
            list,
            Some(order.iter().map(|&old| items[old].clone()).collect()),
        ))
    }

    fn shrink(&mut self) -> usize {
        /// A rough measure of a value in memory, for each byte of it as text.
        const BLOAT: usize = 8;
        self.0.to_string().len() * BLOAT
    }
}

/// Reads a window such as `9:00-17:00`.
fn as_pair(window: &str) -> Json {
    let (opens, closes) = window
        .split_once(data::WINDOW_DASHES)
        .unwrap_or((window, ""));
    json!([opens.trim(), closes.trim()])
}

/// Sets or removes the value at `path`. A table that this leaves empty goes too.
fn put(holder: &mut Json, path: &Path, value: Option<Json>) {
    match path {
        [] => *holder = value.unwrap_or_default(),
        [Step::Key(key), rest @ ..] => {
            if !holder.is_object() {
                *holder = json!({});
            }
            put(&mut holder[key], rest, value);
            if let Some(table) = holder.as_object_mut()
                && (table[*key].is_null() || table[*key] == json!({}))
            {
                table.remove(*key);
            }
        }
        [Step::Index(index), rest @ ..] => {
            let mut items = match holder.take() {
                Json::Array(items) => items,
                Json::String(window) => as_pair(&window).as_array().cloned().unwrap_or_default(),
                _ => Vec::new(),
            };
            items.resize(items.len().max(index + 1), json!(""));
            put(&mut items[*index], rest, value);
            *holder = items.into();
        }
    }
}

/// Returns the hour after the latest at which an item starts, or else any time that none has.
fn free_time(items: &[Json]) -> String {
    const FIRST_HOUR: u32 = 6;
    let read = |item: &Json| item.get(0)?.as_str()?.parse::<clock_host::HoursTime>().ok();
    let used: std::collections::BTreeSet<_> = items.iter().filter_map(read).collect();
    let next = used.last().map_or(FIRST_HOUR, |time| time.hour() % 24 + 1);
    let times = (0..60).flat_map(|minute| (0..24).map(move |hour| ((next + hour) % 24, minute)));
    let mut free = times
        .filter(|&(hour, minute)| !used.contains(&clock_host::HoursTime::new(hour, minute, 0)));
    let (hour, minute) = free.next().unwrap_or_default();
    format!("{hour}:{minute:02}")
}
