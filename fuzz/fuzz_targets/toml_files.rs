//! The calendar file, the settings file and translations. What is read must write back to the same,
//! and answer for any moment.
#![no_main]

use clock_host::{GameCalendar, HostSettings, Timestamp, Translation};

fn check(calendar: &GameCalendar) {
    std::hint::black_box(calendar.warnings());
    assert_eq!(
        GameCalendar::from_toml(&calendar.to_toml().expect("it is small")).as_ref(),
        Ok(calendar)
    );
    for timestamp in [
        Timestamp::MIN,
        Timestamp::from_micros(-1),
        Timestamp::EPOCH,
        Timestamp::MAX,
    ] {
        let now = calendar.date_time(timestamp);
        assert_eq!(calendar.timestamp(now.date(), now.time()), Ok(timestamp));
        assert!(
            now.moons()
                .all(|moon| (0.0..1.0).contains(&moon.fraction()))
        );
        assert!(
            now.festivals()
                .all(|festival| festival.day() <= festival.days())
        );
        std::hint::black_box((
            now.weekday_name(),
            now.season(),
            now.sunrise(),
            now.time_of_day(),
            now.era(),
            now.year_name(),
            now.sun_position(),
            now.cycles().count(),
            now.displayed_day(),
        ));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    GameCalendar::from_toml(text).iter().for_each(check);
    let calendar = GameCalendar::gregorian();
    if let Ok(translation) = Translation::from_toml(text).and_then(|read| read.bind(&calendar)) {
        let written = translation
            .format(Timestamp::EPOCH, "%A %{ordinal_day} %B %I %p")
            .expect("the pattern is valid")
            .to_string();
        std::hint::black_box(
            translation
                .parse("%A %{ordinal_day} %B %I %p", &written)
                .ok(),
        );
    }
    if let Ok(settings) = HostSettings::from_toml(text) {
        assert_eq!(
            HostSettings::from_toml(&settings.to_toml().expect("it is small")).as_ref(),
            Ok(&settings)
        );
        settings
            .build()
            .expect("settings are checked as they are read");
        settings
            .calendars()
            .for_each(|(_, calendar)| check(calendar));
    }
});
