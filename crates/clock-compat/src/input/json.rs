//! A view of parsed JSON whose errors name the key. Godot writes `3.0` for 3, and web forms write
//! `"3"`.

use std::borrow::Cow;
use std::fmt::Display;

use clock_calendar::__private::names::quote;

use super::numbers::whole;
use super::tree::Tree;
use crate::error::{Error, ErrorKind};

/// A value, or the absence of one, with the keys that lead to it.
#[derive(Clone, Debug)]
pub(crate) struct Json<'a> {
    value: Option<&'a Tree>,
    pub(crate) path: String,
}

impl<'a> Json<'a> {
    pub(crate) const ABSENT: Self = Self {
        value: None,
        path: String::new(),
    };

    pub(crate) fn root(value: &'a Tree) -> Self {
        Self {
            value: Some(value),
            path: String::new(),
        }
    }

    /// The top of another file, whose paths start with `name`.
    pub(crate) fn named(value: &'a Tree, name: &str) -> Self {
        Self {
            value: Some(value),
            path: name.into(),
        }
    }

    /// The value under `key`. There is none if this is not an object; [`table`](Self::table)
    /// refuses that.
    pub(crate) fn get(&self, key: &str) -> Self {
        let path = if self.path.is_empty() {
            key.into()
        } else {
            format!("{}.{key}", self.path)
        };
        Self {
            value: self.value.and_then(|value| value.get(key)),
            path,
        }
    }

    /// The object under `key`, which may be absent.
    pub(crate) fn table(&self, key: &str) -> Result<Self, Error> {
        let table = self.get(key);
        if table.is_set() && !table.is_table() {
            Err(table.must_be("an object"))
        } else {
            Ok(table)
        }
    }

