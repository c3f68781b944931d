//! Patterns and their translations, parsed once for the labels that use them in every frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use clock_host::{Catalog, DatePattern};

use super::translations::{Translations, is_pseudolocalizing};
use crate::fault::{Fault, Outcome};
use crate::values::locked;

pub(super) const CONTEXT: &str = "date pattern";

/// A script may build a new pattern for each call, so both lists start again at this length.
const MOST_KEPT: usize = 256;

static PARSED: Mutex<BTreeMap<String, Arc<DatePattern>>> = Mutex::new(BTreeMap::new());
static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub(super) fn parsed(text: &str) -> Outcome<Arc<DatePattern>> {
    let mut kept = locked(&PARSED);
    if let Some(known) = kept.get(text) {
        return Ok(known.clone());
    }
    let pattern = Arc::new(DatePattern::new(text)?);
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.insert(text.into(), pattern.clone());
    Ok(pattern)
}

/// Returns the translation of `pattern`, if it has a sound one. A faulty one is reported once.
pub(super) fn translated(translations: &Translations, pattern: &str) -> Option<Arc<DatePattern>> {
    let text = translations.find(pattern, CONTEXT)?;
    let report = |fault: Fault| {
        // Pseudolocalization puts accents on the codes, which is no translator's mistake.
        if !is_pseudolocalizing() && is_news(&text) {
            let message = format_args!("{fault}. The pattern is used untranslated");
            Fault::data(message).report(&format!("The translation {text:?} of {pattern:?}"));
        }
    };
    parsed(&text).map_err(report).ok()
}

fn is_news(faulty: &str) -> bool {
    let mut reported = locked(&REPORTED);
    if reported.len() >= MOST_KEPT {
        reported.clear();
    }
    reported.insert(faulty.into())
}
