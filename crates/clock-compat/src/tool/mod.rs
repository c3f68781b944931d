//! What `clock-migrate` and the almanac share. It is no part of the API, and may change.

mod arguments;
mod new_file;

pub use arguments::parse_arguments;
pub use new_file::NewFile;

pub use crate::place::{OneLine, steers_terminal};
