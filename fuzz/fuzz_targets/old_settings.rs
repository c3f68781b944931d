#![no_main]

use clock_compat::old_settings::{from_json, from_toml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    [from_json(text), from_toml(text)]
        .iter()
        .flatten()
        .for_each(clock_fuzz::check);
});
