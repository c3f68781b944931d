use clock_core::__private::sorting::{sort, sort_by};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_small_sort_agrees_with_the_standard_one(mut items in vec(0..300_u16, 0..1_200)) {
        let mut expected = items.clone();
        expected.sort();
        sort(&mut items);
        assert_eq!(items, expected);

        expected.reverse();
        sort_by(&mut items, |one, other| one > other);
        assert_eq!(items, expected);
    }
}
