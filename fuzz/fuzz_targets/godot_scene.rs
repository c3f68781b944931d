//! A scene or resource, and after a NUL the resource that it may refer to.
#![no_main]

const CALENDAR: &[u8] =
    include_bytes!("../../crates/clock-compat/tests/fixtures/godot/v1/time/calendar.tres");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (scene, resource) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or(CALENDAR),
    );
    clock_fuzz::migrate_files(
        "scene",
        &[("main.tscn", scene), ("time/calendar.tres", resource)],
    );
});
