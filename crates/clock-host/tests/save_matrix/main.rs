//! Every saved type, in every way that serde can wrap it, in every format. A new saved type is one
//! more line in the list at the end. It is slow to compile, so it has a binary of its own, which
//! runs only when named: `cargo test -p clock-host --all-features --test save_matrix`.

#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

#[expect(dead_code, reason = "only saving and loading are needed here")]
#[path = "../../../clock-core/tests/shared/formats.rs"]
mod basic_formats;
#[path = "../timekeeper/busy.rs"]
mod busy;
mod formats;
#[path = "../../../clock-calendar/tests/shared/harbour.rs"]
mod harbour;

use std::fmt::Debug;
use std::time::Duration;

use clock_host::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::{Basic, Format};
use crate::harbour::harbour;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Field<T> {
    value: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "version")]
enum Tagged<T> {
    First(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "version", content = "game")]
enum Adjacent<T> {
    First(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    gold: bool,
    #[serde(flatten)]
    rest: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Only(T),
}

fn flattened<T>(rest: T) -> Flattened<T> {
    Flattened { gold: true, rest }
}

trait Saved: Serialize + DeserializeOwned + Debug + PartialEq {}
impl<T: Serialize + DeserializeOwned + Debug + PartialEq> Saved for T {}

/// Checks that `written` loads as `expected`, which may be of another type.
#[track_caller]
fn assert_loads<T: Saved>(format: Format, written: &impl Serialize, expected: T) {
    let case = format!("{format:?}, {}", std::any::type_name::<T>());
    assert_eq!(format.load(&format.save(written)), Ok(expected), "{case}");
}

fn check<T: Saved + Clone>(value: T) {
    let given = || Field { value: &value };
    let wanted = || Field {
        value: value.clone(),
    };
    for format in Format::SELF_DESCRIBING {
        assert_loads(format, &given(), wanted());
        assert_loads(format, &Tagged::First(given()), Tagged::First(wanted()));
        assert_loads(format, &Adjacent::First(given()), Adjacent::First(wanted()));
        assert_loads(format, &flattened(given()), flattened(wanted()));
        assert_loads(format, &Untagged::Only(given()), Untagged::Only(wanted()));
    }
    for format in [Format::Basic(Basic::Postcard), Format::Bincode] {
        assert_loads(format, &value, value.clone());
    }
    let mut json = serde_json::to_value(&value).unwrap();
    rewrite_as_floats(&mut json);
    assert_loads(Format::Basic(Basic::Json), &json, value.clone());
    assert_loads(
        Format::Basic(Basic::Json),
        &json,
        Untagged::Only(value.clone()),
    );
}

/// For a type that is saved as a table, which can also be a wrapper's whole content.
fn check_table<T: Saved + Clone>(value: T) {
    for format in Format::SELF_DESCRIBING {
        assert_loads(format, &flattened(&value), flattened(value.clone()));
        assert_loads(
            format,
            &Untagged::Only(&value),
            Untagged::Only(value.clone()),
        );
        assert_loads(
            format,
            &Adjacent::First(&value),
            Adjacent::First(value.clone()),
        );
        // The manual names this one case: serde drops the calendar's keys as it writes.
        let loses_keys = matches!(format, Format::PositionalMessagePack)
            && std::any::type_name::<T>() == std::any::type_name::<GameCalendar>();
        let tagged = Tagged::First(value.clone());
        if loses_keys {
            assert!(format.load::<Tagged<T>>(&format.save(&tagged)).is_err());
        } else {
            assert_loads(format, &Tagged::First(&value), tagged);
        }
    }
    check(value);
}

/// Does what Godot's JSON does to a save.
fn rewrite_as_floats(json: &mut Value) {
    match json {
        Value::Number(number) => *json = number.as_f64().into(),
        Value::Array(items) => items.iter_mut().for_each(rewrite_as_floats),
        Value::Object(fields) => fields.values_mut().for_each(rewrite_as_floats),
        _ => {}
    }
}

fn secs(secs: i64) -> Micros {
    Micros::from_secs(secs)
}

fn at(seconds: i64) -> Timestamp {
    Timestamp::EPOCH + secs(seconds)
}

fn hour(hour: u32) -> HoursTime {
    HoursTime::new(hour, 0, 0)
}

fn rate(numerator: u64, denominator: u64) -> Rate {
    Rate::new(numerator, denominator).unwrap()
}

fn only_months() -> GameCalendar {
    let builder = GameCalendar::builder().month(Month::new("One", 10));
    builder.build().unwrap()
}

fn clock() -> GameClock {
    postcard::from_bytes(include_bytes!("../fixtures/v1/clock.postcard")).unwrap()
}

fn host() -> TimeHost {
    postcard::from_bytes(include_bytes!("../fixtures/v1/host.postcard")).unwrap()
}

fn steered_clock() -> GameClock {
    postcard::from_bytes(include_bytes!("../fixtures/v2/steered_clock.postcard")).unwrap()
}

fn clock_messages() -> [ClockMessage; 2] {
    let plain = ClockMessage::new(&host(), host().clock_id("dream").unwrap(), u64::MAX);
    let with_shares = postcard::from_bytes(include_bytes!("../fixtures/v1/clock_message.postcard"));
    [plain.unwrap(), with_shares.unwrap()]
}

fn server_followers() -> [ServerFollower; 2] {
    let used = postcard::from_bytes(include_bytes!("../fixtures/v1/server_follower.postcard"));
    [
        ServerFollower::new(host().clock_id("dream").unwrap()),
        used.unwrap(),
    ]
}

fn scheduler() -> Scheduler<String> {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(Timestamp::MAX, "once".into());
    let rule = Recurrence::monthly(3, hour(9));
    let added = agenda.schedule_every(at(0), rule, CatchUp::Latest, "often".into());
    agenda.reschedule(added.unwrap(), at(7)).unwrap();
    agenda
}

fn time_data() -> TimeData {
    let mut time = TimeData::default();
    time.set_max_delta(Some(Duration::from_millis(1_250)));
    time
}

fn crowded_effects() -> SpeedEffects {
    let mut effects = SpeedEffects::new();
    for _blow in 0..9 {
        effects.add(Effect::new(Rate::ZERO).hold(secs(1))).unwrap();
    }
    effects
}

fn speed_effects() -> SpeedEffects {
    let mut effects = SpeedEffects::new();
    let slow = Effect::new(rate(1, 5)).ease_in(secs(1));
    effects.add(slow).unwrap();
    effects.add(slow.hold(secs(1)).ramp(Ramp::Smooth)).unwrap();
    effects
}

fn timetable() -> Timetable {
    let holidays = DayFilter::new()
        .festivals(["Lantern"])
        .moon_phases(1, ["Full"]);
    let days = DayFilter::new()
        .weekdays([2])
        .days([3])
        .any_festival()
        .except(holidays);
    Timetable::new().hours(hour(9), hour(17)).days(days)
}

fn rules() -> Vec<Recurrence> {
    vec![
        Recurrence::every(secs(5)),
        Recurrence::each_hour(),
        Recurrence::daily(hour(6)),
        Recurrence::weekly(2, hour(6)),
        Recurrence::monthly(31, hour(6)).on_missing_day(MissingDay::Skip),
        Recurrence::nth_weekday(2, "Bell", hour(6)),
        Recurrence::last_weekday("Bell", hour(6)),
        Recurrence::yearly("Thaw", 3, hour(6)),
        Recurrence::season(1),
        Recurrence::festival("Lantern"),
        Recurrence::moon_phase("Moon", 4),
        Recurrence::hourly(20)
            .offset(secs(-5))
            .every_nth(2)
            .during(timetable()),
        Recurrence::opens(timetable()),
    ]
}

/// In the binary formats, its calendars are of version 1 too.
#[test]
fn a_host_of_version_1_loads_in_every_format_and_through_serdes_buffer() {
    for (format, kind) in [
        (Format::Basic(Basic::Json), "json"),
        (Format::Basic(Basic::Ron), "ron"),
        (Format::Basic(Basic::Toml), "toml"),
        (Format::NamedMessagePack, "named.msgpack"),
        (Format::PositionalMessagePack, "positional.msgpack"),
        (Format::Cbor, "cbor"),
        (Format::Bincode, "bincode"),
    ] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");
        let bytes = std::fs::read(format!("{folder}/host.{kind}")).unwrap();
        assert_eq!(format.load(&bytes), Ok(host()), "{kind}");
        if !matches!(format, Format::Bincode) {
            assert_eq!(format.load(&bytes), Ok(Untagged::Only(host())), "{kind}");
        }
    }
}

