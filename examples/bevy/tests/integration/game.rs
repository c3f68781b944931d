use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_example::{Agenda, AgendaPlugin, ClockPlugin, Clocks, Fired, FrameSource};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use clock_host::{ClockId, DriveMode, GameCalendar, GameClock, Micros, Scheduler, Timestamp};

pub const SOURCES: [FrameSource; 2] = [FrameSource::Virtual, FrameSource::Real];

/// The messages that an `Update` system has read.
#[derive(Resource, Default)]
struct Log(Vec<(Timestamp, u32)>);

/// An app with one clock, at the host's default of 1000×, and an agenda of numbers.
pub struct Game {
    pub app: App,
    pub clock: ClockId,
}

impl Game {
    pub fn new(source: FrameSource, mode: DriveMode) -> Self {
        let mut clocks = Clocks::default();
        clocks.set_drive_mode(mode);
        let clock = clocks
            .add_clock("world", GameClock::new(GameCalendar::gregorian()))
            .unwrap();
        Self::with(
            source,
            clocks,
            Agenda {
                clock,
                events: Scheduler::new(GameCalendar::gregorian()),
            },
        )
    }

    pub fn with(source: FrameSource, clocks: Clocks, agenda: Agenda<u32>) -> Self {
        let mut game = Self {
            app: App::new(),
            clock: agenda.clock,
        };
        game.app
            .add_plugins((
                TimePlugin,
                ClockPlugin(source),
                AgendaPlugin::<u32>::default(),
            ))
            .insert_resource(clocks)
            .insert_resource(agenda)
            .init_resource::<Log>()
            .add_systems(
                Update,
                |mut fired: MessageReader<Fired<u32>>, mut log: ResMut<Log>| {
                    log.0
                        .extend(fired.read().map(|Fired(due)| (due.at(), *due.payload())));
                },
            );
        // Bevy's first update only starts its clock.
        game.run(1, 0);
        game
    }

    pub fn run(&mut self, frames: u32, millis: u64) {
        self.run_exactly(frames, Duration::from_millis(millis));
    }

    pub fn run_exactly(&mut self, frames: u32, delta: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(delta));
        for _ in 0..frames {
            self.app.update();
        }
    }

    pub fn now(&self) -> Timestamp {
        self.app.world().resource::<Clocks>()[self.clock].now()
    }

    pub fn clocks(&mut self) -> Mut<'_, Clocks> {
        self.app.world_mut().resource_mut()
    }

    pub fn agenda(&mut self) -> Mut<'_, Agenda<u32>> {
        self.app.world_mut().resource_mut()
    }

    pub fn virtual_time(&mut self) -> Mut<'_, Time<Virtual>> {
        self.app.world_mut().resource_mut()
    }

    pub fn take_log(&mut self) -> Vec<(Timestamp, u32)> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Log>().0)
    }
}

pub fn at(secs: i64) -> Timestamp {
    Timestamp::EPOCH + Micros::from_secs(secs)
}
