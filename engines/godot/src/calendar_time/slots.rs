//! The property `time_scale`: a host takes only its rate, and a calendar only its units.

use std::sync::OnceLock;

use clock_host::{CalendarUnits, Rate};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::time_scale::TimeScale;
use crate::fault::Outcome;
use crate::values::on_demand::OnDemand;

pub(crate) struct ScaleSlot {
    scale: OnDemand<TimeScale>,
    /// The units with which the scale was made, if its getter made it.
    made_with: OnceLock<CalendarUnits>,
}

impl Default for ScaleSlot {
    fn default() -> Self {
        Self {
            scale: OnDemand::new(),
            made_with: OnceLock::new(),
        }
    }
}

impl ScaleSlot {
    /// What the property reads as. An empty slot gets a scale with the owner's `units`.
    pub(crate) fn get(&self, units: impl FnOnce() -> CalendarUnits) -> Option<Gd<TimeScale>> {
        (self.scale).for_getter(|| TimeScale::with(*self.made_with.get_or_init(units)))
    }

    pub(crate) fn set(&mut self, scale: Option<Gd<TimeScale>>) {
        if scale.as_ref() != self.scale.get() {
            self.made_with.take();
        }
        self.scale.set(scale);
    }

    pub(crate) fn describe(&self, property: &mut PropertyInfo) {
        if property.property_name == "time_scale" {
            self.scale.describe(property);
        }
    }

    pub(crate) fn rate(&self) -> Option<Rate> {
        Some(self.scale.get()?.bind().rate)
    }

    /// Sets the rate of the scale, if there is one, and returns that.
    pub(crate) fn set_rate(&self, rate: Rate) -> Option<Gd<Resource>> {
        let mut scale = self.scale.get()?.clone();
        scale.bind_mut().rate = rate;
        Some(scale.upcast())
    }

    /// Gives a host that has no pacing a scale, so that old scripts can go on writing to it.
    pub(crate) fn fill(&self) {
        self.scale.get_or_make(TimeScale::new_gd);
    }

    pub(crate) fn units(&self) -> Option<Outcome<CalendarUnits>> {
        let units = self.scale.get()?.bind().units();
        Some(units.map_err(|fault| fault.within("time_scale")))
    }

    /// A scale that only mirrored a calendar's old source must not override its new one.
    pub(crate) fn forget_mirror(&mut self) {
        let units = self.units().and_then(Result::ok);
        if units.is_some() && units.as_ref() == self.made_with.get() {
            *self = Self::default();
        }
    }
}
