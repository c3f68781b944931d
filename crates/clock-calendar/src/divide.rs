//! Division by a calendar's constants, as one multiplication. Each divisor trades range for steps.

/// Divides any `i64`, rounding down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloorDivisor {
    value: u64,
    /// `2^(63 + shift) / value`, rounded up. That is near enough for every dividend below 2^63.
    reciprocal: u64,
    shift: u32,
}

impl FloorDivisor {
    /// `value` must be from 1 to 2^63.
    pub(crate) const fn new(value: u64) -> Self {
        let shift = value.next_power_of_two().ilog2();
        Self {
            value,
            reciprocal: (1u128 << (63 + shift)).div_ceil(value as u128) as u64,
            shift,
        }
    }

    #[inline]
    pub(crate) const fn get(self) -> u64 {
        self.value
    }

    /// The quotient, and a remainder that is never negative.
    #[inline]
    pub(crate) const fn div_rem(self, dividend: i64) -> (i64, u64) {
        // For negative x, floor(x / d) = !(!x / d). The mask applies that without a branch.
        let mask = dividend >> 63;
        let quotient =
            (high_half((dividend ^ mask) as u64 * 2, self.reciprocal) >> self.shift) as i64 ^ mask;
        (
            quotient,
            (dividend as u64).wrapping_sub((quotient as u64).wrapping_mul(self.value)),
        )
    }
}

/// Divides a `u32`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SmallDivisor {
    value: u32,
    reciprocal: u64,
}

impl SmallDivisor {
    /// `value` must not be zero.
    pub(crate) const fn new(value: u32) -> Self {
        Self {
            value,
            reciprocal: u64::MAX / value as u64,
        }
    }

    #[inline]
    pub(crate) const fn div_rem(self, dividend: u32) -> (u32, u32) {
        // The reciprocal is a little short, and one more in the dividend makes up for it.
        let quotient = high_half(dividend as u64 + 1, self.reciprocal) as u32;
        (quotient, dividend - quotient * self.value)
    }
}

#[inline]
const fn high_half(a: u64, b: u64) -> u64 {
    ((a as u128 * b as u128) >> 64) as u64
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// Powers of several bases and their neighbours, up to `most`.
    fn divisors(most: u64) -> Vec<u64> {
        let powers = [2, 3, 7, 10, 60]
            .into_iter()
            .flat_map(|base: u64| (0..).map_while(move |n| base.checked_pow(n)));
        powers
            .flat_map(|power| [power - 1, power, power + 1])
            .filter(|value| (1..=most).contains(value))
            .collect()
    }

    /// A reciprocal's error grows with the dividend, so it shows first around the outermost multiples.
    fn hard_dividends(by: u64, least: i128, most: i128) -> impl Iterator<Item = i128> {
        let multiples =
            [least, least / 3, 0, most / 3, most].map(|near| near - near % i128::from(by));
        let around = multiples
            .into_iter()
            .flat_map(|multiple| multiple - 2..=multiple + 2);
        around
            .chain([least, most])
            .filter(move |dividend| (least..=most).contains(dividend))
    }

    #[test]
    fn floor_division_is_exact() {
        for by in divisors(1 << 63) {
            for dividend in hard_dividends(by, i64::MIN.into(), i64::MAX.into()) {
                let expected = (
                    dividend.div_euclid(by.into()) as i64,
                    dividend.rem_euclid(by.into()) as u64,
                );
                assert_eq!(
                    FloorDivisor::new(by).div_rem(dividend as i64),
                    expected,
                    "{dividend} / {by}"
                );
            }
        }
    }

    #[test]
    fn small_division_is_exact() {
        for by in divisors(u32::MAX.into()) {
            for dividend in hard_dividends(by, 0, u32::MAX.into()) {
                let (dividend, by) = (dividend as u32, by as u32);
                assert_eq!(
                    SmallDivisor::new(by).div_rem(dividend),
                    (dividend / by, dividend % by)
                );
            }
        }
    }
}
