//! Following a server's clock. The correction itself is a stage of the clock's speed.

pub(crate) mod average;
pub(crate) mod follower;
pub(crate) mod message;
pub(crate) mod numbering;
pub(crate) mod reception;
