//! Saves of frames, and of the record of time away.

use core::time::Duration;

use clock_core::__private::save::{Whole, Wide, read_versioned};
use clock_core::{Micros, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::host::clock_table::ClockId;
use crate::host::drive_report::DriveReport;
use crate::host::frame::{Frame, Source};
use crate::host::last_seen::LastSeen;

/// Seconds and nanoseconds.
#[derive(Serialize, Deserialize)]
pub(super) struct DurationV1(Wide<u64>, Whole<u32>);

impl DurationV1 {
    pub(super) fn save(duration: Duration) -> Self {
        Self(Wide(duration.as_secs()), Whole(duration.subsec_nanos()))
    }

    pub(super) fn load<E: de::Error>(self, key: &str) -> Result<Duration, E> {
        match self {
            Self(Wide(secs), Whole(nanos @ ..1_000_000_000)) => Ok(Duration::new(secs, nanos)),
            Self(_, Whole(nanos)) => Err(E::custom(format_args!(
                "{key} has {nanos} nanoseconds, but must have under a second of them"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Source", rename_all = "snake_case")]
enum SourceV1 {
    Engine,
    Absence,
    Host,
    Until(ClockId, Timestamp),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FrameV1 {
    #[serde(with = "SourceV1")]
    source: Source,
    left: DurationV1,
    ended: bool,
    advanced: bool,
    delta: Micros,
    dropped: DurationV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum FrameSave {
    V1(FrameV1),
}

impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = FrameV1 {
            source: self.source,
            left: DurationV1::save(self.left),
            ended: self.has_ended,
            advanced: self.report.advanced,
            delta: self.report.delta,
            dropped: DurationV1::save(self.report.dropped),
        };
        FrameSave::V1(save).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let FrameSave::V1(save) = read_versioned(deserializer)?;
        let left = save.left.load("left")?;
        let refuse = |fault: &str| Err(de::Error::custom(format_args!("the frame {fault}")));
        if !left.is_zero() && (save.ended || !save.advanced) {
            return refuse("has time left, though it has ended or was never to run");
        }
        if !left
            .as_nanos()
            .is_multiple_of(save.source.tick().as_nanos())
        {
            return refuse("has part of a microsecond of the host's time left");
        }
        if save.delta.is_negative() {
            return refuse("has a negative delta");
        }
        let report = DriveReport {
            advanced: save.advanced,
            delta: save.delta,
            dropped: save.dropped.load("dropped")?,
        };
        Ok(Self {
            source: save.source,
            left,
            report,
            has_ended: save.ended,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum LastSeenSave {
    V1(DurationV1),
}

impl Serialize for LastSeen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LastSeenSave::V1(DurationV1::save(self.0)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LastSeen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let LastSeenSave::V1(save) = read_versioned(deserializer)?;
        save.load("the time last seen").map(Self)
    }
}
