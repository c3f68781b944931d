//! A 1.x save, in a project that is sound.
#![no_main]

const SCENE: &[u8] = include_bytes!("../../crates/clock-compat/tests/fixtures/godot/v1/farm.tscn");
const CALENDAR: &[u8] =
    include_bytes!("../../crates/clock-compat/tests/fixtures/godot/v1/time/calendar.tres");

libfuzzer_sys::fuzz_target!(|save: &[u8]| {
    clock_fuzz::migrate_files(
        "save",
        &[
            ("save.json", save),
            ("farm.tscn", SCENE),
            ("time/calendar.tres", CALENDAR),
        ],
    );
});
