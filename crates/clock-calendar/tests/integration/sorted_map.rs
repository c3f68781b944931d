use std::collections::BTreeMap;

use clock_calendar::__private::maps::SortedMap;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_sorted_map_agrees_with_the_standard_one(calls in vec((0..4, 0..24_u8, any::<u32>()), 0..100)) {
        let (mut ours, mut model) = (SortedMap::new(), BTreeMap::new());
        for (call, key, value) in calls {
            match call {
                0 => assert_eq!(ours.insert(key, value), model.insert(key, value)),
                1 => assert_eq!(ours.remove(&key), model.remove(&key)),
                2 => assert_eq!(ours.get(&key), model.get(&key)),
                _ => assert_eq!(ours.get_or_insert_with(key, || value), model.entry(key).or_insert(value)),
            }
            assert!(ours.iter().eq(&model));
        }
    }
}
