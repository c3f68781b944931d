//! Keeping a peer's clocks with those of the authority.
