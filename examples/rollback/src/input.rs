use clock_host::Rate;
use serde::{Deserialize, Serialize};

/// What one player holds down during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// The world runs at the product of the players' speeds.
    pub speed: Speed,
    /// The world stands still while any player pauses.
    pub pause: bool,
    /// Skips to the next morning, unless a wolf howls first.
    pub sleep: bool,
}

/// A player's wish for the world's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    /// A third.
    Slow,
    /// Unchanged.
    #[default]
    Normal,
    /// Ten times.
    Fast,
}

impl Speed {
    pub(crate) const fn rate(self) -> Rate {
        match self {
            Self::Slow => Rate::constant(1, 3),
            Self::Normal => Rate::ONE,
            Self::Fast => Rate::constant(10, 1),
        }
    }
}

impl Input {
    /// Stands in for a gamepad: what `player` holds in GGRS's `frame`.
    pub fn scripted(player: usize, frame: i32) -> Self {
        // Each player has a rhythm of their own, so their changes overlap in many ways.
        let beat = frame as usize * (player + 2) + 50 * player;
        let speed = [Speed::Normal, Speed::Fast, Speed::Slow][beat / 47 % 3];
        Self {
            speed,
            pause: beat % 211 > 190,
            sleep: beat % 601 == 300,
        }
    }
}
