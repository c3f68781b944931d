//! An event's payload, which is the same before and after a save.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::{bytes_to_var, var_to_bytes};
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::data::Walk;
use super::engine_text::read_text;
use super::wrong_type;
use crate::fault::{Fault, Outcome};

/// What `var_to_bytes` puts before an integer of 32 bits.
const SMALL_INT: [u8; 4] = [2, 0, 0, 0];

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

/// A save holds what `var_to_bytes` gives, or nothing for null, in Base64. Godot's JSON would round
/// integers and turn vectors into text.
#[derive(Clone, Debug, Default)]
pub(crate) enum Payload {
    #[default]
    Null,
    // The commonest kinds are held as they are, since encoding is slow and cannot change them.
    Int(i64),
    Cell(Vector2i),
    Text(GString),
    Name(StringName),
    Encoded(Arc<[u8]>),
}

impl Payload {
    pub(crate) fn new(value: &Variant) -> Outcome<Self> {
        if let Some(payload) = Self::simple(value) {
            return Ok(payload);
        }
        check_plain(value, 0, &mut Walk::default()).map_err(|fault| fault.within("the payload"))?;
        Ok(Self::Encoded(var_to_bytes(value).as_slice().into()))
    }

    fn simple(value: &Variant) -> Option<Self> {
        // Godot drops a byte order mark from the start of the text that it decodes.
        let is_kept = |text: &GString| text.chars().first() != Some(&'\u{feff}');
        Some(match value.get_type() {
            VariantType::NIL => Self::Null,
            VariantType::INT => Self::Int(value.to()),
            VariantType::VECTOR2I => Self::Cell(value.to()),
            VariantType::STRING => Self::Text(Some(value.to()).filter(is_kept)?),
            VariantType::STRING_NAME if is_kept(&value.stringify()) => Self::Name(value.to()),
            _ => return None,
        })
    }

    fn with_bytes<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Null => read(&[]),
            Self::Encoded(bytes) => read(bytes),
            Self::Int(number) if let Ok(small) = i32::try_from(*number) => {
                read([SMALL_INT, small.to_le_bytes()].as_flattened())
            }
            _ => read(var_to_bytes(&self.value()).as_slice()),
        }
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.with_bytes(<[u8]>::len)
    }

    /// Makes a new copy of the value. It never makes an object.
    pub(crate) fn value(&self) -> Variant {
        match self {
            Self::Null => Variant::nil(),
            Self::Int(number) => number.to_variant(),
            Self::Cell(cell) => cell.to_variant(),
            Self::Text(text) => text.to_variant(),
            Self::Name(name) => name.to_variant(),
            Self::Encoded(bytes) => bytes_to_var(&PackedByteArray::from(&**bytes)),
        }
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

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.with_bytes(|bytes| STANDARD.encode(bytes)))
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_text(deserializer, Self::from_base64)
    }
}

impl Payload {
    fn from_base64(text: &str) -> Outcome<Self> {
        let damaged = || Fault::data("an event's payload is damaged");
        let bytes = STANDARD.decode(text).map_err(|_| damaged())?;
        if bytes.is_empty() {
            return Ok(Self::Null);
        }
        if let ([SMALL_INT, small], []) = bytes.as_chunks() {
            return Ok(Self::Int(i32::from_le_bytes(*small).into()));
        }
        let value = bytes_to_var(&PackedByteArray::from(&*bytes));
        // Godot gives null for bytes that it cannot read.
        if value.is_nil() {
            return Err(damaged());
        }
        Ok(Self::simple(&value).unwrap_or_else(|| Self::Encoded(bytes.into())))
    }
}
