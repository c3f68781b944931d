//! What a field holds, and how its value passes between a property and the data.

use godot::prelude::*;
use serde_json::Value as Json;

use crate::fault::{Fault, Outcome, given_whole};
use crate::values::{data, text_of, wrong_type};

/// The words for `true` and `false` among the festivals of a day filter.
pub(crate) const ANY_AND_NONE: [(&str, bool); 2] = [("any", true), ("none", false)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    Month,
    Weekday,
    Season,
    Festival,
}

/// The texts are placeholders. An optional value that is empty or has its default is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text(&'static str),
    OptionalText(&'static str),
    /// Text, so that a fraction such as `32/3` stays exact.
    Days,
    /// The range only guides the slider.
    Whole(&'static str),
    OptionalWhole(&'static str, i64),
    Flag(bool),
    /// The first is the default.
    Word(&'static [&'static str]),
    Name(Named),
    OptionalName(Named),
    /// Any number of names or numbers, between commas.
    Several(Option<Named>, &'static str),
    /// An item's whole text. Godot moves the items of an inner list by copying their fields, and
    /// this hidden one brings the comments along.
    Entry,
}

impl Kind {
    pub(crate) fn shown(self, value: Option<&Json>) -> Variant {
        let whole = || value.and_then(|it| it.as_i64().or(Some(it.as_f64()? as i64)));
        match self {
            Self::Whole(_) => whole().unwrap_or(0).to_variant(),
            Self::OptionalWhole(_, default) => whole().unwrap_or(default).to_variant(),
            Self::Flag(default) => (value.and_then(Json::as_bool).unwrap_or(default)).to_variant(),
            Self::Word(words) => value.map_or(words[0].into(), as_text).to_variant(),
            Self::Several(..) => value.map(between_commas).unwrap_or_default().to_variant(),
            _ => value.map(as_text).unwrap_or_default().to_variant(),
        }
    }

    /// Returns what to store for a value that was set, or `None` if the key should go. It checks
    /// only the type, since the library judges the rest.
    pub(crate) fn stored(self, value: &Variant) -> Outcome<Option<Json>> {
        let text = || text_of(value).ok_or_else(|| wrong_type(value, "text"));
        let is_number = matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
        let whole = || match value.get_type() {
            VariantType::INT => Ok(value.to::<i64>()),
            VariantType::FLOAT => given_whole("the value", value.to()),
            _ => Err(wrong_type(value, "a whole number")),
        };
        Ok(match self {
            Self::Whole(_) => Some(whole()?.into()),
            Self::OptionalWhole(_, default) => {
                Some(whole()?).filter(|&it| it != default).map(Json::from)
            }
            Self::Flag(default) => {
                let flag: bool = value
                    .try_to()
                    .map_err(|_| wrong_type(value, "true or false"))?;
                (flag != default).then_some(flag.into())
            }
            Self::Days if is_number => Some(data::read(value)?),
            Self::Days => Some(number_or_text(text()?)),
            Self::Name(_) | Self::OptionalName(_) if is_number => Some(whole()?.into()),
            Self::Text(_) | Self::Name(_) => Some(text()?.into()),
            Self::OptionalText(_) | Self::OptionalName(_) => {
                Some(text()?).filter(|it| !it.is_empty()).map(Json::from)
            }
            Self::Word(words) => Some(text()?).filter(|it| it != words[0]).map(Json::from),
            Self::Several(named, _) => match text_of(value) {
                Some(text) => split(&text, named),
                None => Some(data::read(value)?).filter(|it: &Json| {
                    !it.is_null() && it.as_array().is_none_or(|all| !all.is_empty())
                }),
            },
            Self::Entry => return Err(Fault::argument("it cannot be set")),
        })
    }
}

pub(crate) fn as_text(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A text box must read back just what was typed, so `29.` and `29.50` stay text.
fn number_or_text(text: String) -> Json {
    match text.parse::<serde_json::Number>() {
        Ok(number) if number.to_string() == text && (number.is_i64() || number.is_f64()) => {
            number.into()
        }
        _ => text.into(),
    }
}

/// Returns a name as it stands between commas: in quotes if it would be read as something else.
pub(crate) fn quoted(name: &str) -> String {
    let is_plain = split(name, Some(Named::Festival)) == Some(Json::from(vec![name]));
    if is_plain {
        name.into()
    } else {
        format!("\"{}\"", name.replace('"', "\"\""))
    }
}

fn between_commas(value: &Json) -> String {
    match value {
        Json::Array(all) => all
            .iter()
            .map(between_commas)
            .collect::<Vec<_>>()
            .join(", "),
        Json::String(name) => quoted(name),
        Json::Bool(flag) => ANY_AND_NONE[usize::from(!flag)].0.into(),
        other => other.to_string(),
    }
}

/// Returns the entries of such a text, each as it was typed.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_quotes = false;
    let parts = text.split(move |letter| {
        is_in_quotes ^= letter == '"';
        letter == ',' && !is_in_quotes
    });
    parts.map(str::trim).filter(|entry| !entry.is_empty())
}

fn split(text: &str, named: Option<Named>) -> Option<Json> {
    let flag = ANY_AND_NONE
        .iter()
        .find(|(word, _)| text.trim().eq_ignore_ascii_case(word));
    if let (Some(Named::Festival), Some(&(_, flag))) = (named, flag) {
        return Some(flag.into());
    }
    let read = |entry: &str| match entry.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(name) => name.replace("\"\"", "\"").into(),
        None => entry
            .parse::<i64>()
            .map_or_else(|_| entry.into(), Json::from),
    };
    let all: Vec<Json> = entries(text).map(read).collect();
    (!all.is_empty()).then(|| all.into())
}
