//! The time that a search covers, and the way in which it goes through it.

use clock_core::{Micros, Timestamp};

pub(crate) const TICK: Micros = Micros::from_micros(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Forwards,
    Backwards,
}

impl Way {
    pub(crate) const fn sign(self) -> i64 {
        match self {
            Self::Forwards => 1,
            Self::Backwards => -1,
        }
    }

    /// The one of `items`, which are in order, that a search meets first.
    #[inline]
    pub(crate) fn first_of<T>(self, mut items: impl DoubleEndedIterator<Item = T>) -> Option<T> {
        match self {
            Self::Forwards => items.next(),
            Self::Backwards => items.next_back(),
        }
    }
}

/// The moments in `(after, until]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Period {
    pub(crate) after: Timestamp,
    pub(crate) until: Timestamp,
}

/// What a search of a [`Period`] finds. If it gives up, the error is a moment by which that does
/// not come.
pub(crate) type Found = Result<Option<Timestamp>, Timestamp>;

impl Period {
    pub(crate) const ALL: Self = Self::new(Timestamp::MIN, Timestamp::MAX);

    pub(crate) const fn new(after: Timestamp, until: Timestamp) -> Self {
        Self { after, until }
    }

    pub(crate) const fn after(after: Timestamp) -> Self {
        Self::new(after, Timestamp::MAX)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.until <= self.after
    }

    pub(crate) fn contains(self, moment: Timestamp) -> bool {
        self.after < moment && moment <= self.until
    }

    /// Its length, unless it is empty.
    pub(crate) const fn micros(self) -> u64 {
        self.until.as_micros().abs_diff(self.after.as_micros())
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self::new(self.after.max(other.after), self.until.min(other.until))
    }

    pub(crate) const fn later_by(self, by: Micros) -> Self {
        Self::new(self.after.saturating_add(by), self.until.saturating_add(by))
    }

    pub(crate) const fn earlier_by(self, by: Micros) -> Self {
        Self::new(self.after.saturating_sub(by), self.until.saturating_sub(by))
    }

    /// What a search has left once it has passed `moment`.
    pub(crate) const fn past(self, way: Way, moment: Timestamp) -> Self {
        match way {
            Way::Forwards => Self::new(moment, self.until),
            Way::Backwards => Self::new(self.after, moment.saturating_sub(TICK)),
        }
    }

    /// The first `micros` of it that a search meets, and the rest. It must not be empty.
    #[inline]
    pub(crate) fn split(self, way: Way, micros: u64) -> (Self, Self) {
        let [after, until] = [self.after, self.until].map(Timestamp::as_micros);
        let micros = micros.min(self.micros());
        let cut = Timestamp::from_micros(match way {
            Way::Forwards => after.saturating_add_unsigned(micros),
            Way::Backwards => until.saturating_sub_unsigned(micros),
        });
        let (earlier, later) = (Self::new(self.after, cut), Self::new(cut, self.until));
        match way {
            Way::Forwards => (earlier, later),
            Way::Backwards => (later, earlier),
        }
    }
}
