use core::ops::Range;

/// The sum of `term` over `range`, where `term` repeats every `period`. It takes at most one period
/// of terms.
pub(crate) fn periodic_sum(
    range: Range<i64>,
    period: u64,
    mut term: impl FnMut(i64) -> u64,
) -> u64 {
    let length = u64::try_from(range.end - range.start).unwrap_or(0);
    let (whole_periods, rest) = (length / period, length % period);
    (0..length.min(period))
        .map(|step| term(range.start + step as i64) * (whole_periods + u64::from(step < rest)))
        .sum()
}
