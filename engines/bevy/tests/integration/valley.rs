//! A game under settings that a designer patches, with an event that can be saved.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;
use clock_bevy::{ClockError, HostSettings};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Log};

/// Four months of 28 days. Tests patch it by replacing text.
pub(crate) const VALLEY: &str = "pacing = 3600
[calendars.valley]
months = [
    { name = 'Thaw', days = 28 },
    { name = 'Sun', days = 28 },
    { name = 'Leaf', days = 28 },
    { name = 'Snow', days = 28 },
]
[stages]
wheat = [{ name = 'seed', lasts = '2d' }, { name = 'sprout', lasts = '2d' }, { name = 'ripe' }]
[[clocks]]
name = 'world'
calendar = 'valley'
start = { year = 1, month = 'Thaw', day = 1, time = '0:00' }
";

#[derive(Clone, Serialize, Deserialize, MapEntities)]
pub(crate) struct Note(pub(crate) String);

#[derive(Resource)]
pub(crate) struct Autosave(pub(crate) ClockSave);

pub(crate) fn settings(text: &str) -> HostSettings {
    HostSettings::from_toml(text).unwrap()
}

/// `VALLEY`, with `keys` added to its calendar.
pub(crate) fn with_calendar_keys(keys: &str) -> String {
    VALLEY.replace("months =", &format!("{keys}\nmonths ="))
}

pub(crate) fn reading(clock: &GameClock) -> String {
    clock.date_time().format("%-d %B %R").unwrap().to_string()
}

/// Logs each note with the main clock's reading. One that says "autosave" saves.
pub(crate) fn valley(text: &str) -> Game {
    let mut game = Game::new(ClockPlugin::default().with_settings(settings(text)));
    game.app.register_saved_event::<Note>("note");
    game.app.add_observer(
        |note: On<Fired<Note>>, time: GameTime, mut log: ResMut<Log>, mut commands: Commands| {
            log.0.push(format!("{} {}", note.0, reading(&time)));
            if note.0 == "autosave" {
                commands.queue(autosave);
            }
        },
    );
    game
}

pub(crate) fn autosave(world: &mut World) {
    world.insert_resource(Autosave(ClockSave::capture(world).unwrap()));
}

impl Game {
    pub(crate) fn note(&mut self, when: When, text: &str) -> ScheduledId {
        self.clocks().schedule(when, Note(text.into())).unwrap()
    }

    pub(crate) fn reading(&mut self) -> String {
        reading(self.clocks().main())
    }

    /// The main clock's timestamp for text such as "1 3 Sun 12:00", which starts with the year.
    pub(crate) fn date(&mut self, text: &str) -> Timestamp {
        let clocks = self.clocks();
        clocks.main().calendar().parse("%Y %d %B %R", text).unwrap()
    }

    pub(crate) fn jump_to(&mut self, text: &str) {
        let (main, time) = (self.clocks().main_id(), self.date(text));
        self.command(|commands| commands.jump_clock(main, time, Follow::KeepDate));
    }

    pub(crate) fn run_to(&mut self, text: &str) {
        let time = self.date(text);
        self.clocks().run_to(time);
        self.frames(1, 0);
    }

    pub(crate) fn patch(&mut self, text: &str) {
        self.command(|commands| commands.apply_clock_settings(settings(text)));
    }

    /// Restores `save` from its text, onto new entities.
    pub(crate) fn load(&mut self, save: &ClockSave) -> Result<(), ClockError> {
        let save: ClockSave = serde_json::from_str(&serde_json::to_string(save).unwrap()).unwrap();
        let stand_in = |old| (old, self.world().spawn_empty().id());
        let entities: EntityHashMap<Entity> = save.entities().map(stand_in).collect();
        save.restore(self.world(), &entities)
    }

    /// A new run of the program under the settings `text`, which has loaded this game.
    pub(crate) fn reloaded_under(&mut self, text: &str) -> Self {
        let mut loaded = valley(text);
        loaded.load(&self.save()).unwrap();
        loaded
    }
}
