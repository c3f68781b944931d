//! How many handlers the present event has. A save in one of them may miss the others.
//!
//! Listing connections takes longer than emitting to them, so that is left until a save asks.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::connections;
use super::emission::{Emission, Source};

/// The handlers of one signal.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    Counted(usize),
    ConnectedTo(InstanceId, &'static str),
}

impl Audience {
    pub(crate) const NONE: Self = Self::Counted(0);

    pub(crate) fn size(self) -> usize {
        match self {
            Self::Counted(count) => count,
            Self::ConnectedTo(object, signal) => connections::list(object, signal).len(),
        }
    }
}

/// The names of the signals that one run of the loop has found nothing awaiting.
#[derive(Default)]
pub(crate) struct Unawaited(Vec<&'static str>);

impl Unawaited {
    /// Godot disconnects an `await` before it calls any handler, so those are counted beforehand.
    pub(crate) fn audience_of(&mut self, emission: &Emission) -> Audience {
        let (object, signal) = match emission.source {
            Source::Clock(object, signal) | Source::Object(object, signal) => (object, signal),
            Source::Wait(ref wait) => return Audience::Counted(wait.waiter_count()),
            Source::Timer(_) => return Audience::Counted(1),
        };
        if !self.0.contains(&signal) {
            let connections = connections::list(object, signal);
            if connections.iter_shared().any(|it| is_one_shot(&it)) {
                return Audience::Counted(connections.len());
            }
            self.0.push(signal);
        }
        Audience::ConnectedTo(object, signal)
    }
}

fn is_one_shot(connection: &VarDictionary) -> bool {
    let flags = connection.get("flags").and_then(|it| it.try_to().ok());
    flags.is_some_and(|flags: ConnectFlags| flags.is_set(ConnectFlags::ONE_SHOT))
}
