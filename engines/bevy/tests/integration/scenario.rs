//! The game of `engines/scenario.txt`, played by a bare timekeeper and by the plugin.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use clock_bevy::clock_host::Timekeeper;
use clock_bevy::prelude::*;
use clock_bevy::{ClockId, HostSettings};

use crate::game::Log;
use crate::valley::{Autosave, Note, VALLEY, autosave, reading, settings};

const WALL_CLOCK: Duration = Duration::from_secs(1_000);
const AWAY: Duration = Duration::from_secs(30);
const MOST_AWAY: Duration = Duration::from_secs(12);
const BAKER: &str = "
[routines]
baker = [
    { days = { day = 29 }, steps = [['9:00', 'fair']] },
    { steps = [['2:00', 'oven'], ['8:00', 'shop'], ['18:00', 'home']] },
]";

fn text() -> String {
    let dream = "[[clocks]]\nname = 'dream'\ncalendar = 'valley'\nspeed_multiplier = 2\n";
    let start = "start = { year = 1, month = 'Thaw', day = 1, time = '0:00' }";
    let valley = VALLEY.replace("day = 1, time = '0:00'", "day = 27, time = '20:00'");
    valley + dream + start + BAKER
}

fn patch() -> HostSettings {
    settings(&text().replacen("28", "30", 1).replace("3600", "7200"))
}

fn crop() -> Stages {
    Stages::new([("seed", 6.hours()), ("sprout", 1.days())], "ripe").unwrap()
}

fn date(clock: &GameClock, text: &str) -> Timestamp {
    let text = format!("1 {text}");
    clock.calendar().parse("%Y %d %B %R", &text).unwrap()
}

fn events(world: &GameClock, dream: ClockId) -> [(When, &'static str); 5] {
    [
        (
            When::each(Recurrence::daily(HoursTime::new(8, 0, 0))),
            "rent",
        ),
        (When::at(date(world, "27 Thaw 22:00")), "bed"),
        (When::at(date(world, "28 Thaw 00:00")), "autosave"),
        (When::at(date(world, "3 Sun 12:00")), "wedding"),
        (When::after(10.hours()).on(dream), "falling"),
    ]
}

fn morning(clock: &GameClock) -> Timestamp {
    clock
        .date_time()
        .next_time(HoursTime::new(6, 0, 0))
        .unwrap()
}

fn line<'a>(name: &str, clocks: impl Iterator<Item = (ClockId, &'a str, &'a GameClock)>) -> String {
    clocks.fold(name.into(), |line, (.., clock)| {
        format!("{line} | {}", reading(clock))
    })
}

struct Plain {
    time: Timekeeper<String>,
    save: String,
    log: Vec<String>,
}

impl Plain {
    fn pull(&mut self) {
        while let Some(fired) = self.time.next_event().unwrap() {
            let name = fired.name().unwrap_or(fired.payload());
            self.say(name);
            if name == "bed" {
                let until = morning(self.time.main());
                self.time.run_until(fired.clock(), until).unwrap();
            } else if name == "autosave" {
                self.save = serde_json::to_string(&self.time).unwrap();
            }
        }
    }

    fn play(&mut self, seconds: u32, rate: u32) {
        for _ in 0..seconds * rate {
            self.time.process(Duration::from_secs(1) / rate).unwrap();
            self.pull();
        }
        self.say("played");
    }

    fn say(&mut self, name: &str) {
        self.log.push(line(name, self.time.clocks()));
    }
}

fn in_plain_rust(rate: u32) -> Vec<String> {
    let mut time = Timekeeper::new(&settings(&text())).unwrap();
    for (when, name) in events(time.main(), time.clock_id("dream").unwrap()) {
        time.schedule(when, name.to_owned()).unwrap();
    }
    time.grow(time.main_id(), crop(), "crop".into()).unwrap();
    time.follow_routine(time.main_id(), "baker", "baker".into())
        .unwrap();
    time.see_wall_clock(WALL_CLOCK);
    let (save, log) = Default::default();
    let mut game = Plain { time, save, log };
    game.play(16, rate);

    let saved = serde_json::from_str(&game.save).unwrap();
    let report = game.time.load(saved, &patch()).unwrap();
    assert!(report.called_off().is_empty() && report.moved_dates().is_empty());
    game.say("loaded");
    game.play(2, rate);

    game.time
        .run_time_away(WALL_CLOCK + AWAY, MOST_AWAY)
        .unwrap();
    game.pull();
    game.say("back");

    let to = date(game.time.main(), "3 Sun 07:00");
    let report = game.time.jump(game.time.main_id(), to).unwrap();
    assert!(report.called_off().is_empty());
    game.say("jumped");
    game.time.set_fast_forward(Rate::from(3));
    game.play(1, rate);
    game.log
}

