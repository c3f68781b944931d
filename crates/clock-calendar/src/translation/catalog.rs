//! Dates in the words of a game's own translations, which are looked up as they are printed.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use clock_core::{Micros, Timestamp};

use super::definition::Translation;
use super::name_kind::NameKind;
use super::phrase::{ANY_ORDINAL, HALF_DAY, ORDINAL, RELATIVE, english_ordinal};
use crate::calendar::GameCalendar;
use crate::date::date_time::DateTime;
use crate::day::relative::{NOW, Relative};
use crate::day::units::CalendarUnits;
use crate::error::Error;
use crate::format::code::Name;
use crate::format::date_pattern::DatePattern;
use crate::format::language::{full_length, kind_of};
use crate::format::print::print_looking_up;
use crate::limits;
use crate::names::{abbreviate, same_name};

/// A game's own translations, such as gettext's or an engine's, as the source of a date's words.
///
/// Write [`find`](Self::find), and the other methods print through it. They keep nothing and ask
/// only for the words that they print, so the language may change at any time.
/// [`GameCalendar::phrases`] lists what they may ask for. If your game has no such system, a
/// [`Translation`] is quicker.
///
/// # Examples
/// ```
/// use clock_calendar::{Catalog, DatePattern, GameCalendar, Micros, NameKind, Timestamp};
///
/// struct German;
///
/// impl Catalog for German {
///     fn find(&self, text: &str, context: &str) -> Option<String> {
///         let word = match (text, context) {
///             ("Spring", "month") => "Lenz",
///             ("%dth", _) => "%d.",
///             ("%d days ago", _) => "vor %d Tagen",
///             _ => return None,
///         };
///         Some(word.into())
///     }
/// }
///
/// let (calendar, pattern) = (GameCalendar::four_seasons(), "%{ordinal_day} %B %-Y");
/// let now = calendar.date_time(Timestamp::EPOCH);
/// assert_eq!(German.format(&now, &DatePattern::new(pattern)?), "1. Lenz 1");
/// assert_eq!(German.parse(&calendar, pattern, "1. Lenz 1")?, Timestamp::EPOCH);
/// assert_eq!(German.abbreviations(&calendar, NameKind::Month)[..2], ["Len", "Sum"]);
/// assert_eq!(German.relative(calendar.units(), Micros::from_secs(-172_800)), "vor 2 Tagen");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
pub trait Catalog {
    /// Returns the translation of `text`, or `None` if there is none. `context` tells what kind of
    /// text it is, since a month and a season may share a name.
    fn find(&self, text: &str, context: &str) -> Option<String>;

    /// Returns the form for `count` of a text whose English forms are `one` and `several`. By
    /// default it finds the one that English would use.
    fn find_plural(&self, one: &str, several: &str, count: u64, context: &str) -> Option<String> {
        self.find(if count == 1 { one } else { several }, context)
    }

    /// Returns `now` in the form of `pattern`. A word with no translation stays as it is.
    fn format(&self, now: &DateTime<'_>, pattern: &DatePattern) -> String {
        let mut text = String::new();
        let name = |code| word_for(self, code, now);
        // Writing to a string cannot fail.
        _ = print_looking_up(now, pattern, name, |day| ordinal(self, day), &mut text);
        text
    }

    /// Returns the short word for each of the calendar's names of this kind, in order.
    ///
    /// If only the full name of a month or weekday is translated, that is the word's first three
    /// characters, or the whole word if those would fit another too.
    fn abbreviations(&self, calendar: &GameCalendar, kind: NameKind) -> Vec<String> {
        let names = kind.short_names_in(calendar);
        let shorts: Vec<Short> = (names.iter())
            .map(|&(name, own)| Short::find(self, kind, name, own))
            .collect();
        let is_shared = |name: &str, short: &Short| {
            let mut others = names.iter().zip(&shorts);
            others.any(|(other, its)| other.0 != name && same_name(its.text(), short.text()))
        };
        let settled = names
            .iter()
            .zip(&shorts)
            .map(|((name, _), short)| match short {
                Short::CutFrom(word) if is_shared(name, short) => word,
                _ => short.text(),
            });
        settled.map(String::from).collect()
    }

