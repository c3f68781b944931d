//! The words that a pattern's codes are printed and read in.

use alloc::vec::Vec;

use super::code::Name;
use super::field::ordinal_suffix;
use super::letters::Letters;
use crate::date::date_time::DateTime;
use crate::translation::name_kind::NameKind;
use crate::translation::vocabulary::Vocabulary;

/// The calendar's own words, or a translation's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Language<'a>(Option<&'a Vocabulary>);

impl<'a> Language<'a> {
    pub(super) const OWN: Self = Self(None);

    pub(crate) const fn of(vocabulary: &'a Vocabulary) -> Self {
        Self(Some(vocabulary))
    }

    /// What `code` prints. `None` where the date has no such thing.
    #[inline]
    pub(super) fn name(self, code: Name, now: &DateTime<'a>) -> Option<&'a str> {
        match self.0 {
            None => code.value(now),
            Some(vocabulary) => translated_name(vocabulary, code, now),
        }
    }

    /// The letters that its names for `now` may have.
    pub(super) fn letters(self, now: &DateTime<'_>) -> Letters {
        self.0
            .map_or(now.model().letters, |vocabulary| vocabulary.letters)
    }

    /// Every word that `code` may print, in the order of `own_words`, which gives the calendar's.
    pub(super) fn choices(
        self,
        code: Name,
        own_words: impl Fn(Name) -> Vec<&'a str>,
    ) -> Vec<&'a str> {
        let Some(vocabulary) = self.0 else {
            return own_words(code);
        };
        let parts = own_words(full_length(code))
            .into_iter()
            .zip(own_words(code));
        parts
            .map(|(name, own)| translate(vocabulary, code, name).unwrap_or(own))
            .collect()
    }

    pub(super) fn ordinal_ending(self, number: u32) -> &'a str {
        self.0
            .and_then(|vocabulary| vocabulary.ordinal_ending(number))
            .unwrap_or_else(|| ordinal_suffix(number))
    }
}

/// It stays out of line, to keep the loop that prints the calendar's own words short.
#[inline(never)]
fn translated_name<'a>(
    vocabulary: &'a Vocabulary,
    code: Name,
    now: &DateTime<'a>,
) -> Option<&'a str> {
    let name = full_length(code).value(now)?;
    translate(vocabulary, code, name).or_else(|| code.value(now))
}

/// The code that prints the name by which a translation knows what `code` prints.
pub(crate) const fn full_length(code: Name) -> Name {
    match code {
        Name::MonthShort => Name::Month,
        Name::WeekdayShort => Name::Weekday,
        Name::EraShort => Name::Era,
        Name::HalfDayLower => Name::HalfDayUpper,
        _ => code,
    }
}

/// The list that `code` prints from. The halves of the day are in none.
pub(crate) const fn kind_of(code: Name) -> Option<NameKind> {
    Some(match code {
        Name::HalfDayUpper | Name::HalfDayLower => return None,
        Name::Month | Name::MonthShort => NameKind::Month,
        Name::Weekday | Name::WeekdayShort => NameKind::Weekday,
        Name::Era | Name::EraShort => NameKind::Era,
        Name::Year => NameKind::YearName,
        Name::Cycle(_) => NameKind::CycleStage,
        Name::Season => NameKind::Season,
        Name::TimeOfDay => NameKind::TimeOfDay,
    })
}

/// What `code` prints for the part whose full name in the calendar is `name`, if it is translated.
fn translate<'a>(vocabulary: &'a Vocabulary, code: Name, name: &str) -> Option<&'a str> {
    let is_short = code != full_length(code);
    let Some(kind) = kind_of(code) else {
        let halves = match is_short {
            true => &vocabulary.lower_case_halves,
            false => &vocabulary.halves,
        };
        return Some(&halves[usize::from(name == "PM")]);
    };
    let word = vocabulary.word(kind, name)?;
    Some(if is_short { &word.short } else { &word.full })
}
