//! The exact value of a float.

/// An `f32` or an `f64`.
pub(crate) trait Float: Copy + Into<f64> {
    /// Its size as `mantissa × 2^exponent`, where one in the mantissa is the step to the next
    /// float. For the subnormal floats it is half a step.
    fn mantissa_and_exponent(self) -> (u64, i16);
}

impl Float for f32 {
    #[inline]
    fn mantissa_and_exponent(self) -> (u64, i16) {
        split(
            self.abs().to_bits().into(),
            Self::MANTISSA_DIGITS,
            Self::MAX_EXP,
        )
    }
}

impl Float for f64 {
    #[inline]
    fn mantissa_and_exponent(self) -> (u64, i16) {
        split(self.abs().to_bits(), Self::MANTISSA_DIGITS, Self::MAX_EXP)
    }
}

#[inline]
const fn split(bits: u64, digits: u32, max_exponent: i32) -> (u64, i16) {
    let places = digits - 1;
    let (biased, fraction) = ((bits >> places) as i16, bits & ((1 << places) - 1));
    let mantissa = match biased {
        0 => fraction << 1,
        _ => fraction | 1 << places,
    };
    (mantissa, biased - (max_exponent - 1) as i16 - places as i16)
}
