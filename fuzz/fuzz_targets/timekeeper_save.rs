//! A timekeeper's save, as postcard and as JSON. What loads must save again, and play on.
#![no_main]

use std::sync::LazyLock;

use clock_host::{HostSettings, Micros, Timekeeper};

type Time = Timekeeper<u8>;

/// A sound save may owe any number of events, so only each pull has to be quick.
const PULLS: usize = 24;

static PATCHED: LazyLock<HostSettings> = LazyLock::new(|| {
    HostSettings::from_toml(include_str!("../settings/timekeeper_patched.toml"))
        .expect("the settings are valid")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let saves = [
        postcard::from_bytes(bytes).ok(),
        serde_json::from_slice(bytes).ok(),
    ];
    saves.into_iter().flatten().for_each(play);
});

/// Any call may fail, but none may panic, hang, or leave a game that cannot be saved.
fn play(saved: Time) {
    assert_saves(&saved);
    let mut time = saved.clone();
    pull(&mut time);
    let _ = time.process(1.0 / 60.0);
    pull(&mut time);
    time.interrupt();
    pull(&mut time);
    assert_saves(&time);

    let clocks: Vec<_> = time.clocks().map(|(id, ..)| id).take(2).collect();
    for (clock, seconds) in clocks.into_iter().zip([3_000_000, -100_000]) {
        let to = time[clock].now().saturating_add(Micros::from_secs(seconds));
        let _ = time.jump(clock, to);
        pull(&mut time);
    }
    assert_saves(&time);

    let before = time.clone();
    if time.load(saved, &PATCHED).is_err() {
        assert_eq!(time, before, "a failed load changed the game");
    }
    assert_saves(&time);
    pull(&mut time);
    assert_saves(&time);
}

fn pull(time: &mut Time) {
    for _ in 0..PULLS {
        if !matches!(time.next_event(), Ok(Some(_))) {
            break;
        }
    }
}

#[track_caller]
fn assert_saves(time: &Time) {
    let text = serde_json::to_string(time).expect("it saves as JSON");
    let loaded: Time = serde_json::from_str(&text).expect("its JSON loads");
    assert_eq!(&loaded, time);
    let bytes = postcard::to_allocvec(time).expect("it saves as postcard");
    let loaded: Time = postcard::from_bytes(&bytes).expect("its postcard loads");
    assert_eq!(&loaded, time);
}
