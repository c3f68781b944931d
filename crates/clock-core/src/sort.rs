//! A sort for short lists, in little code.
//!
//! Each use of the standard sort adds about 6 kB to a program, and a tenth of a second to its
//! build. This is Shell's sort, which adds about 300 bytes. It is as quick on a few dozen items,
//! and takes at most n^1.5 steps, so it suits lists that a limit keeps to some thousands.

/// Up to this many items are sorted by insertion alone.
const FEW: usize = 20;

/// Puts the least first.
pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::lt);
}

/// Puts first the item that `is_before` all others. Equal items may change places.
#[inline(never)]
pub fn sort_by<T>(items: &mut [T], is_before: impl Fn(&T, &T) -> bool) {
    let mut gap = 1;
    while items.len() > FEW && gap < items.len() / 9 {
        gap = 3 * gap + 1;
    }
    while gap > 0 {
        for start in gap..items.len() {
            let mut place = start;
            while place >= gap && is_before(&items[place], &items[place - gap]) {
                items.swap(place, place - gap);
                place -= gap;
            }
        }
        gap /= 3;
    }
}
