//! What can happen in the village.

use serde::{Deserialize, Serialize};

/// Events are plain data, so they are saved with everything else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    Sunrise,
    Sunset,
    ShopOpens,
    ShopCloses,
    Festival,
    Season,
    /// A crop has reached its next stage.
    Crop(String),
    Dry(String),
    /// The miller sets out for the next place.
    Miller,
    Woke,
}
