/// A divisor with its reciprocal worked out once, since a multiplication costs a fraction of a division.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Divisor {
    value: u64,
    reciprocal: u64,
}

impl Divisor {
    /// Prepares `value`, which must not be zero.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value }
    }

    /// The divisor itself.
    #[inline]
    pub const fn get(self) -> u64 {
        self.value
    }

    /// Quotient and remainder.
    #[inline]
    pub const fn div_rem(self, dividend: u64) -> (u64, u64) {
        // The reciprocal is short by less than 2^-64 per unit of dividend, so this is at most one too low.
        let estimate = ((dividend as u128 * self.reciprocal as u128) >> 64) as u64;
        let remainder = dividend - estimate * self.value;
        let is_low = remainder >= self.value;
        (estimate + is_low as u64, if is_low { remainder - self.value } else { remainder })
    }

    /// Quotient rounded down, and a remainder that is never negative.
    #[inline]
    pub const fn div_rem_floor(self, dividend: i64) -> (i64, u64) {
        // For negative x, floor(x / d) = !(!x / d). The mask applies that without a branch.
        let mask = dividend >> 63;
        let quotient = self.div_rem((dividend ^ mask) as u64).0 as i64 ^ mask;
        (quotient, (dividend as u64).wrapping_sub((quotient as u64).wrapping_mul(self.value)))
    }
}
