//! How much spare room the scheduler's lists keep.

use alloc::vec::Vec;

/// Below this many entries, waste is not worth any work.
pub(super) const SLACK: usize = 16;

/// `count` and a quarter more. Doubling could leave half of a large scheduler's memory unused.
#[inline]
pub(super) const fn with_room(count: usize) -> usize {
    count + count / 4 + SLACK
}

/// Lets `list` hold `count` entries in all.
#[inline]
pub(super) fn make_room<T>(list: &mut Vec<T>, count: usize) {
    if list.capacity() < count {
        list.reserve_exact(with_room(count) - list.len());
    }
}

/// Gives memory back if most of it is more than `needed` entries take. The margin is wider than any
/// growth, so the two never alternate.
pub(super) fn release_spare<T>(list: &mut Vec<T>, needed: usize) {
    if list.capacity() > 2 * (needed + 4 * SLACK) {
        list.shrink_to(with_room(needed));
    }
}

/// A copy with as much spare room, where `clone` would leave none.
pub(super) fn clone_with_room<T: Copy>(list: &Vec<T>) -> Vec<T> {
    let mut copy = Vec::with_capacity(list.capacity());
    copy.extend_from_slice(list);
    copy
}
