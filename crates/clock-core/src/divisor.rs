//! Division by a number that rarely changes. Its reciprocal is worked out once, since a
//! multiplication costs a fraction of a division.

/// Divides unsigned numbers. It is cheap to make, so a rate can change in every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Divisor {
    value: u64,
    /// `2^64 / value`, a little short.
    reciprocal: u64,
}

impl Divisor {
    /// Prepares `value`, which must not be zero.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self {
            value,
            reciprocal: u64::MAX / value,
        }
    }

    /// Returns the quotient and the remainder.
    #[inline]
    pub const fn div_rem(self, dividend: u64) -> (u64, u64) {
        let (quotient, remainder) = self.estimate(dividend);
        if remainder < self.value {
            (quotient, remainder)
        } else {
            self.divide_slowly(dividend)
        }
    }

    /// Returns the quotient and the remainder with no branch. The divisor must fit a `u32` too.
    #[inline]
    pub const fn div_rem_small(self, dividend: u32) -> (u32, u32) {
        let (quotient, remainder) = self.estimate(dividend as u64);
        (quotient as u32, remainder as u32)
    }

    /// One more in the dividend makes up for the short reciprocal. That is exact while
    /// `(dividend + 1) × value` is within 2^64. Past that the quotient may be low, but never high.
    #[inline]
    const fn estimate(self, dividend: u64) -> (u64, u64) {
        let quotient = high_half(dividend.wrapping_add(1), self.reciprocal);
        (quotient, dividend - quotient * self.value)
    }

    #[cold]
    const fn divide_slowly(self, dividend: u64) -> (u64, u64) {
        (dividend / self.value, dividend % self.value)
    }
}

/// Divides any `i64`, rounding down, with no branch. It costs more to make than a [`Divisor`].
#[derive(Clone, Copy, Debug)]
pub struct FloorDivisor {
    value: u64,
    /// `2^(63 + shift) / value`, rounded up. That is near enough for every dividend below 2^63.
    reciprocal: u64,
    shift: u32,
}

impl FloorDivisor {
    /// Prepares `value`, which must be from 1 to 2^63.
    pub const fn new(value: u64) -> Self {
        let shift = value.next_power_of_two().ilog2();
        Self {
            value,
            reciprocal: (1u128 << (63 + shift)).div_ceil(value as u128) as u64,
            shift,
        }
    }

    /// Returns the number that it divides by.
    #[inline]
    pub const fn get(self) -> u64 {
        self.value
    }

    /// Returns the quotient, and a remainder that is never negative.
    #[inline]
    pub const fn div_rem(self, dividend: i64) -> (i64, u64) {
        // For negative x, floor(x / d) = !(!x / d). The mask applies that without a branch.
        let mask = dividend >> 63;
        let size = (dividend ^ mask) as u64;
        let quotient = (high_half(size * 2, self.reciprocal) >> self.shift) as i64 ^ mask;
        let multiple = (quotient as u64).wrapping_mul(self.value);
        (quotient, (dividend as u64).wrapping_sub(multiple))
    }
}

#[inline]
pub(crate) const fn high_half(a: u64, b: u64) -> u64 {
    ((a as u128 * b as u128) >> 64) as u64
}
