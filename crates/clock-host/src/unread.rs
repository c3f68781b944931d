//! Collections that the compiler warns of when they are dropped.

use alloc::collections::{BTreeMap, btree_map};
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};
use core::slice;

/// The events or jumps that a call hands to the game, which nothing else will deliver.
///
/// Use it as the collection that it holds. It exists because the compiler warns of no `Vec` that is
/// dropped after `?`, but does warn of this.
///
/// # Examples
/// ```
/// use clock_host::{Due, Follow, GameClock, Micros, Scheduler};
///
/// let mut clock = GameClock::default();
/// let mut agenda = Scheduler::new(clock.calendar().clone());
/// agenda.schedule_at(clock.now() + Micros::from_secs(300), "market");
///
/// let jump = clock.set_now(clock.now() + Micros::from_secs(500));
/// let passed = agenda.follow(&jump, Follow::KeepDate)?;
/// assert_eq!(*passed[0].payload(), "market");
/// let kept: Vec<Due<&str>> = passed.into_inner();
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "handle each event in it, and have the clock's scheduler follow each jump in it"]
pub struct Unread<C>(pub(crate) C);

impl<C> Unread<C> {
    /// Returns the collection.
    #[must_use]
    pub fn into_inner(self) -> C {
        self.0
    }
}

impl<C> Deref for Unread<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

impl<C> DerefMut for Unread<C> {
    fn deref_mut(&mut self) -> &mut C {
        &mut self.0
    }
}

impl<C: IntoIterator> IntoIterator for Unread<C> {
    type Item = C::Item;
    type IntoIter = C::IntoIter;

    fn into_iter(self) -> C::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Unread<Vec<T>> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, K, V> IntoIterator for &'a Unread<BTreeMap<K, V>> {
    type Item = (&'a K, &'a V);
    type IntoIter = btree_map::Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<T: PartialEq> PartialEq<Vec<T>> for Unread<Vec<T>> {
    fn eq(&self, other: &Vec<T>) -> bool {
        self.0 == *other
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for Unread<Vec<T>> {
    fn eq(&self, other: &[T; N]) -> bool {
        self.0 == *other
    }
}
