//! The class `TimeHost`: its properties. Its methods are in the files beside this.

mod driving;
mod inspector;
mod mode;
pub(crate) mod pacing;
mod roster;
mod saving;
mod ticking;

use std::collections::VecDeque;
use std::time::Duration;

use clock_host::{DriveMode, Frame};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::mode::ModeChoice;
use self::pacing::{ClockPacing, TimeScale};
use self::roster::Roster;
use crate::clock::GameClock;
use crate::edits::{self, Watch};
use crate::fault::{Fault, attempt};
use crate::values::containers::ClockList;
use crate::values::enums::DriveModeNumber;
use crate::values::on_demand::OnDemand;

/// Moves game clocks with the engine's frames, exactly, at any frame rate.
///
/// Give it one or more `GameClock` resources. Make it an autoload, so that time goes on from scene
/// to scene.
///
/// Its clocks move before any node's `_process` or `_physics_process`, so `process_priority` and
/// `set_process` have no effect on them, and a script that extends it may define both freely.
/// `Engine.time_scale`, the tree's pause and `process_mode` apply as they do to any node.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TimeHost {
    /// How fast game time runs, for all its clocks. If this is set, `time_scale` is ignored. With
    /// neither, a real second is 1,000 game seconds.
    #[export]
    #[var(set = set_pacing)]
    pacing: Option<Gd<ClockPacing>>,
    /// How long a game day lasts in real time, on the first clock at its present speed.
    #[var(get = get_day_length, no_set, usage_flags = [EDITOR, READ_ONLY])]
    day_length: PhantomVar<GString>,
    /// The clocks that it moves. Empty and repeated entries are skipped. A clock that two hosts
    /// list is moved by the first, until that one leaves the tree.
    #[export]
    #[var(get = get_clocks, set = set_clocks)]
    clocks: PhantomVar<ClockList>,
    /// What moves the clocks: drawn frames, physics steps, or only your own calls. It may change at
    /// any time.
    #[export]
    #[var(get = get_drive_mode, set = set_drive_mode)]
    drive_mode: PhantomVar<DriveModeNumber>,
    /// The most seconds that one frame counts for, so that a hitch does not skip game time. With
    /// 0, there is no limit.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(get = get_max_delta, set = set_max_delta)]
    max_delta: PhantomVar<f64>,
    /// The older form of `pacing`. The host reads only its `delta_multiplier`.
    #[export]
    #[var(get = get_time_scale, set = set_time_scale)]
    time_scale: PhantomVar<Option<Gd<TimeScale>>>,
    /// The older form of `drive_mode`. Setting it to true gives `PROCESS`, and false gives
    /// `MANUAL`. It reads true in both automatic modes.
    #[var(get = get_auto_increment_time, set = set_auto_increment_time, usage_flags = [NONE])]
    auto_increment_time: PhantomVar<bool>,

    scale_slot: OnDemand<TimeScale>,
    /// Its clocks are stand-ins, but for the moments in which the real ones are lent to it.
    host: clock_host::TimeHost,
    roster: Roster,
    /// The frames that are begun and not yet run, the oldest first.
    owed: VecDeque<Frame>,
    is_behind: bool,
    watch: Watch,
    mode_choice: ModeChoice,
    connection: Option<(Signal, Callable)>,
    /// The warnings that the editor is showing.
    shown_warnings: Vec<String>,
    base: Base<Node>,
}

#[godot_api]
impl INode for TimeHost {
    fn init(base: Base<Node>) -> Self {
        Self {
            pacing: None,
            day_length: PhantomVar::default(),
            clocks: PhantomVar::default(),
            drive_mode: PhantomVar::default(),
            max_delta: PhantomVar::default(),
            time_scale: PhantomVar::default(),
            auto_increment_time: PhantomVar::default(),
            scale_slot: OnDemand::new(),
            host: clock_host::TimeHost::new(),
            roster: Roster::default(),
            owed: VecDeque::new(),
            is_behind: false,
            watch: Watch::default(),
            mode_choice: ModeChoice::default(),
            connection: None,
            shown_warnings: Vec::new(),
            base,
        }
    }

