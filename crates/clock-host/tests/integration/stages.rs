//! Stages, against a walk through them one by one, and in files.

use std::collections::BTreeMap;
use std::fs;

use clock_host::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::formats::Format;
use crate::save_fixtures::fixture_path;
use crate::support::*;

const EARTH: CalendarUnits = CalendarUnits::EARTH;

fn days(count: u64) -> SpanParts {
    SpanParts::new(count, 0, 0, 0)
}

fn crops() -> BTreeMap<String, Stages> {
    let odd = SpanParts::new(1, 36, 2, 3).with_microseconds(250_000);
    let tomato = Stages::looping([("seed", days(2)), ("bud", odd), ("ripe", days(1))], "bud");
    let wheat = Stages::new([("green", days(4))], "ripe");
    [("tomato", tomato), ("wheat", wheat)]
        .map(|(name, stages)| (name.into(), stages.unwrap()))
        .into()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_stage_is_the_one_that_a_walk_reaches(
        lengths in prop::collection::vec((0..2u64, 0..4u32, 0..3u32, 1..4u32), 1..6),
        back_to in prop::option::of(any::<prop::sample::Index>()),
        age in 0..400i64,
        is_just_before in any::<bool>(),
    ) {
        // A minute is 2 seconds, an hour 6 and a day 30.
        let units = CalendarUnits::new(2, 3, 5).unwrap();
        let seconds = |&(d, h, m, s): &(u64, u32, u32, u32)| 30 * d as i64 + i64::from(6 * h + 2 * m + s);
        let age = if is_just_before { secs(age + 1) - us(1) } else { secs(age) };
        let back_to = back_to.map(|index| index.index(lengths.len()));
        let list = lengths.iter().enumerate().map(|(index, &(d, h, m, s))| (index.to_string(), SpanParts::new(d, h, m, s)));
        let stages = match back_to {
            Some(index) => Stages::looping(list, &index.to_string()).unwrap(),
            None => Stages::new(list, lengths.len().to_string()).unwrap(),
        };

        let (mut index, mut loops, mut started) = (0, 0, Micros::ZERO);
        let end = loop {
            if loops == 0 {
                prop_assert_eq!(stages.start_of(&index.to_string(), units), Ok(started));
            }
            match lengths.get(index).map(|length| started + secs(seconds(length))) {
                Some(end) if end <= age => (index, started) = (index + 1, end),
                end => break end,
            }
            if let Some(back_to) = back_to.filter(|_| index == lengths.len()) {
                (index, loops) = (back_to, loops + 1);
            }
        };
        let stage = stages.at(age, units).unwrap();
        prop_assert_eq!(stage.name(), index.to_string());
        prop_assert_eq!((stage.index(), stage.loops(), stage.started(), stage.next_change()), (index, loops, started, end));
        let progress = end.map_or(1.0, |end| (age - started).as_secs_f64() / (end - started).as_secs_f64());
        prop_assert!((stage.progress() - progress).abs() < 1e-12);
        for format in [Format::Json, Format::Ron, Format::Postcard] {
            format.reload(&stages);
        }
    }
}

#[test]
fn the_greatest_age_has_a_stage_and_no_next_change() {
    let tick = SpanParts::default().with_microseconds(1);
    let blink = Stages::looping([("on", tick), ("off", tick)], "on").unwrap();
    let stage = blink.at(Micros::MAX, EARTH).unwrap();
    assert_eq!((stage.name(), stage.loops()), ("off", (1 << 62) - 1));
    assert_eq!(stage.next_change(), None);
}

#[test]
fn bad_calls_are_refused() {
    let wheat = &crops()["wheat"];
    assert_eq!(kind(wheat.at(us(-1), EARTH)), ErrorKind::Negative);
    assert_eq!(wheat.start_of(" RIPE", EARTH), Ok(secs(4 * 86_400)));
    assert_eq!(
        wheat.start_of("rip", EARTH).unwrap_err().to_string(),
        r#"stage is "rip", but must be one of "green", "ripe""#
    );
    let long_days = CalendarUnits::new(1_000, 1_000, 1_000).unwrap();
    let oak = Stages::new([("young", days(10_000))], "old").unwrap();
    assert_eq!(kind(oak.at(us(0), long_days)), ErrorKind::Overflow);

    for length in [-days(1), days(1).with_microseconds(1_000_000)] {
        let error = Stages::new([("a", length)], "b").unwrap_err();
        assert_eq!(error.key_path().as_deref(), Some("stages[0].lasts"));
    }
    let endless = (0_u64..).map(|index| (index.to_string(), days(1)));
    assert!(Stages::looping(endless.clone().take(1_000), "0").is_ok());
    assert_eq!(
        kind(Stages::looping(endless, "0")),
        ErrorKind::LimitExceeded
    );
}

