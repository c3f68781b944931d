//! Continued fractions: the arithmetic that turns floats and long products into 64-bit fractions.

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

/// The fraction with the smallest denominator from `low` to `high`.
pub(crate) const fn simplest_between(mut low: Fraction, mut high: Fraction) -> Fraction {
    let mut found = Convergents::START;
    loop {
        let whole = low.0 / low.1;
        let rest = low.0 % low.1;
        if rest == 0 {
            return found.push(whole).latest;
        }
        if whole < high.0 / high.1 {
            return found.push(whole + 1).latest;
        }
        found = found.push(whole);
        (low, high) = ((high.1, high.0 % high.1), (low.1, rest));
    }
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
