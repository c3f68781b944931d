use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, ErrorKind, Locate, check_count, quote};
use crate::limits;
use crate::sorted_map::SortedMap;

/// A reference to a month, weekday or other part of a calendar: its name, or its position in its
/// list from 1.
///
/// You rarely name this type: pass `"March"` or `3`. A month or weekday may also be given by its
/// abbreviation. A name matches whatever its letter case and outer spaces. A position tells apart
/// two parts with one name.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, NameRef};
///
/// let calendar = GameCalendar::gregorian();
/// assert_eq!(calendar.month_position(NameRef::from("mar"))?, 3);
/// assert_eq!(calendar.month_position("March")?, calendar.month_position(3)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameRef(pub(crate) Reference);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reference {
    Name(String),
    Position(u32),
}

impl From<&str> for NameRef {
    fn from(name: &str) -> Self {
        String::from(name).into()
    }
}

impl From<&String> for NameRef {
    fn from(name: &String) -> Self {
        name.clone().into()
    }
}

impl From<String> for NameRef {
    fn from(name: String) -> Self {
        Self(Reference::Name(name))
    }
}

impl From<u32> for NameRef {
    fn from(position: u32) -> Self {
        Self(Reference::Position(position))
    }
}

impl fmt::Display for NameRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Reference::Name(name) => name.fmt(f),
            Reference::Position(position) => position.fmt(f),
        }
    }
}

impl NameRef {
    /// The index of the one of `names` that this refers to.
    pub(crate) fn find<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, Error> {
        match self.0 {
            Reference::Name(ref name) => find_name(name, names),
            Reference::Position(position) => match names.count() {
                count if (1..=count).contains(&(position as usize)) => Ok(position as usize - 1),
                0 => Err(Error::out_of_range(
                    position,
                    "there are none to choose from",
                )),
                count => Err(Error::out_of_range(
                    position,
                    format_args!("must be a name, or from 1 to {count}"),
                )),
            },
        }
    }

    /// As `find`, but a name that matches none of `names` may be one of their `short_names`.
    pub(crate) fn find_or_short<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
        short_names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, Error> {
        self.find(names).or_else(|error| match error.kind() {
            ErrorKind::UnknownName => {
                self.find(short_names)
                    .map_err(|short_error| match short_error.kind() {
                        ErrorKind::AmbiguousName => short_error,
                        _ => error,
                    })
            }
            _ => Err(error),
        })
    }
}

/// A list of names, folded once, since a definition may hold thousands of references to a thousand
/// long names.
pub(crate) struct NameIndex {
    names: Vec<String>,
    short_names: Vec<String>,
    /// By folded name; `None` for one that several share.
    indices: SortedMap<String, Option<usize>>,
}

impl NameIndex {
    pub(crate) fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        short_names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let names: Vec<String> = names.map(String::from).collect();
        let mut indices: SortedMap<String, Option<usize>> = SortedMap::new();
        for (index, name) in names.iter().enumerate() {
            let only = indices.get_or_insert_with(folded(name), || Some(index));
            *only = only.filter(|&first| first == index);
        }
        Self {
            names,
            short_names: short_names.map(String::from).collect(),
            indices,
        }
    }

    /// The index that `reference` refers to. Rewrites it in one standard spelling, so that
    /// calendars which mean the same are equal.
    #[inline]
    pub(crate) fn settle(&self, reference: &mut NameRef) -> Result<usize, Error> {
        let known = match &reference.0 {
            Reference::Name(name) => self.unique(name),
            Reference::Position(_) => None,
        };
        let index = match known {
            Some(index) => index,
            None => reference.find_or_short(
                self.names.iter().map(String::as_str),
                self.short_names.iter().map(String::as_str),
            )?,
        };
        let name = &self.names[index];
        *reference = if known.or_else(|| self.unique(name)).is_some() {
            name.into()
        } else {
            (index as u32 + 1).into()
        };
        Ok(index)
    }

    pub(crate) fn are_unique(&self) -> bool {
        self.indices.len() == self.names.len()
    }

    #[inline]
    fn unique(&self, name: &str) -> Option<usize> {
        *self.indices.get(&folded(name))?
    }
}

/// The form in which two names are equal if they are the [same](same_name).
#[inline]
pub fn folded(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.chars().flat_map(fold_case).collect()
    }
}

/// `text` with each accent joined to its letter, where Unicode has such a character.
#[inline]
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// As [`folded`], but also the same however its accents are stored.
#[inline]
pub(crate) fn loosely_folded(name: &str) -> String {
    decomposed(name.trim()).collect()
}

/// The index of the one of `names` that is `name`, whatever its letter case and outer spaces.
///
/// # Errors
/// If there is none, or more than one. The error lists the choices.
pub fn find_name<'a>(
    name: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    let name = name.trim();
    let mut matches = matching_names(name, names.clone());
    match (matches.next(), matches.next()) {
        (Some(index), None) => Ok(index),
        (Some(first), Some(second)) => Err(ambiguous(name, [first, second], &mut names)),
        (None, _) => Err(unknown(name, &mut names)),
    }
}

/// The error for a `name` that fits none of `names`.
#[cold]
#[inline]
fn unknown(name: &str, names: &mut dyn Iterator<Item = &str>) -> Error {
    let (name, choices) = (quote(name), list_choices(names));
    let predicate = match choices.is_empty() {
        true => format!("is {name}, but there are none to choose from"),
        false => format!("is {name}, but must be one of {choices}"),
    };
    Error::about(ErrorKind::UnknownName, predicate)
}

