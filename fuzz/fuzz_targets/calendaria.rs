#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    clock_compat::calendaria::import(text)
        .iter()
        .for_each(clock_fuzz::check);
});
