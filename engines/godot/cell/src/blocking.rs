//! The cell and the guards that godot-rust uses with `experimental-threads`.

use std::error::Error;
use std::fmt;
use std::ops::{Deref, DerefMut};

use original::panicking;

use crate::turns::{Access, Loan, Turn, Turns};

/// A cell that many threads may read, or one may write. A thread waits for others, but never for
/// itself.
pub struct GdCell<T> {
    cell: panicking::GdCell<T>,
    turns: Turns,
}

impl<T> GdCell<T> {
    /// Puts `value` in a cell.
    pub fn new(value: T) -> Self {
        Self {
            cell: panicking::GdCell::new(value),
            turns: Turns::default(),
        }
    }

    /// Binds the value for reading, once no other thread writes it.
    ///
    /// # Errors
    ///
    /// If this thread writes it, and has not made that reference inaccessible.
    pub fn borrow(&self) -> Result<RefGuard<'_, T>, Box<dyn Error>> {
        let _turn = self.turns.take(Access::Read);
        let borrow = self.cell.borrow()?;
        Ok(Guard { borrow, _turn })
    }

    /// Binds the value for writing, once no other thread has it bound.
    ///
    /// # Errors
    ///
    /// If this thread has it bound, and has not made that reference inaccessible.
    pub fn borrow_mut(&self) -> Result<MutGuard<'_, T>, Box<dyn Error>> {
        let _turn = self.turns.take(Access::Write);
        let borrow = self.cell.borrow_mut()?;
        Ok(Guard { borrow, _turn })
    }

    /// Lets the thread that writes the value bind it again, and other threads read it.
    ///
    /// # Errors
    ///
    /// If `value` is not the reference by which it is being written.
    pub fn make_inaccessible<'cell: 'value, 'value>(
        &'cell self,
        value: &'value mut T,
    ) -> Result<InaccessibleGuard<'value, T>, Box<dyn Error>> {
        let _borrow = self.cell.make_inaccessible(value)?;
        let _loan = self.turns.lend();
        Ok(InaccessibleGuard { _loan, _borrow })
    }

    /// Returns whether any thread has the value bound.
    pub fn is_currently_bound(&self) -> bool {
        self.cell.is_currently_bound()
    }
}

impl<T> fmt::Debug for GdCell<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GdCell").finish_non_exhaustive()
    }
}

/// A bind for reading.
pub type RefGuard<'a, T> = Guard<'a, panicking::RefGuard<'a, T>>;
/// A bind for writing.
pub type MutGuard<'a, T> = Guard<'a, panicking::MutGuard<'a, T>>;

/// Keeps a writer from its value, so that the value can be bound again.
#[derive(Debug)]
pub struct InaccessibleGuard<'a, T> {
    // Other threads must have left before the writer has its reference back.
    _loan: Loan<'a>,
    _borrow: panicking::InaccessibleGuard<'a, T>,
}

/// A borrow, and the thread's turn for it.
#[derive(Debug)]
pub struct Guard<'a, B> {
    // Fields are dropped in order, and the borrow must end before the next thread's turn.
    borrow: B,
    _turn: Turn<'a>,
}

impl<B: Deref> Deref for Guard<'_, B> {
    type Target = B::Target;

    fn deref(&self) -> &B::Target {
        &self.borrow
    }
}

impl<B: DerefMut> DerefMut for Guard<'_, B> {
    fn deref_mut(&mut self) -> &mut B::Target {
        &mut self.borrow
    }
}
