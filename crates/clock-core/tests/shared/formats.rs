//! The formats in which every save must be whole.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Save: Serialize + DeserializeOwned + Clone + Debug + Eq {}
impl<T: Serialize + DeserializeOwned + Clone + Debug + Eq> Save for T {}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Ron,
    Toml,
    Postcard,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Json, Self::Ron, Self::Toml, Self::Postcard];

    pub fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::Ron => ron::to_string(value).unwrap().into(),
            Self::Toml => toml::to_string(value).unwrap().into(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
        }
    }

    pub fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Ron => ron::de::from_bytes(bytes).map_err(|error| error.code.to_string()),
            Self::Toml => toml::from_slice(bytes).map_err(|error| error.message().to_owned()),
            Self::Postcard => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
        }
    }

    #[track_caller]
    pub fn reload<T: Save>(self, value: &T) -> T {
        let bytes = self.save(value);
        let loaded = self
            .load(&bytes)
            .unwrap_or_else(|error| panic!("{self:?}: {error}"));
        assert_eq!((&loaded, self.save(&loaded)), (value, bytes), "{self:?}");
        loaded
    }
}