    /// Describes a time that lies `span` ahead or behind, as [`CalendarUnits::relative`] does in
    /// English. The count takes the place of `%d`.
    fn relative(&self, units: CalendarUnits, span: Micros) -> String {
        let english = Relative::new(units.split(span));
        let found = match english.0 {
            None => self.find(NOW, RELATIVE),
            Some((count, [one, several])) => (self.find_plural(one, several, count, RELATIVE))
                .map(|wording| wording.replace("%d", &count.to_string())),
        };
        found.unwrap_or_else(|| english.to_string())
    }

    /// Reads `text` in this language, as [`GameCalendar::parse`] does in the calendar's own. It
    /// looks up all the calendar's names.
    ///
    /// # Errors
    /// Returns an error if the text does not fit the pattern, the calendar has no such moment, or
    /// two months, weekdays or eras have one word.
    fn parse(
        &self,
        calendar: &GameCalendar,
        pattern: &str,
        text: &str,
    ) -> Result<Timestamp, Error> {
        let half = |own: &str| self.find(own, HALF_DAY).unwrap_or_else(|| own.into());
        let mut words = Translation::new().am_pm(half("AM"), half("PM"));
        for kind in NameKind::ALL {
            let names = kind.short_names_in(calendar).into_iter();
            for ((name, own), short) in names.zip(self.abbreviations(calendar, kind)) {
                let word = self.find(name, kind.context());
                if word.is_some() || short != own {
                    let word = word.unwrap_or_else(|| name.into());
                    words = words.name_and_abbreviation(kind, name, word, short);
                }
            }
        }
        if pattern.contains("%{ordinal_day}") {
            let ending = |day: u32| {
                let word = ordinal(self, day).unwrap_or_else(|| english_ordinal(day));
                String::from(word.strip_prefix(&day.to_string()).unwrap_or_default())
            };
            let last = limits::ORDINALS as u32;
            words = (1..last).fold(words, |words, day| words.ordinal([day], ending(day)));
            words = words.other_ordinals(ending(last));
        }
        words.bind(calendar)?.parse(pattern, text)
    }
}

/// A short name, before it is compared with the others of its kind.
enum Short {
    Settled(String),
    CutFrom(String),
}

impl Short {
    fn find(catalog: &(impl Catalog + ?Sized), kind: NameKind, name: &str, own: &str) -> Self {
        if let Some(given) = kind.short_context().and_then(|it| catalog.find(own, it)) {
            return Self::Settled(given);
        }
        match catalog.find(name, kind.context()).filter(|it| it != name) {
            Some(word) if kind.is_cut_short() => Self::CutFrom(word),
            word => Self::Settled(word.unwrap_or_else(|| own.into())),
        }
    }

    fn text(&self) -> &str {
        match self {
            Self::Settled(text) => text,
            Self::CutFrom(word) => abbreviate(word, None),
        }
    }
}

fn word_for(catalog: &(impl Catalog + ?Sized), code: Name, now: &DateTime<'_>) -> Option<String> {
    let own = code.value(now)?;
    let kind = kind_of(code);
    if code == full_length(code) {
        return catalog.find(own, kind.map_or(HALF_DAY, NameKind::context));
    }
    let name = full_length(code).value(now)?;
    let Some(kind) = kind else {
        let lowered = || Some(catalog.find(name, HALF_DAY)?.to_lowercase());
        return catalog.find(own, HALF_DAY).or_else(lowered);
    };
    match Short::find(catalog, kind, name, own) {
        Short::Settled(short) => Some(short),
        Short::CutFrom(_) => {
            let names = kind.short_names_in(now.calendar());
            let position = names.iter().position(|&it| it == (name, own))?;
            (catalog.abbreviations(now.calendar(), kind).into_iter()).nth(position)
        }
    }
}

fn ordinal(catalog: &(impl Catalog + ?Sized), day: u32) -> Option<String> {
    let any = || catalog.find(ANY_ORDINAL, ORDINAL);
    let wording = catalog.find(&english_ordinal(day), ORDINAL).or_else(any)?;
    Some(wording.replace("%d", &day.to_string()))
}
