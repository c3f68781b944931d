//! Which of `drive_mode` and `auto_increment_time` wins.
//!
//! In a script the later one does. In a scene `drive_mode` does, in either order. A setter cannot
//! tell who calls it, so the later one wins at first, and a host that turns out to have come from
//! a scene takes its `drive_mode` back.

use clock_host::DriveMode;
use godot::prelude::*;

/// What `auto_increment_time` reads in a mode.
pub(crate) fn flag_for(mode: DriveMode) -> bool {
    mode != DriveMode::Manual
}

#[derive(Clone, Copy, Default)]
pub(crate) enum ModeChoice {
    #[default]
    Settled,
    /// `drive_mode` was set on a host that a scene may be building.
    Chosen { was_named: bool },
    /// And then the old flag replaced `mode`.
    Overruled { was_named: bool, mode: DriveMode },
}

impl ModeChoice {
    /// Returns the mode that a scene gave `host`, if the old flag must not replace it.
    pub(crate) fn scenes_mode(self, host: &Gd<Node>) -> Option<DriveMode> {
        let Self::Overruled { was_named, mode } = self else {
            return None;
        };
        // A scene sets a node's properties before it gives it an owner, or its root a name.
        let is_scene_root = !was_named && !host.get_scene_file_path().is_empty();
        (is_scene_root || host.get_owner().is_some()).then_some(mode)
    }

    pub(crate) fn after_drive_mode(host: &Gd<Node>) -> Self {
        if host.is_inside_tree() || host.get_owner().is_some() {
            return Self::Settled;
        }
        let was_named = !host.get_name().is_empty();
        Self::Chosen { was_named }
    }

    /// Notes that `flag` replaces `mode`, and returns the mode that it means.
    pub(crate) fn take_flag(&mut self, host: &Gd<Node>, mode: DriveMode, flag: bool) -> DriveMode {
        let is_named = !host.get_name().is_empty();
        *self = match *self {
            Self::Chosen { was_named } if was_named == is_named && host.get_owner().is_none() => {
                Self::Overruled { was_named, mode }
            }
            _ => Self::Settled,
        };
        if flag {
            DriveMode::Process
        } else {
            DriveMode::Manual
        }
    }
}
