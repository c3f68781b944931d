//! Saves of ages.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::require;
use super::v1::ScalerV1;
use super::version::read_versioned;
use crate::age::Age;
use crate::micros::Micros;
use crate::timestamp::Timestamp;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum AgeSave {
    V1(AgeV1),
}

/// Frozen, like the structs in `v1`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AgeV1 {
    last_change: Timestamp,
    grown: Micros,
    scaler: ScalerV1,
}

impl Serialize for Age {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AgeSave::V1(AgeV1 {
            last_change: self.last_change,
            grown: self.grown,
            scaler: ScalerV1::save(&self.scaler),
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Age {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AgeSave::V1(save) = read_versioned(deserializer)?;
        require(!save.grown.is_negative(), "grown", save.grown, "at least 0")?;
        Ok(Self {
            last_change: save.last_change,
            grown: save.grown,
            scaler: save.scaler.load()?,
        })
    }
}
