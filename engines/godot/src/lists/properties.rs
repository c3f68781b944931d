//! The property list of a form.

use std::collections::HashMap;

use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::data::Data;
use super::form::{Field, Form, List, Row};
use super::kind::Kind;
use super::path::{Path, item_of, joined};
use crate::values::inspector::{editor_field, list_heading, with_hint, with_placeholder};

/// Godot builds all the controls of a page anew whenever an item is added, moved or removed.
const PAGE_SIZE: usize = 12;

pub(crate) fn properties(form: &'static Form, data: &impl Data) -> Vec<PropertyInfo> {
    let mut listing = Listing::default();
    listing.add(form, data, &[], "");
    listing.properties
}

/// Lists the properties of `owner` under a shared bind. An exclusive one, which godot-rust would
/// take, would wait for every thread that reads the resource.
pub(crate) fn listed_by<T>(
    owner: Gd<T>,
    list: impl FnOnce(&T) -> Vec<PropertyInfo>,
) -> Vec<PropertyInfo>
where
    T: Inherits<RefCounted> + Bounds<Declarer = bounds::DeclUser>,
{
    let properties = list(&owner.bind());
    // Godot finds a class's defaults on an object that it holds no reference to, and frees itself.
    if owner.upcast_ref::<RefCounted>().get_reference_count() == 1 {
        std::mem::forget(owner);
    }
    properties
}

#[derive(Default)]
struct Listing {
    properties: Vec<PropertyInfo>,
    /// Thousands of items may share each field's description.
    described: HashMap<*const Field, PropertyInfo>,
}

impl Listing {
    fn add(&mut self, form: &'static Form, data: &impl Data, item: &Path, prefix: &str) {
        for row in form {
            match row {
                Row::Group(heading) => self.properties.push(PropertyInfo::new_group(heading, "")),
                Row::Field(field) if data.shows(item, field) => {
                    let like =
                        (self.described.entry(field)).or_insert_with(|| describe(field.kind, data));
                    let mut property = like.clone();
                    property.property_name = StringName::from(&[prefix, field.name].concat());
                    self.properties.push(property);
                }
                Row::Field(_) => {}
                Row::List(list) => {
                    let (name, path) = ([prefix, list.name].concat(), joined(item, list.key));
                    self.properties.push(heading(list, &name));
                    for index in 0..data.count(&path) {
                        self.add(
                            list.item,
                            data,
                            &item_of(&path, index),
                            &format!("{name}_{index}/"),
                        );
                    }
                }
            }
        }
    }
}

fn heading(list: &List, name: &str) -> PropertyInfo {
    let [heading, item] = list.labels;
    let mut options = format!("add_button_text=Add {item},page_size={PAGE_SIZE}");
    if !list.can_fold {
        options += ",unfoldable";
    }
    if let Some(method) = list.swap_method {
        options += &format!(",swap_method={method}");
    }
    list_heading(heading, name, &options)
}

fn describe(kind: Kind, data: &impl Data) -> PropertyInfo {
    let text = editor_field::<GString>("");
    match kind {
        Kind::Text(example) | Kind::OptionalText(example) | Kind::Several(_, example) => {
            with_placeholder(text, example)
        }
        Kind::Days => with_placeholder(text, "28, 29.5 or 32/3"),
        Kind::Whole(range) | Kind::OptionalWhole(range, _) => {
            with_hint(editor_field::<i64>(""), PropertyHint::RANGE, range)
        }
        Kind::Flag(_) => editor_field::<bool>(""),
        Kind::Word(words) => with_hint(text, PropertyHint::ENUM, &words.join(",")),
        Kind::Name(named) | Kind::OptionalName(named) => {
            with_hint(text, PropertyHint::ENUM, &data.choices(named).join(","))
        }
        Kind::Entry => editor_field::<PackedStringArray>(""),
    }
}
