//! Fields that the Inspector shows in place of a raw array or dictionary.

use godot::builtin::StringName;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use godot::register::property::Export;

/// A field that is edited but not stored.
pub(crate) fn editor_field<T: Export>(name: &str) -> PropertyInfo {
    PropertyInfo {
        usage: PropertyUsageFlags::EDITOR,
        ..PropertyInfo::new_export::<T>(name)
    }
}

/// The count of a list whose items' fields start with `name`, as `stage_0/lasts` does.
pub(crate) fn list_heading(heading: &str, name: &str, options: &str) -> PropertyInfo {
    let mut count = editor_field::<i64>(&format!("{name}_count"));
    count.class_name = StringName::from(&format!("{heading},{name}_,{options}"));
    count.usage |= PropertyUsageFlags::ARRAY;
    count
}

pub(crate) fn with_placeholder(field: PropertyInfo, placeholder: &str) -> PropertyInfo {
    with_hint(field, PropertyHint::PLACEHOLDER_TEXT, placeholder)
}

pub(crate) fn with_hint(mut field: PropertyInfo, hint: PropertyHint, text: &str) -> PropertyInfo {
    field.hint_info.hint = hint;
    field.hint_info.hint_string = text.into();
    field
}
