//! Tells a designer where a text stops being TOML.

use alloc::vec::Vec;

use toml::de::DeValue;
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::error::{Error, ErrorKind, shorten};
use crate::names::boundary_up_to;

/// For a text that stops being TOML at byte `offset`.
pub(super) fn not_toml(complaint: &str, text: &str, offset: Option<usize>) -> Error {
    const BYTES_BEFORE: usize = 30;
    let Some(offset) = offset else {
        return Error::new(ErrorKind::Parse, complaint);
    };
    let offset = boundary_up_to(text, offset);
    let line_start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let start = boundary_up_to(text, offset.saturating_sub(BYTES_BEFORE)).max(line_start);
    let shown = shorten(text[start..].lines().next().unwrap_or_default().trim());
    let cut = if start > line_start { "…" } else { "" };
    let complaint = if is_in_bad_bare_value(text, offset) {
        "expected a number such as 30, true or false, or text in straight quotes such as \"Thaw\", \"6:00\" or \"32/3\""
    } else {
        complaint
    };
    Error::new(
        ErrorKind::Parse,
        format_args!("`{cut}{shown}` is not valid TOML: {complaint}"),
    )
}

/// Whether `offset` is in a value that has no quotes and is not TOML, or where a value is missing.
/// The parser guesses from its first letter what such a value was meant to be, which misleads.
fn is_in_bad_bare_value(text: &str, offset: usize) -> bool {
    let tokens: Vec<_> = Source::new(text).lex().collect();
    let mut bare_value = None;
    let mut look_at = |event: Event| {
        let span = event.span();
        let is_bare = event.kind() == EventKind::Scalar && event.encoding().is_none();
        if is_bare && (span.start()..=span.end()).contains(&offset) {
            bare_value = text.get(span.start()..span.end());
        }
    };
    parse_document(&tokens, &mut look_at, &mut ());
    match bare_value {
        // The parser also makes up an empty value to get past other faults.
        Some("") => text[..offset].trim_end().ends_with('='),
        Some(value) => DeValue::parse(value).is_err(),
        None => false,
    }
}
