//! The game alone, under GGRS's sync test, and between two peers.

#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod game;
mod peers;
mod sync_test;
