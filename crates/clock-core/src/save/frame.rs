//! Saves of the types that follow frames.

use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::Wide;
use super::parts::{Cap, End};
use super::require;
use super::v1::{EmaV1, NanoScalerV1, ScalerV1, TimeDataV1, TimeStackV1};
use super::version::read_versioned;
use crate::frame::ema::{Ema, VALUE_BITS};
use crate::frame::time_data::TimeData;
use crate::frame::time_stack::TimeStack;
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::nano_scaler::NanoScaler;
use crate::rate::scaler::Scaler;

impl ScalerV1 {
    pub(super) fn save(scaler: &Scaler) -> Self {
        Self {
            rate: scaler.rate(),
            remainder: Wide(scaler.remainder),
            aside: Wide(scaler.aside),
        }
    }

    pub(super) fn load<E: de::Error>(self) -> Result<Scaler, E> {
        let (Wide(remainder), Wide(aside)) = (self.remainder, self.aside);
        // A change of rate can round the carry up to exactly one whole.
        let fits = (remainder, aside) <= (self.rate.denominator(), 0);
        require(
            fits,
            "remainder",
            remainder,
            format_args!("below the denominator of the rate {}", self.rate),
        )?;
        let mut scaler = Scaler::new(self.rate);
        (scaler.remainder, scaler.aside) = (remainder, aside);
        Ok(scaler)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum ScalerSave {
    V1(ScalerV1),
}

impl Serialize for Scaler {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ScalerSave::V1(ScalerV1::save(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Scaler {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ScalerSave::V1(save) = read_versioned(deserializer)?;
        save.load()
    }
}

impl Serialize for NanoScaler {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NanoScalerV1 {
            nanos: self.nanos,
            scaler: ScalerV1::save(&self.scaler),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NanoScaler {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = NanoScalerV1::deserialize(deserializer)?;
        require(save.nanos < 1_000, "nanos", save.nanos, "below 1000")?;
        Ok(Self {
            scaler: save.scaler.load()?,
            nanos: save.nanos,
        })
    }
}

impl EmaV1 {
    fn save(ema: &Ema) -> Self {
        let micros = Micros::from_micros((ema.value >> VALUE_BITS) as i64);
        Self {
            factor: ema.factor,
            fraction: ema.value as u32,
            micros,
        }
    }

    fn load<E: de::Error>(self) -> Result<Ema, E> {
        let is_share = self.factor > Rate::ZERO && self.factor <= Rate::ONE;
        require(is_share, "factor", self.factor, "above 0 and at most 1")?;
        let fits = self.micros < Micros::MAX || self.fraction == 0;
        require(fits, "fraction", self.fraction, "0 at the longest span")?;
        let mut ema = Ema::with_factor(self.factor);
        ema.value = (i128::from(self.micros.as_micros()) << VALUE_BITS) + i128::from(self.fraction);
        Ok(ema)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum EmaSave {
    V1(EmaV1),
}

impl Serialize for Ema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        EmaSave::V1(EmaV1::save(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ema {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let EmaSave::V1(save) = read_versioned(deserializer)?;
        save.load()
    }
}

impl TimeDataV1 {
    fn save(time: &TimeData) -> Self {
        Self {
            frame_count: Wide(time.frame_count),
            time: time.time,
            delta: time.delta,
            unscaled_time: time.unscaled_time,
            unscaled_delta: time.unscaled_delta,
            unscaled_nanos: time.unscaled_nanos,
            paused: time.is_paused,
            float_residue: time.rounder,
            max_delta: Cap::save(time.max_delta),
            time_scale: time.scaler.clone(),
            smoothing: EmaV1::save(&time.smoothed),
        }
    }

    fn load<E: de::Error>(self) -> Result<TimeData, E> {
        for (key, part, total) in [
            ("delta", self.delta, self.time),
            ("unscaled_delta", self.unscaled_delta, self.unscaled_time),
            ("smoothing", self.smoothing.micros, self.unscaled_time),
        ] {
            require(
                (Micros::ZERO..=total).contains(&part),
                key,
                part,
                format_args!("from 0 to its total, {total}"),
            )?;
        }
        require(
            self.unscaled_nanos < 1_000,
            "unscaled_nanos",
            self.unscaled_nanos,
            "below 1000",
        )?;
        Ok(TimeData {
            rounder: self.float_residue,
            max_delta: self.max_delta.load()?,
            scaler: self.time_scale,
            smoothed: self.smoothing.load()?,
            is_paused: self.paused,
            frame_count: self.frame_count.0,
            delta: self.delta,
            time: self.time,
            unscaled_delta: self.unscaled_delta,
            unscaled_time: self.unscaled_time,
            unscaled_nanos: self.unscaled_nanos,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum TimeDataSave {
    V1(TimeDataV1),
}

impl Serialize for TimeData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TimeDataSave::V1(TimeDataV1::save(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimeData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let TimeDataSave::V1(save) = read_versioned(deserializer)?;
        save.load()
    }
}

/// The contexts in use, base first. Reading fills a stack directly, since there is no allocator for
/// a list.
struct Contexts<S>(S);

impl<const N: usize> Serialize for Contexts<&TimeStack<N>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.contexts().iter().map(TimeDataV1::save))
    }
}

impl<'de, const N: usize> Deserialize<'de> for Contexts<TimeStack<N>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(TimeStack::new()))
    }
}

impl<'de, const N: usize> Visitor<'de> for Contexts<TimeStack<N>> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1 to {N} time contexts")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        let base: TimeDataV1 = list
            .next_element()?
            .ok_or_else(|| de::Error::invalid_length(0, &self))?;
        *self.0.top_mut() = base.load()?;
        while let Some(context) = list.next_element::<TimeDataV1>()? {
            self.0
                .push(context.load()?)
                .map_err(|_| de::Error::invalid_length(N + 1, &self))?;
        }
        Ok(self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum TimeStackSave<C> {
    V1(TimeStackV1<C>),
}

impl<const N: usize> Serialize for TimeStack<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TimeStackSave::V1(TimeStackV1 {
            contexts: Contexts(self),
            end: End {},
        })
        .serialize(serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for TimeStack<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let TimeStackSave::V1(save) =
            read_versioned::<TimeStackSave<Contexts<Self>>, D>(deserializer)?;
        Ok(save.contexts.0)
    }
}