#[test]
fn a_designers_file_reads_however_its_spans_are_spelt() {
    let text = "\u{feff}wheat = [{ name = 'green', lasts = '4.0 Days' }, { name = 'ripe' }]\r\n\
        [[tomato]]\r\nname = 'seed'\r\nlasts = ' 2D '\r\n\
        [[tomato]]\r\nname = 'bud'\r\nlasts = '1 day 36h2min 3.250 s'\r\n\
        [[tomato]]\r\nname = 'ripe'\r\nlasts = '1d'\r\nthen = 'Bud'\r\n";
    assert_eq!(Format::Toml.load(text.as_bytes()), Ok(crops()));
    let ron = br#"[(name: "green", lasts: "4d"), (name: "ripe")]"#;
    assert_eq!(Format::Ron.load(ron), Ok(crops()["wheat"].clone()));
}

#[test]
fn a_slip_in_a_file_is_named() {
    let lasting = |lasts: Value| json!([{ "name": "a", "lasts": lasts }, { "name": "b" }]);
    let many = (0..5_000).map(|index| json!({ "name": index.to_string(), "lasts": "1d" }));
    for (file, complaint) in [
        (json!([]), "stages must have from 1 to 1000 entries"),
        (many.collect(), "stages must have from 1 to 1000 entries"),
        (json!(["a"]), "expected a stage, with a `name`"),
        (
            json!([{ "name": " " }]),
            "stages[0].name is \" \", but must not be blank",
        ),
        (
            json!([{ "name": "a", "last": "1d" }]),
            "unknown field `last`",
        ),
        (
            json!([{ "name": "a" }, { "name": "b" }]),
            "stages[0].lasts is missing",
        ),
        (
            json!([{ "name": "a", "then": "a" }]),
            "stages[0].lasts is missing",
        ),
        (
            json!([{ "name": "a", "lasts": "1d" }]),
            "nothing follows the last stage",
        ),
        (
            json!([{ "name": "a", "lasts": "1d", "then": "b" }]),
            "stages[0].then is \"b\"",
        ),
        (
            json!([{ "name": "a", "lasts": "1d" }, { "name": "A" }]),
            "each needs its own",
        ),
        (
            json!([{ "name": "a", "lasts": "1d", "then": "a" }, { "name": "b" }]),
            "only the last",
        ),
        (lasting(json!(3)), "expected a span with its units"),
        (
            lasting(json!("0d")),
            "stages[0].lasts is 0s, but must be above 0",
        ),
        (lasting(json!("1.5d")), "only seconds may have a fraction"),
        (lasting(json!("0.0000001s")), "up to six digits"),
        (lasting(json!("4294967296h")), "too large"),
        (
            lasting(json!("200000000d")),
            "stages last longer than the limit",
        ),
    ]
    .into_iter()
    .chain(
        ["", "3", "d", "-1d", "1h 1d", "1d 1d", "2 months", "1.2.3s"]
            .map(|text| (lasting(json!(text)), "in that order")),
    ) {
        let error = Format::Json
            .load::<Stages>(&Format::Json.save(&file))
            .unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn version_1_stages_load_and_are_written_byte_for_byte() {
    for (format, name) in [
        (Format::Json, "stages.json"),
        (Format::Postcard, "stages.postcard"),
    ] {
        let bytes = fs::read(fixture_path(name)).unwrap();
        assert_eq!(format.load(&bytes), Ok(crops()));
        assert_eq!(format.save(&crops()), bytes);
    }
    Format::Toml.reload(&crops());
}

#[test]
fn a_list_that_is_empty_or_too_long_in_its_last_stage_is_refused() {
    let none: [(&str, SpanParts); 0] = [];
    assert_eq!(kind(Stages::looping(none, "any")), ErrorKind::OutOfRange);
    // A span holds 106,751,991 days.
    let ages = [("young", days(60_000_000)), ("old", days(60_000_000))];
    assert_eq!(kind(Stages::looping(ages, "young")), ErrorKind::Overflow);
}
