//! The old systems took any name; calendars and settings refuse blank and very long ones, and a
//! rule cannot refer to one that two entries of a list share.

use std::collections::HashMap;
use std::fmt::Display;

use clock_calendar::__private::checks::check_name;
use clock_calendar::__private::names::{boundary_up_to, composed, folded, quote, same_name};
use clock_calendar::limits;

use crate::place::Place;
use crate::report::Report;

/// Leaves room under the limit for a number that tells two apart.
const SHORTENED_BYTES: usize = limits::NAME_BYTES - 16;

/// `name`, or the nearest one that is allowed.
pub(crate) fn usable(
    name: &str,
    fallback: &str,
    place: &Place,
    key: &str,
    report: &mut Report,
) -> String {
    if check_name(name).is_ok() {
        return name.into();
    }
    if name.trim().is_empty() {
        report.change(
            place,
            key,
            "name",
            format_args!("{}, since it had none", quote(fallback)),
        );
        return fallback.into();
    }
    report.warn(
        place,
        key,
        format_args!("is too long, and was cut to {SHORTENED_BYTES} bytes"),
    );
    shorten(name).into()
}

/// `name`, with a number after it if it is among `taken`.
pub(crate) fn unique<'a>(name: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let is_free = |candidate: &str| !taken.clone().any(|other| same_name(candidate, other));
    if is_free(name) {
        return name.into();
    }
    // Its place in the list is nearly always free, which spares a search from 2.
    let numbered =
        (taken.clone().count() + 1..).map(|number| format!("{}_{number}", shorten(name)));
    numbered
        .into_iter()
        .find(|candidate| is_free(candidate))
        .unwrap_or_default()
}

/// The names given out so far in one of a calendar's lists, such as its months.
#[derive(Default)]
pub(crate) struct DistinctNames {
    /// By folded name, the highest number that has been tried after it.
    taken: HashMap<String, usize>,
}

impl DistinctNames {
    /// Returns `name`, or else `name (2)` and so on, with a warning, if it is taken.
    pub(crate) fn claim(
        &mut self,
        name: &str,
        place: &Place,
        key: impl Display,
        report: &mut Report,
    ) -> String {
        let original = folded(name);
        let mut number = self.taken.get(&original).copied().unwrap_or(1);
        let mut free = String::from(name);
        while self.taken.contains_key(&folded(&free)) {
            number += 1;
            free = format!("{} ({number})", shorten(name));
        }
        self.taken.insert(folded(&free), 1);
        self.taken.insert(original, number);
        if free != name {
            let (old, new) = (quote(name), quote(&free));
            let message = format!("another {old} became {new}, so that a rule can tell them apart");
            report.warn(place, key, message);
        }
        free
    }
}

/// A key for `[calendars]` that needs no quotes if `name` is Latin.
pub(crate) fn calendar_key(name: &str) -> String {
    let lower = composed(name).to_lowercase();
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "imported".into()
    } else {
        shorten(&words.join("_")).into()
    }
}

fn shorten(name: &str) -> &str {
    let name = name.trim();
    &name[..boundary_up_to(name, SHORTENED_BYTES)]
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_key_is_the_same_however_its_accents_are_stored() {
        for name in ["Do\u{eb} N\u{e9}s", "Doe\u{308} Ne\u{301}s"] {
            assert_eq!(super::calendar_key(name), "do\u{eb}_n\u{e9}s");
        }
    }
}
