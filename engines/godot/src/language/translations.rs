//! Godot's translations as a catalog of a calendar's words.
//!
//! Godot tells nobody when a translation is added or edited, so no word is kept between calls.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard};

use clock_host::Catalog;
use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

use super::server::Server;
use crate::values::names::name;
use crate::values::{locked, to_utf8};

/// For how many calls a game that had translations is not asked again whether it has any. If they
/// have gone meanwhile, the lookups just find nothing.
const CALLS_OF_TRUST: u32 = 100;

/// Godot fills its caches of locales and plural rules in a lookup, with no lock of its own.
static LOOKING_UP: Mutex<()> = Mutex::new(());

thread_local! {
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
    static TRUSTED_CALLS: Cell<u32> = const { Cell::new(0) };
}

fn has_translations(server: &Server) -> bool {
    let left = (TRUSTED_CALLS.get().checked_sub(1))
        .or_else(|| server.has_translations().then_some(CALLS_OF_TRUST));
    TRUSTED_CALLS.set(left.unwrap_or(0));
    left.is_some()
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
pub(crate) struct Translations(Option<Source>);

/// There is none if nothing is to be translated.
struct Source {
    server: Rc<Server>,
    has_translations: bool,
    is_pseudolocalizing: OnceCell<bool>,
    of_locale: OnceCell<Vec<Variant>>,
}

impl Translations {
    pub(crate) fn if_wanted(is_wanted: bool) -> Self {
        let server = is_wanted.then(Server::get).flatten();
        Self(server.map(|server| Source {
            has_translations: has_translations(&server),
            is_pseudolocalizing: OnceCell::new(),
            of_locale: OnceCell::new(),
            server,
        }))
    }

    /// Returns the translation of a pattern. In a game with no translations, pseudolocalization
    /// reaches only its words.
    pub(super) fn look_up_pattern(&self, pattern: &str, context: &str) -> Option<GString> {
        let source = self.0.as_ref().filter(|it| it.has_translations)?;
        let found = self.look_up(pattern, context)?;
        (!source.is_pseudolocalizing() || source.server.has_translations()).then_some(found)
    }

    pub(super) fn is_pseudolocalizing(&self) -> bool {
        self.0.as_ref().is_some_and(Source::is_pseudolocalizing)
    }

    fn source(&self) -> Option<&Source> {
        (self.0.as_ref()).filter(|it| it.has_translations || it.is_pseudolocalizing())
    }

    /// Returns the translation of `text`, if there is one.
    pub(crate) fn look_up(&self, text: &str, context: &str) -> Option<GString> {
        let source = self.source().filter(|_| !text.is_empty())?;
        // A short name that stays as it is must not be cut from the translated full name.
        let is_short = context.starts_with("short ");
        let (own, context, none) = (name(text), name(context), StringName::default);
        let _turn = Turn::take();
        let has_entry = |context: &_| (source.server).has_entry(source.of_locale(), &own, context);
        // Any object's `tr` will do.
        let engine = Engine::singleton();
        let engine: &Object = &engine;
        let in_context = engine.tr_ex(&own).context(&context).done();
        let plain = engine.tr(&own);
        Some(match (in_context == text, plain == text) {
            (true, true) if !(is_short && (has_entry(&context) || has_entry(&none()))) => {
                return None;
            }
            (_, true) => in_context,
            _ if in_context == plain || has_entry(&context) => in_context,
            (true, false) => plain,
            // The entry with the context is the fallback locale's.
            (false, false) if has_entry(&none()) => plain,
            (false, false) => in_context,
        })
    }
}

impl Source {
    fn is_pseudolocalizing(&self) -> bool {
        *(self.is_pseudolocalizing).get_or_init(|| self.server.is_pseudolocalizing())
    }

    /// The translations of the locale itself.
    fn of_locale(&self) -> &[Variant] {
        (self.of_locale).get_or_init(|| self.server.translations_of_locale())
    }

    /// Finds how the locale, or else its fallback, holds a text that has a plural.
    fn plural_entry<'a>(&self, forms: [&str; 2], context: &'a str) -> Option<PluralEntry<'a>> {
        let [one, several] = forms.map(name);
        let among = |translations: &[Variant]| {
            [context, ""].into_iter().find_map(|context| {
                let has = |text| self.server.has_entry(translations, text, &name(context));
                if has(&several) {
                    return Some(PluralEntry::Rows);
                }
                has(&one).then_some(PluralEntry::Forms { context })
            })
        };
        among(self.of_locale()).or_else(|| among(&self.server.translations_of_fallback()))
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
        self.look_up(text, context).as_ref().map(to_utf8)
    }

    fn find_plural(&self, one: &str, several: &str, count: u64, context: &str) -> Option<String> {
        let source = self.source()?;
        let english = if count == 1 { one } else { several };
        let _turn = Turn::take();
        let contexts = match source.plural_entry([one, several], context) {
            Some(PluralEntry::Forms { context }) => vec![context],
            // Before Godot 4.6, it may be in a translation that could not be had.
            None if source.is_pseudolocalizing() || self.find(several, context).is_none() => {
                vec![context, ""]
            }
            Some(PluralEntry::Rows) | None => return self.find(english, context),
        };
        // Plural rules go by the last digits.
        let count = i32::try_from(count).unwrap_or((count % 1_000_000 + 1_000_000) as i32);
        let engine = Engine::singleton();
        let mut forms = contexts.into_iter().map(|context| {
            let (one, several, context) = (name(one), name(several), name(context));
            let form = engine.tr_n_ex(&one, &several, count).context(&context);
            form.done().to_string()
        });
        forms.find(|form| form != english)
    }
}
