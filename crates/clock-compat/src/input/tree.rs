//! Parsed JSON or TOML, in at most about 16 bytes of memory for a byte of text.
//!
//! `serde_json::Value` takes over 600 bytes for the smallest object, so a file within the limit of
//! size could take more than a gigabyte.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

#[derive(Debug)]
pub(crate) enum Tree {
    /// Also NaN and infinity, which TOML has and JSON writers turn into `null`.
    Null,
    Flag(bool),
    Number(Number),
    Text(Box<str>),
    List(Box<[Tree]>),
    /// Sorted by key, with no key twice.
    Table(Box<[(Box<str>, Tree)]>),
}

impl Tree {
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let table = self.as_table()?;
        let index = table.binary_search_by(|entry| (*entry.0).cmp(key)).ok()?;
        Some(&table[index].1)
    }

    pub(crate) fn as_table(&self) -> Option<&[(Box<str>, Self)]> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    pub(crate) fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Tree, E> {
        Ok(Tree::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Tree, E> {
        Ok(Tree::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Tree, E> {
        Ok(Tree::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Tree, E> {
        Ok(Number::from_f64(number).map_or(Tree::Null, Tree::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree, E> {
        Ok(Tree::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Tree, A::Error> {
        let mut list: Vec<Tree> = Vec::new();
        while let Some(item) = source.next_element()? {
            push(&mut list, item);
        }
        Ok(Tree::List(list.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Tree, A::Error> {
        let mut table: Vec<(Box<str>, Tree)> = Vec::new();
        while let Some(entry) = source.next_entry()? {
            push(&mut table, entry);
        }
        // The last of a repeated key counts, as in JavaScript. The stable sort keeps it in front.
        table.reverse();
        table.sort_by(|a, b| a.0.cmp(&b.0));
        table.dedup_by(|a, b| a.0 == b.0);
        Ok(Tree::Table(table.into()))
    }
}

/// A `Vec` starts with room for four, and what it gives back on shrinking is too small to be used
/// again. So a short one grows by one at a time.
fn push<T>(items: &mut Vec<T>, item: T) {
    if items.len() < 4 {
        items.reserve_exact(1);
    }
    items.push(item);
}
