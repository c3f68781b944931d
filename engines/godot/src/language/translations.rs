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

const IS_PSEUDOLOCALIZING: &str = "is_pseudolocalization_enabled";

/// Godot fills its caches of locales and plural rules in a lookup, with no lock of its own.
static LOOKING_UP: Mutex<()> = Mutex::new(());

thread_local! {
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
    /// Making a `StringName` costs more than the lookup that needs it.
    static KEYS: RefCell<BTreeMap<String, StringName>> = const { RefCell::new(BTreeMap::new()) };
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
}

/// Asks whether the game translates at all. It is kept, since it is used for each date.
struct Probe {
    /// A call through a `Variant` costs less than `Object.call`.
    server: Variant,
    getters: [StringName; 2],
}

impl Probe {
    fn new() -> Option<Self> {
        Some(Self {
            server: server()?.to_variant(),
            getters: ["get_loaded_locales", IS_PSEUDOLOCALIZING].map(StringName::from),
        })
    }

    fn finds_any(&self) -> bool {
        (self.getters.iter()).any(|getter| self.server.call(getter, &[]).booleanize())
    }
}

fn is_game_translated() -> bool {
    // As with the keys, only the main thread may keep one.
    if !is_main_thread() {
        return Probe::new().is_some_and(|probe| probe.finds_any());
    }
    PROBE.with_borrow_mut(|probe| {
        if probe.is_none() {
            *probe = Probe::new();
        }
        probe.as_ref().is_some_and(Probe::finds_any)
    })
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
            engine: (is_wanted && is_game_translated()).then(Engine::singleton),
            of_locale: OnceCell::new(),
        }
    }

    /// Returns the translation of `text`, or else `text`.
    pub(crate) fn word(&self, text: &str, context: &str) -> GString {
        GString::from(self.find(text, context).as_deref().unwrap_or(text))
    }

    /// The translations of the locale itself.
    fn of_locale(&self) -> &[Gd<Object>] {
        self.of_locale.get_or_init(|| {
            let locale = server().map(|it| call(&it, "get_locale", &[]));
            translations_of(locale)
        })
    }

    /// Finds how the locale, or else its fallback, holds a text that has a plural.
    fn plural_entry<'a>(&self, forms: [&str; 2], context: &'a str) -> Option<PluralEntry<'a>> {
        let [one, several] = forms.map(key);
        let among = |translations: &[Gd<Object>]| {
            [context, ""].into_iter().find_map(|context| {
                let has = |text| has_entry(translations, text, &key(context));
                if has(&several) {
                    return Some(PluralEntry::Rows);
                }
                has(&one).then_some(PluralEntry::Forms { context })
            })
        };
        among(self.of_locale()).or_else(|| among(&translations_of(fallback_locale())))
    }
}

enum PluralEntry<'a> {
    /// A table with no plurals has a row for each English form, and `tr_n` would misread it.
    Rows,
    Forms {
        context: &'a str,
    },
}

impl Catalog for Translations {
    fn find(&self, text: &str, context: &str) -> Option<String> {
        let engine = self.engine.as_ref().filter(|_| !text.is_empty())?;
        // A short name that stays as it is must not be cut from the translated full name.
        let is_short = context.starts_with("short ");
        let (own, context, none) = (key(text), key(context), StringName::default());
        let _turn = Turn::take();
        let has_entry = |context| has_entry(self.of_locale(), &own, context);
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
        let english = if count == 1 { one } else { several };
        let _turn = Turn::take();
        let contexts = match self.plural_entry([one, several], context) {
            Some(PluralEntry::Forms { context }) => vec![context],
            // Before Godot 4.6, it may be in a translation that could not be had.
            None if is_pseudolocalizing() || self.find(several, context).is_none() => {
                vec![context, ""]
            }
            Some(PluralEntry::Rows) | None => return self.find(english, context),
        };
        // Plural rules go by the last digits.
        let count = i32::try_from(count).unwrap_or((count % 1_000_000 + 1_000_000) as i32);
        let mut forms = contexts.into_iter().map(|context| {
            let (one, several, context) = (key(one), key(several), key(context));
            let form = engine.tr_n_ex(&one, &several, count).context(&context);
            form.done().to_string()
        });
        forms.find(|form| form != english)
    }
}

/// `tr` cannot tell this, since it gives the same for a missing entry as for one that keeps the
/// text, and it falls back on another locale.
fn has_entry(translations: &[Gd<Object>], text: &StringName, context: &StringName) -> bool {
    translations.iter().any(|translation| {
        let arguments = [text.to_variant(), context.to_variant()];
        let message = call(translation, "get_message", &arguments).try_to::<StringName>();
        message.is_ok_and(|it| !it.is_empty())
    })
}

/// Before Godot 4.6, only the translation that fits best can be had.
fn translations_of(locale: Option<Variant>) -> Vec<Gd<Object>> {
    let Some((server, locale)) = server().zip(locale) else {
        return Vec::new();
    };
    let found: Vec<Variant> = if server.has_method(&key("find_translations")) {
        let all = call(&server, "find_translations", &[locale, false.to_variant()]);
        (all.try_to::<AnyArray>()).map_or_else(|_| Vec::new(), |it| it.iter_shared().collect())
    } else {
        vec![call(&server, "get_translation_object", &[locale])]
    };
    found.iter().filter_map(|it| it.try_to().ok()).collect()
}

fn fallback_locale() -> Option<Variant> {
    let settings = Engine::singleton().get_singleton(&key("ProjectSettings"))?;
    Some(settings.get(&key("internationalization/locale/fallback"))).filter(Variant::booleanize)
}

pub(super) fn is_pseudolocalizing() -> bool {
    server().is_some_and(|it| call(&it, IS_PSEUDOLOCALIZING, &[]).booleanize())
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
    PROBE.take();
}
