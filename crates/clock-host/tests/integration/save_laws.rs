//! What holds for every save, in every format.

use std::collections::BTreeMap;

use clock_host::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::{Format, Save};
use crate::save_fixtures::{Happening, clock, host, scheduler};
use crate::support::*;

/// Something saved, and a round of calls that must not panic whatever state it is in.
pub trait Subject: Save {
    fn exercise(&mut self);
}

impl Subject for GameClock {
    fn exercise(&mut self) {
        let now = self.date_time();
        _ = (
            now.to_string(),
            now.season(),
            now.time_of_day(),
            now.moons().count(),
            now.festivals().count(),
        );
        _ = self.drive(us(1));
        self.resume_all();
        for span in [us(0), us(1), secs(9), Micros::MAX] {
            _ = self.drive(span);
            self.set_speed_multiplier(rate(span.as_micros() as u64, 11));
        }
        _ = self.set_calendar(months_of(40), Keep::Date);
    }
}

impl Subject for TimeHost {
    fn exercise(&mut self) {
        self.resume_all();
        for delta in [0.0, 1.0 / 60.0, 1e6, 1e18] {
            _ = (
                self.process(delta),
                self.physics_process(delta),
                self.drive_engine_delta(delta),
            );
            self.set_pacing(ClockPacing::new(rate(delta as u64 + 1, 11)));
        }
        let ids: Vec<ClockId> = self.clocks().map(|(id, ..)| id).collect();
        ids.iter().for_each(|&id| self[id].exercise());
        ids.iter()
            .take(1)
            .for_each(|&id| assert!(self.remove_clock(id).is_some()));
    }
}

impl Subject for Scheduler<Happening> {
    fn exercise(&mut self) {
        let mut clock = GameClock::new(self.calendar().clone());
        for (until, follow) in [
            (thaw(20, 0), Follow::KeepDate),
            (Timestamp::MAX, Follow::KeepRemaining),
        ] {
            for _ in 0..4 {
                assert!(self.pop_due(until).is_none_or(|due| due.at() <= until));
            }
            _ = self.follow(&clock.set_now(at(-77)), follow);
        }
        let ids: Vec<EventId> = self.pending().map(|event| event.id()).collect();
        ids.iter()
            .for_each(|&id| self.reschedule(id, Timestamp::MIN).unwrap());
        _ = self.pop_due(Timestamp::MAX);
        _ = self.follow(
            &clock.set_calendar(harbour(), Keep::Timestamp).unwrap(),
            Follow::KeepDate,
        );
    }
}

/// Whatever loads must run without a panic, and still be worth saving afterwards.
pub fn assert_refused_or_sound<T: Subject>(format: Format, bytes: &[u8]) {
    if let Ok(mut loaded) = format.load::<T>(bytes) {
        loaded.exercise();
        Format::Postcard.reload(&loaded);
    }
}

macro_rules! for_each_fixture {
    ($check:ident $(, $argument:expr)*) => {
        $check(&crate::save_fixtures::clock() $(, $argument)*);
        $check(&crate::save_fixtures::host() $(, $argument)*);
        $check(&crate::save_fixtures::scheduler() $(, $argument)*);
    };
}
pub(crate) use for_each_fixture;

#[test]
fn a_loaded_value_goes_on_as_the_original_does() {
    fn check<T: Subject>(original: &T) {
        let mut unbroken = original.clone();
        unbroken.exercise();
        for format in Format::ALL {
            let mut loaded = format.reload(original);
            loaded.exercise();
            assert_eq!(format.save(&loaded), format.save(&unbroken));
        }
    }
    for_each_fixture!(check);
    check(&TimeHost::new());
    check(&GameClock::default());
    check(&Scheduler::<Happening>::new(GameCalendar::four_seasons()));
}

#[test]
fn a_save_cut_short_never_loads_as_something_else() {
    fn check<T: Save>(original: &T) {
        for format in Format::ALL {
            let bytes = format.save(original);
            for length in 0..bytes.len() {
                if let Ok(loaded) = format.load::<T>(&bytes[..length]) {
                    assert_eq!(&loaded, original, "{format:?} cut to {length} bytes");
                }
            }
        }
    }
    for_each_fixture!(check);
    check(&TimeHost::new());
    let mut only_one_shots = Scheduler::new(months_of(3));
    only_one_shots.schedule_at(at(1), Some(12_345));
    only_one_shots.schedule_at(at(2), Some(67_890));
    check(&only_one_shots);
}

