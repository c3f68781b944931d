//! Godot's text format for scenes and resources. Nothing here knows of the add-on.
//!
//! The parser is this crate's own, since it must keep property values, read Godot 4's typed
//! collections, and refuse a file that is cut off.

mod block;
mod body;
mod cursor;
pub(crate) mod document;
pub(super) mod draft;
pub(super) mod mentions;
pub(crate) mod syntax;
pub(super) mod text_cache;
pub(crate) mod value;
