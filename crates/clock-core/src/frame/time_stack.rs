use core::mem;
use core::ops::{Deref, DerefMut};

use super::time_data::TimeData;
use crate::error::{Error, ErrorKind, Given};

/// Up to `N` independent [`TimeData`] contexts, of which only the top one runs. Every method of
/// `TimeData` works on the stack, and goes to the top.
///
/// An editor pushes a context to play its game, and pops it to find its own time as it left it. The
/// default of eight is deeper than such nesting goes, and needs no allocator.
///
/// # Examples
/// ```
/// use clock_core::{Micros, TimeData, TimeStack};
///
/// let mut stack: TimeStack = TimeStack::new();
/// stack.update(Micros::from_secs(5))?;
/// stack.push(TimeData::new())?;
/// stack.update(Micros::from_secs(1))?;
/// assert_eq!(stack.pop()?.time(), Micros::from_secs(1));
/// assert_eq!(stack.time(), Micros::from_secs(5));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimeStack<const N: usize = 8> {
    /// Those past `depth` are always new, so that equal stacks compare equal.
    contexts: [TimeData; N],
    depth: usize,
}

impl<const N: usize> TimeStack<N> {
    /// Creates a stack that holds one new context, its base. An `N` of zero does not compile.
    pub const fn new() -> Self {
        const { assert!(N > 0, "a TimeStack needs room for its base") };
        Self {
            contexts: [const { TimeData::new() }; N],
            depth: 1,
        }
    }

    /// Returns the running context.
    #[inline]
    pub const fn top(&self) -> &TimeData {
        &self.contexts[self.depth - 1]
    }

    /// Returns the running context, to change its settings.
    #[inline]
    pub const fn top_mut(&mut self) -> &mut TimeData {
        &mut self.contexts[self.depth - 1]
    }

    /// Makes `context` the running one. Those below it stand still until it is popped.
    ///
    /// # Errors
    /// Returns an error if the stack already holds `N` contexts.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{TimeData, TimeStack};
    ///
    /// let mut stack: TimeStack<2> = TimeStack::new();
    /// stack.push(TimeData::new())?;
    /// assert_eq!(stack.depth(), 2);
    /// assert!(stack.push(TimeData::new()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn push(&mut self, context: TimeData) -> Result<(), Error> {
        let full = || {
            Error::new(
                ErrorKind::StackFull,
                "the time stack's capacity",
                Given::Count(N as u64),
                "a push needs more",
            )
        };
        *self.contexts.get_mut(self.depth).ok_or_else(full)? = context;
        self.depth += 1;
        Ok(())
    }

    /// Removes and returns the top context. The one below runs on from where it stood.
    ///
    /// # Errors
    /// Returns an error if only the base context is left.
    pub fn pop(&mut self) -> Result<TimeData, Error> {
        if self.depth == 1 {
            return Err(Error::new(
                ErrorKind::StackAtBase,
                "the time stack's base",
                Given::Nothing,
                "cannot be popped",
            ));
        }
        self.depth -= 1;
        Ok(mem::take(&mut self.contexts[self.depth]))
    }

    /// Returns how many contexts there are, the base included.
    pub const fn depth(&self) -> usize {
        self.depth
    }

    #[cfg(feature = "serde")]
    pub(crate) fn contexts(&self) -> &[TimeData] {
        &self.contexts[..self.depth]
    }
}

impl<const N: usize> Deref for TimeStack<N> {
    type Target = TimeData;
    #[inline]
    fn deref(&self) -> &TimeData {
        self.top()
    }
}

impl<const N: usize> DerefMut for TimeStack<N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut TimeData {
        self.top_mut()
    }
}

impl<const N: usize> Default for TimeStack<N> {
    fn default() -> Self {
        Self::new()
    }
}
