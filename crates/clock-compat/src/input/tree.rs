//! Parsed JSON or TOML, in at most about 16 bytes of memory for a byte of text.
//!
//! `serde_json::Value` takes over 600 bytes for the smallest object, so a file within the limit of
//! size could take more than a gigabyte.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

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
    Table(Box<[Member]>),
}

/// A key of a table, with its value.
#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) key: Box<str>,
    pub(crate) value: Tree,
    /// Rises in the order of the file, since some formats write their lists as tables.
    pub(crate) rank: u32,
    /// Atomic only so that a tree can be a static.
    is_read: AtomicBool,
}

impl Member {
    /// Whether [`Tree::get`] has been asked for it.
    pub(crate) fn is_read(&self) -> bool {
        self.is_read.load(Ordering::Relaxed)
    }
}

impl Tree {
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let table = self.as_table()?;
        let index = table
            .binary_search_by(|member| (*member.key).cmp(key))
            .ok()?;
        table[index].is_read.store(true, Ordering::Relaxed);
        Some(&table[index].value)
    }

    /// Makes every key within it unread again.
    pub(crate) fn forget_reads(&self) {
        for member in self.as_table().unwrap_or_default() {
            if member.is_read.swap(false, Ordering::Relaxed) {
                member.value.forget_reads();
            }
        }
        let items = self.as_list().unwrap_or_default();
        items.iter().for_each(Self::forget_reads);
    }

    pub(crate) fn as_table(&self) -> Option<&[Member]> {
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
        let mut table: Vec<Member> = Vec::new();
        while let Some((key, value)) = source.next_entry()? {
            let member = Member {
                key,
                value,
                // A file within the limit of size has far fewer.
                rank: table.len() as u32,
                is_read: AtomicBool::new(false),
            };
            push(&mut table, member);
        }
        // As in JavaScript, a repeated key has its first place and its last value.
        table.sort_by(|a, b| a.key.cmp(&b.key));
        table.dedup_by(|later, first| {
            let is_repeat = later.key == first.key;
            if is_repeat {
                std::mem::swap(&mut later.value, &mut first.value);
            }
            is_repeat
        });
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
