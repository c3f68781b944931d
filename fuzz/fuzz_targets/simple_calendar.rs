#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    clock_compat::simple_calendar::import(text)
        .iter()
        .flatten()
        .for_each(clock_fuzz::check);
});