    // A script's `_enter_tree` would replace ours, but its `_notification` does not.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.settle_mode_on_entering();
                self.connect_to_tree();
                // Which host drives a clock depends on which are in the tree.
                edits::note();
                self.claim_clocks();
            }
            NodeNotification::EXIT_TREE => {
                self.disconnect_from_tree();
                edits::note();
            }
            NodeNotification::READY if edits::is_in_editor() => {
                self.base_mut().set_process_internal(true);
            }
            NodeNotification::INTERNAL_PROCESS => self.update_inspector(),
            NodeNotification::PREDELETE => edits::note(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "time_scale" {
            self.scale_slot.describe(property);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        crate::values::warning_list(&self.warnings())
    }
}

#[godot_api]
impl TimeHost {
    /// Returns the first of its clocks whose `clock_id` is `id`, or null with an error if there is
    /// none.
    #[func]
    fn get_clock(&self, id: String) -> Option<Gd<GameClock>> {
        attempt("TimeHost.get_clock", || {
            let clocks = self.roster.listed();
            let ids: Vec<String> = clocks.iter().map(|clock| clock.bind().id()).collect();
            let position = ids.iter().position(|listed| *listed == id).ok_or_else(|| {
                Fault::argument(format_args!("there is no clock {id:?} among {ids:?}"))
            })?;
            Ok(clocks[position].clone())
        })
    }

    #[func]
    fn set_pacing(&mut self, pacing: Option<Gd<ClockPacing>>) {
        self.pacing = pacing;
        edits::note();
    }

    #[func]
    fn get_day_length(&self) -> GString {
        GString::from(&self.describe_day_length())
    }

    #[func]
    fn get_clocks(&self) -> ClockList {
        ClockList((*self.roster.list).clone())
    }

    #[func]
    fn set_clocks(&mut self, clocks: ClockList) {
        attempt("TimeHost.clocks", || self.roster.set_list(clocks.0));
        edits::note();
    }

    #[func]
    fn get_drive_mode(&self) -> DriveModeNumber {
        self.mode().into()
    }

    #[func]
    fn set_drive_mode(&mut self, drive_mode: DriveModeNumber) {
        if let Some(mode) = attempt("TimeHost.drive_mode", || drive_mode.meaning()) {
            self.choose_mode(mode);
        }
    }

    #[func]
    fn get_max_delta(&self) -> f64 {
        self.host.max_delta().unwrap_or_default().as_secs_f64()
    }

    #[func]
    fn set_max_delta(&mut self, max_delta: f64) {
        let most = attempt("TimeHost.max_delta", || {
            Duration::try_from_secs_f64(max_delta).map_err(Fault::argument)
        });
        if let Some(most) = most {
            self.host
                .set_max_delta(Some(most).filter(|most| !most.is_zero()));
        }
    }

    #[func]
    fn get_time_scale(&self) -> Option<Gd<TimeScale>> {
        self.scale_slot.for_getter(TimeScale::new_gd)
    }

    #[func]
    fn set_time_scale(&mut self, time_scale: Option<Gd<TimeScale>>) {
        self.scale_slot.set(time_scale);
        edits::note();
    }

    #[func]
    fn get_auto_increment_time(&self) -> bool {
        self.mode() != DriveMode::Manual
    }

    #[func]
    fn set_auto_increment_time(&mut self, auto_increment_time: bool) {
        self.choose_mode_by_old_flag(if auto_increment_time {
            DriveMode::Process
        } else {
            DriveMode::Manual
        });
    }
}

impl TimeHost {
    /// Takes in whatever was edited since the last call.
    fn refresh(&mut self) {
        if self.watch.take_news() || self.roster.was_edited_in_place() {
            self.host.set_pacing(self.chosen_pacing());
            self.claim_clocks();
        }
    }
}
