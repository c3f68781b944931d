//! The signals that a timeline has to emit.

use std::sync::Arc;

use clock_host::{Due, EventId, Timestamp};
use godot::obj::InstanceId;
use serde::{Deserialize, Serialize};

use super::boundaries::Boundary;
use super::waits::WaitId;
use crate::values::payload::Payload;

/// What a script scheduled.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event {
    pub(crate) name: String,
    pub(crate) payload: Payload,
}

/// A signal of the clock itself whose moment has come. A handler may save while others of its
/// moment still wait, so these are saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Occasion {
    Event {
        event: Event,
        at: Timestamp,
        id: EventId,
        #[serde(with = "count_as_text")]
        missed: u64,
    },
    /// `name` is that of the season, festival or time of day that starts.
    Boundary { kind: Boundary, name: String },
}

pub(crate) enum Notice {
    Occasion(Occasion),
    StageChanged {
        component: InstanceId,
        stage: Arc<str>,
    },
    WaitEnded(WaitId),
}

impl From<Due<Event>> for Occasion {
    fn from(due: Due<Event>) -> Self {
        Self::Event {
            at: due.at(),
            id: due.id(),
            missed: due.missed(),
            event: due.into_payload(),
        }
    }
}

/// Godot's JSON would turn a number into a float.
pub(super) mod count_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(count: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(count)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}
