//! How a calendar's file is written, so that saving it keeps that.

use super::source;

pub(super) const BOM: char = '\u{feff}';

/// What a file has that `source` lacks, or loses in the Inspector's text box.
#[derive(Clone, Copy, Default)]
pub(super) struct FileStyle {
    pub(super) has_bom: bool,
    pub(super) has_only_crlf: bool,
    /// It holds the name of a preset. Other files get a preset's content, which any tool can read.
    pub(super) is_one_word: bool,
}

impl FileStyle {
    pub(super) fn of(text: &str) -> Self {
        Self {
            has_bom: text.starts_with(BOM),
            has_only_crlf: text.contains('\n')
                && text.matches('\n').count() == text.matches("\r\n").count(),
            is_one_word: source::word(text).is_some_and(|word| !word.is_empty()),
        }
    }
}