/// The error for a `name` that fits those of `names` with these two indices.
#[cold]
#[inline]
pub(crate) fn ambiguous(
    name: &str,
    [first, second]: [usize; 2],
    names: &mut dyn Iterator<Item = &str>,
) -> Error {
    Error::about(
        ErrorKind::AmbiguousName,
        format_args!(
            "is {}, which names both position {} and position {} of {}",
            quote(name),
            first + 1,
            second + 1,
            list_choices(names)
        ),
    )
}

/// The indices of all those of `names` that are `name`.
pub(crate) fn matching_names<'a>(
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> impl Iterator<Item = usize> + Clone {
    // Two names may differ only in how their accents are stored, so an exact match comes first.
    let has_exact_match = names.clone().any(|other| same_name(name, other));
    let spelling = if has_exact_match {
        Spelling::Exact
    } else {
        Spelling::Loose
    };
    names
        .enumerate()
        .filter(move |(_, other)| spelling.is_same(name, other))
        .map(|(index, _)| index)
}

#[cold]
#[inline]
pub(crate) fn list_choices(names: &mut dyn Iterator<Item = &str>) -> String {
    const SHOWN: usize = 40;
    let mut choices: Vec<String> = names.take(SHOWN + 1).map(quote).collect();
    if let Some(one_too_many) = choices.get_mut(SHOWN) {
        *one_too_many = "…".into();
    }
    choices.join(", ")
}

/// Whether two names are the same but for letter case and outer spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.chars()
        .flat_map(fold_case)
        .eq(b.chars().flat_map(fold_case))
}

/// How closely a text must follow a name. Letter case never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Exact,
    /// An accent may be part of its letter or follow it: systems differ in which they store.
    Loose,
}

impl Spelling {
    #[inline]
    fn is_same(self, a: &str, b: &str) -> bool {
        match self {
            Self::Exact => same_name(a, b),
            Self::Loose => decomposed(a.trim()).eq(decomposed(b.trim())),
        }
    }

    /// `text` without `name` at its start.
    #[inline]
    pub(crate) fn strip_name<'t>(self, text: &'t str, name: &str) -> Option<&'t str> {
        let firsts = text.bytes().next().zip(name.bytes().next());
        if firsts.is_some_and(|(a, b)| (a | b).is_ascii() && !a.eq_ignore_ascii_case(&b)) {
            return None;
        }
        match self {
            Self::Exact => (text.strip_prefix(name))
                .or_else(|| strip_folded(text, name, |text| text.chars().flat_map(fold_case))),
            Self::Loose => strip_folded(text, name, decomposed),
        }
    }
}

#[inline]
fn decomposed(text: &str) -> impl Iterator<Item = char> {
    text.nfd().flat_map(fold_case)
}

/// `text` without the start that `fold` turns into what it turns `name` into.
fn strip_folded<'t: 'n, 'n, I: Iterator<Item = char>>(
    text: &'t str,
    name: &'n str,
    fold: impl Fn(&'n str) -> I,
) -> Option<&'t str> {
    let mut wanted = fold(name).peekable();
    let mut rest = text;
    while wanted.peek().is_some() {
        let (first, after) = rest.split_at(rest.chars().next()?.len_utf8());
        if !fold(first).all(|folded| wanted.next() == Some(folded)) {
            return None;
        }
        rest = after;
    }
    Some(rest)
}

/// Through upper case first, which brings together ß and SS, and both forms of sigma.
fn fold_case(character: char) -> impl Iterator<Item = char> {
    // These two capitals are their own upper case, but not that of their small letters.
    let character = match character {
        'ẞ' => 'ß',
        'İ' => 'i',
        other => other,
    };
    character.to_uppercase().flat_map(char::to_lowercase)
}

/// Refuses a blank or overlong name.
///
/// # Errors
/// For such a name.
pub fn check_name(name: &str) -> Result<(), Error> {
    if name.len() > limits::NAME_BYTES {
        let predicate = format!(
            "is {} bytes long, but the limit is {}",
            name.len(),
            limits::NAME_BYTES
        );
        return Err(Error::about(ErrorKind::LimitExceeded, predicate));
    }
    if name.trim().is_empty() {
        return Err(Error::out_of_range(quote(name), "must not be blank"));
    }
    Ok(())
}

/// Checks the list under a `names` key.
#[inline]
pub(crate) fn check_names(names: &[String], may_be_empty: bool) -> Result<(), Error> {
    if names.is_empty() {
        let predicate = "is empty, but needs at least one name";
        return Err(Error::about(ErrorKind::Inconsistent, predicate).at("names"));
    }
    check_count(names.len(), limits::LIST_ENTRIES).at("names")?;
    for (index, name) in names.iter().enumerate() {
        if !(may_be_empty && name.is_empty()) {
            check_name(name).at_entry("names", index)?;
        }
    }
    Ok(())
}

/// The abbreviation that was given, or else the name's first three characters.
pub(crate) fn abbreviate<'a>(name: &'a str, given: Option<&'a str>) -> &'a str {
    let name = name.trim();
    given.unwrap_or_else(|| {
        name.char_indices()
            .nth(3)
            .map_or(name, |(end, _)| &name[..end])
    })
}

/// `offset`, or the nearest place before it at which `text` can be cut. `str::floor_char_boundary`
/// is newer than the oldest Rust that the crates support.
#[inline]
pub fn boundary_up_to(text: &str, offset: usize) -> usize {
    let mut places = (0..=offset.min(text.len())).rev();
    places
        .find(|&place| text.is_char_boundary(place))
        .unwrap_or(0)
}
