#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod aliases;
mod deprecation;
