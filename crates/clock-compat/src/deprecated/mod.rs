//! The old names, kept so that old code compiles with warnings that name their replacements.

pub(crate) mod aliases;
pub(crate) mod time_scale;
