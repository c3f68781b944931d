//! The real length of a frame, in the measure that a host's clocks go by.
//!
//! The engine's ticks will not do for a host that takes its deltas: those are smoothed, and with
//! `--fixed-fps` or a movie they have nothing to do with the ticks.

use std::time::Duration;

use godot::classes::{Engine, Time};
use godot::obj::Singleton;

#[derive(Default)]
pub(super) struct RealTime(Option<LastFrame>);

/// In seconds.
#[derive(Clone, Copy)]
struct LastFrame {
    tick: f64,
    time_scale: f64,
    length: f64,
    /// A stall that came after the engine had measured it, and so belongs to the next.
    overrun: f64,
}

impl RealTime {
    /// Measures the frame whose scaled `delta` this is, or with `None`, goes by the ticks.
    pub(super) fn frame(&mut self, delta: Option<f64>) -> Duration {
        let engine = Engine::singleton();
        let tick = Duration::from_micros(Time::singleton().get_ticks_usec()).as_secs_f64();
        let time_scale = engine.get_time_scale();
        let last = self.0.unwrap_or(LastFrame {
            tick,
            time_scale,
            length: 0.0,
            overrun: 0.0,
        });
        let ticked = tick - last.tick;
        let length = match delta {
            // Nothing tells which of the two scales this delta has.
            Some(_) if time_scale != last.time_scale => last.length,
            Some(delta) if time_scale > 0.0 => uncapped(delta / time_scale, ticked + last.overrun),
            _ => ticked,
        };
        self.0 = Some(LastFrame {
            tick,
            time_scale,
            length,
            overrun: (ticked - length).max(0.0),
        });
        Duration::try_from_secs_f64(length).unwrap_or_default()
    }
}

/// Godot takes whole physics steps off the delta of a frame that would have too many.
fn uncapped(delta: f64, ticked: f64) -> f64 {
    let engine = Engine::singleton();
    let step = 1.0 / f64::from(engine.get_physics_ticks_per_second());
    let least_capped = step * f64::from(engine.get_max_physics_steps_per_frame() - 1);
    match delta >= least_capped && ticked - delta > step / 2.0 {
        true => ticked,
        false => delta,
    }
}
