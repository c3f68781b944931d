//! The class `ClockPacing`.

use clock_host::Rate;
use godot::classes::Resource;
use godot::prelude::*;

use crate::edits;
use crate::fault::attempt;
use crate::values::given_rate;

pub(crate) fn usual_rate() -> Rate {
    clock_host::ClockPacing::default().delta_multiplier()
}

/// How fast game time runs against real time. Give it to a `TimeHost`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct ClockPacing {
    /// The game seconds in a real second. At 72, a day of 24 hours lasts 20 minutes. A change acts
    /// at once, and 0 stops the host's clocks and nothing else.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "×"))]
    #[var(get = get_delta_multiplier, set = set_delta_multiplier)]
    delta_multiplier: PhantomVar<f64>,
    #[init(val = usual_rate())]
    pub(crate) rate: Rate,
    base: Base<Resource>,
}

#[godot_api]
impl ClockPacing {
    #[func]
    fn get_delta_multiplier(&self) -> f64 {
        self.rate.as_f64()
    }

    #[func]
    fn set_delta_multiplier(&mut self, delta_multiplier: f64) {
        if let Some(rate) = attempt("ClockPacing.delta_multiplier", || {
            given_rate(delta_multiplier)
        }) {
            self.rate = rate;
            edits::note_in(self);
        }
    }
}
