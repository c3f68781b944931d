//! What the Godot add-on's values mean, whether a scene or a settings file holds them.

pub(crate) mod drive_mode;
pub(crate) mod scale;
