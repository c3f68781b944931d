//! The weekdays above a month's columns, and the key to their short names.

use std::collections::HashSet;

use clock_host::GameCalendar;
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::names::{LETTER_WIDTH, name};

/// A phone or a sheet of paper has no room for more, so a longer week is folded.
const MOST_COLUMNS: usize = 13;

pub(super) struct Weekdays<'a> {
    /// The full name of each, and the one that is shown above its column.
    names: Vec<(&'a str, &'a str)>,
    /// How many days stand side by side.
    pub(super) columns: usize,
    is_upright: bool,
}

impl<'a> Weekdays<'a> {
    /// `week` is the length of a grid's row.
    pub(super) fn new(calendar: &'a GameCalendar, week: usize) -> Self {
        let full: Vec<_> = calendar.weekday_names().collect();
        let mut shown: Vec<_> = calendar.weekday_abbreviations().collect();
        // "Day 1" and "Day 2" are both "Day" for short. Single letters are meant to repeat.
        let are_alike = HashSet::<&&str>::from_iter(&shown).len() < shown.len()
            && shown.iter().any(|name| name.width() > 2);
        if are_alike || full.iter().all(|name| name.width() <= 4) {
            shown.clone_from(&full);
        }
        let columns = week.div_ceil(week.div_ceil(MOST_COLUMNS));
        // The least width of a table, in `rem`, by the style sheet.
        let width = (2.0 * columns as f64).clamp(17.0, 20.5);
        let room = width.min(f64::max(13.0, 2.45 * columns as f64)) / columns as f64;
        Self {
            is_upright: shown
                .iter()
                .any(|name| name.width() as f64 * LETTER_WIDTH > room),
            names: full.into_iter().zip(shown).collect(),
            columns,
        }
    }

    /// The row of names from the one at index `first` on.
    pub(super) fn heading(&self, first: usize) -> Markup {
        html! {
            thead.upright[self.is_upright] {
                tr {
                    @for index in first..first + self.columns {
                        @if let Some((full, shown)) = self.names.get(index) {
                            th scope="col" title=(full) { (name(shown)) }
                        } @else {
                            th {}
                        }
                    }
                }
            }
        }
    }

    pub(super) fn key(&self) -> Markup {
        html! {
            @if self.names.iter().any(|(full, shown)| full != shown) {
                ul.weekdays {
                    @for (full, shown) in &self.names { li { b { (name(shown)) } " " (name(full)) } }
                }
            }
        }
    }
}
