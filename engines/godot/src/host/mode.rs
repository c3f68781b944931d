//! Which of `drive_mode` and `auto_increment_time` wins.
//!
//! In a script the later one does. In a scene `drive_mode` does, in either order. A setter cannot
//! tell who calls it, so the later one wins at first, and a host that turns out to have come from
//! a scene takes its `drive_mode` back.

use clock_host::DriveMode;
use godot::prelude::*;

use super::TimeHost;

#[derive(Clone, Copy, Default)]
pub(super) enum ModeChoice {
    #[default]
    Settled,
    /// `drive_mode` was set on a host that a scene may be building.
    Chosen { was_named: bool },
    /// And then the old flag replaced `mode`.
    Overruled { was_named: bool, mode: DriveMode },
}

impl TimeHost {
    pub(super) fn mode(&self) -> DriveMode {
        if let ModeChoice::Overruled { was_named, mode } = self.mode_choice {
            // A scene sets a node's properties before it gives it an owner, or its root a name.
            let is_scene_root = !was_named && !self.base().get_scene_file_path().is_empty();
            if is_scene_root || self.base().get_owner().is_some() {
                return mode;
            }
        }
        self.host.drive_mode()
    }

    pub(super) fn settle_mode_on_entering(&mut self) {
        self.host.set_drive_mode(self.mode());
        self.mode_choice = ModeChoice::Settled;
    }

    pub(super) fn choose_mode(&mut self, mode: DriveMode) {
        let is_placed = self.base().is_inside_tree() || self.base().get_owner().is_some();
        self.mode_choice = if is_placed {
            ModeChoice::Settled
        } else {
            let was_named = !self.base().get_name().is_empty();
            ModeChoice::Chosen { was_named }
        };
        self.change_mode(mode);
    }

    pub(super) fn choose_mode_by_old_flag(&mut self, new_mode: DriveMode) {
        let mode = self.mode();
        let is_named = !self.base().get_name().is_empty();
        let is_owned = self.base().get_owner().is_some();
        self.mode_choice = match self.mode_choice {
            ModeChoice::Chosen { was_named } if was_named == is_named && !is_owned => {
                ModeChoice::Overruled { was_named, mode }
            }
            _ => ModeChoice::Settled,
        };
        self.change_mode(new_mode);
    }

    fn change_mode(&mut self, mode: DriveMode) {
        self.host.set_drive_mode(mode);
        if self.base().is_inside_tree() {
            self.connect_to_tree();
        }
    }
}
