#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    clock_compat::seasons_and_stars::import(text)
        .iter()
        .flatten()
        .for_each(clock_fuzz::check);
});
