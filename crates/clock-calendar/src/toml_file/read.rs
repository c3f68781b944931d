//! Reads a TOML file so that every error has both its key and its line.

use alloc::format;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::syntax::not_toml;
use super::value::{Value, line_at, read_value};
use crate::error::{Error, ErrorKind, Segment};
use crate::limits;

/// Reads `text` as a `T`, and passes that to `check`. The key in an error from `check` is traced to
/// its line.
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
    let line_at = |offset: usize| line_at(text, offset);
    let parse = || {
        let table = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map(|span| span.start);
            let mut refusal = not_toml(error.message(), text, offset);
            refusal.details_mut().line = offset.map(line_at);
            refusal
        })?;
        Ok::<Value<'_>, Error>(Spanned::new(
            table.span(),
            DeValue::Table(table.into_inner()),
        ))
    };
    // The tree is large, so it is not kept while `check` runs. An error has it parsed again.
    let value = read_value(&parse()?, text)?;
    check(value).or_else(|mut error| {
        let details = error.details_mut();
        details.line = Some(line_at(nearest(&parse()?, &details.path).span().start));
        Err(error)
    })
}

/// Refuses a text of over `most_bytes`, or with so many tokens, or tables so many or so deep, that
/// parsing it would be a danger.
///
/// # Errors
/// For such a text.
pub fn check_size(text: &str, most_bytes: usize) -> Result<(), Error> {
    if text.len() > most_bytes {
        let message = format!(
            "the file has {} bytes, but the limit is {} MiB",
            text.len(),
            most_bytes >> 20
        );
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    let most_tables = most_bytes / limits::FILE_BYTES_PER_TABLE;
    let (mut tables, mut brackets, mut dots): (usize, usize, usize) = (0, 0, 0);
    let mut cost = ParserCost::default();
    for token in Source::new(text).lex() {
        cost.add(token.kind(), brackets, dots);
        match token.kind() {
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                (tables, brackets) = (tables + 1, brackets + 1)
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                brackets = brackets.saturating_sub(1)
            }
            TokenKind::Dot => (tables, dots) = (tables + 1, dots + 1),
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            _ => {}
        }
        for (count, limit, what) in [
            (tables, most_tables, "tables, lists and dots"),
            (
                brackets,
                limits::FILE_OPEN_BRACKETS,
                "brackets open at once",
            ),
            (dots, limits::FILE_DOTS_IN_KEY, "dots in a key"),
            (
                cost.tokens,
                limits::FILE_TOKENS,
                "keys, values, spaces and marks",
            ),
        ] {
            if count > limit {
                let mut error = Error::new(
                    ErrorKind::LimitExceeded,
                    format_args!("the file is past the limit of {limit} {what}"),
                );
                error.details_mut().line = Some(line_at(text, token.span().start()));
                return Err(error);
            }
        }
    }
    Ok(())
}

/// What the parser will hold for a text, counted in tokens.
#[derive(Default)]
struct ParserCost {
    tokens: usize,
    /// Whether the line's `=` has passed. Before it, brackets and dots make tables; after it, they
    /// are mostly lists and decimal points.
    is_in_value: bool,
}

impl ParserCost {
    /// Before this token, `brackets` are open and the key or value has had `dots`.
    fn add(&mut self, token: TokenKind, brackets: usize, dots: usize) {
        let table = limits::FILE_TOKENS_PER_TABLE;
        self.tokens += 1 + match token {
            TokenKind::LeftCurlyBracket => table,
            TokenKind::LeftSquareBracket if self.is_in_value => limits::FILE_TOKENS_PER_LIST,
            TokenKind::LeftSquareBracket | TokenKind::Dot if !self.is_in_value => table,
            // Those dots turn out to have been in a key of an inline table.
            TokenKind::Equals if self.is_in_value => dots * table,
            _ => 0,
        };
        match token {
            TokenKind::Equals => self.is_in_value = true,
            TokenKind::Newline if brackets == 0 => self.is_in_value = false,
            _ => {}
        }
    }
}

/// The value at `path`, or the last one on the way there if the file leaves the rest to its
/// default.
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
