//! Reads a TOML file so that every error has both its key and its line.

use alloc::string::ToString;
use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::error::Segment;
use crate::{Error, ErrorKind};

type Value<'t> = Spanned<DeValue<'t>>;

/// Reads `text` as a `T`, and passes that to `check`. The key in an error from `check` is traced to its line.
///
/// # Errors
/// If the text is over `most_bytes` long, is not TOML, is not a `T`, or `check` fails.
pub fn read_toml<T: DeserializeOwned, U>(
    text: &str,
    most_bytes: usize,
    check: impl FnOnce(T) -> Result<U, Error>,
) -> Result<U, Error> {
    check_size(text, most_bytes)?;
    let text = text.trim_start_matches('\u{feff}');
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let syntax_error = |error: toml::de::Error, root: Option<&Value<'_>>| {
        let mut refusal = Error::new(ErrorKind::Parse, error.message().replacen(" field `", " key `", 1));
        if let Some(span) = error.span() {
            refusal.details_mut().line = Some(line_at(span.start));
            refusal.details_mut().path = root.and_then(|root| path_to(root, &span)).unwrap_or_default();
        }
        refusal
    };

    let table = DeTable::parse(text).map_err(|error| syntax_error(error, None))?;
    let root: Value<'_> = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let value =
        T::deserialize(ValueDeserializer::from(root.clone())).map_err(|error| syntax_error(error, Some(&root)))?;
    check(value).map_err(|mut error| {
        let details = error.details_mut();
        details.line = Some(line_at(nearest(&root, &details.path).span().start));
        error
    })
}

/// Refuses a text of over `most_bytes`.
///
/// # Errors
/// For such a text.
pub fn check_size(text: &str, most_bytes: usize) -> Result<(), Error> {
    if text.len() <= most_bytes {
        return Ok(());
    }
    let message = format_args!("the file has {} bytes, but the limit is {} MiB", text.len(), most_bytes >> 20);
    Err(Error::new(ErrorKind::LimitExceeded, message))
}

/// The value at `path`, or the last one on the way there if the file leaves the rest to its default.
fn nearest<'v, 't>(mut value: &'v Value<'t>, path: &[Segment]) -> &'v Value<'t> {
    for segment in path {
        let inner = match segment {
            Segment::Key(key) => value.get_ref().get(key.as_str()),
            Segment::Index(index) => value.get_ref().get(*index),
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    value
}

/// The way to the innermost value at `span`, or to the table with a key there. The parser limits the depth.
fn path_to(value: &Value<'_>, span: &core::ops::Range<usize>) -> Option<Vec<Segment>> {
    let via = |segment: Segment, mut path: Vec<Segment>| {
        path.insert(0, segment);
        path
    };
    let inner = match value.get_ref() {
        DeValue::Table(table) => table.iter().find_map(|(key, inner)| {
            let inside = path_to(inner, span).map(|path| via(Segment::Key(key.get_ref().to_string()), path));
            inside.or((key.span() == *span).then(Vec::new))
        }),
        DeValue::Array(list) => {
            list.iter().enumerate().find_map(|(index, inner)| Some(via(Segment::Index(index), path_to(inner, span)?)))
        }
        _ => None,
    };
    inner.or((value.span() == *span).then(Vec::new))
}
