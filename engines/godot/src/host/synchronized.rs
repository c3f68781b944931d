//! What a `ClockSynchronizer` needs to know of a host: how real time reaches its clocks.

use std::time::Duration;

use clock_host::{DriveMode, Rate};
use godot::classes::{Engine, Time};
use godot::obj::Singleton;
use godot::prelude::*;

use super::TimeHost;
use crate::keeper::game::SharedGame;
use crate::values::enums::TimeSource;

impl TimeHost {
    /// Returns its game, up to date, and whether it goes by the engine's deltas.
    pub(crate) fn game_to_synchronize(&mut self) -> (SharedGame, bool) {
        (self.running_game(), self.source == TimeSource::Engine)
    }

    /// Whether a runaway handler has left events for its own frames to emit, a few at a time.
    pub(crate) const fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// How much of the real time its clocks get.
    pub(crate) fn time_scale_of_frames(&self) -> Rate {
        let (engine, node, mode) = (Engine::singleton(), self.base(), self.mode());
        let has_frames = node.is_inside_tree() && node.can_process();
        match self.source {
            _ if mode != DriveMode::Manual && !has_frames => Rate::ZERO,
            TimeSource::Engine => Rate::from_f64(engine.get_time_scale()).unwrap_or(Rate::ZERO),
            _ => Rate::ONE,
        }
    }

    /// How much real time its clocks still wait for.
    pub(crate) fn lag_of_frames(&self) -> Duration {
        let engine = Engine::singleton();
        match (self.source, self.mode(), self.last_tick) {
            (TimeSource::Engine, DriveMode::PhysicsProcess, _) => {
                let step = 1.0 / f64::from(engine.get_physics_ticks_per_second());
                let lag = step * engine.get_physics_interpolation_fraction();
                Duration::try_from_secs_f64(lag).unwrap_or_default()
            }
            (TimeSource::Real, DriveMode::Process | DriveMode::PhysicsProcess, Some(tick)) => {
                Duration::from_micros(Time::singleton().get_ticks_usec().saturating_sub(tick))
            }
            _ => Duration::ZERO,
        }
    }
}
