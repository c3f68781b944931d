//! A small world, and short ways to play it.

use std::time::Duration;

use clock_host::*;

pub type Game = Timekeeper<String>;

/// Four months of so many `days`, with more keys for the calendar, the clock "world" and the file.
/// At the usual pacing, a real second is a game hour.
pub fn settings_with(days: [u32; 4], calendar: &str, world: &str, rest: &str) -> HostSettings {
    let [thaw, sun, leaf, snow] = days;
    let pacing = if rest.contains("pacing") {
        ""
    } else {
        "pacing = 3600"
    };
    HostSettings::from_toml(&format!(
        "{pacing}
        {rest}
        [calendars.valley]
        months = [
            {{ name = 'Thaw', days = {thaw} }}, {{ name = 'Sun', days = {sun} }},
            {{ name = 'Leaf', days = {leaf} }}, {{ name = 'Snow', days = {snow} }},
        ]
        {calendar}
        [[clocks]]
        name = 'world'
        calendar = 'valley'
        {world}
        [[clocks]]
        name = 'dream'"
    ))
    .unwrap()
}

pub fn months_of(days: u32) -> HostSettings {
    settings_with([days; 4], "", "", "")
}

pub fn with_calendar(keys: &str) -> HostSettings {
    settings_with([28; 4], keys, "", "")
}

pub fn with_keys(keys: &str) -> HostSettings {
    settings_with([28; 4], "", "", keys)
}

/// A new game that has jumped to a date such as `3-4-28 12:00`.
pub fn game_at(settings: &HostSettings, now: &str) -> Game {
    let mut time = Game::new(settings).unwrap();
    let _ = time.jump(time.main_id(), date(&time, now)).unwrap();
    time
}

pub fn game() -> Game {
    Game::new(&months_of(28)).unwrap()
}

pub fn date(time: &Game, text: &str) -> Timestamp {
    time.main().calendar().parse("%F %R", text).unwrap()
}

pub fn shown(time: &Game, at: Timestamp) -> String {
    let moment = time.main().calendar().date_time(at);
    moment.format("%-d %B %-Y %-H:%M").unwrap().to_string()
}

pub fn now(time: &Game) -> String {
    shown(time, time.main().now())
}

pub fn dream(time: &Game) -> ClockId {
    time.clock_id("dream").unwrap()
}

pub fn hours(count: i64) -> Micros {
    Micros::from_secs(count * 3_600)
}

pub fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub fn daily(hour: u32) -> When {
    When::each(Recurrence::daily(HoursTime::new(hour, 0, 0)))
}

pub fn add(time: &mut Game, when: When, name: &str) -> ScheduledId {
    time.schedule(when, name.into()).unwrap()
}

pub fn sleep(time: &mut Game, until: &str) {
    let until = date(time, until);
    time.sleep_until(time.main_id(), until, "woke".into())
        .unwrap();
}

/// Pulls every event, and gives each one's name or payload with its date in the main calendar.
pub fn play_with(
    time: &mut Game,
    mut handle: impl FnMut(&mut Game, &Fired<String>),
) -> Vec<String> {
    let mut log = Vec::new();
    while let Some(fired) = time.next_event().unwrap() {
        let name = fired.name().unwrap_or(fired.payload());
        log.push(format!("{name} {}", shown(time, fired.at())));
        handle(time, &fired);
    }
    log
}

pub fn play(time: &mut Game) -> Vec<String> {
    play_with(time, |_, _| {})
}

pub fn play_for(time: &mut Game, span: SpanParts) -> Vec<String> {
    time.run_for(span).unwrap();
    play(time)
}

/// Pulls up to the event with this payload, and stays in its handler.
pub fn play_to(time: &mut Game, payload: &str) {
    while time.next_event().unwrap().unwrap().payload() != payload {}
}

pub fn saved(time: &Game) -> Game {
    let saved: Game = serde_json::from_str(&serde_json::to_string(time).unwrap()).unwrap();
    assert_eq!(&saved, time);
    saved
}

/// What a player gets who starts the game under `settings`, and loads the save of `time`.
pub fn loaded(time: &Game, settings: &HostSettings) -> (Game, Report<String>) {
    let mut new = Game::new(settings).unwrap();
    let report = new.load(saved(time), settings).unwrap();
    (new, report)
}
