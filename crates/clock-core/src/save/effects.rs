//! Saves of speed effects.

use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::Wide;
use super::parts::End;
use super::require;
use super::v1::{EffectV1, HoldV1, RunningEffectV1, ScalerV1, SpeedEffectsV1};
use super::version::read_versioned;
use crate::effects::SpeedEffects;
use crate::effects::effect::Effect;
use crate::effects::running::{EffectId, Running};
use crate::micros::Micros;

impl Serialize for EffectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Wide(self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EffectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Wide::deserialize(deserializer).map(|Wide(id)| Self(id))
    }
}

impl EffectV1 {
    fn save(effect: &Effect) -> Self {
        Self {
            rate: effect.rate,
            ramp: effect.ramp,
            ease_in: effect.ease_in,
            ease_out: effect.ease_out,
            hold: effect.hold.map_or(HoldV1::UntilReleased, HoldV1::For),
        }
    }

    fn load<E: de::Error>(self) -> Result<Effect, E> {
        let effect = Effect {
            rate: self.rate,
            ramp: self.ramp,
            ease_in: self.ease_in,
            ease_out: self.ease_out,
            hold: match self.hold {
                HoldV1::UntilReleased => None,
                HoldV1::For(span) => Some(span),
            },
        };
        effect.check().map_err(E::custom)?;
        Ok(effect)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum EffectSave {
    V1(EffectV1),
}

/// An effect with a span that cannot be added is refused here too, since it would not load.
impl Serialize for Effect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.check().map_err(serde::ser::Error::custom)?;
        EffectSave::V1(EffectV1::save(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Effect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let EffectSave::V1(save) = read_versioned(deserializer)?;
        save.load()
    }
}

impl RunningEffectV1 {
    fn save(running: &Running) -> Self {
        Self {
            id: running.id,
            elapsed: Wide(running.elapsed),
            released: running.is_released,
            effect: EffectV1::save(&running.effect),
        }
    }

    fn load<E: de::Error>(self) -> Result<Running, E> {
        let (effect, Wide(elapsed)) = (self.effect.load()?, self.elapsed);
        let running = Running {
            id: self.id,
            effect,
            elapsed,
            is_released: self.released,
        };
        let is_within = match effect.hold {
            Some(_) => !running.is_over(),
            None => elapsed <= effect.ease_in.as_micros().unsigned_abs(),
        };
        require(is_within, "elapsed", elapsed, "within the effect's spans")?;
        let only_eases_out = effect.ease_in == Micros::ZERO && effect.hold == Some(Micros::ZERO);
        require(
            only_eases_out || !self.released,
            "released",
            self.released,
            "false for an effect with an ease_in or a hold",
        )?;
        Ok(running)
    }
}

impl Serialize for Running {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RunningEffectV1::save(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Running {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RunningEffectV1::deserialize(deserializer)?.load()
    }
}

/// The running effects, oldest first. Reading fills a stack directly, since there is no allocator
/// for a list.
struct Effects<S>(S);

impl<const N: usize> Serialize for Effects<&SpeedEffects<N>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first, and the iterator does not know it.
        let mut list = serializer.serialize_seq(Some(self.0.running().count()))?;
        for running in self.0.running() {
            list.serialize_element(running)?;
        }
        list.end()
    }
}

impl<'de, const N: usize> Deserialize<'de> for Effects<SpeedEffects<N>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(SpeedEffects::new()))
    }
}

impl<'de, const N: usize> Visitor<'de> for Effects<SpeedEffects<N>> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at most {N} speed effects")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(save) = list.next_element::<RunningEffectV1>()? {
            if self.0.len() == N {
                return Err(de::Error::invalid_length(N + 1, &self));
            }
            let is_newest = self.0.running().all(|earlier| earlier.id < save.id);
            require(is_newest, "id", save.id.0, "above the id before it")?;
            self.0.push(save.load()?).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum SpeedEffectsSave<L> {
    #[serde(skip_serializing)]
    V1(SpeedEffectsV1<L>),
    V2(SpeedEffectsV2<L>),
}

/// Frozen, like the structs in `v1`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SpeedEffectsV2<L> {
    /// For how long hit-stops that have no slot hold time still.
    merged_stop: Micros,
    state: SpeedEffectsV1<L>,
}

impl<const N: usize> Serialize for SpeedEffects<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = SpeedEffectsV1 {
            next_id: Wide(self.next_id),
            effects: Effects(self),
            scaler: ScalerV1::save(&self.scaler),
            end: End {},
        };
        let merged_stop = Micros::from_micros(self.merged_stop as i64);
        SpeedEffectsSave::V2(SpeedEffectsV2 { merged_stop, state }).serialize(serializer)
    }
}

/// A save loads into any `N` that has room for its effects.
impl<'de, const N: usize> Deserialize<'de> for SpeedEffects<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (save, stop) = match read_versioned::<SpeedEffectsSave<Effects<Self>>, D>(deserializer)?
        {
            SpeedEffectsSave::V1(state) => (state, Micros::ZERO),
            SpeedEffectsSave::V2(save) => (save.state, save.merged_stop),
        };
        let (Effects(mut effects), Wide(next_id)) = (save.effects, save.next_id);
        require(!stop.is_negative(), "merged_stop", stop, "at least 0")?;
        effects.merged_stop = stop.as_micros().unsigned_abs();
        let is_unused = effects.running().all(|running| running.id.0 < next_id);
        require(is_unused, "next_id", next_id, "above every effect's id")?;
        let (rate, product) = (save.scaler.rate, effects.product());
        require(
            rate == product,
            "the scaler's rate",
            rate,
            format_args!("the product of the effects' rates, {product}"),
        )?;
        effects.next_id = next_id;
        effects.scaler = save.scaler.load()?;
        effects.refresh();
        Ok(effects)
    }
}
