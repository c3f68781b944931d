//! Saves of a scope.

use alloc::vec::Vec;

use clock_core::__private::effects::Running;
use clock_core::__private::save::{End, Wide, read_versioned};
use clock_core::{Micros, Rate, TimeData};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{check_counter, check_ids};
use crate::scope::TimeScope;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum ScopeSave {
    V1(ScopeV1),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScopeV1 {
    time_scale: Rate,
    next_id: Wide<u64>,
    paused: bool,
    engine_rate: Rate,
    pace: Rate,
    delta: Micros,
    time: Micros,
    carry: Wide<u64>,
    real: TimeData,
    effects: Vec<Running>,
    in_force: Vec<Running>,
    end: End,
}

impl Serialize for TimeScope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ScopeSave::V1(ScopeV1 {
            time_scale: self.time_scale,
            next_id: Wide(self.last_id.unsigned_abs() + 1),
            paused: self.is_paused,
            engine_rate: self.engine_rate,
            pace: self.pace,
            delta: self.delta,
            time: self.time,
            carry: Wide(self.carry),
            real: self.real.clone(),
            effects: self.effects.clone(),
            in_force: self.in_force.clone(),
            end: End::default(),
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimeScope {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ScopeSave::V1(mut save) = read_versioned(deserializer)?;
        let Wide(next_id) = save.next_id;
        check_counter("next_id", next_id)?;
        save.effects.sort_by_key(Running::id);
        let ids = save.effects.iter().map(|it| it.id().as_i64() as u64);
        check_ids("effect", ids, next_id)?;
        let fault = if next_id == 0 {
            "next_id is 0, but must be at least 1"
        } else if save.effects.len() > Self::MAX_EFFECTS {
            "effects has more entries than a scope may have"
        } else if save.delta.is_negative() || save.delta > save.time {
            "delta must be from 0 to time"
        } else {
            let scope = Self {
                time_scale: save.time_scale,
                effects: save.effects,
                last_id: next_id as i64 - 1,
                is_paused: save.paused,
                real: save.real,
                in_force: save.in_force,
                engine_rate: save.engine_rate,
                pace: save.pace,
                delta: save.delta,
                time: save.time,
                carry: save.carry.0,
            };
            let peak = scope.check_peak(scope.time_scale);
            return peak.map(|()| scope).map_err(de::Error::custom);
        };
        Err(de::Error::custom(fault))
    }
}
