//! Godot's translations as a catalog of a calendar's words.
//!
//! Godot tells nobody when a translation is added or edited, so no word is kept between calls.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use clock_host::Catalog;
use godot::builtin::AnyArray;
use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::obj::Singleton;
use godot::prelude::*;

use crate::values::locked;

/// The keys start again at this many, since a script may build a new pattern for each call.
const MOST_KEYS: usize = 1024;

/// Godot fills its caches of locales and plural rules in a lookup, with no lock of its own.
static LOOKING_UP: Mutex<()> = Mutex::new(());

thread_local! {
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
    /// Making a `StringName` costs more than the lookup that needs it.
    static KEYS: RefCell<BTreeMap<String, StringName>> = const { RefCell::new(BTreeMap::new()) };
}

/// This thread's turn to look up.
struct Turn {
    _guard: MutexGuard<'static, ()>,
}

impl Turn {
    /// A translation that is a script may format a date within the turn.
    fn take() -> Option<Self> {
        (!HAS_TURN.replace(true)).then(|| Self {
            _guard: locked(&LOOKING_UP),
        })
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        HAS_TURN.set(false);
    }
}

/// The translations as they are during one call.
pub(crate) struct Translations {
    /// Any object's `tr` will do. There is none if nothing is to be translated.
    engine: Option<Gd<Engine>>,
    of_locale: OnceCell<Vec<Gd<Object>>>,
}

impl Translations {
    pub(crate) fn if_wanted(is_wanted: bool) -> Self {
        Self {
            engine: is_wanted.then(Engine::singleton),
            of_locale: OnceCell::new(),
        }
    }

    /// Returns the translation of `text`, or else `text`.
    pub(crate) fn word(&self, text: &str, context: &str) -> GString {
        GString::from(self.find(text, context).as_deref().unwrap_or(text))
    }

    /// Whether the locale itself has this entry. `tr` cannot tell, since it gives the same for a
    /// missing entry as for one that keeps the text, and it falls back on another locale.
    fn has_entry(&self, text: &StringName, context: &StringName) -> bool {
        let translations = self.of_locale.get_or_init(translations_of_locale);
        translations.iter().any(|translation| {
            let message = call(
                translation,
                "get_message",
                &[text.to_variant(), context.to_variant()],
            );
            message
                .try_to::<StringName>()
                .is_ok_and(|it| !it.is_empty())
        })
    }
}

impl Catalog for Translations {
    fn find(&self, text: &str, context: &str) -> Option<String> {
        let engine = self.engine.as_ref().filter(|_| !text.is_empty())?;
        // A short name that stays as it is must not be cut from the translated full name.
        let is_short = context.starts_with("short ");
        let (own, context, none) = (key(text), key(context), StringName::default());
        let _turn = Turn::take();
        let has_entry = |context| self.has_entry(&own, context);
        let is_own = |word: &GString| word.chars().iter().copied().eq(text.chars());
        let (in_context, plain) = (engine.tr_ex(&own).context(&context).done(), engine.tr(&own));
        let word = match (is_own(&in_context), is_own(&plain)) {
            (true, true) if !(is_short && (has_entry(&context) || has_entry(&none))) => {
                return None;
            }
            (_, true) => in_context,
            _ if in_context == plain || has_entry(&context) => in_context,
            (true, false) => plain,
            // The entry with the context is the fallback locale's.
            (false, false) if has_entry(&none) => plain,
            (false, false) => in_context,
        };
        Some(word.to_string())
    }

    fn find_plural(&self, one: &str, several: &str, count: u64, context: &str) -> Option<String> {
        let engine = self.engine.as_ref()?;
        // A table with no plurals has a row for each English form, and `tr_n` would misread it.
        if !is_pseudolocalizing()
            && let Some(row) = self.find(several, context)
        {
            return if count == 1 {
                self.find(one, context)
            } else {
                Some(row)
            };
        }
        let english = if count == 1 { one } else { several };
        // Plural rules go by the last digits.
        let count = i32::try_from(count).unwrap_or((count % 1_000_000 + 1_000_000) as i32);
        let _turn = Turn::take();
        let forms = [context, ""].into_iter().map(|context| {
            let (one, several, context) = (key(one), key(several), key(context));
            let form = engine.tr_n_ex(&one, &several, count).context(&context);
            form.done().to_string()
        });
        forms.into_iter().find(|form| form != english)
    }
}

/// Before Godot 4.6, only the translation that fits best can be had.
fn translations_of_locale() -> Vec<Gd<Object>> {
    let Some(server) = server() else {
        return Vec::new();
    };
    let locale = call(&server, "get_locale", &[]);
    let found: Vec<Variant> = if server.has_method(&key("find_translations")) {
        let all = call(&server, "find_translations", &[locale, false.to_variant()]);
        (all.try_to::<AnyArray>()).map_or_else(|_| Vec::new(), |it| it.iter_shared().collect())
    } else {
        vec![call(&server, "get_translation_object", &[locale])]
    };
    found.iter().filter_map(|it| it.try_to().ok()).collect()
}

pub(super) fn is_pseudolocalizing() -> bool {
    server().is_some_and(|it| call(&it, "is_pseudolocalization_enabled", &[]).booleanize())
}

fn server() -> Option<Gd<Object>> {
    Engine::singleton().get_singleton(&key("TranslationServer"))
}

fn call(object: &Gd<Object>, method: &str, arguments: &[Variant]) -> Variant {
    object.clone().call(&key(method), arguments)
}

fn key(text: &str) -> StringName {
    // Only the main thread's are let go of before the engine stops.
    if !is_main_thread() {
        return StringName::from(text);
    }
    KEYS.with_borrow_mut(|keys| {
        if let Some(known) = keys.get(text) {
            return known.clone();
        }
        if keys.len() >= MOST_KEYS {
            keys.clear();
        }
        keys.entry(text.into()).or_insert(text.into()).clone()
    })
}

pub(crate) fn clear() {
    KEYS.take();
}
