//! What the editor says of a host.

use std::collections::HashSet;

use godot::prelude::*;

use super::TimeHost;
use crate::clock::GameClock;

impl TimeHost {
    /// Runs in each of the editor's frames, since the cause of a warning may lie in any resource.
    pub(super) fn update_inspector(&mut self) {
        if !self.watch.take_news() && !self.roster.was_edited_in_place() {
            return;
        }
        self.claim_clocks();
        let warnings = self.warnings();
        if warnings != self.shown_warnings {
            self.shown_warnings = warnings;
            self.base_mut().update_configuration_warnings();
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let clocks = self.roster.listed();
        let mut warnings = Vec::new();
        if clocks.is_empty() {
            warnings.push(
                "This host has no clocks, so no time passes. Add a GameClock to Clocks.".into(),
            );
        }
        let mut ids = HashSet::new();
        for mut clock in clocks {
            let mut clock = clock.bind_mut();
            warnings.extend(clock.warnings());
            let id = clock.id();
            if !id.is_empty() && !ids.insert(id.clone()) {
                warnings.push(format!(
                    "Two clocks have the id {id:?}, and get_clock finds only the first."
                ));
            }
        }
        warnings
    }

    pub(super) fn describe_day_length(&self) -> String {
        let Some(clock) = self.roster.listed().into_iter().next() else {
            return "no clock".into();
        };
        let shared = GameClock::timeline_of(&clock);
        let (speed, units) = {
            let timeline = shared.lock();
            (
                timeline.clock.speed_multiplier(),
                timeline.calendar().units(),
            )
        };
        let rate = self
            .chosen_pacing()
            .delta_multiplier()
            .saturating_mul(speed);
        match clock_host::ClockPacing::new(rate).day_length(units) {
            Some(length) => in_words(length.as_secs_f64()),
            None => "stopped".into(),
        }
    }
}

/// Gives text such as `1 min 26.4 s`, to a hundredth of a second.
fn in_words(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round();
    let parts = [
        ((hundredths / 360_000.0).floor(), "h"),
        ((hundredths % 360_000.0 / 6_000.0).floor(), "min"),
        (hundredths % 6_000.0 / 100.0, "s"),
    ];
    let shown: Vec<String> = parts
        .into_iter()
        .filter(|&(count, _)| count > 0.0)
        .map(|(count, unit)| format!("{count} {unit}"))
        .collect();
    if shown.is_empty() {
        "under 0.01 s".into()
    } else {
        shown.join(" ")
    }
}
