//! Two timekeepers are equal if their saves are, and `try_map` copies all that a save holds.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use clock_host::*;

use crate::valley::*;

fn hash_of(time: &Game) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(time)
}

#[test]
fn equality_and_the_hash_see_what_is_saved_and_no_listener() {
    let changes: [fn(&mut Game); 5] = [
        |time| time.set_fast_forward(Rate::from(2)),
        |time| time.see_wall_clock(seconds(1)),
        |time| time.run_for(1.hours()).unwrap(),
        |time| time.clock_mut(dream(time)).unwrap().pause("awake"),
        |time| _ = add(time, daily(6), "bell"),
    ];
    for change in changes {
        let mut time = game();
        change(&mut time);
        assert_ne!(time, game());
        assert_ne!(hash_of(&time), hash_of(&game()));
    }
    let mut time = game();
    (time.listen(time.main_id(), Boundary::Day, "day".into())).unwrap();
    assert_eq!((hash_of(&time), time), (hash_of(&game()), game()));
}

#[test]
fn a_copy_with_the_same_payloads_has_the_same_save_in_every_handler() {
    let mut time = game();
    time.set_fast_forward(Rate::from(2));
    time.see_wall_clock(seconds(1));
    for (period, name) in [(2, "wages"), (3, "rent")] {
        let rule = Recurrence::every(hours(period));
        add(&mut time, When::latest(rule), name);
    }
    time.run_for(10.hours()).unwrap();
    let log = play_with(&mut time, |time, _| {
        let copy = time.try_map(|_, name| Ok::<_, ()>(name.clone())).unwrap();
        let save = |time: &Game| serde_json::to_string(time).unwrap();
        assert_eq!(save(&copy), save(time));
    });
    assert_eq!(log, ["rent 1 Thaw 1 9:00", "wages 1 Thaw 1 10:00"]);
}
