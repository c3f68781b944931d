//! What the editor says of a host.

use std::collections::HashSet;

use godot::prelude::*;

use super::TimeHost;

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
        for clock in clocks {
            let clock = clock.bind();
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
}
