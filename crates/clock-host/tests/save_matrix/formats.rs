//! The formats in which every save must be whole.

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Ron,
    Toml,
    Postcard,
    Bincode,
    NamedMessagePack,
    PositionalMessagePack,
    Cbor,
}

impl Format {
    /// Those in which serde's tags, `flatten` and `untagged` work.
    pub const SELF_DESCRIBING: [Self; 6] = [
        Self::Json,
        Self::Ron,
        Self::Toml,
        Self::NamedMessagePack,
        Self::PositionalMessagePack,
        Self::Cbor,
    ];

    pub fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::Ron => ron::to_string(value).unwrap().into(),
            Self::Toml => toml::to_string(value).unwrap().into(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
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
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Ron => ron::de::from_bytes(bytes).map_err(|error| error.code.to_string()),
            Self::Toml => toml::from_slice(bytes).map_err(|error| error.message().to_owned()),
            Self::Postcard => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
            Self::Bincode => bincode::deserialize(bytes).map_err(|error| error.to_string()),
            Self::NamedMessagePack | Self::PositionalMessagePack => {
                rmp_serde::from_slice(bytes).map_err(|error| error.to_string())
            }
            Self::Cbor => ciborium::from_reader(bytes).map_err(|error| error.to_string()),
        }
    }
}
