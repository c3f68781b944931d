//! Pinning the traits that a type promises.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Fails to compile unless each type has the traits.
macro_rules! assert_traits {
    ([$($bounds:tt)+] for $($subject:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$subject>();)+
    }};
}
pub(crate) use assert_traits;

pub trait State:
    Clone + Debug + Eq + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
{
}
impl<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>
    State for T
{
}
