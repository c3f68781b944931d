//! Helpers that the tests of clock-core and of clock-host share.

pub mod captures;
#[cfg(feature = "serde")]
pub mod json;
pub mod traits;
pub mod values;
