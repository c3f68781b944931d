//! Godot's `TranslationServer`, called by name, since godot-rust's small set of classes lacks it.

use std::cell::RefCell;
use std::rc::Rc;

use godot::builtin::AnyArray;
use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::obj::Singleton;
use godot::prelude::*;

use crate::values::names::name;

thread_local! {
    static KEPT: RefCell<Option<Rc<Server>>> = const { RefCell::new(None) };
}

/// The server and the names of its methods, which are kept, since each date needs them.
pub(super) struct Server {
    /// A call through a `Variant` costs less than `Object.call`.
    object: Variant,
    get_loaded_locales: StringName,
    is_pseudolocalization_enabled: StringName,
    get_locale: StringName,
    get_message: StringName,
    /// Godot has it from 4.6.
    find_translations: Option<StringName>,
}

impl Server {
    pub(super) fn get() -> Option<Rc<Self>> {
        // Only the main thread's could be let go of before the engine stops.
        if !is_main_thread() {
            return Self::find();
        }
        KEPT.with_borrow_mut(|kept| {
            if kept.is_none() {
                *kept = Self::find();
            }
            kept.clone()
        })
    }

    fn find() -> Option<Rc<Self>> {
        let object = Engine::singleton().get_singleton(&name("TranslationServer"))?;
        Some(Rc::new(Self {
            get_loaded_locales: name("get_loaded_locales"),
            is_pseudolocalization_enabled: name("is_pseudolocalization_enabled"),
            get_locale: name("get_locale"),
            get_message: name("get_message"),
            find_translations: Some(name("find_translations")).filter(|it| object.has_method(it)),
            object: object.to_variant(),
        }))
    }

    pub(super) fn has_translations(&self) -> bool {
        self.object.call(&self.get_loaded_locales, &[]).booleanize()
    }

    pub(super) fn is_pseudolocalizing(&self) -> bool {
        (self.object.call(&self.is_pseudolocalization_enabled, &[])).booleanize()
    }

    pub(super) fn translations_of_locale(&self) -> Vec<Variant> {
        self.translations_of(self.object.call(&self.get_locale, &[]))
    }

    pub(super) fn translations_of_fallback(&self) -> Vec<Variant> {
        let settings = Engine::singleton().get_singleton(&name("ProjectSettings"));
        let locale = settings.map(|it| it.get(&name("internationalization/locale/fallback")));
        (locale.filter(Variant::booleanize)).map_or_else(Vec::new, |it| self.translations_of(it))
    }

    /// Before Godot 4.6, only the translation that fits best can be had.
    fn translations_of(&self, locale: Variant) -> Vec<Variant> {
        let Some(find_translations) = &self.find_translations else {
            let best = self.object.call(&name("get_translation_object"), &[locale]);
            return Vec::from_iter(best.booleanize().then_some(best));
        };
        let all = (self.object).call(find_translations, &[locale, false.to_variant()]);
        (all.try_to::<AnyArray>()).map_or_else(|_| Vec::new(), |it| it.iter_shared().collect())
    }

    /// `tr` cannot tell this, since it gives the same for a missing entry as for one that keeps the
    /// text, and it falls back on another locale.
    pub(super) fn has_entry(
        &self,
        translations: &[Variant],
        text: &StringName,
        context: &StringName,
    ) -> bool {
        let arguments = [text.to_variant(), context.to_variant()];
        // An empty `StringName` is false.
        (translations.iter()).any(|it| it.call(&self.get_message, &arguments).booleanize())
    }
}

pub(crate) fn clear() {
    KEPT.take();
}
