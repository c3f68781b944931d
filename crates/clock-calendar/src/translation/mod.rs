//! A calendar's names in another language, for display.

pub(crate) mod bound;
pub(crate) mod catalog;
pub(crate) mod definition;
pub(crate) mod name_kind;
pub(crate) mod ordinals;
pub(crate) mod phrase;
pub(crate) mod vocabulary;
