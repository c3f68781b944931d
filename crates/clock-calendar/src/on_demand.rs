//! Compiling a large, seldom used part only for the programs that use it.
//!
//! A library's plain functions are optimised in every clean build, whether or not the program calls
//! them. Those marked `#[inline]` are optimised only where they are called. So the larger functions
//! of checking, parsing, translating, compound rules, patches and sync are all marked so, though
//! none is worth inlining. One plain caller undoes that for all that it reaches, which
//! `benches/build_cost.sh` shows.

/// Runs `work`, which leads into such a part.
///
/// Each of a program's units of code generation would get its own copy of the part. This function
/// is generic and never inlined, so all its uses lie in one unit, and share one copy.
#[inline(never)]
pub fn on_demand<T>(work: impl FnOnce() -> T) -> T {
    work()
}
