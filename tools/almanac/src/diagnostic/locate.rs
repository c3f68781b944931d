//! Finds the place in a file's text that a line number or a key path stands for.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::excerpt::{Excerpt, harmless};

/// How much of a line is shown on each side of the mark, and of the mark itself. An export is often
/// one line of a megabyte.
const SHOWN_BYTES: usize = 100;

/// A file's text, and what its syntax tells about where things are.
pub(crate) struct Source<'a> {
    text: &'a str,
    syntax: Syntax<'a>,
}

enum Syntax<'a> {
    Toml(Spanned<DeValue<'a>>),
    Json(&'a RawValue),
    /// The text stops making sense at these bytes.
    BrokenAt(Range<usize>),
    Unknown,
}

impl<'a> Source<'a> {
    /// A text of which only the lines are known.
    pub(crate) fn plain(text: &'a str) -> Self {
        Self {
            text: text.trim_start_matches('\u{feff}'),
            syntax: Syntax::Unknown,
        }
    }

    /// The parser has no limits of its own, so `text` must have passed those of a reader.
    pub(crate) fn toml(text: &'a str) -> Self {
        let text = Self::plain(text).text;
        let syntax = match DeTable::parse(text) {
            Ok(table) => Syntax::Toml(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
            Err(error) => error.span().map_or(Syntax::Unknown, Syntax::BrokenAt),
        };
        Self { text, syntax }
    }

    pub(crate) fn json(text: &'a str) -> Self {
        let source = Self::plain(text);
        let syntax = serde_json::from_str(source.text).map_or_else(
            |error| {
                let line = source.line_span(error.line()).unwrap_or_default();
                let end = line.start + error.column();
                Syntax::BrokenAt(end.saturating_sub(1)..end)
            },
            Syntax::Json,
        );
        Self { syntax, ..source }
    }

    /// Marks the value at `key_path`. If that is not on `line`, which has the last word, it marks
    /// the whole of that line.
    pub(crate) fn excerpt(&self, line: Option<usize>, key_path: Option<&str>) -> Option<Excerpt> {
        let found = match &self.syntax {
            Syntax::Toml(root) => key_path.map(|path| nearest(root, path).span()),
            Syntax::Json(root) => key_path.map(|path| self.span_of(nearest(*root, path).get())),
            Syntax::BrokenAt(span) => Some(span.clone()),
            Syntax::Unknown => None,
        };
        let line = line.or_else(|| Some(self.line_at(found.as_ref()?.start)))?;
        let whole = self.line_span(line)?;
        let content = self.text[whole.clone()].trim();
        if content.is_empty() {
            return None;
        }
        let marked = found
            .filter(|span| (whole.start..=whole.end).contains(&span.start))
            .unwrap_or_else(|| self.span_of(content));
        Some(self.cut(line, whole, marked))
    }

    fn cut(&self, line: usize, whole: Range<usize>, marked: Range<usize>) -> Excerpt {
        let within = |offset: usize| {
            self.text
                .floor_char_boundary(offset.clamp(whole.start, whole.end))
        };
        let start = within(marked.start);
        let end = within(marked.end.min(start + SHOWN_BYTES));
        let before = harmless(&self.text[within(start.saturating_sub(SHOWN_BYTES))..start]);
        let middle = harmless(&self.text[start..end]);
        let after = harmless(&self.text[end..within(end + SHOWN_BYTES)]);
        Excerpt {
            line,
            marked: before.len()..before.len() + middle.len(),
            text: before + &middle + &after,
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    fn line_span(&self, line: usize) -> Option<Range<usize>> {
        Some(self.span_of(self.text.lines().nth(line.checked_sub(1)?)?))
    }

    /// Where `part`, which is a slice of the text, lies in it.
    fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }
}

/// A value of either syntax.
trait Node: Copy {
    fn item(self, index: usize) -> Option<Self>;
    fn entries(self) -> Vec<(String, Self)>;
}

impl Node for &Spanned<DeValue<'_>> {
    fn item(self, index: usize) -> Option<Self> {
        self.get_ref().get(index)
    }

    fn entries(self) -> Vec<(String, Self)> {
        let entries = self.get_ref().as_table().into_iter().flatten();
        entries
            .map(|(key, value)| (key.get_ref().to_string(), value))
            .collect()
    }
}

impl Node for &RawValue {
    fn item(self, index: usize) -> Option<Self> {
        let items: Vec<Self> = serde_json::from_str(self.get()).ok()?;
        items.get(index).copied()
    }

    fn entries(self) -> Vec<(String, Self)> {
        let entries: BTreeMap<_, _> = serde_json::from_str(self.get()).unwrap_or_default();
        entries.into_iter().collect()
    }
}

/// The value at a path such as `months[2].days`, or else the last one on the way there.
fn nearest<N: Node>(mut node: N, mut path: &str) -> N {
    while let Some(next) = step(node, path) {
        (node, path) = next;
    }
    node
}

/// Takes the first step of `path`, and returns the rest of it too.
fn step<N: Node>(node: N, path: &str) -> Option<(N, &str)> {
    if let Some(rest) = path.strip_prefix('[') {
        let (index, rest) = rest.split_once(']')?;
        return Some((node.item(index.parse().ok()?)?, rest));
    }
    // A key may itself hold a dot, so the longest one that fits is taken.
    let path = path.strip_prefix('.').unwrap_or(path);
    let fitting = node.entries().into_iter().filter_map(|(key, value)| {
        let rest = path.strip_prefix(&key).filter(|_| !key.is_empty())?;
        (rest.is_empty() || rest.starts_with(['.', '['])).then_some((value, rest))
    });
    fitting.min_by_key(|(_, rest)| rest.len())
}