fn hear(
    note: On<Fired<Note>>,
    mut clocks: ResMut<Clocks>,
    mut log: ResMut<Log>,
    mut commands: Commands,
) {
    log.0.push(line(&note.0, clocks.clocks()));
    if note.0 == "bed" {
        let until = morning(clocks.main());
        clocks.run_to(until);
    } else if note.0 == "autosave" {
        commands.queue(autosave);
    }
}

fn new_app(settings: HostSettings) -> App {
    let mut app = App::new();
    app.add_plugins(ClockPlugin::default().with_settings(settings))
        .register_saved_event::<Note>("note")
        .init_resource::<Log>()
        .add_observer(hear)
        .add_observer(
            |stage: On<StageChanged>, clocks: Res<Clocks>, mut log: ResMut<Log>| {
                log.0.push(line(stage.name(), clocks.clocks()));
            },
        )
        .add_observer(
            |step: On<StepChanged>, clocks: Res<Clocks>, mut log: ResMut<Log>| {
                log.0.push(line(step.name(), clocks.clocks()));
            },
        )
        .update();
    app
}

fn say(world: &mut World, name: &str) {
    let line = line(name, world.resource::<Clocks>().clocks());
    world.resource_mut::<Log>().0.push(line);
}

fn play(app: &mut App, seconds: u32, rate: u32) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / rate,
    ));
    (0..seconds * rate).for_each(|_| app.update());
    say(app.world_mut(), "played");
}

fn in_bevy(rate: u32) -> Vec<String> {
    let mut first = new_app(settings(&text()));
    let mut clocks = first.world_mut().resource_mut::<Clocks>();
    for (when, name) in events(clocks.main(), clocks.clock_id("dream").unwrap()) {
        clocks.schedule(when, Note(name.into())).unwrap();
    }
    clocks.see_wall_clock(WALL_CLOCK);
    let growth = Growth::new(crop(), &clocks);
    let old_crop = first.world_mut().spawn(growth).id();
    let old_baker = first
        .world_mut()
        .spawn(RoutineFollower::named("baker"))
        .id();
    play(&mut first, 16, rate);

    let text = serde_json::to_string(&first.world().resource::<Autosave>().0).unwrap();
    let mut app = new_app(patch());
    let world = app.world_mut();
    world.insert_resource(first.world_mut().remove_resource::<Log>().unwrap());
    let entities = [old_crop, old_baker]
        .map(|old| (old, world.spawn_empty().id()))
        .into();
    let save: ClockSave = serde_json::from_str(&text).unwrap();
    save.restore(world, &entities).unwrap();
    say(world, "loaded");
    play(&mut app, 2, rate);

    let world = app.world_mut();
    let mut clocks = world.resource_mut::<Clocks>();
    clocks
        .run_time_since_seen(WALL_CLOCK + AWAY, MOST_AWAY)
        .unwrap();
    let (main, to) = (clocks.main_id(), date(clocks.main(), "3 Sun 07:00"));
    world.commands().run_clocks();
    world.flush();
    say(world, "back");

    world.commands().jump_clock(main, to, Follow::KeepDate);
    world.flush();
    say(world, "jumped");
    world
        .resource_mut::<Clocks>()
        .set_fast_forward(Rate::from(3));
    play(&mut app, 1, rate);
    app.world_mut().remove_resource::<Log>().unwrap().0
}

#[test]
fn plain_rust_and_bevy_play_it_alike_at_two_frame_rates() {
    let file = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../scenario.txt"));
    let file = file.unwrap();
    let expected: Vec<&str> = file.lines().filter(|line| !line.starts_with('#')).collect();
    for rate in [32, 128] {
        assert_eq!(in_plain_rust(rate), expected, "plain Rust at {rate}");
        assert_eq!(in_bevy(rate), expected, "Bevy at {rate}");
    }
}
