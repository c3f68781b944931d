//! Fields that the Inspector shows in place of a raw array or dictionary.

use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use godot::register::property::Export;

/// A field that is edited but not stored.
pub(crate) fn editor_field<T: Export>(name: &str) -> PropertyInfo {
    PropertyInfo {
        usage: PropertyUsageFlags::EDITOR,
        ..PropertyInfo::new_export::<T>(name)
    }
}

pub(crate) fn with_placeholder(mut field: PropertyInfo, placeholder: &str) -> PropertyInfo {
    field.hint_info.hint = PropertyHint::PLACEHOLDER_TEXT;
    field.hint_info.hint_string = placeholder.into();
    field
}
