//! Setting and removing the keys of a TOML text.

use toml_edit::{Item, Value};

use super::lines::{indent, line_end, line_start, next_line, next_token, past_blanks, past_comma};
use super::{Splice, TomlText};
use crate::fault::Outcome;
use crate::lists::path::{Path, Step};

impl TomlText {
    /// Sets each path to a text that is a TOML value, or removes its key. No two of the changes may
    /// add or remove keys in one table.
    pub(crate) fn with<P: AsRef<Path>>(&self, changes: &[(P, Option<String>)]) -> Outcome<Self> {
        let needed = changes
            .iter()
            .filter(|(path, value)| value.is_some() || self.has(path.as_ref()));
        let splices = needed.map(|(path, value)| match value {
            Some(value) => self.setting(path.as_ref(), value),
            None => self.removal(path.as_ref()),
        });
        self.spliced(splices.collect())
    }

    pub(super) fn setting(&self, path: &Path, value: &str) -> Option<Splice> {
        let depth = (0..=path.len()).rfind(|&depth| self.has(&path[..depth]))?;
        let found = self.item(&path[..depth])?;
        if depth == path.len() || !found.is_table_like() {
            return Some((found.as_value()?.span()?, nested(&path[depth..], value)?));
        }
        let (holder, holder_depth) = self.holder(&path[..depth])?;
        let key: Option<Vec<_>> = path[holder_depth..=depth].iter().map(key_of).collect();
        let entry = format!(
            "{} = {}",
            key?.join("."),
            nested(&path[depth + 1..], value)?
        );
        let (text, newline) = (self.text(), self.newline());
        let at = |place: usize, new: String| Some((place..place, new));
        match (holder, values_in(holder).pop()) {
            (Item::Value(_), Some(last)) => at(last.end, format!(", {entry}")),
            (Item::Value(empty), None) => Some((empty.span()?, format!("{{ {entry} }}"))),
            (_, Some(last)) => at(
                line_end(text, last.end),
                format!("{newline}{}{entry}", indent(text, last.start)),
            ),
            _ if holder_depth == 0 => at(line_start(text, 0), entry + newline),
            (Item::Table(table), None) if !table.is_implicit() => at(
                line_end(text, table.span()?.end),
                format!("{newline}{entry}"),
            ),
            _ => None,
        }
    }

    fn removal(&self, path: &Path) -> Option<Splice> {
        let (text, value) = (self.text(), self.item(path)?.as_value()?.span()?);
        let (last, parent) = path.split_last()?;
        let range = match self.holder(parent)?.0 {
            holder @ Item::Value(_) => {
                let earlier = values_in(holder)
                    .into_iter()
                    .rfind(|it| it.end <= value.start);
                match earlier {
                    Some(earlier) if !text[earlier.end..value.start].contains('#') => {
                        earlier.end..value.end
                    }
                    _ => {
                        let from = earlier.map_or(holder.span()?.start + 1, |it| it.end);
                        next_token(text, from)..past_blanks(text, past_comma(text, value.end))
                    }
                }
            }
            _ => {
                let key = self
                    .item(parent)?
                    .as_table_like()?
                    .key(key_of(last)?)?
                    .span()?;
                let (start, rest) = (line_start(text, key.start), past_blanks(text, value.end));
                let has_comment = text[rest..].starts_with('#');
                start..if has_comment {
                    rest
                } else {
                    next_line(text, rest)
                }
            }
        };
        Some((range, String::new()))
    }

    /// Returns the table whose braces or header hold the keys at `path`, and its depth. That is
    /// further out if they are dotted keys.
    fn holder(&self, path: &Path) -> Option<(&Item, usize)> {
        (0..=path.len()).rev().find_map(|depth| {
            let item = self.item(&path[..depth])?;
            (!item.as_table_like()?.is_dotted()).then_some((item, depth))
        })
    }
}

/// Returns where a table's own values lie, in the order of the text.
pub(super) fn values_in(table: &Item) -> Vec<std::ops::Range<usize>> {
    let values = table
        .as_table_like()
        .map(|it| it.get_values())
        .unwrap_or_default();
    let mut spans: Vec<_> = values
        .into_iter()
        .filter_map(|(_, value)| Value::span(value))
        .collect();
    spans.sort_by_key(|span| span.start);
    spans
}

fn key_of(step: &Step<'static>) -> Option<&'static str> {
    match step {
        Step::Key(key) => Some(key),
        Step::Index(_) => None,
    }
}

/// Wraps `value` in an inline table for each key of `path`.
fn nested(path: &Path, value: &str) -> Option<String> {
    (path.iter().rev()).try_fold(value.into(), |inner: String, step| {
        Some(format!("{{ {} = {inner} }}", key_of(step)?))
    })
}
