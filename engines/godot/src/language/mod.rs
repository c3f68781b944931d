//! Dates in the player's language.
