//! A translation, checked against a calendar so that whatever it prints can be read back.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::definition::{TranslationDef, Words};
use super::name_kind::NameKind;
use super::ordinals::{OrdinalDef, check_ordinals, ending_of};
use crate::calendar::GameCalendar;
use crate::calendar::definition::{WeekdayDef, WeekdayTable};
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::format::letters::Letters;
use crate::names::{abbreviate, check_name, folded, list_choices, loosely_folded};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word {
    pub(crate) full: String,
    pub(crate) short: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vocabulary {
    /// By the name just as the calendar spells it. A name with no translation has no entry.
    words: BTreeMap<NameKind, BTreeMap<String, Word>>,
    /// AM and PM.
    pub(crate) halves: [String; 2],
    pub(crate) lower_case_halves: [String; 2],
    ordinals: Option<Vec<OrdinalDef>>,
    pub(crate) letters: Letters,
}

impl Vocabulary {
    #[inline]
    pub(super) fn new(
        translation: &TranslationDef,
        calendar: &GameCalendar,
    ) -> Result<Self, Error> {
        let mut words = BTreeMap::new();
        for (kind, key, given) in translation.lists() {
            words.insert(kind, translate(kind, calendar, given).at(key)?);
        }
        let halves = check_halves(translation)?;
        check_ordinals(translation.ordinals.as_deref().unwrap_or_default())?;
        Ok(Self {
            words,
            halves: halves.map(String::from),
            lower_case_halves: halves.map(str::to_lowercase),
            ordinals: translation.ordinals.clone(),
            letters: Letters::UNICODE,
        })
    }

    pub(crate) fn word(&self, kind: NameKind, name: &str) -> Option<&Word> {
        self.words.get(&kind)?.get(name)
    }

    /// `None` if the language has no ordinals of its own.
    pub(crate) fn ordinal_ending(&self, number: u32) -> Option<&str> {
        Some(ending_of(self.ordinals.as_ref()?, number))
    }
}

#[inline]
fn check_halves(translation: &TranslationDef) -> Result<[&str; 2], Error> {
    let am = translation.am.as_deref().map_or("AM", str::trim);
    let pm = translation.pm.as_deref().map_or("PM", str::trim);
    check_name(am).at("am")?;
    check_name(pm).at("pm")?;
    let in_lower_case = |word: &str| folded(&word.to_lowercase());
    if folded(am) == folded(pm) || in_lower_case(am) == in_lower_case(pm) {
        let predicate = format!("is {}, but so is am; they must differ", quote(pm));
        return Err(Error::about(ErrorKind::AmbiguousName, predicate).at("pm"));
    }
    Ok([am, pm])
}

/// One of the calendar's names, and how it is shown.
struct Shown<'a> {
    name: &'a str,
    /// The translation's key for it, if it has one.
    key: Option<&'a str>,
    full: &'a str,
    short: &'a str,
    /// Whether `short` is just the start of `full`, because the translation gives none.
    is_cut: bool,
}

/// The words for those of the calendar's names of this kind that are `given` one.
#[inline]
fn translate(
    kind: NameKind,
    calendar: &GameCalendar,
    given: &Words,
) -> Result<BTreeMap<String, Word>, Error> {
    let names = kind.names_in(calendar);
    let entries = check_entries(&names, given)?;
    let mut shown: Vec<Shown<'_>> = Vec::new();
    for name in names {
        shown.push(match entries.get(&loosely_folded(name)) {
            Some(&(key, word)) => {
                let is_cut = word.abbreviation.is_none() && kind.is_cut_short();
                let short = match &word.abbreviation {
                    Some(short) => short,
                    None if is_cut => abbreviate(&word.name, None),
                    None => &word.name,
                };
                Shown {
                    name,
                    key: Some(key),
                    full: &word.name,
                    short,
                    is_cut,
                }
            }
            None => Shown {
                name,
                key: None,
                full: name,
                short: kind.own_abbreviation(calendar, name).unwrap_or(name),
                is_cut: false,
            },
        });
    }
    if kind.tells_the_date() {
        for (index, _) in look_alikes(&shown, |part| part.short) {
            if shown[index].is_cut {
                shown[index].short = shown[index].full;
            }
        }
        check_distinct(&shown, "word", |part| part.full)?;
        check_distinct(&shown, "abbreviation", |part| part.short)?;
    }
    let translated = shown.iter().filter(|part| part.key.is_some());
    let words = translated.map(|part| {
        // A space at the end of a word would be read as the padding of a number after it.
        let (full, short) = (part.full.trim().into(), part.short.trim().into());
        (part.name.into(), Word { full, short })
    });
    Ok(words.collect())
}

/// Each entry's key and word, by the key's loosely folded form.
#[inline]
fn check_entries<'a>(
    names: &[&str],
    given: &'a Words,
) -> Result<BTreeMap<String, (&'a str, &'a WeekdayTable)>, Error> {
    let known: BTreeSet<String> = names.iter().map(|name| loosely_folded(name)).collect();
    let mut entries = BTreeMap::new();
    for (key, WeekdayDef(word)) in given {
        check_name(key).at(key)?;
        check_name(&word.name).at(key)?;
        if let Some(short) = &word.abbreviation {
            check_name(short).at("abbreviation").at(key)?;
        }
        let name = loosely_folded(key);
        if !known.contains(&name) {
            return Err(unknown_name(names).at(key));
        }
        if let Some((twin, _)) = entries.insert(name, (key.as_str(), word)) {
            let predicate = format!("is the same name as {}; keep one", quote(twin));
            return Err(Error::about(ErrorKind::AmbiguousName, predicate).at(key));
        }
    }
    Ok(entries)
}

#[inline]
fn unknown_name(names: &[&str]) -> Error {
    let choices = match names {
        [] => "none".into(),
        _ => list_choices(&mut names.iter().copied()),
    };
    let predicate = format!("is not in the calendar, which has {choices}");
    Error::about(ErrorKind::UnknownName, predicate)
}

/// The index of each part whose `form` is also that of a part with another name, and that name.
#[inline]
fn look_alikes<'a>(shown: &[Shown<'a>], form: fn(&Shown<'a>) -> &'a str) -> Vec<(usize, &'a str)> {
    let mut names_by_form: BTreeMap<String, BTreeMap<String, &str>> = BTreeMap::new();
    for part in shown {
        let names = names_by_form.entry(folded(form(part))).or_default();
        names.insert(folded(part.name), part.name);
    }
    let other_name = |part: &Shown<'a>| {
        let (own, sharers) = (folded(part.name), &names_by_form[&folded(form(part))]);
        let other = sharers.iter().find(|(name, _)| **name != own);
        other.map(|(_, name)| *name)
    };
    let parts = shown.iter().enumerate();
    parts
        .filter_map(|(index, part)| Some((index, other_name(part)?)))
        .collect()
}

/// Refuses a look-alike that the translation makes. Those of the calendar's own are not its fault.
#[inline]
fn check_distinct<'a>(
    shown: &[Shown<'a>],
    what: &str,
    form: fn(&Shown<'a>) -> &'a str,
) -> Result<(), Error> {
    for (index, other) in look_alikes(shown, form) {
        if let Some(key) = shown[index].key {
            let (word, other) = (quote(form(&shown[index])), quote(other));
            let predicate = format!(
                "has the {what} {word}, but so has {other}; each needs its own, so that dates can \
                 be read back"
            );
            return Err(Error::about(ErrorKind::AmbiguousName, predicate).at(key));
        }
    }
    Ok(())
}
