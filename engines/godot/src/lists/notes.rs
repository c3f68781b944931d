//! Finding the field that a fault or a warning concerns.

use std::fmt::Display;

use godot::prelude::*;

use super::data::Data;
use super::form::{Form, Row};
use super::kind::Kind;
use super::path::{Step, item_of, joined, steps};

pub(crate) struct Note {
    /// It is empty if the note concerns no field.
    pub(crate) property: String,
    /// Such as `Festival 3`, counted from 1. It is empty outside the lists.
    pub(crate) item: String,
    pub(crate) text: String,
    pub(crate) is_fault: bool,
}

impl Note {
    pub(crate) fn fault(property: &str, text: impl Display) -> Self {
        Self {
            property: property.into(),
            item: String::new(),
            text: text.to_string(),
            is_fault: true,
        }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self {
            is_fault: false,
            ..self
        }
    }

    /// Places a `message` of the library's, which names `key_path` before it says what is wrong.
    pub(crate) fn at_key(
        form: &'static Form,
        data: &impl Data,
        key_path: &str,
        message: impl Display,
    ) -> Self {
        // The library takes a filter's one exception for a list of them.
        let as_written = |text: &str| text.replacen("except[0]", "except", 1);
        let key_path = &as_written(key_path);
        let mut note = Self::fault("", as_written(&message.to_string()));
        let wanted: Vec<Step<'_>> = steps(key_path).collect();
        let (mut form, mut item, mut prefix) = (form, Vec::new(), String::new());
        while let Some((list, path, index)) = form.iter().find_map(|row| {
            let Row::List(list) = row else { return None };
            let path = joined(&item, list.key);
            match wanted.get(path.len()) {
                Some(&Step::Index(index)) if wanted.starts_with(&path) => Some((list, path, index)),
                _ => None,
            }
        }) {
            let comma = if note.item.is_empty() { "" } else { ", " };
            note.item += &format!("{comma}{} {}", list.labels[1], index + 1);
            prefix += &format!("{}_{index}/", list.name);
            (form, item) = (list.item, item_of(&path, index));
        }

        let rest = &wanted[item.len()..];
        let fields = form.iter().rev().filter_map(|row| match row {
            Row::Field(field) if field.kind != Kind::Entry && data.shows(&item, field) => {
                Some(field)
            }
            _ => None,
        });
        let shared = |key| {
            steps(key)
                .zip(rest)
                .take_while(|(ours, theirs)| ours == *theirs)
                .count()
        };
        let nearest = fields.max_by_key(|field| shared(field.key));
        let Some(field) = nearest.filter(|field| !item.is_empty() || shared(field.key) > 0) else {
            return note;
        };
        note.property = prefix + field.name;
        if let Some((_, predicate)) = note.text.split_once(key_path) {
            let label = field.name.rsplit('/').next().unwrap_or_default();
            note.text = if let Some(sentence) = predicate.strip_prefix(": ") {
                sentence.into()
            } else if shared(field.key) == steps(field.key).count() {
                format!("{}{predicate}", GString::from(label).capitalize())
            } else if rest.is_empty() {
                format!("It{predicate}")
            } else {
                let is_key = |step: &Step<'_>| matches!(step, Step::Key(_));
                let keys = key_path.splitn(item.iter().filter(|it| is_key(it)).count() + 1, '.');
                format!("{}{predicate}", keys.last().unwrap_or_default())
            };
        }
        note
    }
}
