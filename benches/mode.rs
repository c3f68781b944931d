//! Whether the benchmarks are measuring, or only being tested.

/// Whether this is `cargo bench`. Under `cargo test` everything runs once, untimed.
pub(crate) fn is_measuring() -> bool {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    has("--bench") && !has("--test")
}
