//! Padding by terminal columns. The standard library's counts characters, and many take two columns
//! or none.

use clock_compat::__private::{OneLine, steers_terminal};
use unicode_width::UnicodeWidthStr;

/// As it is printed, with its control characters escaped.
fn width_of(text: &str) -> usize {
    if text.contains(steers_terminal) {
        OneLine(text).to_string().width()
    } else {
        text.width()
    }
}

pub(super) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts
        .into_iter()
        .map(|text| width_of(text.as_ref()))
        .max()
        .unwrap_or(0)
}

pub(super) fn align_left(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(width_of(text)))
}

pub(super) fn align_right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(width_of(text))) + text
}

/// Pads only the left side.
pub(super) fn centre(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(width_of(text)) / 2) + text
}
