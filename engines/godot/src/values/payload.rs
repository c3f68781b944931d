//! An event's payload, which is held as bytes so that it is the same before and after a save.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::{bytes_to_var, var_to_bytes};
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::data::Walk;
use super::wrong_type;
use crate::fault::{Fault, Outcome};

/// An argument of any type that may be left out, and is then null.
#[derive(Clone, Debug, Default)]
pub struct AnyValue(pub(crate) Variant);

impl GodotConvert for AnyValue {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for AnyValue {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for AnyValue {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }
}

// SAFETY: godot-rust asks this of a default, which all calls share. The only default is null.
unsafe impl GodotImmutable for AnyValue {}

/// What `var_to_bytes` gives, or nothing for null. A save holds it in Base64, since Godot's JSON
/// would round integers and turn vectors into text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Payload(Arc<[u8]>);

impl Payload {
    pub(crate) fn new(value: &Variant) -> Outcome<Self> {
        if value.is_nil() {
            return Ok(Self::default());
        }
        check_plain(value, 0, &mut Walk::default()).map_err(|fault| fault.within("the payload"))?;
        Ok(Self(var_to_bytes(value).as_slice().into()))
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.0.len()
    }

    /// Makes a new copy of the value. It never makes an object.
    pub(crate) fn value(&self) -> Variant {
        if self.0.is_empty() {
            return Variant::nil();
        }
        bytes_to_var(&PackedByteArray::from(&*self.0))
    }
}

/// Refuses what would mean nothing in the next run of the game.
fn check_plain(value: &Variant, depth: usize, walk: &mut Walk) -> Outcome {
    walk.visit(depth)?;
    match value.get_type() {
        VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => {
            Err(wrong_type(
                value,
                "plain data that can be saved, such as a name or an id",
            ))
        }
        VariantType::ARRAY => value
            .to::<AnyArray>()
            .iter_shared()
            .try_for_each(|item| check_plain(&item, depth + 1, walk)),
        VariantType::DICTIONARY => {
            for (key, entry) in value.to::<AnyDictionary>().iter_shared() {
                check_plain(&key, depth + 1, walk)?;
                check_plain(&entry, depth + 1, walk)?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

impl From<Payload> for String {
    fn from(payload: Payload) -> Self {
        STANDARD.encode(payload.0)
    }
}

impl TryFrom<String> for Payload {
    type Error = Fault;

    fn try_from(text: String) -> Outcome<Self> {
        let damaged = || Fault::data("an event's payload is damaged");
        let payload = Self(STANDARD.decode(text).map_err(|_| damaged())?.into());
        // Godot gives null for bytes that it cannot read.
        if !payload.0.is_empty() && payload.value().is_nil() {
            return Err(damaged());
        }
        Ok(payload)
    }
}
