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
    Ripe(String),
    Dry(String),
}
