//! A scene or resource, and after a NUL each, the resource and the scene that it may refer to.
#![no_main]

const CALENDAR: &[u8] =
    include_bytes!("../../crates/clock-compat/tests/fixtures/godot/v1/time/calendar.tres");
const FARM: &[u8] = include_bytes!("../../crates/clock-compat/tests/fixtures/godot/v1/farm.tscn");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(3, |&byte| byte == 0);
    let (scene, resource) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or(CALENDAR),
    );
    let inner = parts.next().unwrap_or(FARM);
    clock_fuzz::migrate_files(
        "scene",
        &[
            ("main.tscn", scene),
            ("time/calendar.tres", resource),
            ("farm.tscn", inner),
        ],
    );
});
