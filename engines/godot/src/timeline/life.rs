//! The saved part of an ageing component.

use std::sync::Arc;

use clock_host::{Age, CalendarUnits, CurrentStage, Micros, Stages, Timestamp};
use serde::{Deserialize, Serialize};

use super::notice::count_as_text;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Life {
    pub(crate) age: Age,
    /// The stage that scripts have been told of.
    known: Option<KnownStage>,
}

/// A stage goes by its name, which outlasts a patch that adds others.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownStage {
    name: Arc<str>,
    #[serde(with = "count_as_text")]
    loops: u64,
}

impl Life {
    pub(super) const fn new(now: Timestamp) -> Self {
        Self {
            age: Age::new(now),
            known: None,
        }
    }

    pub(crate) fn began_by(&self, now: Timestamp) -> bool {
        self.age.last_change() <= now
    }

    pub(crate) fn age_at(&self, now: Timestamp) -> Micros {
        // Its last change is never after its clock's time, so it can only be too large.
        self.age.at(now).unwrap_or(Micros::MAX)
    }

    pub(super) fn stage_at<'a>(
        &self,
        now: Timestamp,
        stages: Option<&'a Stages>,
        units: CalendarUnits,
    ) -> Option<CurrentStage<'a>> {
        stages?.at(self.age_at(now), units).ok()
    }

    pub(super) fn is_known(&self, stage: &CurrentStage<'_>) -> bool {
        let is_same =
            |known: &KnownStage| *known.name == *stage.name() && known.loops == stage.loops();
        self.known.as_ref().is_some_and(is_same)
    }

    pub(super) const fn has_known_stage(&self) -> bool {
        self.known.is_some()
    }

    /// Notes that scripts know of `stage`, and returns its name.
    pub(super) fn make_known(&mut self, stage: &CurrentStage<'_>) -> Arc<str> {
        let name: Arc<str> = stage.name().into();
        self.known = Some(KnownStage {
            name: name.clone(),
            loops: stage.loops(),
        });
        name
    }

    /// Goes along with a clock that jumps, and is no older for it.
    pub(crate) fn follow(&mut self, before: Timestamp, after: Timestamp) {
        // An age that restates itself first has its last change at `before`, so that fits `after`.
        let restated = self.age.add(before, Micros::ZERO);
        if restated
            .and_then(|()| self.age.shift(before, after))
            .is_err()
        {
            self.restart_at(after, Micros::MAX);
        }
    }

    /// Is `age` old at `now`, at the rate that it had.
    pub(super) fn restart_at(&mut self, now: Timestamp, age: Micros) {
        let mut restarted = Age::new(now);
        // Neither can fail at the moment of the last change, with an age that is not negative.
        _ = restarted.set_rate(now, self.age.rate());
        _ = restarted.set(now, age);
        *self = Self {
            age: restarted,
            known: None,
        };
    }
}