fn assert_damage_is_survived<T: Subject>(original: &T, changes: &[(Index, u8)]) {
    for format in Format::ALL {
        let intact = format.save(original);
        let mut all_changed = intact.clone();
        for &(place, byte) in changes {
            let mut one_changed = intact.clone();
            *place.get_mut(&mut one_changed) = byte;
            *place.get_mut(&mut all_changed) = byte;
            assert_refused_or_sound::<T>(format, &one_changed);
            assert_refused_or_sound::<T>(format, &all_changed);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn changed_bytes_never_cause_a_panic(
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', 0..3u8]), 6),
    ) {
        for_each_fixture!(assert_damage_is_survived, &changes);
    }
}

#[test]
fn every_binary_byte_can_be_changed_without_a_panic() {
    fn check<T: Subject>(original: &T) {
        let intact = Format::Postcard.save(original);
        for (place, change) in
            (0..intact.len()).flat_map(|place| [1, 0x40, 0x80, 0xff].map(|change| (place, change)))
        {
            let mut changed = intact.clone();
            changed[place] = changed[place].wrapping_add(change);
            assert_refused_or_sound::<T>(Format::Postcard, &changed);
        }
    }
    for_each_fixture!(check);
}

#[test]
fn values_of_64_bits_are_strings() {
    fn assert_bare_numbers_fit_32_bits(json: &Value) {
        match json {
            Value::Number(number) => assert!(
                number.as_i64().is_some_and(|number| number.abs() < 1 << 32),
                "{number}"
            ),
            Value::Array(items) => items.iter().for_each(assert_bare_numbers_fit_32_bits),
            Value::Object(fields) => fields.values().for_each(assert_bare_numbers_fit_32_bits),
            _ => {}
        }
    }
    let json = serde_json::to_value((clock(), host(), scheduler())).unwrap();
    assert_bare_numbers_fit_32_bits(&json);
    for (path, text) in [
        ("/0/v2/state/now", "10000000000000034"),
        ("/0/v2/state/delta", "33"),
        ("/1/v2/state/next_id", "4"),
        ("/1/v2/clocks/1/id", "2"),
        ("/2/v2/state/next_id", "6"),
        ("/2/v2/state/once/0/id", "3"),
        ("/2/v2/state/once/0/at", "10000000000000001"),
        ("/2/v2/state/repeating/0/rule/every", "4200000000"),
        ("/2/v2/state/repeating/0/starts_after", "0"),
    ] {
        assert_eq!(
            json.pointer(path).and_then(Value::as_str),
            Some(text),
            "{path}"
        );
    }
}

#[test]
fn a_calendar_is_saved_once_for_a_host() {
    let mut host = TimeHost::new();
    for index in 0..10 {
        let calendar = if index % 3 == 1 {
            months_of(10)
        } else {
            harbour()
        };
        host.add_clock(&index.to_string(), GameClock::new(calendar))
            .unwrap();
    }
    for format in Format::ALL {
        let save = format.save(&format.reload(&host));
        let mentions =
            ["Harbour", "Three"].map(|name| String::from_utf8_lossy(&save).matches(name).count());
        assert_eq!(mentions, [1, 1], "{format:?}");
    }
}

#[test]
fn equal_values_reached_in_different_ways_give_equal_bytes() {
    fn check<T: Save + std::hash::Hash>([one, other]: [T; 2]) {
        assert_eq!((&one, hash_of(&one)), (&other, hash_of(&other)));
        Format::ALL
            .iter()
            .for_each(|format| assert_eq!(format.save(&one), format.save(&other)));
    }
    check(
        [
            ([90, 0, 5], ["menu", "photo"]),
            ([1, 89, 5], ["photo", "menu"]),
        ]
        .map(|(frames, pauses)| {
            let (mut host, _) = host_at(rate(600, 7));
            frames
                .into_iter()
                .for_each(|frame| _ = host.process(ms(frame)).unwrap());
            pauses.into_iter().for_each(|name| host.pause(name));
            host
        }),
    );
    // One is left with gaps, stale keys and a folded backlog.
    check([true, false].map(|roundabout| {
        let mut agenda = Scheduler::new(harbour());
        agenda
            .schedule_every(at(0), Recurrence::each_minute(), CatchUp::Latest, 0)
            .unwrap();
        let ids = [
            agenda.schedule_at(at(50), 1),
            agenda.schedule_at(at(900), 2),
        ];
        if roundabout {
            [800, 900]
                .into_iter()
                .for_each(|time| agenda.reschedule(ids[1], at(time)).unwrap());
            _ = agenda.pop_due(at(500));
        } else {
            agenda.cancel(ids[0]);
        }
        agenda
    }));
}

#[test]
fn payloads_of_any_shape_survive() {
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    struct Order {
        goods: BTreeMap<String, u16>,
        after: Option<EventId>,
        on: (ClockId, DriveMode, CatchUp),
    }
    fn check<E: Save>(formats: &[Format], payloads: &[E]) {
        let mut agenda = Scheduler::new(months_of(3));
        for payload in payloads {
            agenda.schedule_at(at(1), payload.clone());
            agenda
                .schedule_every(
                    at(0),
                    Recurrence::each_day(),
                    CatchUp::Each,
                    payload.clone(),
                )
                .unwrap();
        }
        formats
            .iter()
            .for_each(|format| drop(format.reload(&agenda)));
    }
    let after = scheduler().pending().next().map(|event| event.id());
    let on = (host_at(Rate::ONE).1, DriveMode::Manual, CatchUp::Latest);
    check(
        &Format::ALL,
        &[Order {
            goods: [("rope".into(), 3)].into(),
            after,
            on,
        }],
    );
    check(
        &Format::ALL,
        &[
            None,
            Some(Happening::Bell),
            Some(Happening::Harvest {
                field: 1,
                ripe_since: None,
            }),
        ],
    );
    check(
        &Format::ALL,
        &[Happening::Bell, Happening::Visit("\"\n".into())],
    );
    check(&Format::ALL, &[vec![], vec![1, 2]]);
    // TOML has no unit value.
    check(&[Format::Json, Format::Ron, Format::Postcard], &[()]);
}

#[test]
fn ids_are_not_reused_after_a_load() {
    let (mut host, world) = host_at(Rate::ONE);
    host.remove_clock(world);
    let mut agenda = Scheduler::new(harbour());
    let event = agenda.schedule_at(at(0), 0);
    agenda.cancel(event);
    for format in Format::ALL {
        assert!(
            format
                .reload(&host)
                .add_clock("world", GameClock::default())
                .unwrap()
                > world
        );
        assert!(format.reload(&agenda).schedule_at(at(0), 0) > event);
    }
}
