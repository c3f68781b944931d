//! A calendar's source as its lists read and change it. It may well be faulty.

use std::sync::{Arc, OnceLock};

use clock_host::limits::FILE_BYTES;
use clock_host::{CalendarErrorKind, GameCalendar};
use godot::prelude::*;
use serde_json::Value as Json;

use super::form::PRESET;
use super::names::{Names, follow, name_of, named_by};
use super::new_items::new_items;
use crate::calendar::source;
use crate::fault::{Fault, Outcome};
use crate::lists::data::Data;
use crate::lists::form::{Field, List};
use crate::lists::kind::{Kind, Named};
use crate::lists::path::{Path, Step, item_of, joined};
use crate::toml_text::{TomlText, literal};
use crate::values::{text_of, wrong_type};

const BLANK: &str = "months = [\n    { name = \"Month 1\", days = 30 },\n]\n";
/// A longer text is parsed only if the library has found it within its limits.
const SURELY_SMALL: usize = FILE_BYTES / 8;

#[derive(Clone, Default)]
pub(crate) struct Draft {
    source: Arc<str>,
    /// It is `None` if the source is neither TOML nor a preset.
    parsed: Arc<OnceLock<Option<Parsed>>>,
}

struct Parsed {
    text: TomlText,
    months: OnceLock<Names>,
    weekdays: OnceLock<Names>,
}

impl Parsed {
    fn new(text: TomlText) -> Self {
        Self {
            text,
            months: OnceLock::new(),
            weekdays: OnceLock::new(),
        }
    }

    fn names(&self, named: Named) -> &Names {
        let names = if named == Named::Month {
            &self.months
        } else {
            &self.weekdays
        };
        names.get_or_init(|| Names::of(&self.text, named))
    }

    /// Finishes a change at `path`, by which each month or weekday went to its `new_index`.
    fn followed(
        &self,
        new: TomlText,
        path: &Path,
        new_index: impl Fn(usize) -> Option<usize>,
    ) -> Outcome<Draft> {
        Ok(Draft::from(match named_by(path) {
            Some(named) => follow(self.names(named), new, named, new_index)?,
            None => new,
        }))
    }
}

impl From<&str> for Draft {
    fn from(source: &str) -> Self {
        Self {
            source: source.into(),
            parsed: Arc::default(),
        }
    }
}

