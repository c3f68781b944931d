//! The texts that a calendar can show, as a translator's template lists them.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::name_kind::NameKind;
use crate::calendar::GameCalendar;
use crate::day::relative::{NOW, WORDINGS};
use crate::format::field::ordinal_suffix;
use crate::on_demand::on_demand;

pub(super) const HALF_DAY: &str = "half of the day";
pub(super) const ORDINAL: &str = "ordinal";
pub(super) const RELATIVE: &str = "relative time";
/// It stands for each ordinal that has no entry of its own.
pub(super) const ANY_ORDINAL: &str = "%dth";

/// A template lists this many ordinals. A catalog may hold more.
const LISTED_ORDINALS: u32 = 31;

/// A text for which a [`Catalog`](crate::Catalog) may be asked, from [`GameCalendar::phrases`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Phrase {
    text: String,
    context: &'static str,
    plural: Option<&'static str>,
}

impl Phrase {
    /// Returns the text, which is gettext's `msgid`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns what kind of text it is, such as `month`, which is gettext's `msgctxt`.
    pub const fn context(&self) -> &'static str {
        self.context
    }

    /// Returns the English plural, if the text has a count.
    pub const fn plural(&self) -> Option<&'static str> {
        self.plural
    }

    fn new(text: impl Into<String>, context: &'static str) -> Self {
        Self {
            text: text.into(),
            context,
            plural: None,
        }
    }
}

impl GameCalendar {
    /// Returns each text that a translator needs for this calendar, once: its names and short
    /// names, AM and PM, the ordinals up to 31st, and the wordings of relative times.
    ///
    /// # Examples
    /// ```
    /// let phrases = clock_calendar::GameCalendar::four_seasons().phrases();
    /// let springs = phrases.iter().filter(|phrase| phrase.text() == "Spring");
    /// assert!(springs.map(|phrase| phrase.context()).eq(["month", "season"]));
    /// assert!(phrases.iter().any(|phrase| phrase.plural() == Some("%d days ago")));
    /// ```
    #[inline]
    pub fn phrases(&self) -> Vec<Phrase> {
        on_demand(|| {
            let mut phrases = Vec::new();
            for kind in NameKind::ALL {
                let names = kind.short_names_in(self);
                phrases.extend((names.iter()).map(|&(name, _)| Phrase::new(name, kind.context())));
                if let Some(context) = kind.short_context() {
                    phrases.extend(names.iter().map(|&(_, short)| Phrase::new(short, context)));
                }
            }
            phrases.extend(["AM", "PM"].map(|half| Phrase::new(half, HALF_DAY)));
            phrases.push(Phrase::new(ANY_ORDINAL, ORDINAL));
            phrases.extend(
                (1..=LISTED_ORDINALS).map(|day| Phrase::new(english_ordinal(day), ORDINAL)),
            );
            phrases.push(Phrase::new(NOW, RELATIVE));
            phrases.extend(
                WORDINGS
                    .as_flattened()
                    .iter()
                    .map(|&[one, several]| Phrase {
                        plural: Some(several),
                        ..Phrase::new(one, RELATIVE)
                    }),
            );
            let mut seen = BTreeSet::new();
            phrases.retain(|phrase| seen.insert(phrase.clone()));
            phrases
        })
    }
}

pub(super) fn english_ordinal(number: u32) -> String {
    format!("{number}{}", ordinal_suffix(number))
}
