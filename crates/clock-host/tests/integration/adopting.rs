//! What an engine uses to bring older saves and partial settings to a timekeeper.

use clock_host::{
    Age, ClockSettings, HostSettings, Micros, Rate, Stages, Timekeeper, Timestamp, ToSpan,
};

fn at(seconds: i64) -> Timestamp {
    Timestamp::EPOCH + Micros::from_secs(seconds)
}

fn pull(time: &mut Timekeeper<u8>) -> Vec<(String, Timestamp)> {
    let line = |fired: clock_host::Fired<u8>| {
        let name = fired.name().map_or(fired.payload().to_string(), Into::into);
        (name, fired.at())
    };
    std::iter::from_fn(|| time.next_event().unwrap().map(line)).collect()
}

#[test]
fn stages_that_were_not_heard_of_come_with_their_own_times() {
    let cress = Stages::new([("seed", 1.minutes()), ("sprout", 1.minutes())], "ripe").unwrap();
    let all = [("seed", -150), ("sprout", -90), ("ripe", -30)];
    let all = all.map(|(name, seconds)| (name.to_string(), at(seconds)));
    for (from, skipped) in [(0, 0), (60, 1), (120, 2), (151, 3)] {
        let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
        let crop = time.grow_from(time.main_id(), &cress, Age::new(at(-150)), 0);
        time.announce_stages_from(crop.unwrap(), Micros::from_secs(from))
            .unwrap();
        assert_eq!(pull(&mut time), all[skipped..]);
    }
}

#[test]
fn settings_over_others_keep_what_they_do_not_state() {
    let shipped = "pacing = 60
        stages = { rye = [{ name = 'old' }], oats = [{ name = 'old' }] }
        calendars.short = { months = [{ name = 'Only', days = 9 }] }
        clocks = [{ name = 'farm', calendar = 'short', speed_multiplier = 2 }]";
    let mut patch = HostSettings::from_toml("stages.rye = [{ name = 'new' }]").unwrap();
    patch.add_clock(ClockSettings::new("cave")).unwrap();
    let faster = ClockSettings::new("farm").with_speed_multiplier(Rate::from(3));
    patch.add_clock(faster).unwrap();

    let expected = shipped
        .replace("rye = [{ name = 'old'", "rye = [{ name = 'new'")
        .replace("= 2 }", "= 3 }, { name = 'cave' }");
    assert_eq!(
        patch.over(&HostSettings::from_toml(shipped).unwrap()),
        HostSettings::from_toml(&expected)
    );
}
