//! Making a `StringName` takes longer than the call that it is for, so they are kept.

use godot::builtin::StringName;

use crate::memo::Memo;

static NAMES: Memo<String, StringName> = Memo::new();

pub(crate) fn name(text: &str) -> StringName {
    NAMES.get(text, || text.into())
}

pub(crate) fn clear() {
    NAMES.clear();
}
