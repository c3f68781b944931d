//! The Inspector's list of stages. Its fields are views of `stages`, and are not stored.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::values::containers::List;
use crate::values::inspector::{editor_field, list_heading, with_placeholder};

const COUNT: &str = "stage_count";
/// What a list may hold, by the library's limit.
const MOST_STAGES: usize = 1_000;

pub(super) fn fields(stages: &List) -> Vec<PropertyInfo> {
    let options = "add_button_text=Add Stage,page_size=20";
    let mut fields = vec![list_heading("Stages", "stage", options)];
    for index in 0..stages.0.len() {
        let field = |key: &str, placeholder: &str| {
            with_placeholder(
                editor_field::<GString>(&format!("stage_{index}/{key}")),
                placeholder,
            )
        };
        fields.push(field("name", ""));
        if index + 1 < stages.0.len() {
            fields.push(field("lasts", "2d 12h"));
        } else {
            fields.extend([
                field("lasts", "for ever"),
                field("then", "the stage to go back to"),
            ]);
        }
    }
    fields
}

pub(super) fn get(stages: &List, property: &str) -> Option<Variant> {
    if property == COUNT {
        return Some(i64::try_from(stages.0.len()).ok()?.to_variant());
    }
    let (index, key) = split(property)?;
    let stage: AnyDictionary = stages.0.get(index)?.try_to().ok()?;
    Some(stage.get(key).unwrap_or_else(|| "".to_variant()))
}

/// Returns a copy of `stages` with one field changed, if `property` is such a field. Other nodes
/// may share the array itself.
pub(super) fn edited(stages: &List, property: &str, value: &Variant) -> Option<List> {
    let copy = |stage: Variant| match stage.try_to::<AnyDictionary>() {
        Ok(stage) => stage.iter_shared().collect(),
        Err(_) => VarDictionary::new(),
    };
    let mut copies: Vec<VarDictionary> = Vec::new();
    if property == COUNT {
        let count = usize::try_from(value.try_to::<i64>().ok()?).ok()?;
        copies.extend(stages.0.iter_shared().map(copy));
        copies.resize_with(count.min(MOST_STAGES), VarDictionary::new);
        // Only the last stage has a field for `then`.
        for stage in copies.iter_mut().rev().skip(1) {
            stage.remove("then");
        }
    } else {
        let (index, key) = split(property)?;
        copies.extend(stages.0.iter_shared().map(copy));
        let stage = copies.get_mut(index)?;
        if value.booleanize() {
            stage.set(key, value);
        } else {
            stage.remove(key);
        }
    }
    let list: VarArray = copies.iter().map(ToGodot::to_variant).collect();
    Some(List((*list).clone()))
}

/// Reads a name such as `stage_2/lasts`.
fn split(property: &str) -> Option<(usize, &str)> {
    let (index, key) = property.strip_prefix("stage_")?.split_once('/')?;
    Some((index.parse().ok()?, key))
}
