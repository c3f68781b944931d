//! Lists and fields that the Inspector shows in place of a text or a raw container.
//!
//! They are views that are never stored. A [`form::Form`] names them, a [`data::Data`] holds what
//! they show, and an [`editing::Editing`] makes their changes, so that undo is exact.

pub(crate) mod action;
pub(crate) mod data;
pub(crate) mod editing;
pub(crate) mod form;
pub(crate) mod kind;
pub(crate) mod notes;
pub(crate) mod path;
pub(crate) mod plain;
pub(crate) mod plain_forms;
pub(crate) mod properties;
