//! The save of vsync snapping.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::numbers::Wide;
use super::require;
use super::v1::VsyncSnapV1;
use super::version::read_versioned;
use crate::frame::vsync::{MAX_OWED_NANOS, VsyncSnap};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum VsyncSnapSave {
    V1(VsyncSnapV1),
}

impl Serialize for VsyncSnap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VsyncSnapSave::V1(VsyncSnapV1 {
            owed_nanos: Wide(self.owed_nanos),
            phase: Wide(self.phase),
            float_residue: self.rounder,
            refresh_rate: self.refresh_rate,
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VsyncSnap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let VsyncSnapSave::V1(save) = read_versioned(deserializer)?;
        let fresh = Self::new(save.refresh_rate).map_err(de::Error::custom)?;
        let (Wide(phase), Wide(owed_nanos)) = (save.phase, save.owed_nanos);
        require(
            phase < save.refresh_rate.numerator(),
            "phase",
            phase,
            "below the refresh rate's numerator",
        )?;
        require(
            (-MAX_OWED_NANOS..=MAX_OWED_NANOS).contains(&owed_nanos),
            "owed_nanos",
            owed_nanos,
            format_args!("within {MAX_OWED_NANOS} of 0"),
        )?;
        Ok(Self {
            rounder: save.float_residue,
            phase,
            owed_nanos,
            ..fresh
        })
    }
}
