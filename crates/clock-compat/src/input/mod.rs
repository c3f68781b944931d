//! What every importer needs to read its files, and to make their names and numbers usable.

pub(crate) mod folder;
pub(crate) mod json;
pub(crate) mod lengths;
pub(crate) mod names;
pub(crate) mod numbers;
pub(crate) mod origin;
pub(crate) mod parse;
pub(crate) mod text;
pub(crate) mod tree;
