//! Results that hold time. Each `expect` fails the lints unless the compiler warns.

use clock_core::{Error, FixedStep};

use crate::support::*;

#[test]
#[deny(unfulfilled_lint_expectations)]
fn steps_that_are_dropped_unread_are_warned_of() -> Result<(), Error> {
    let mut fixed = FixedStep::from_hz(50)?;
    #[expect(unused_must_use)]
    fixed.advance(ms(40))?;
    #[expect(unused_must_use)]
    fixed.step()?;
    assert_eq!(fixed.step_count(), 3);
    Ok(())
}
