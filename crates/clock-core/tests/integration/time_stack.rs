use clock_core::{ErrorKind, Rate, TimeData, TimeStack};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn only_the_top_context_runs(calls in vec((0..4, 1..1_000u32), 1..50)) {
        let (mut stack, mut model) = (TimeStack::<3>::new(), vec![TimeData::new()]);
        for (call, amount) in calls {
            let (delta, depth) = (ms(amount.into()), model.len());
            let top = model.last_mut().unwrap();
            match call {
                0 if depth == 3 => prop_assert_eq!(kind(stack.push(TimeData::new())), ErrorKind::StackFull),
                0 => {
                    let mut context = TimeData::new();
                    context.update(delta)?;
                    stack.push(context.clone())?;
                    model.push(context);
                }
                1 if depth == 1 => prop_assert_eq!(kind(stack.pop()), ErrorKind::StackAtBase),
                1 => prop_assert_eq!(stack.pop().ok(), model.pop()),
                2 => prop_assert_eq!(stack.update(delta), top.update(delta)),
                _ => {
                    stack.top_mut().set_time_scale(Rate::from(amount));
                    top.set_time_scale(Rate::from(amount));
                }
            }
            prop_assert_eq!((stack.depth(), Some(stack.top())), (model.len(), model.last()));
        }
    }
}

#[test]
fn a_popped_context_leaves_no_trace() {
    let mut stack: TimeStack = TimeStack::new();
    stack.push(TimeData::new()).unwrap();
    stack.update(ms(5)).unwrap();
    stack.pop().unwrap();
    assert_eq!(stack, TimeStack::default());
}

#[test]
fn the_capacity_counts_the_base_and_is_eight_by_default() {
    assert_eq!(
        kind(TimeStack::<1>::new().push(TimeData::new())),
        ErrorKind::StackFull
    );
    let mut stack: TimeStack = TimeStack::new();
    assert_eq!(
        (0..20)
            .filter(|_| stack.push(TimeData::new()).is_ok())
            .count(),
        7
    );
}
