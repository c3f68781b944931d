//! Whether the benchmarks are measuring, or only being tested.

/// Whether this is `cargo bench`. Under `cargo test` everything runs once, untimed.
pub(crate) fn is_measuring() -> bool {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    has("--bench") && !has("--test")
}

/// All of `counts` when measuring, and only the first when testing.
#[allow(dead_code, reason = "not every benchmark has several sizes")]
pub(crate) fn sizes<const N: usize>(counts: [usize; N]) -> impl Iterator<Item = usize> {
    counts.into_iter().take(if is_measuring() { N } else { 1 })
}
