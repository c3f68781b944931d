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

    /// Quotient and remainder.
    #[inline]
    pub const fn div_rem(self, dividend: u64) -> (u64, u64) {
        // The reciprocal is short by less than 2^-64 per unit of dividend, so this is at most one too low.
        let estimate = ((dividend as u128 * self.reciprocal as u128) >> 64) as u64;
        let remainder = dividend - estimate * self.value;
        let is_low = remainder >= self.value;
        (estimate + is_low as u64, if is_low { remainder - self.value } else { remainder })
    }
}
