//! The speeds that a client has set for itself, which wait while a server leads it.

use alloc::collections::BTreeMap;

use clock_core::Rate;

use crate::clock::day_shares::DayShares;
use crate::host::clock_table::ClockId;

#[derive(Clone, Debug, Default)]
pub(super) struct Led {
    pub(super) fast_forward: Rate,
    pub(super) own: BTreeMap<ClockId, OwnValues>,
}

#[derive(Clone, Debug)]
pub(super) struct OwnValues {
    pub(super) multiplier: Rate,
    pub(super) day_shares: Option<DayShares>,
}
