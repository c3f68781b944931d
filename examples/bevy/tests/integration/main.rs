//! The plugins in a real `App`, with frame times set by hand.

#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod driving;
mod events;
mod game;
mod saves;
