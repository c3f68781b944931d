//! What is saved comes back whole in every format, and what is loaded is checked.

use std::collections::BTreeMap;
use std::fmt::Debug;

use clock_calendar::{
    CalendarUnits, ClockPacing, Date, Days, GameCalendar, HoursTime, NameRef, Rate, Recurrence,
};
use proptest::prelude::*;
use proptest::sample::Index;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::random_world::world;
use crate::save_fixtures::{every_key, every_rule, small_values};
use crate::support::{a_rule_of_each_kind, at, harbour, seeded};

fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value, "{json}");
    for with_names in [false, true] {
        let ron = ron::ser::to_string_pretty(
            &value,
            ron::ser::PrettyConfig::new().struct_names(with_names),
        )
        .unwrap();
        assert_eq!(
            ron::from_str::<T>(&ron).unwrap_or_else(|error| panic!("{error} in {ron}")),
            value,
            "{ron}"
        );
    }
    assert_eq!(
        postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(),
        value
    );
    // A TOML document is always a table.
    let table = BTreeMap::from([("value".to_string(), value)]);
    let toml = toml::to_string(&table).unwrap();
    assert_eq!(
        toml::from_str::<BTreeMap<String, T>>(&toml).unwrap(),
        table,
        "{toml}"
    );
}

#[test]
fn the_presets_and_a_calendar_with_every_key_come_back() {
    [
        GameCalendar::gregorian(),
        GameCalendar::four_seasons(),
        harbour(),
        every_key(),
    ]
    .into_iter()
    .for_each(round_trip);
}

#[test]
fn every_kind_of_recurrence_comes_back() {
    every_rule()
        .into_iter()
        .chain(a_rule_of_each_kind())
        .for_each(round_trip);
    round_trip(every_rule());
}

#[test]
fn every_kind_of_small_value_comes_back() {
    round_trip(small_values());
}

#[test]
fn a_value_that_could_not_be_made_is_not_loaded() {
    let refusal =
        serde_json::from_str::<GameCalendar>(r#"{ "months": [{ "name": "Thaw", "days": -1 }] }"#)
            .unwrap_err();
    assert!(
        refusal.to_string().starts_with("months[0].days is -1, but"),
        "{refusal}"
    );
    assert!(postcard::from_bytes::<CalendarUnits>(&[60, 0, 24]).is_err());
    assert!(
        postcard::from_bytes::<HoursTime>(
            &postcard::to_allocvec(&[6u32, 0, 0, 1_000_000]).unwrap()
        )
        .is_err()
    );
    let mut from_the_future = postcard::to_allocvec(&harbour()).unwrap();
    from_the_future[0] = 99;
    assert!(postcard::from_bytes::<GameCalendar>(&from_the_future).is_err());
}

#[test]
fn an_error_from_json_or_ron_starts_with_its_key_path() {
    for days in ["true", "1.5", "-1"] {
        let json = format!(
            r#"{{ "months": [{{ "name": "A", "days": 1 }}, {{ "name": "B", "days": {days} }}] }}"#
        );
        let ron = format!(r#"(months: [(name: "A", days: 1), (name: "B", days: {days})])"#);
        let json = serde_json::from_str::<GameCalendar>(&json).unwrap_err();
        let ron = ron::from_str::<GameCalendar>(&ron).unwrap_err();
        for message in [json.to_string(), ron.code.to_string()] {
            assert!(message.starts_with("months[1].days"), "{message}");
        }
    }
    let text = "{ \"months\": [\n{ \"name\": 7 }\n]\n}";
    let error = serde_json::from_str::<GameCalendar>(text).unwrap_err();
    assert_eq!(error.line(), 2, "{error}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_calendars_come_back(world in world()) {
        round_trip(world.calendar());
    }

    #[test]
    fn random_small_values_come_back(
        year in any::<i64>(),
        [a, b, c] in any::<[u32; 3]>(),
        size in 1..=u64::MAX,
        name in ".*",
    ) {
        round_trip(Date::new(year, a, b));
        round_trip(HoursTime::new(a, b, c).with_microsecond(c % 1_000_000));
        round_trip(CalendarUnits::new(a % 999 + 1, b % 999 + 1, c % 999 + 1).unwrap());
        round_trip(ClockPacing::new(Rate::new(year as u64, size).unwrap()));
        round_trip([Days::new(year, size).unwrap(), Days::new(year, 1).unwrap(), Days::from(a)]);
        round_trip([NameRef::from(name), NameRef::from(a), NameRef::from(a.to_string())]);
    }

    #[test]
    fn damaged_bytes_are_refused_or_give_something_that_works(
        edits in prop::collection::vec(any::<(Index, u8)>(), 12),
    ) {
        let calendar = every_key();
        for (place, byte) in edits {
            let damaged = |mut bytes: Vec<u8>| {
                *place.get_mut(&mut bytes) = byte;
                bytes
            };
            if let Ok(loaded) =
                postcard::from_bytes::<GameCalendar>(&damaged(postcard::to_allocvec(&calendar).unwrap()))
            {
                let now = loaded.date_time(at(i64::MIN));
                assert_eq!(loaded.timestamp(now.date(), now.time()), Ok(now.timestamp()));
            }
            let rules =
                postcard::from_bytes::<Vec<Recurrence>>(&damaged(postcard::to_allocvec(&every_rule()).unwrap()));
            for rule in rules.unwrap_or_default() {
                assert!(calendar.next_occurrence(&rule, at(0)).ok().flatten().is_none_or(|next| next > at(0)));
            }
        }
    }
}
