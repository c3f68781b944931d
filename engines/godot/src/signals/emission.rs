//! A signal that is ready to be emitted.

use godot::prelude::*;

use super::connections;
use crate::keeper::signal_cues::Timer;
use crate::keeper::waits::WaitSignal;
use crate::values::names::name;

pub(super) enum Source {
    Clock(InstanceId, &'static str),
    Object(InstanceId, &'static str),
    Wait(WaitSignal),
    Timer(Timer),
}

pub(crate) struct Emission {
    pub(super) source: Source,
    pub(super) arguments: Vec<Variant>,
}

impl Emission {
    pub(crate) fn new(object: InstanceId, name: &'static str, arguments: &[Variant]) -> Self {
        Source::Object(object, name).with(arguments.to_vec())
    }

    pub(crate) fn step((component, step): (InstanceId, String)) -> Self {
        Source::Object(component, "step_changed").with(vec![step.to_variant()])
    }

    /// Nothing may be bound or locked. The object may have been freed.
    pub(crate) fn emit(self) {
        match self.source {
            Source::Clock(clock, signal) => connections::emit(clock, signal, &self.arguments),
            Source::Object(object, signal) => {
                if let Ok(mut object) = Gd::<Object>::try_from_instance_id(object) {
                    object.emit_signal(&name(signal), &self.arguments);
                }
            }
            Source::Wait(wait) => wait.end(&self.arguments),
            Source::Timer(timer) => timer.ring(),
        }
    }
}

impl Source {
    pub(super) const fn with(self, arguments: Vec<Variant>) -> Emission {
        Emission {
            source: self,
            arguments,
        }
    }
}
