//! Padding by terminal columns. The standard library's counts characters, and many take two columns
//! or none.

use unicode_width::UnicodeWidthStr;

pub(super) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts
        .into_iter()
        .map(|text| text.as_ref().width())
        .max()
        .unwrap_or(0)
}

pub(super) fn align_left(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

pub(super) fn align_right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

/// Pads only the left side.
pub(super) fn centre(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()) / 2) + text
}