    pub(crate) fn tree(&self) -> Option<&'a Tree> {
        self.value
    }

    /// Makes its keys unread again, since telling the formats apart looks at those of all of them.
    pub(crate) fn forget_reads(&self) {
        self.value.into_iter().for_each(Tree::forget_reads);
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.value
            .and_then(Tree::as_table)
            .into_iter()
            .flat_map(|table| table.iter().map(|member| &*member.key))
    }

    /// Whether its key is there, even as `null`.
    pub(crate) fn exists(&self) -> bool {
        self.value.is_some()
    }

    pub(crate) fn is_set(&self) -> bool {
        self.value.is_some_and(|value| !matches!(value, Tree::Null))
    }

    pub(crate) fn is_table(&self) -> bool {
        self.value.and_then(Tree::as_table).is_some()
    }

    pub(crate) fn is_number(&self) -> bool {
        self.value.and_then(number).is_some()
    }

    /// Whether it holds anything but `false`, blank text or an empty list or object.
    pub(crate) fn has_content(&self) -> bool {
        match self.value {
            None | Some(Tree::Null | Tree::Flag(false)) => false,
            Some(Tree::Text(text)) => !text.trim().is_empty(),
            Some(Tree::List(items)) => !items.is_empty(),
            Some(Tree::Table(table)) => !table.is_empty(),
            Some(_) => true,
        }
    }

    /// The length of its list, or 0 if it is not a list.
    pub(crate) fn entry_count(&self) -> usize {
        self.value.and_then(Tree::as_list).map_or(0, <[Tree]>::len)
    }

    /// The entries of its list. There are none if it is not a list; [`items`](Self::items) refuses
    /// that.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Self> + use<'a> {
        let list = self.value.and_then(Tree::as_list).unwrap_or_default();
        let path = self.path.clone();
        list.iter().enumerate().map(move |(index, item)| Self {
            value: Some(item),
            path: format!("{path}[{index}]"),
        })
    }

    pub(crate) fn items(&self) -> Result<Vec<Self>, Error> {
        self.read("a list", Tree::as_list)?;
        Ok(self.entries().collect())
    }

    /// A list of objects, of at most `limit`.
    pub(crate) fn tables(&self, limit: usize) -> Result<Vec<Self>, Error> {
        all_tables(self.at_most(limit)?)
    }

    /// A list of at most `limit`.
    pub(crate) fn at_most(&self, limit: usize) -> Result<Vec<Self>, Error> {
        self.check_count(self.entry_count(), limit)?;
        self.items()
    }

    /// As [`tables`](Self::tables), but the list may also be written as an object, whose values are
    /// taken in the order of the file.
    pub(crate) fn members(&self, limit: usize) -> Result<Vec<Self>, Error> {
        let Some(table) = self.value.and_then(Tree::as_table) else {
            return self.tables(limit);
        };
        self.check_count(table.len(), limit)?;
        let mut members: Vec<_> = table.iter().collect();
        members.sort_unstable_by_key(|member| member.rank);
        all_tables(members.iter().map(|member| self.get(&member.key)).collect())
    }

    pub(crate) fn check_count(&self, count: usize, limit: usize) -> Result<(), Error> {
        if count <= limit {
            return Ok(());
        }
        let predicate = format!("has {count} entries, but the limit is {limit}");
        Err(self.refusal(ErrorKind::LimitExceeded, predicate))
    }

    /// This value if it is set, or else `other`.
    pub(crate) fn or(self, other: Self) -> Self {
        if self.is_set() { self } else { other }
    }

    /// Its text, or the digits of a number that stands for text.
    pub(crate) fn wording(&self) -> Result<Cow<'a, str>, Error> {
        match self.value {
            Some(Tree::Number(number)) => {
                let digits = number
                    .as_f64()
                    .and_then(whole)
                    .map(|whole| whole.to_string());
                Ok(digits.unwrap_or_else(|| number.to_string()).into())
            }
            _ => self.text().map(Cow::from),
        }
    }

    /// The one of `choices` that its text is, in any letter case. Absent or empty, it is the first.
    pub(crate) fn choice<'c>(&self, choices: &[&'c str]) -> Result<&'c str, Error> {
        let text = self.text()?.trim();
        let is_meant = |choice: &&str| text.is_empty() || choice.eq_ignore_ascii_case(text);
        let chosen = choices.iter().copied().find(is_meant);
        chosen.ok_or_else(|| self.must_be(format_args!("one of {}", choices.join(", "))))
    }

    /// Whether a switch is on. Web forms also write one as `"true"` or `1`.
    pub(crate) fn switch_or(&self, default: bool) -> Result<bool, Error> {
        let state = self.read("true or false", |value| match value {
            Tree::Flag(flag) => Some(*flag),
            Tree::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Tree::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => number(value)
                .filter(|n| [0.0, 1.0].contains(n))
                .map(|n| n == 1.0),
        });
        Ok(state?.unwrap_or(default))
    }

    pub(crate) fn is_on(&self) -> Result<bool, Error> {
        self.switch_or(false)
    }

    /// Its text, which is empty if it is absent.
    pub(crate) fn text(&self) -> Result<&'a str, Error> {
        let text = self.read("text", |value| match value {
            Tree::Text(text) => Some(&**text),
            _ => None,
        });
        Ok(text?.unwrap_or_default())
    }

    pub(crate) fn flag(&self) -> Result<Option<bool>, Error> {
        self.read("true or false", |value| match value {
            Tree::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub(crate) fn number(&self) -> Result<Option<f64>, Error> {
        self.read("a number", number)
    }

    /// Its whole number. The range of an `i32` keeps all sums of these from overflowing.
    pub(crate) fn integer(&self) -> Result<Option<i64>, Error> {
        let small = |value| i32::try_from(whole(number(value)?)?).ok().map(i64::from);
        self.read("a whole number between -2^31 and 2^31", small)
    }

    pub(crate) fn integer_or(&self, default: i64) -> Result<i64, Error> {
        Ok(self.integer()?.unwrap_or(default))
    }

    pub(crate) fn count(&self) -> Result<Option<u32>, Error> {
        self.read("a whole number from 0 to 2^32 - 1", |value| {
            whole(number(value)?)?.try_into().ok()
        })
    }

    /// What `read` gives, which must be there.
    pub(crate) fn required<T>(
        &self,
        read: impl Fn(&Self) -> Result<Option<T>, Error>,
    ) -> Result<T, Error> {
        read(self)?.ok_or_else(|| self.refusal(ErrorKind::InvalidValue, "is missing"))
    }

    pub(crate) fn must_be(&self, expected: impl Display) -> Error {
        let given = match self.value {
            None => "missing".into(),
            Some(Tree::List(_)) => "a list".into(),
            Some(Tree::Table(_)) => "an object".into(),
            Some(Tree::Text(text)) => quote(text),
            Some(Tree::Number(number)) => number.to_string(),
            Some(Tree::Flag(flag)) => flag.to_string(),
            Some(Tree::Null) => "null".into(),
        };
        self.refusal(
            ErrorKind::InvalidValue,
            format_args!("is {given}, but must be {expected}"),
        )
    }

    /// An error whose message has this value's path as its subject.
    pub(crate) fn refusal(&self, kind: ErrorKind, predicate: impl Display) -> Error {
        Error::new(kind, format_args!("{} {predicate}", self.path)).with_key_path(&self.path)
    }

    fn read<T>(
        &self,
        expected: &str,
        convert: impl Fn(&'a Tree) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let value = self.value.filter(|value| !matches!(value, Tree::Null));
        value
            .map(|value| convert(value).ok_or_else(|| self.must_be(expected)))
            .transpose()
    }
}

fn all_tables(items: Vec<Json<'_>>) -> Result<Vec<Json<'_>>, Error> {
    match items.iter().find(|item| !item.is_table()) {
        Some(item) => Err(item.must_be("an object")),
        None => Ok(items),
    }
}

fn number(value: &Tree) -> Option<f64> {
    let number = match value {
        Tree::Number(number) => number.as_f64(),
        Tree::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    number.filter(|number| number.is_finite())
}
