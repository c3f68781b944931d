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
use crate::memo::name;
use crate::values::locked;

/// For how many calls a game that had translations is not asked again whether it has any. If they
/// have gone meanwhile, the lookups just find nothing.
const CALLS_OF_TRUST: u32 = 100;

/// Godot fills its caches of locales and plural rules in a lookup, with no lock of its own.
static LOOKING_UP: Mutex<()> = Mutex::new(());

thread_local! {
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
    static TRUSTED_CALLS: Cell<u32> = const { Cell::new(0) };
}

fn may_translate(server: &Server) -> bool {
    let left = TRUSTED_CALLS.get().checked_sub(1).or_else(|| {
        (server.has_translations() || server.is_pseudolocalizing()).then_some(CALLS_OF_TRUST)
    });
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
    /// Any object's `tr` will do.
    engine: Gd<Engine>,
    server: Rc<Server>,
    of_locale: OnceCell<Vec<Variant>>,
}

impl Translations {
    pub(crate) fn if_wanted(is_wanted: bool) -> Self {
        let server = is_wanted.then(Server::get).flatten();
        Self(server.filter(|it| may_translate(it)).map(|server| Source {
            engine: Engine::singleton(),
            server,
            of_locale: OnceCell::new(),
        }))
    }

    /// Returns the translation of `text`, if there is one.
    pub(crate) fn look_up(&self, text: &str, context: &str) -> Option<GString> {
        let source = self.0.as_ref().filter(|_| !text.is_empty())?;
        // A short name that stays as it is must not be cut from the translated full name.
        let is_short = context.starts_with("short ");
        let (own, context, none) = (name(text), name(context), StringName::default);
        let _turn = Turn::take();
        let has_entry = |context: &_| (source.server).has_entry(source.of_locale(), &own, context);
        let in_context = source.engine.tr_ex(&own).context(&context).done();
        let plain = source.engine.tr(&own);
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
        Some(self.look_up(text, context)?.chars().iter().collect())
    }

    fn find_plural(&self, one: &str, several: &str, count: u64, context: &str) -> Option<String> {
        let source = self.0.as_ref()?;
        let english = if count == 1 { one } else { several };
        let _turn = Turn::take();
        let contexts = match source.plural_entry([one, several], context) {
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
            let (one, several, context) = (name(one), name(several), name(context));
            let form = source
                .engine
                .tr_n_ex(&one, &several, count)
                .context(&context);
            form.done().to_string()
        });
        forms.find(|form| form != english)
    }
}

pub(super) fn is_pseudolocalizing() -> bool {
    Server::get().is_some_and(|server| server.is_pseudolocalizing())
}
