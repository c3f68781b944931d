//! The arithmetic of a correction: a budget of time that a clock gains or loses as it runs.

use alloc::format;

use clock_calendar::__private::checks::refusal;
use clock_calendar::{Error as CalendarError, ErrorKind as CalendarErrorKind};
use clock_core::Rate;

/// A correction in progress. It adds `share` of the time that passes, or takes that away, until the
/// budget is used up. All its spans are microseconds of even time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Steering {
    /// What is still to be gained, or if negative lost. It is never zero.
    pub(crate) budget: i64,
    /// Above 0 and at most 1, so a clock that loses time never runs backwards. At 1 it stands
    /// still meanwhile, which only a clock that is led does, and no save holds.
    pub(crate) share: Rate,
    /// Part of a microsecond of correction, over the share's denominator.
    pub(crate) carry: u64,
}

impl Steering {
    /// What `time`, which is below 2^63, becomes, and the correction that is left after it.
    pub(super) fn plan(self, time: u64) -> (u64, Option<Self>) {
        let (numerator, denominator) = self.share_parts();
        let earned = u128::from(time) * numerator + u128::from(self.carry);
        // The share is at most 1 and the carry under 1, so this is at most `time`.
        let allowed = (earned / denominator) as u64;
        let correction = allowed.min(self.budget.unsigned_abs()) as i64 * self.budget.signum();
        let left = Self {
            budget: self.budget - correction,
            carry: (earned % denominator) as u64,
            ..self
        };
        let steered = time.wrapping_add_signed(correction);
        (steered, (left.budget != 0).then_some(left))
    }

    /// The inverse of [`plan`](Self::plan): the least time that becomes at least `wanted`, which is
    /// at least 1.
    pub(super) fn least_for(self, wanted: u64) -> u128 {
        let (numerator, denominator) = self.share_parts();
        let (wanted, carry) = (u128::from(wanted), u128::from(self.carry));
        let budget = u128::from(self.budget.unsigned_abs());
        // The share and the budget each limit the correction. A gain is the lesser of the two, so
        // both must suffice. A loss is also the lesser, so either will do.
        if self.budget > 0 {
            let by_share = (wanted * denominator - carry).div_ceil(denominator + numerator);
            by_share.max(wanted.saturating_sub(budget))
        } else if numerator == denominator {
            wanted + budget
        } else {
            let by_share = ((wanted - 1) * denominator + carry) / (denominator - numerator) + 1;
            by_share.min(wanted + budget)
        }
    }

    fn share_parts(self) -> (u128, u128) {
        (
            self.share.numerator().into(),
            self.share.denominator().into(),
        )
    }
}

/// Refuses a share that would never correct a clock, or could stop it.
pub(crate) fn check_share(share: Rate) -> Result<Rate, CalendarError> {
    if share == Rate::ZERO || share >= Rate::ONE {
        let predicate = format!("is {share}, but must be above 0 and below 1");
        return Err(refusal(CalendarErrorKind::OutOfRange, predicate));
    }
    Ok(share)
}
