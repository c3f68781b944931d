//! The basic formats, and the further ones in which every save must be whole.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use crate::basic_formats::Format as Basic;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Basic(Basic),
    Bincode,
    NamedMessagePack,
    PositionalMessagePack,
    Cbor,
}

impl Format {
    /// Those in which serde's tags, `flatten` and `untagged` work.
    pub const SELF_DESCRIBING: [Self; 6] = [
        Self::Basic(Basic::Json),
        Self::Basic(Basic::Ron),
        Self::Basic(Basic::Toml),
        Self::NamedMessagePack,
        Self::PositionalMessagePack,
        Self::Cbor,
    ];

    pub fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Basic(format) => format.save(value),
            Self::Bincode => bincode::serialize(value).unwrap(),
            Self::NamedMessagePack => rmp_serde::to_vec_named(value).unwrap(),
            Self::PositionalMessagePack => rmp_serde::to_vec(value).unwrap(),
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                bytes
            }
        }
    }

    pub fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Basic(format) => format.load(bytes),
            Self::Bincode => bincode::deserialize(bytes).map_err(|error| error.to_string()),
            Self::NamedMessagePack | Self::PositionalMessagePack => {
                rmp_serde::from_slice(bytes).map_err(|error| error.to_string())
            }
            Self::Cbor => ciborium::from_reader(bytes).map_err(|error| error.to_string()),
        }
    }
}
