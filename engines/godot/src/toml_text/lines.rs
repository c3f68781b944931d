//! Finding lines, commas and comments between the values of a TOML text. Places count bytes.

use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

pub(super) fn has_crlf(text: &str) -> bool {
    text.split_once('\n')
        .is_some_and(|(line, _)| line.ends_with('\r'))
}

/// A BOM comes before the first line.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    text[..at].rfind('\n').map_or(first, |newline| newline + 1)
}

/// Returns the place before the line's CR or LF.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..]
        .find(['\r', '\n'])
        .map_or(text.len(), |length| at + length)
}

pub(super) fn next_line(text: &str, at: usize) -> usize {
    text[at..]
        .find('\n')
        .map_or(text.len(), |length| at + length + 1)
}

pub(super) fn indent(text: &str, at: usize) -> &str {
    let start = line_start(text, at);
    &text[start..past_blanks(text, start)]
}

pub(super) fn past_blanks(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(BLANKS).len()
}

/// Returns the place after the comma that follows on this line, or else `at`.
pub(super) fn past_comma(text: &str, at: usize) -> usize {
    let next = past_blanks(text, at);
    if text[next..].starts_with(',') {
        next + 1
    } else {
        at
    }
}

/// Returns the place of the next key, value or bracket.
pub(super) fn next_token(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len()
            - text[at..]
                .trim_start_matches([' ', '\t', '\r', '\n', ','])
                .len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = line_end(text, at);
    }
}

/// Returns the whole lines of comment that stand right above the line of `at`.
pub(super) fn comments_above(text: &str, at: usize) -> Range<usize> {
    let end = line_start(text, at);
    let mut start = end;
    while text[..start].ends_with('\n') {
        let above = line_start(text, start - 1);
        if !text[past_blanks(text, above)..].starts_with('#') {
            break;
        }
        start = above;
    }
    start..end
}
