//! The words that a definition uses about the sun.

/// One of the sun's two crossings of the horizon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SunEvent {
    Rise,
    Set,
}

impl SunEvent {
    pub(crate) const BOTH: [Self; 2] = [Self::Rise, Self::Set];

    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Rise => "sunrise",
            Self::Set => "sunset",
        }
    }
}

/// Where the sun stays on days when it does not cross the horizon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Always {
    Up,
    Down,
}
