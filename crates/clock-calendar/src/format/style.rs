//! The flags and width between a `%` and its code, as strftime has them.

/// The widest that a pattern may ask a code to be.
pub(super) const WIDEST: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Padding {
    Zeros,
    Spaces,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Case {
    #[default]
    AsItIs,
    Upper,
    /// Lower for a name in capitals, and upper for any other.
    Swapped,
}

/// How a number or name is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub(super) padding: Padding,
    /// Zero leaves it to the calendar.
    width: u8,
    pub(super) case: Case,
}

impl Style {
    pub(super) const PLAIN: Self = Self::padded(Padding::None);
    pub(super) const ZEROS: Self = Self::padded(Padding::Zeros);
    pub(super) const SPACES: Self = Self::padded(Padding::Spaces);

    const fn padded(padding: Padding) -> Self {
        Self {
            padding,
            width: 0,
            case: Case::AsItIs,
        }
    }

    /// The width that the pattern asks for, or else `usual`.
    #[inline]
    pub(super) fn width_or(self, usual: u32) -> u32 {
        if self.width == 0 {
            usual
        } else {
            self.width.into()
        }
    }
}

/// What a pattern states of a code's style.
#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    padding: Option<Padding>,
    width: u8,
    case: Case,
}

impl Flags {
    /// The flags that `text` starts with, and the text after them. `None` if they are too wide.
    pub(super) fn read(mut text: &[u8]) -> Option<(Self, &[u8])> {
        let mut flags = Self::default();
        while let [first, rest @ ..] = text {
            match first {
                b'0'..=b'9' if flags.width > 0 || *first != b'0' => {
                    flags.width = flags.width.checked_mul(10)?.checked_add(first - b'0')?;
                }
                _ if flags.width > 0 => break,
                b'0' => flags.padding = Some(Padding::Zeros),
                b'_' => flags.padding = Some(Padding::Spaces),
                b'-' => flags.padding = Some(Padding::None),
                b'^' => flags.case = Case::Upper,
                b'#' => flags.case = Case::Swapped,
                _ => break,
            }
            text = rest;
        }
        (flags.width <= WIDEST).then_some((flags, text))
    }

    pub(super) fn width(self) -> Option<u8> {
        (self.width > 0).then_some(self.width)
    }

    /// The style of a code whose own is `usual`. A width alone pads with `filler`, if the code has
    /// no padding of its own.
    pub(super) fn over(self, usual: Style, filler: Padding) -> Style {
        let padding = match (self.padding, usual.padding) {
            (Some(stated), _) => stated,
            (None, Padding::None) if self.width > 0 => filler,
            (None, usual) => usual,
        };
        Style {
            padding,
            width: self.width,
            case: self.case,
        }
    }
}
