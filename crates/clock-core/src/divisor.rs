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
        Self {
            value,
            reciprocal: u64::MAX / value,
        }
    }

    /// Quotient and remainder.
    #[inline]
    pub const fn div_rem(self, dividend: u64) -> (u64, u64) {
        // The reciprocal is a little short, and one more in the dividend makes up for that unless both are large.
        let quotient = ((dividend.wrapping_add(1) as u128 * self.reciprocal as u128) >> 64) as u64;
        let remainder = dividend - quotient * self.value;
        if remainder < self.value {
            (quotient, remainder)
        } else {
            self.divide_slowly(dividend)
        }
    }

    #[cold]
    const fn divide_slowly(self, dividend: u64) -> (u64, u64) {
        (dividend / self.value, dividend % self.value)
    }
}
