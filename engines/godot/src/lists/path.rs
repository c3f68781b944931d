//! The way to a value in nested tables and lists.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

pub(crate) type Path = [Step<'static>];

/// Reads `starts.month`, `hours.0` or `hours[0]`.
pub(crate) fn steps(text: &str) -> impl Iterator<Item = Step<'_>> {
    let words = text.split(['.', '[', ']']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_or(Step::Key(word), Step::Index))
}

pub(crate) fn joined(path: &Path, keys: &'static str) -> Vec<Step<'static>> {
    path.iter().copied().chain(steps(keys)).collect()
}

pub(crate) fn item_of(list: &Path, index: usize) -> Vec<Step<'static>> {
    [list, &[Step::Index(index)]].concat()
}