#[test]
fn a_float_that_may_not_be_the_number_written_is_refused() {
    let load = |text: &str| serde_json::from_str(text).map(Timestamp::as_micros).ok();
    assert_eq!(load("-4503599627370496.0"), Some(-(1 << 52)));
    for text in ["1.5", "9007199254740994.0", "1e300"] {
        assert_eq!(load(text), None, "{text}");
    }
    for day in ["1.5", "-1.0", "4294967296.0"] {
        let date = format!(r#"{{ "month": 1.0, "day": {day}, "year": "1" }}"#);
        assert!(serde_json::from_str::<Date>(&date).is_err(), "{day}");
    }
}

#[test]
fn a_compact_form_in_a_designers_file_is_still_a_slip() {
    let season = |keys: &str| {
        format!(
            "[calendars.c]\nmonths = [{{ name = 'M', days = 9 }}]\nseasons = [{{ name = 'S', {keys} }}]"
        )
    };
    for (text, complaint) in [
        (
            "clocks = [{ name = 'c', speed_multiplier = [1, 2] }]".into(),
            "is a list, but must be a number",
        ),
        (
            season("starts = { month = 1, day = 1 }, sunrise = [6, 0, 0, 0]"),
            "is a list, but must be a time",
        ),
        (
            season("starts = { month = { Name = 'M' }, day = 1 }"),
            "is a table, but must be a name",
        ),
        (
            season("starts = ['M', 1]"),
            "is a list, but must be a day of the year",
        ),
    ] {
        let message = HostSettings::from_toml(&text).unwrap_err().to_string();
        assert!(message.contains(complaint), "{message}");
    }
}

macro_rules! matrix {
    ($($name:ident: $check:expr;)*) => {$(
        #[test]
        fn $name() {
            $check
        }
    )*};
}

matrix! {
    spans: check([Micros::MIN, secs(1), Micros::MAX]);
    timestamps: check([Timestamp::MIN, at(1), Timestamp::MAX]);
    rates: check([rate(600, 7), rate(u64::MAX, 1), Rate::ZERO]);
    scalers: check_table(Scaler::new(rate(1, 3)));
    averages: check_table(Ema::default());
    frame_times: check_table(time_data());
    time_stacks: check_table(TimeStack::<4>::new());
    fixed_steps: check_table(FixedStep::from_hz(60).unwrap());
    timers: check_table(Timer::once(secs(3)));
    ages: check_table(Age::new(at(-3)));
    stages: check([Stages::new([("young", SpanParts::new(1, 2, 3, 4))], "old").unwrap(), Stages::looping([("only", SpanParts::new(1, 0, 0, 0))], "only").unwrap()]);
    effects: check_table(Effect::new(rate(1, 5)).hold(secs(1)));
    effect_ids: check(speed_effects().add(Effect::new(Rate::ZERO)).unwrap());
    stacks_of_effects: [speed_effects(), SpeedEffects::new()].into_iter().for_each(check_table);
    vsync_snaps: check_table(VsyncSnap::new(rate(60_000, 1_001)).unwrap());
    dates: check_table(Date::new(-44, 3, 15));
    units: check_table(CalendarUnits::EARTH);
    times: check([hour(6), HoursTime::new(1, 2, 3).with_microsecond(4)]);
    days: check([(28, 1), (-32, 3)].map(|(days, parts)| Days::new(days, parts).unwrap()));
    names: check([NameRef::from("Thaw"), NameRef::from(2)]);
    words: check((MissingDay::Skip, WeekRestart::Year, DriveMode::Manual, CatchUp::Latest));
    pacings: check(ClockPacing::new(rate(600, 7)));
    routines: check(Routine::new().on(DayFilter::new().months([1]), [(hour(6), true)]).on(DayFilter::new(), []));
    recurrences: check(rules());
    calendars: [harbour(), only_months(), GameCalendar::gregorian()].into_iter().for_each(check_table);
    clock_ids: check(host().clock_id("dream").unwrap());
    event_ids: check(Scheduler::new(harbour()).schedule_at(at(1), ()));
    clocks: check_table(clock());
    clocks_with_day_shares: check_table(postcard::from_bytes::<GameClock>(include_bytes!("../fixtures/v2/uneven_clock.postcard")).unwrap());
    frames: check_table(TimeHost::new().begin_process(0.5).unwrap());
    times_last_seen: check_table(LastSeen::new(Duration::new(7, 5)));
    steered_clocks: check_table(steered_clock());
    clock_messages_of_servers: clock_messages().into_iter().for_each(check_table);
    sync_messages: postcard::from_bytes::<Vec<SyncMessage>>(include_bytes!("../fixtures/v1/sync_messages.postcard")).unwrap().into_iter().for_each(check_table);
    followers_of_servers: server_followers().into_iter().for_each(check_table);
    followers_in_version_2: check_table(postcard::from_bytes::<ServerFollower>(include_bytes!("../fixtures/v2/server_follower.postcard")).unwrap());
    effects_in_version_2: check_table(crowded_effects());
    timekeepers_in_version_2: check_table(postcard::from_bytes::<Timekeeper<String>>(include_bytes!("../fixtures/v2/timekeeper.postcard")).unwrap());
    timekeepers_with_marks: check_table(postcard::from_bytes::<Timekeeper<String>>(include_bytes!("../fixtures/v1/marked_timekeeper.postcard")).unwrap());
    hosts: [host(), TimeHost::new()].into_iter().for_each(check_table);
    timekeepers: [busy::busy_game(), Timekeeper::from(TimeHost::new())].into_iter().for_each(check_table);
    scheduled_ids: check(Timekeeper::new(&HostSettings::new()).unwrap().schedule(When::at(at(1)), ()).unwrap());
    schedulers: [scheduler(), Scheduler::new(harbour())].into_iter().for_each(check_table);
}
