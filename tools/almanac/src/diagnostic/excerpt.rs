//! The part of a user's file that a message shows.

use std::ops::Range;

use clock_compat::__private::OneLine;

/// A line of a file, or the part of a long one that matters.
#[derive(Debug)]
pub(crate) struct Excerpt {
    pub(super) line: usize,
    pub(super) text: String,
    /// The bytes of `text` to underline.
    pub(super) marked: Range<usize>,
}

/// Keeps a user's text from steering the terminal.
pub(super) fn harmless(text: &str) -> String {
    let between_tabs = text.split('\t').map(|part| OneLine(part).to_string());
    Vec::from_iter(between_tabs).join("\t")
}
