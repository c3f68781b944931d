//! Continued fractions: the arithmetic that turns floats and long products into 64-bit fractions.

use core::hint::select_unpredictable;
use core::ops::{Add, BitAnd, Div, Mul, Rem, Shl, Sub};

/// Numerator and denominator, wider than a rate's.
pub(crate) type Fraction = (u128, u128);

const LIMIT: u128 = u64::MAX as u128;

/// The greatest common divisor.
pub const fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The two latest convergents of a continued fraction. Each is in lowest terms.
#[derive(Clone, Copy)]
struct Convergents {
    earlier: Fraction,
    latest: Fraction,
}

impl Convergents {
    const START: Self = Self {
        earlier: (0, 1),
        latest: (1, 0),
    };

    const fn push(self, term: u128) -> Self {
        let next = (
            term * self.latest.0 + self.earlier.0,
            term * self.latest.1 + self.earlier.1,
        );
        Self {
            earlier: self.latest,
            latest: next,
        }
    }

    /// The largest next term that keeps both parts within 64 bits.
    const fn room(self) -> u128 {
        const fn room_for(earlier: u128, latest: u128) -> u128 {
            match (LIMIT - earlier).checked_div(latest) {
                Some(term) => term,
                None => u128::MAX,
            }
        }
        let numerator = room_for(self.earlier.0, self.latest.0);
        let denominator = room_for(self.earlier.1, self.latest.1);
        if numerator < denominator {
            numerator
        } else {
            denominator
        }
    }
}

/// A `u64`, which is quicker, or a `u128`, which holds more.
pub(crate) trait Unsigned:
    Copy
    + Ord
    + From<u8>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + BitAnd<Output = Self>
    + Shl<usize, Output = Self>
{
}

impl Unsigned for u64 {}
impl Unsigned for u128 {}

/// A fraction on the way to a float. Its numerator is whichever comes nearest.
#[derive(Clone, Copy)]
struct Guess<T> {
    denominator: T,
    /// How many of the float's steps it is off, times its denominator.
    error: T,
}

impl<T: Unsigned> Guess<T> {
    /// Whether it is within half a step.
    #[inline]
    fn is_near(self) -> bool {
        self.error + self.error <= self.denominator
    }

    /// The guess after `times` moves towards `other`, which is on the float's other side.
    #[inline]
    fn towards(self, other: Self, times: T) -> Self {
        Self {
            denominator: self.denominator + times * other.denominator,
            error: self.error - times * other.error,
        }
    }
}

/// The fraction with the smallest denominator that rounds to the float `mantissa / 2^shift`. Twice
/// `2^shift` must fit in `T`.
///
/// What rounds to a float is within half a step of it. Below a power of two the steps are shorter,
/// but there the simplest fraction is never on that side.
#[inline]
pub(crate) fn simplest_near<T: Unsigned>(mantissa: T, shift: usize) -> Fraction {
    let (zero, one) = (T::from(0), T::from(1));
    let mut far = Guess {
        denominator: zero,
        error: one << shift,
    };
    let mut close = Guess {
        denominator: one,
        error: mantissa & (far.error - one),
    };
    // This is Euclid's algorithm on the errors. Each guess is simpler than all that follow it.
    let found = loop {
        if close.is_near() {
            break close;
        }
        let closer = Guess {
            // The division gives this sooner than the product does.
            error: far.error % close.error,
            ..far.towards(close, far.error / close.error)
        };
        if closer.is_near() {
            // Fewer moves may be enough. This is the least number that is.
            let short = far.error + far.error - far.denominator;
            let gain = close.error + close.error + close.denominator;
            break far.towards(close, (short - one) / gain + one);
        }
        // Two steps in five take a single move, which needs no division.
        let next = close.towards(closer, one);
        let is_single = next.error < closer.error;
        far = select_unpredictable(is_single, closer, close);
        close = select_unpredictable(is_single, next, closer);
    };
    let denominator: u128 = found.denominator.into();
    let numerator = (denominator * mantissa.into() + found.error.into()) >> shift;
    (numerator, denominator)
}

/// `value` in lowest terms if that fits in 64 bits, or else its last convergent that does.
/// That is zero for a value below 2^-64, and `None` for 2^64 and above.
pub const fn narrow(mut value: Fraction) -> Option<(u64, u64)> {
    let mut found = Convergents::START;
    while value.1 != 0 {
        let term = value.0 / value.1;
        if term > found.room() {
            break;
        }
        found = found.push(term);
        value = (value.1, value.0 % value.1);
    }
    match found.latest {
        (_, 0) => None,
        (numerator, denominator) => Some((numerator as u64, denominator as u64)),
    }
}
