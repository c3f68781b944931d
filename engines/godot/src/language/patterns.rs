//! Patterns and their translations, parsed once for the labels that use them in every frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clock_host::DatePattern;
use godot::prelude::*;

use super::translations::Translations;
use crate::fault::{Fault, Outcome};
use crate::memo::Memo;

pub(super) const CONTEXT: &str = "date pattern";

static READ: Memo<Vec<char>, Arc<Pattern>> = Memo::new();

pub(super) struct Pattern {
    pub(super) text: String,
    pub(super) parsed: Outcome<DatePattern>,
    /// Whether it has been reported as a faulty translation.
    is_reported: AtomicBool,
}

impl Pattern {
    pub(super) fn of(text: &GString) -> Arc<Self> {
        READ.get(text.chars(), || {
            let text = text.to_string();
            Arc::new(Self {
                parsed: DatePattern::new(&text).map_err(Fault::from),
                text,
                is_reported: AtomicBool::new(false),
            })
        })
    }

    /// Returns its translation, if it has a sound one. A faulty one is reported once.
    pub(super) fn translated(&self, translations: &Translations) -> Option<Arc<Self>> {
        let translated = Self::of(&translations.look_up_pattern(&self.text, CONTEXT)?);
        let Err(fault) = &translated.parsed else {
            return Some(translated);
        };
        // Pseudolocalization puts accents on the codes, which is no translator's mistake.
        if !translations.is_pseudolocalizing()
            && !translated.is_reported.swap(true, Ordering::Relaxed)
        {
            let (text, pattern) = (&translated.text, &self.text);
            Fault::data(format_args!("{fault}. The pattern is used untranslated"))
                .report(&format!("The translation {text:?} of {pattern:?}"));
        }
        None
    }
}
