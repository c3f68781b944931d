//! Adding, removing and moving the items of a list in a TOML text, each with its comments.

use std::ops::Range;

use toml_edit::{Item, Value};

use super::keys::values_in;
use super::lines::{
    comments_above, indent, line_end, line_start, next_line, next_token, past_blanks, past_comma,
};
use super::{Splice, TomlText};
use crate::fault::Outcome;
use crate::lists::path::{Path, item_of};

/// The keys of an item, each with its value as TOML.
pub(crate) struct NewItem {
    pub(crate) entries: Vec<(&'static str, String)>,
    /// Whether the first value may stand for the whole table, as a weekday's name does.
    pub(crate) may_be_bare: bool,
}

impl NewItem {
    fn lines(&self) -> Vec<String> {
        self.entries
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .collect()
    }

    fn inline(&self) -> String {
        match self.entries.first() {
            Some((_, value)) if self.may_be_bare => value.clone(),
            _ => format!("{{ {} }}", self.lines().join(", ")),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Each item is under a `[[header]]`.
    Tables,
    /// Each item has its own lines, between the brackets.
    Lines,
    /// Items share lines, so no comment belongs to any one of them.
    Packed,
}

/// Where an item lies. The commas are outside it, and stay when it moves.
struct Slot {
    above: Range<usize>,
    body: Range<usize>,
    beside: Range<usize>,
}

impl Slot {
    fn parts(&self) -> [Range<usize>; 3] {
        [self.above.clone(), self.body.clone(), self.beside.clone()]
    }
}

impl TomlText {
    /// Returns the comments above an item, its text, and the comment beside it.
    pub(crate) fn entry(&self, list: &Path, index: usize) -> Option<[String; 3]> {
        Some(
            self.slots(list)?
                .1
                .get(index)?
                .parts()
                .map(|part| self.text()[part].into()),
        )
    }

    pub(crate) fn with_entry(
        &self,
        list: &Path,
        index: usize,
        entry: [String; 3],
    ) -> Outcome<Self> {
        let slots = self.slots(list).map(|(_, slots)| slots).unwrap_or_default();
        self.spliced(
            slots
                .get(index)
                .map(|slot| slot.parts().into_iter().zip(entry).collect()),
        )
    }

    pub(crate) fn can_move_items(&self, list: &Path) -> bool {
        self.slots(list).is_some()
    }

    /// `order` holds the old index of each item.
    pub(crate) fn reordered(&self, list: &Path, order: &[usize]) -> Outcome<Self> {
        self.spliced(self.slots(list).map(|(_, slots)| {
            let moved = slots
                .iter()
                .zip(order.iter().filter_map(|&old| slots.get(old)));
            let parts = moved.flat_map(|(to, from)| to.parts().into_iter().zip(from.parts()));
            parts
                .map(|(to, from)| (to, self.text()[from].into()))
                .collect()
        }))
    }

    pub(crate) fn truncated(&self, list: &Path, count: usize) -> Outcome<Self> {
        let text = self.text();
        self.spliced(self.slots(list).and_then(|(layout, slots)| {
            let (kept, gone) = slots.split_at_checked(count)?;
            let (first, last) = (gone.first()?.body.start, gone.last()?.body.end);
            let all = kept
                .last()
                .map_or(first..past_comma(text, last), |it| it.body.end..last);
            if layout == Layout::Packed && !text[all.clone()].contains('#') {
                return Some(vec![(all, String::new())]);
            }
            let range = |slot: &Slot| match layout {
                Layout::Tables => text[..slot.above.start].trim_end().len()..slot.body.end,
                Layout::Lines => slot.above.start..next_line(text, slot.beside.end),
                Layout::Packed => slot.body.start..past_comma(text, slot.body.end),
            };
            Some(
                gone.iter()
                    .map(|slot| (range(slot), String::new()))
                    .collect(),
            )
        }))
    }

    /// Adds items in the layout that the list has.
    pub(crate) fn extended(&self, list: &Path, items: &[NewItem]) -> Outcome<Self> {
        self.spliced(self.additions(list, items))
    }

    fn additions(&self, list: &Path, items: &[NewItem]) -> Option<Vec<Splice>> {
        let (text, newline) = (self.text(), self.newline());
        let inline: Vec<String> = items.iter().map(NewItem::inline).collect();
        let lines = |indent: &str| -> String {
            inline
                .iter()
                .map(|it| format!("{newline}{indent}{it},"))
                .collect()
        };
        let at = |place: usize, new: String| (place..place, new);
        if self.count(list) == 0 {
            if let Some(Item::Value(Value::Array(empty))) = self.item(list)
                && text[empty.span()?].contains('#')
            {
                let end = text[..empty.span()?.end - 1].trim_end().len();
                return Some(vec![at(line_end(text, end), lines("    "))]);
            }
            let is_short = list.len() > 1 || items.iter().all(|item| item.may_be_bare);
            let inside = if is_short {
                inline.join(", ")
            } else {
                lines("    ") + newline
            };
            return Some(vec![self.setting(list, &format!("[{inside}]"))?]);
        }
        let (layout, slots) = self.slots(list)?;
        let last = slots.last()?;
        Some(match layout {
            Layout::Packed => vec![at(last.body.end, format!(", {}", inline.join(", ")))],
            Layout::Lines => {
                let comma = if last.beside.start == last.body.end {
                    ","
                } else {
                    ""
                };
                vec![
                    at(last.body.end, comma.into()),
                    at(last.beside.end, lines(indent(text, last.body.start))),
                ]
            }
            Layout::Tables => {
                let header = &text[self.item(&item_of(list, slots.len() - 1))?.span()?];
                let table = |item: &NewItem| {
                    format!(
                        "{newline}{newline}{header}{newline}{}",
                        item.lines().join(newline)
                    )
                };
                vec![at(last.body.end, items.iter().map(table).collect())]
            }
        })
    }

    fn slots(&self, list: &Path) -> Option<(Layout, Vec<Slot>)> {
        let text = self.text();
        let Item::Value(Value::Array(values)) = self.item(list)? else {
            return Some((Layout::Tables, self.table_slots(list)?));
        };
        let bodies: Vec<_> = values.iter().map(Value::span).collect::<Option<_>>()?;
        let on_own_lines = |body: &Range<usize>| {
            let beside = past_comma(text, body.end)..line_end(text, body.end);
            let is_first = past_blanks(text, line_start(text, body.start)) == body.start;
            let is_last = next_token(text, beside.start) >= beside.end;
            (is_first && is_last).then(|| Slot {
                above: comments_above(text, body.start),
                body: body.clone(),
                beside,
            })
        };
        let packed = |body: &Range<usize>| Slot {
            above: body.start..body.start,
            body: body.clone(),
            beside: body.end..body.end,
        };
        Some(match bodies.iter().map(on_own_lines).collect() {
            Some(slots) => (Layout::Lines, slots),
            None => (Layout::Packed, bodies.iter().map(packed).collect()),
        })
    }

    /// Gives `None` if another table stands between an item and one of its inner tables.
    fn table_slots(&self, list: &Path) -> Option<Vec<Slot>> {
        let (text, mut all) = (self.text(), Vec::new());
        find_tables(self.0.as_item(), &mut all);
        all.sort_by_key(|table| table.start);
        let slot = |index| {
            let mut own = Vec::new();
            find_tables(self.item(&item_of(list, index))?, &mut own);
            let (start, end) = (own.first()?.start, own.iter().map(|it| it.end).max()?);
            let inside = all.partition_point(|it| it.start < end)
                - all.partition_point(|it| it.start < start);
            let (above, end) = (comments_above(text, start), line_end(text, end));
            (inside == own.len()).then_some(Slot {
                body: above.end..end,
                above,
                beside: end..end,
            })
        };
        (0..self.count(list)).map(slot).collect()
    }
}

/// Lists each table in `item` that has a header, from there to the end of its last value.
fn find_tables(item: &Item, found: &mut Vec<Range<usize>>) {
    match item {
        Item::Table(table) => {
            if let Some(header) = table
                .span()
                .filter(|it| !it.is_empty() && !table.is_implicit() && !table.is_dotted())
            {
                found.push(header.start..values_in(item).pop().map_or(header.end, |last| last.end));
            }
            table
                .iter()
                .for_each(|(_, inner)| find_tables(inner, found));
        }
        Item::ArrayOfTables(tables) => (0..tables.len())
            .filter_map(|index| item.get(index))
            .for_each(|inner| find_tables(inner, found)),
        Item::Value(_) | Item::None => {}
    }
}
