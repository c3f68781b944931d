//! Warns of the keys that an importer did not read.
//!
//! A tree remembers which of its keys were asked for. So a key that an importer has never heard of
//! cannot pass in silence, and an importer lists only those that it knows and has no use for.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;

use crate::input::json::Json;
use crate::input::tree::Tree;
use crate::place::Place;
use crate::report::Report;

/// How many different unknown keys are named. The search ends there.
const MOST_UNKNOWN: usize = 50;

/// What all the formats call the keys that only decorate.
const COSMETIC: &str = "description color icon abbreviation";

/// The keys that a format has, and that its importer may leave unread.
///
/// Each list has spaces between its entries. An entry is `key` for that key anywhere, or
/// `section.key` for it anywhere under one key of the top level.
pub(crate) struct KnownKeys {
    /// A key of the top level whose own keys are sections too.
    pub(crate) wrapper: &'static str,
    /// Those that change a date, a name or the sun, each with its warning.
    pub(crate) lost: &'static [(&'static str, &'static str)],
    /// Those that change none. They share one warning.
    pub(crate) cosmetic: &'static str,
    /// Bookkeeping, and keys that the program itself passes over wherever the importer does.
    pub(crate) idle: &'static str,
}

impl KnownKeys {
    /// Warns of the unread keys under `roots`, but not of those under the paths in `passed_over`.
    pub(crate) fn warn_of_unread(
        &self,
        roots: &[&Json<'_>],
        passed_over: &HashSet<String>,
        report: &mut Report,
    ) {
        let mut search = Search {
            known: self,
            passed_over,
            path: String::new(),
            found: BTreeMap::new(),
            unknown: 0,
        };
        for root in roots {
            search.path.clone_from(&root.path);
            root.tree().inspect(|tree| search.visit(tree, ""));
        }
        let mut cosmetic: BTreeSet<String> = BTreeSet::new();
        for ((section, key), found) in search.found {
            let elsewhere = match found.count {
                1 => String::new(),
                count => format!(" ({count} entries have this key)"),
            };
            let message = match found.kind {
                Kind::Idle => continue,
                Kind::Cosmetic => {
                    let dot = if section.is_empty() { "" } else { "." };
                    cosmetic.insert(format!("{section}{dot}{key}"));
                    continue;
                }
                Kind::Lost(message) => message,
                Kind::Unknown => {
                    "is not a known key, and was left out, so any date, name or sun time that depends on it differs"
                }
            };
            report.warn(&Place::NONE, found.path, format!("{message}{elsewhere}"));
        }
        if search.unknown == MOST_UNKNOWN {
            let message = format!("were not looked for, after {MOST_UNKNOWN} that are unknown");
            report.warn(&Place::NONE, "more unread keys", message);
        }
        if !cosmetic.is_empty() {
            let message = "a calendar has no place for colours, descriptions, formats and the like, so these were left out";
            report.warn(&Place::NONE, Vec::from_iter(cosmetic).join(", "), message);
        }
    }

    fn kind_of(&self, section: &str, key: &str) -> Kind {
        let has = |list: &str| {
            let mut entries = list.split_whitespace();
            entries.any(|entry| entry == key || entry.split_once('.') == Some((section, key)))
        };
        if let Some((_, message)) = self.lost.iter().find(|(list, _)| has(list)) {
            Kind::Lost(message)
        } else if has(self.cosmetic) {
            Kind::Cosmetic
        } else if has(self.idle) || matches!(key, "id" | "$schema") {
            Kind::Idle
        } else if has(COSMETIC) {
            Kind::Cosmetic
        } else {
            Kind::Unknown
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Lost(&'static str),
    Cosmetic,
    Idle,
    Unknown,
}

/// One key, in however many entries of a section.
struct Found {
    kind: Kind,
    /// Of the first.
    path: String,
    count: usize,
}

struct Search<'a> {
    known: &'a KnownKeys,
    passed_over: &'a HashSet<String>,
    /// Of the value that is being visited.
    path: String,
    /// By section and key.
    found: BTreeMap<(&'a str, &'a str), Found>,
    unknown: usize,
}

impl<'a> Search<'a> {
    fn visit(&mut self, tree: &'a Tree, section: &'a str) {
        if !matches!(tree, Tree::List(_) | Tree::Table(_)) || self.passed_over.contains(&self.path)
        {
            return;
        }
        let length = self.path.len();
        for (index, item) in tree.as_list().unwrap_or_default().iter().enumerate() {
            // Only a table has keys, and only an entry of a list is read as one.
            if item.as_table().is_some() {
                let _ = write!(self.path, "[{index}]");
                self.visit(item, section);
                self.path.truncate(length);
            }
        }
        for member in tree.as_table().unwrap_or_default() {
            if self.unknown == MOST_UNKNOWN {
                return;
            }
            if !Json::root(&member.value).has_content() {
                continue;
            }
            if length > 0 {
                self.path.push('.');
            }
            self.path.push_str(&member.key);
            if member.is_read() {
                let is_section = section.is_empty() && *member.key != *self.known.wrapper;
                self.visit(
                    &member.value,
                    if is_section { &member.key } else { section },
                );
            } else {
                self.note(section, &member.key);
            }
            self.path.truncate(length);
        }
    }

    fn note(&mut self, section: &'a str, key: &'a str) {
        let found = self.found.entry((section, key)).or_insert_with(|| {
            let kind = self.known.kind_of(section, key);
            self.unknown += usize::from(kind == Kind::Unknown);
            Found {
                kind,
                path: self.path.clone(),
                count: 0,
            }
        });
        found.count += 1;
    }
}
