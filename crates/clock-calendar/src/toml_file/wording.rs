//! Puts the complaints of the TOML parser and of serde in a designer's words. One that is not known
//! passes as it is.

use alloc::format;
use alloc::string::String;

use toml::de::DeValue;

use super::read::Value;
use crate::error::{Error, ErrorKind, shorten};

/// What the parser says of text without quotes, by what its first letter suggests.
const BARE_TEXT: [&str; 5] = [
    "string values must be quoted",
    "invalid boolean",
    "invalid float",
    "invalid time",
    "unexpected leading zero",
];

/// For a text that stops being TOML at byte `offset`.
pub(super) fn not_toml(complaint: &str, text: &str, offset: Option<usize>) -> Error {
    const BYTES_BEFORE: usize = 30;
    let Some(offset) = offset else {
        return Error::new(ErrorKind::Parse, complaint);
    };
    let offset = text.floor_char_boundary(offset);
    let line_start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let start = text
        .floor_char_boundary(offset.saturating_sub(BYTES_BEFORE))
        .max(line_start);
    let shown = shorten(text[start..].lines().next().unwrap_or_default().trim());
    let cut = if start > line_start { "…" } else { "" };
    let complaint = if BARE_TEXT.iter().any(|known| complaint.starts_with(known)) {
        "expected a number such as 30, true or false, or text in straight quotes such as \"Thaw\", \"6:00\" or \"32/3\""
    } else {
        complaint
    };
    Error::new(
        ErrorKind::Parse,
        format_args!("`{cut}{shown}` is not valid TOML: {complaint}"),
    )
}

/// For a `value` of `text` that is not what its key takes, or is a table with a key too many or too
/// few.
pub(super) fn misfit(complaint: &str, value: &Value<'_>, text: &str) -> Error {
    let must_be = |allowed: &str| {
        let given: String = match value.get_ref() {
            DeValue::Table(_) => "a table".into(),
            DeValue::Array(_) => "a list".into(),
            _ => shorten(text.get(value.span()).unwrap_or_default()),
        };
        Error::about(
            ErrorKind::Parse,
            format_args!("is {given}, but must be {allowed}"),
        )
    };
    let after = |start: &str| complaint.strip_prefix(start);
    if let Some((_, expected)) = after("invalid ").and_then(|rest| rest.rsplit_once(", expected "))
    {
        return must_be(match expected {
            "a sequence" if value.get_ref().is_table() => {
                "a list; write its header in double brackets"
            }
            "a sequence" => "a list, in square brackets",
            "a string" => "text, in quotes",
            "a boolean" => "true or false",
            "a whole number" if value.get_ref().is_integer() => {
                "a whole number of at most 18 digits"
            }
            "a map" => "a table",
            other => other,
        });
    }
    if let Some((key, known)) =
        after("unknown field `").and_then(|rest| rest.rsplit_once("`, expected "))
    {
        // TOML's own dates reach serde as tables with a private key.
        if value.get_ref().is_datetime() {
            return must_be(&format!(
                "a table of {}",
                known.trim_start_matches("one of ")
            ));
        }
        return Error::new(
            ErrorKind::Parse,
            format_args!("unknown key `{}`, expected {known}", shorten(key)),
        );
    }
    match after("the word ") {
        Some(predicate) => Error::about(ErrorKind::Parse, predicate),
        None => Error::new(
            ErrorKind::Parse,
            complaint.replacen("missing field `", "missing key `", 1),
        ),
    }
}