impl From<TomlText> for Draft {
    fn from(text: TomlText) -> Self {
        Self {
            source: text.text().into(),
            parsed: Arc::new(Some(Parsed::new(text)).into()),
        }
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Draft {
    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn has_lists(&self) -> bool {
        self.parsed().is_ok()
    }

    /// Returns whether it is at most a preset's name, even a misspelt one.
    pub(crate) fn is_one_word(&self) -> bool {
        source::word(&self.source).is_some()
    }

    /// Returns the text of a calendar file, which for a preset is its content.
    pub(crate) fn in_full(&self) -> &str {
        match source::preset(&self.source).and_then(|_| self.parsed().ok()) {
            Some(parsed) => parsed.text.text(),
            None => &self.source,
        }
    }

    pub(crate) fn with_units(&self, units: clock_host::CalendarUnits) -> Outcome<Self> {
        let keys = [
            ("units.seconds_per_minute", units.seconds_per_minute()),
            ("units.minutes_per_hour", units.minutes_per_hour().into()),
            ("units.hours_per_day", units.hours_per_day().into()),
        ];
        keys.into_iter()
            .try_fold(self.clone(), |draft, (key, count)| {
                Ok(draft
                    .parsed()?
                    .text
                    .with(&[(joined(&[], key), Some(count.to_string()))])?
                    .into())
            })
    }

    fn parsed(&self) -> Outcome<&Parsed> {
        let parsed = self.parsed.get_or_init(|| {
            let is_too_large = |error: clock_host::CalendarError| {
                error.kind() == CalendarErrorKind::LimitExceeded && error.key_path().is_none()
            };
            let text = match source::preset(&self.source) {
                Some((_, preset)) => preset.to_toml().ok()?,
                None if self.source.len() > SURELY_SMALL
                    && GameCalendar::from_toml(&self.source).is_err_and(is_too_large) =>
                {
                    return None;
                }
                None => self.source.to_string(),
            };
            TomlText::parse(text).map(Parsed::new)
        });
        parsed
            .as_ref()
            .ok_or_else(|| Fault::data("the lists cannot read the source, so mend its text first"))
    }

    fn with_preset(&self, value: &Variant) -> Outcome<Self> {
        let name = text_of(value).ok_or_else(|| wrong_type(value, "text"))?;
        if !self.is_one_word() {
            self.parsed()?;
        }
        Ok(Self::from(match name.as_str() {
            "custom" => self.in_full(),
            "blank" => BLANK,
            name => source::preset(name).map(|(name, _)| name).ok_or_else(|| {
                Fault::argument(format_args!(
                    "it is {name:.60}, but must be custom, blank, gregorian or four_seasons"
                ))
            })?,
        }))
    }
}

impl Data for Draft {
    fn count(&self, list: &Path) -> usize {
        self.parsed().map_or(0, |parsed| parsed.text.count(list))
    }

    fn shows(&self, item: &Path, field: &Field) -> bool {
        let has = |key| {
            self.parsed()
                .is_ok_and(|it| it.text.has(&joined(item, key)))
        };
        match (item.first(), field.name) {
            (Some(Step::Key("seasons")), "month" | "day") => has("starts") || !has("days"),
            (Some(Step::Key("seasons")), "days") => has("days"),
            (Some(Step::Key("festivals")), "day") => !has("starts.weekday"),
            (Some(Step::Key("festivals")), "nth") => has("starts.weekday"),
            _ => true,
        }
    }

    fn read(&self, item: &Path, field: &Field) -> Variant {
        if field.name == PRESET {
            let other = if self.source() == BLANK {
                "blank"
            } else {
                "custom"
            };
            return source::preset(&self.source)
                .map_or(other, |(name, _)| name)
                .to_variant();
        }
        let Ok(parsed) = self.parsed() else {
            return field.kind.shown(None);
        };
        let value = match (item, field.key) {
            ([list @ .., Step::Index(index)], "") => {
                let entry = parsed.text.entry(list, *index).unwrap_or_default();
                return entry
                    .iter()
                    .map(GString::from)
                    .collect::<PackedStringArray>()
                    .to_variant();
            }
            ([_, ..], "name") => name_of(&parsed.text, item),
            _ => parsed.text.value(&joined(item, field.key)),
        };
        if let (Kind::Name(named) | Kind::OptionalName(named), Some(reference)) =
            (field.kind, &value)
            && let Some(index) = parsed.names(named).find(reference)
        {
            return parsed.names(named).label(index).to_variant();
        }
        field.kind.shown(value.as_ref())
    }

    fn choices(&self, named: Named) -> Vec<String> {
        self.parsed()
            .map(|it| it.names(named).labels())
            .unwrap_or_default()
    }

    fn written(&self, item: &Path, field: &Field, value: &Variant) -> Outcome<Self> {
        if field.name == PRESET {
            return self.with_preset(value);
        }
        let parsed = self.parsed()?;
        let text = &parsed.text;
        if let (Kind::Entry, [list @ .., Step::Index(index)]) = (field.kind, item) {
            let parts = value.try_to::<PackedStringArray>().unwrap_or_default();
            let parts: Vec<String> = parts.as_slice().iter().map(GString::to_string).collect();
            let entry = parts
                .try_into()
                .map_err(|_| wrong_type(value, "another item's entry"))?;
            return Ok(text.with_entry(list, *index, entry)?.into());
        }
        let mut stored = field.kind.stored(value)?;
        if let (Kind::Name(named) | Kind::OptionalName(named), Some(Json::String(label))) =
            (field.kind, &stored)
            && let Some(index) = parsed
                .names(named)
                .labels()
                .iter()
                .position(|it| it == label)
        {
            stored = Some(parsed.names(named).reference(index));
        }
        if matches!(
            (field.kind, &stored),
            (Kind::Several(..), Some(Json::Number(_)))
        ) {
            stored = stored.map(|number| vec![number].into());
        }
        let new = write(text, item, field.key, stored.as_ref().map(literal))?;
        match field.key {
            "name" | "abbreviation" => parsed.followed(new, item, Some),
            _ => Ok(new.into()),
        }
    }

    fn resized(&self, path: &Path, list: &List, count: usize) -> Outcome<Self> {
        let parsed = self.parsed()?;
        let (text, old_count) = (&parsed.text, parsed.text.count(path));
        let mut new = if count > old_count {
            text.extended(path, &new_items(text, path, list, count - old_count))?
        } else {
            text.truncated(path, count)?
        };
        // With no key, a moon has the usual phases. With an empty list, it would have none.
        if count == 0 && list.key == "phases" {
            new = new.with(&[(path, None)])?;
        }
        if list.key == "months" && source::preset(&self.source).is_some() {
            new = without_strays(new, parsed.names(Named::Month), count)?;
        }
        parsed.followed(new, path, |index| (index < count).then_some(index))
    }

    fn reordered(&self, list: &Path, order: &[usize]) -> Outcome<Self> {
        let parsed = self.parsed()?;
        if order.is_sorted() && parsed.text.can_move_items(list) {
            return Ok(self.clone());
        }
        parsed.followed(parsed.text.reordered(list, order)?, list, |old| {
            order.iter().position(|&it| it == old)
        })
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.in_full() == other.in_full()
    }

    fn shrink(&mut self) -> usize {
        self.parsed = Arc::default();
        self.source.len()
    }
}

/// Sets one key of an item, and whichever others depend on it.
fn write(
    text: &TomlText,
    item: &Path,
    key: &'static str,
    value: Option<String>,
) -> Outcome<TomlText> {
    let set = |text: &TomlText, key, value| text.with(&[(joined(item, key), value)]);
    let bare_name = matches!(item, [Step::Key("weekdays"), _])
        .then(|| text.value(item))
        .flatten();
    let has_weekday = text.has(&joined(item, "starts.weekday"));
    match (key, bare_name, value) {
        ("name", Some(_), value) => set(text, "", value),
        ("abbreviation", Some(name), Some(short)) => set(
            text,
            "",
            Some(format!(
                "{{ name = {}, abbreviation = {short} }}",
                literal(&name)
            )),
        ),
        // A festival starts on a day of the month, or else on its nth weekday.
        ("starts.weekday", _, value) if value.is_some() != has_weekday => {
            let (old, new) = if has_weekday {
                ("starts.nth", "starts.day")
            } else {
                ("starts.day", "starts.nth")
            };
            let number = text
                .value(&joined(item, new))
                .as_ref()
                .map_or("1".into(), literal);
            set(&set(&set(text, key, value)?, new, Some(number))?, old, None)
        }
        (_, _, value) => set(text, key, value),
    }
}

/// Takes from a preset the leap rules and seasons of the months that it has lost, since nobody
/// wrote those. They lie in the order of their months.
fn without_strays(mut text: TomlText, months: &Names, count: usize) -> Outcome<TomlText> {
    for (list, key) in [
        ("leap_rules", "month"),
        ("seasons", "starts.month"),
        ("sun", "on.month"),
    ] {
        let list = [Step::Key(list)];
        let month = |index| months.find(&text.value(&joined(&item_of(&list, index), key))?);
        if let Some(first) = (0..text.count(&list)).find(|&index| month(index) >= Some(count)) {
            text = text.truncated(&list, first)?;
        }
    }
    Ok(text)
}
