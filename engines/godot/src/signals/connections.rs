//! What is connected to a signal, and the clocks' own signals, which are kept at hand.
//!
//! `Object.get_signal_connection_list` goes through every connection of the object, and so through
//! all its waits. A `Signal` looks at its own alone.

use std::cell::RefCell;
use std::rc::Rc;

use godot::init::GdextBuild;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::values::names::name;

/// Each signal is in a `Variant`, whose methods Godot calls without finding the object's class.
struct Kept {
    signals: FxHashMap<(InstanceId, &'static str), Rc<Variant>>,
    emit: Rc<StringName>,
    /// Godot 4.3 lacks this method.
    has_connections: Option<StringName>,
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

impl Kept {
    fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        KEPT.with_borrow_mut(|kept| work(kept.get_or_insert_with(Self::new)))
    }

    fn new() -> Self {
        Self {
            signals: FxHashMap::default(),
            emit: Rc::new("emit".into()),
            has_connections: GdextBuild::since_api("4.4").then(|| "has_connections".into()),
        }
    }

    fn signal(&mut self, clock: InstanceId, signal: &'static str) -> Option<Rc<Variant>> {
        if let Some(kept) = self.signals.get(&(clock, signal)) {
            return Some(kept.clone());
        }
        if self.signals.len() == self.signals.capacity() {
            self.signals.retain(|(clock, _), _| clock.lookup_validity());
            self.signals.reserve(self.signals.len());
        }
        let made = Rc::new(signal_of(clock, signal)?.to_variant());
        self.signals.insert((clock, signal), made.clone());
        Some(made)
    }
}

fn signal_of(object: InstanceId, signal: &'static str) -> Option<Signal> {
    let object = Gd::<Object>::try_from_instance_id(object).ok()?;
    Some(Signal::from_object_signal(&object, &name(signal)))
}

pub(super) fn list(object: InstanceId, signal: &'static str) -> Array<VarDictionary> {
    (signal_of(object, signal).map(|it| it.connections())).unwrap_or_default()
}

pub(super) fn is_heard(clock: InstanceId, signal: &'static str) -> bool {
    Kept::with(|kept| {
        // A clock may be going, and Godot reports a question about one that has gone.
        let signal = kept
            .signal(clock, signal)
            .filter(|_| clock.lookup_validity());
        signal.is_some_and(|signal| match &kept.has_connections {
            Some(method) => signal.call(method, &[]).booleanize(),
            None => !signal.to::<Signal>().connections().is_empty(),
        })
    })
}

pub(super) fn emit(clock: InstanceId, signal: &'static str, arguments: &[Variant]) {
    let found = Kept::with(|kept| Some((kept.signal(clock, signal)?, kept.emit.clone())));
    if let Some((signal, emit)) = found {
        signal.call(&*emit, arguments);
    }
}

/// Lets go of this thread's signals while the engine still runs.
pub(crate) fn clear() {
    KEPT.take();
}
