use core::fmt;
use core::ops::{Add, AddAssign, Sub, SubAssign};

use crate::micros::Micros;

/// A point on one clock: microseconds since that clock's epoch.
///
/// It is a type apart from [`Micros`] so that two points cannot be added by mistake. It does not
/// know its clock or calendar. Operators panic on overflow in every build profile; each has a
/// `checked_` form.
///
/// # Examples
/// ```
/// use clock_core::{Micros, Timestamp};
///
/// let planted = Timestamp::EPOCH + Micros::from_secs(10);
/// let ripe = planted + Micros::from_secs(90);
/// assert_eq!(ripe - planted, Micros::from_secs(90));
/// assert_eq!(Timestamp::MAX.checked_add(Micros::from_micros(1)), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(Micros);

impl Timestamp {
    /// Timestamp 0, where a new clock starts.
    pub const EPOCH: Self = Self(Micros::ZERO);
    /// The earliest point.
    pub const MIN: Self = Self(Micros::MIN);
    /// The latest point.
    pub const MAX: Self = Self(Micros::MAX);

    /// Creates the point `micros` microseconds after the epoch, or before it if that is negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let stored: i64 = 90_000_000;
    /// assert_eq!(Timestamp::from_micros(stored) - Timestamp::EPOCH, Micros::from_secs(90));
    /// ```
    #[inline]
    pub const fn from_micros(micros: i64) -> Self {
        Self(Micros::from_micros(micros))
    }

    /// Returns the microseconds since the epoch, which are negative before it.
    #[inline]
    pub const fn as_micros(self) -> i64 {
        self.0.as_micros()
    }

    /// Returns the point `span` later, or `None` on overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let deadline = Timestamp::EPOCH.checked_add(Micros::from_millis(5));
    /// assert_eq!(deadline, Some(Timestamp::from_micros(5_000)));
    /// assert_eq!(Timestamp::MAX.checked_add(Micros::from_millis(5)), None);
    /// ```
    #[inline]
    pub const fn checked_add(self, span: Micros) -> Option<Self> {
        Self::wrap(self.0.checked_add(span))
    }

    /// Returns the point `span` earlier, or `None` on overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let warning = Timestamp::from_micros(8_000).checked_sub(Micros::from_millis(5));
    /// assert_eq!(warning, Some(Timestamp::from_micros(3_000)));
    /// assert_eq!(Timestamp::MIN.checked_sub(Micros::from_millis(5)), None);
    /// ```
    #[inline]
    pub const fn checked_sub(self, span: Micros) -> Option<Self> {
        Self::wrap(self.0.checked_sub(span))
    }

    /// Returns the span from `earlier` to this point, or `None` on overflow. It is negative if
    /// `earlier` is later.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let (fed, now) = (Timestamp::from_micros(2_000), Timestamp::from_micros(9_000));
    /// assert_eq!(now.checked_since(fed), Some(Micros::from_millis(7)));
    /// assert_eq!(now.checked_since(Timestamp::MIN), None);
    /// ```
    #[inline]
    pub const fn checked_since(self, earlier: Self) -> Option<Micros> {
        self.0.checked_sub(earlier.0)
    }

    /// Returns the point `span` later, clamped to the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let now = Timestamp::from_micros(9_000);
    /// let expires = now.saturating_add(Micros::MAX); // A buff that never ends.
    /// assert_eq!(expires, Timestamp::MAX);
    /// ```
    #[inline]
    pub const fn saturating_add(self, span: Micros) -> Self {
        Self(self.0.saturating_add(span))
    }

    /// Returns the point `span` earlier, clamped to the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let now = Timestamp::from_micros(-9_000);
    /// let oldest_kept = now.saturating_sub(Micros::MAX); // A log that forgets nothing.
    /// assert_eq!(oldest_kept, Timestamp::MIN);
    /// ```
    #[inline]
    pub const fn saturating_sub(self, span: Micros) -> Self {
        Self(self.0.saturating_sub(span))
    }

    /// Returns the span from `earlier` to this point, clamped to the range of a span. It is
    /// negative if `earlier` is later.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timestamp};
    ///
    /// let last_fed = Timestamp::MIN; // It has never been fed.
    /// assert_eq!(Timestamp::EPOCH.saturating_since(last_fed), Micros::MAX);
    /// ```
    #[inline]
    pub const fn saturating_since(self, earlier: Self) -> Micros {
        self.0.saturating_sub(earlier.0)
    }

    #[inline]
    const fn wrap(since_epoch: Option<Micros>) -> Option<Self> {
        match since_epoch {
            Some(span) => Some(Self(span)),
            None => None,
        }
    }
}

impl Add<Micros> for Timestamp {
    type Output = Self;
    #[inline]
    fn add(self, span: Micros) -> Self {
        self.checked_add(span)
            .expect("overflow when adding to a timestamp")
    }
}

impl Sub<Micros> for Timestamp {
    type Output = Self;
    #[inline]
    fn sub(self, span: Micros) -> Self {
        self.checked_sub(span)
            .expect("overflow when subtracting from a timestamp")
    }
}

impl Sub for Timestamp {
    type Output = Micros;
    #[inline]
    fn sub(self, earlier: Self) -> Micros {
        self.checked_since(earlier)
            .expect("overflow when subtracting timestamps")
    }
}

impl AddAssign<Micros> for Timestamp {
    #[inline]
    fn add_assign(&mut self, span: Micros) {
        *self = *self + span;
    }
}

impl SubAssign<Micros> for Timestamp {
    #[inline]
    fn sub_assign(&mut self, span: Micros) {
        *self = *self - span;
    }
}

/// Exact seconds since the epoch, such as `1.5s`.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
