//! Makes a `DayNightCycleService` of a 1.x day and night cycle.

use super::first_generation::System;
use super::rewriter::{Handle, Rewriter};
use crate::add_on::scale::Generation;
use crate::error::Error;
use crate::godot::calendar;
use crate::godot::class::Class;
use crate::godot::object::Object;
use crate::godot::text_format::draft::quoted;
use crate::godot::text_format::syntax::Field;
use crate::report::Report;

impl Rewriter<'_> {
    /// The times of day are in the calendar now, so the node is left with their colours.
    pub(super) fn convert_cycle(
        &mut self,
        cycle: &Object<'_>,
        system: Option<(&System<'_, '_>, &Handle)>,
    ) -> Result<(), Error> {
        if !self.retype(cycle, &["times_of_day", "time_state"])? {
            return Ok(());
        }
        for layer in cycle.layers() {
            self.remove(&layer, &["times_of_day", "time_state"]);
        }
        let state = cycle.child("time_state", Class::TimeState)?;
        let state = state.as_ref().map(Handle::of).transpose()?;
        let clock = system.map(|(_, clock)| clock).or(state.as_ref());
        // A state that another scene holds came with the node, and that scene now sets the clock.
        let is_inherited = state.as_ref().map(Handle::id) == clock.map(Handle::id);
        let is_set = match clock {
            Some(clock) => self.set_reference(cycle, "clock", clock)? || is_inherited,
            None => false,
        };
        if !is_set {
            let message = "its host's clock is not known or is within another scene; set `clock` \
                from a script";
            cycle.warn("time_state", message, &mut self.report);
        }
        if let Some(calendar) = system.and_then(|(system, _)| system.calendar.as_ref()) {
            self.keep_colors(cycle, calendar)?;
        } else if cycle.section().property("times_of_day").is_some() {
            let message = "was left out, since no calendar was seen to go with it; add them to \
                your calendar's source";
            cycle.warn("times_of_day", message, &mut self.report);
        }
        Ok(())
    }

    fn keep_colors(&mut self, cycle: &Object<'_>, calendar: &Object<'_>) -> Result<(), Error> {
        // The system's own conversion has reported all this.
        let unheard = &mut Report::default();
        let old = calendar::read(calendar, Generation::First, Some(cycle), unheard)?;
        let mut entries: Vec<String> = Vec::new();
        for time in cycle.children("times_of_day", Class::TimeOfDay, unheard)? {
            let color = time.section().property("color");
            let color = color.map(Field::raw);
            let color = color.filter(|color| color.starts_with("Color("));
            if let (Some(name), Some(color)) = (old.time_names.get(&time.id()), color) {
                entries.push(format!("{}: {color}", quoted(name)));
                let place = time.place_of("color");
                self.report
                    .change(&place, time.label("color"), "colors", color);
                self.carried_over.insert(place);
            }
        }
        if !entries.is_empty() {
            self.set(cycle, "colors", &format!("{{\n{}\n}}", entries.join(",\n")));
        }
        Ok(())
    }
}
