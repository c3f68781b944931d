//! The class `TimeHost`: its properties. Its methods are in the files beside this.

mod claiming;
mod day_length;
mod driving;
mod frames;
mod inspector;
mod roster;
mod saving;
mod synchronized;

use std::time::Duration;

use clock_host::{CalendarUnits, DriveMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::roster::{ClockList, Roster};
use crate::calendar_time::auto_increment::{self, ModeChoice};
use crate::calendar_time::slots::ScaleSlot;
use crate::calendar_time::time_scale::TimeScale;
use crate::clock::GameClock;
use crate::edits::{self, Reader, Watch};
use crate::fault::{Fault, Outcome, attempt};
use crate::frame_jobs;
use crate::handler_edits;
use crate::keeper::clock_state::HostDesign;
use crate::keeper::game::SharedGame;
use crate::pacing::ClockPacing;
use crate::values::enums::{DriveModeNumber, TimeSource, TimeSourceNumber};
use crate::values::given_rate;

/// Moves game clocks with the engine's frames, exactly, at any frame rate.
///
/// Give it one or more `GameClock` resources. Make it an autoload, so that time goes on from scene
/// to scene.
///
/// Its clocks move before any node's `_process` or `_physics_process`, so `process_priority` and
/// `set_process` have no effect on them, and a script that extends it may define both freely.
/// `Engine.time_scale`, the tree's pause and `process_mode` apply as they do to any node.
///
/// The values that it and its clocks have when it first runs are the game's settings, so a `_ready`
/// may set them too. `restart` goes back to them, and `load_state` brings changes in them to an
/// older save.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TimeHost {
    /// How fast game time runs, for all its clocks. If this is set, `time_scale` is ignored. With
    /// neither, a real second is 1,000 game seconds.
    #[export]
    #[var(set = set_pacing)]
    pacing: Option<Gd<ClockPacing>>,
    /// How long a game day lasts in real time, on the first clock at its present speed. Set it to
    /// text such as `"20m"` or `"1h 30m"`, and the pacing changes to match.
    #[var(get = get_day_length, set = set_day_length, usage_flags = [EDITOR])]
    day_length: PhantomVar<GString>,
    /// The factor of the player's speed buttons. It speeds up the frames of all its clocks, and not
    /// a sleep, a turn or time away. It is saved, and is 1 in a new game.
    #[var(get = get_fast_forward, set = set_fast_forward, usage_flags = [NONE])]
    fast_forward: PhantomVar<f64>,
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
    /// Where its frames get their time.
    ///
    /// `ENGINE` takes Godot's delta, which follows `Engine.time_scale`, and which Godot shortens in
    /// very slow frames. `REAL` counts all the real time that passes, whatever those two do.
    ///
    /// `SYSTEM_CLOCK` keeps the first clock on the device's local time, whatever the pacing. It runs
    /// forward through every event, and waits while the device's clock is behind. If that clock has
    /// no `start`, a new game begins at the device's time.
    #[export]
    #[var(get = get_time_source, set = set_time_source)]
    time_source: PhantomVar<TimeSourceNumber>,
    /// The most real seconds that one frame counts for, so that a hitch does not skip game time.
    /// With 0, there is no limit.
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

    scale_slot: ScaleSlot,
    pub(crate) game: SharedGame,
    roster: Roster,
    /// `None` until it is ready, or a script has run it.
    design: Option<HostDesign>,
    source: TimeSource,
    /// The engine's ticks at the last frame that counted real time.
    last_tick: Option<u64>,
    /// Whether a runaway handler has left events waiting.
    is_behind: bool,
    has_had_frame: bool,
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
            fast_forward: PhantomVar::default(),
            time_source: PhantomVar::default(),
            scale_slot: ScaleSlot::default(),
            game: SharedGame::new(Reader::new(base.to_init_gd().instance_id(), |id| {
                if let Ok(mut host) = Gd::<Self>::try_from_instance_id(id) {
                    let mut host = host.bind_mut();
                    host.refresh();
                    handler_edits::show_list(&host.roster.list, &host.roster.seated_list);
                }
            })),
            roster: Roster::default(),
            design: None,
            source: TimeSource::default(),
            last_tick: None,
            is_behind: false,
            has_had_frame: false,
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
                self.choose_mode(self.mode());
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
            NodeNotification::READY => self.become_ready(),
            NodeNotification::INTERNAL_PROCESS => self.update_inspector(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.scale_slot.describe(property);
    }

    /// Godot would offer to set the day length to a new host's, which reads "no clock".
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        (property == "day_length").then(|| self.describe_day_length().to_variant())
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
    fn set_day_length(&mut self, day_length: GString) {
        let changed = self.choose_day_length(&day_length.to_string());
        if let Some(mut resource) = self.accept("TimeHost.day_length", changed).flatten() {
            let _open = self.base_mut();
            resource.emit_changed();
        }
    }

    #[func]
    fn get_clocks(&self) -> ClockList {
        handler_edits::note_fetched_list();
        ClockList((*self.roster.list).clone())
    }

    #[func]
    fn set_clocks(&mut self, clocks: ClockList) {
        let listed = self.roster.set_list(clocks.0);
        self.accept("TimeHost.clocks", listed);
        edits::note();
    }

    #[func]
    fn get_drive_mode(&self) -> DriveModeNumber {
        DriveModeNumber::of(self.mode())
    }

    #[func]
    fn set_drive_mode(&mut self, drive_mode: DriveModeNumber) {
        if let Some(mode) = self.accept("TimeHost.drive_mode", drive_mode.meaning()) {
            self.choose_mode(mode);
        }
    }

    #[func]
    fn get_time_source(&self) -> TimeSourceNumber {
        TimeSourceNumber::of(self.source)
    }

    #[func]
    fn set_time_source(&mut self, time_source: TimeSourceNumber) {
        let source = self.accept("TimeHost.time_source", time_source.meaning());
        if let Some(source) = source.filter(|&source| source != self.source) {
            self.source = source;
            self.start_real_time();
            edits::note();
            if self.design.is_some() {
                self.refresh();
            }
        }
    }

    #[func]
    fn get_fast_forward(&self) -> f64 {
        self.game.lock().time.fast_forward().as_f64()
    }

    #[func]
    fn set_fast_forward(&mut self, fast_forward: f64) {
        if let Some(rate) = self.accept("TimeHost.fast_forward", given_rate(fast_forward)) {
            self.game.lock().time.set_fast_forward(rate);
        }
    }

    #[func]
    fn get_max_delta(&self) -> f64 {
        (self.game.lock().time.max_delta().unwrap_or_default()).as_secs_f64()
    }

    #[func]
    fn set_max_delta(&mut self, max_delta: f64) {
        let most = Duration::try_from_secs_f64(max_delta).map_err(Fault::argument);
        if let Some(most) = self.accept("TimeHost.max_delta", most) {
            (self.game.lock().time).set_max_delta(Some(most).filter(|most| !most.is_zero()));
        }
    }

    #[func]
    fn get_time_scale(&self) -> Option<Gd<TimeScale>> {
        self.scale_slot.get(|| CalendarUnits::EARTH)
    }

    #[func]
    fn set_time_scale(&mut self, time_scale: Option<Gd<TimeScale>>) {
        self.scale_slot.set(time_scale);
        edits::note();
    }

    #[func]
    fn get_auto_increment_time(&self) -> bool {
        auto_increment::flag_for(self.mode())
    }

    #[func]
    fn set_auto_increment_time(&mut self, auto_increment_time: bool) {
        let (node, mode) = (self.base().clone(), self.mode());
        let mode = self.mode_choice.take_flag(&node, mode, auto_increment_time);
        self.change_mode(mode);
    }
}

impl TimeHost {
    /// Reports a setter's fault with the host open, since a logger may read it.
    fn accept<T>(&mut self, property: &str, value: Outcome<T>) -> Option<T> {
        let _open = value.is_err().then(|| self.base_mut());
        attempt(property, || value)
    }

    /// Takes in whatever was edited since the last call.
    fn refresh(&mut self) {
        if self.watch.take_news() || self.roster.was_edited_in_place() {
            let pacing = self.chosen_pacing();
            let mut game = self.game.lock();
            if game.time.pacing() != pacing {
                game.time.set_pacing(pacing);
            }
            drop(game);
            self.claim_clocks();
            if self.design.is_some() && !edits::is_in_editor() {
                for member in &self.roster.members {
                    member.place.with(|clock| clock.begin());
                }
                self.place_by_device();
            }
        }
    }

    /// Returns its game, up to date, for a call that moves, saves or loads it.
    fn running_game(&mut self) -> SharedGame {
        self.become_ready();
        self.game.lock().begin();
        self.game.clone()
    }

    /// The first call notes its values as its settings.
    fn become_ready(&mut self) {
        if self.design.is_none() {
            let (pacing, drive_mode) = (self.chosen_pacing(), self.mode());
            let mut game = self.game.lock();
            game.time.set_drive_mode(drive_mode);
            self.design = Some(HostDesign {
                pacing,
                drive_mode,
                max_delta: game.time.max_delta(),
            });
            game.ready_with = self.design;
            self.watch = Watch::default();
            // A host that is paused or driven by hand has no frame of its own.
            let game = self.game.clone();
            frame_jobs::each_frame(move || {
                game.begin();
                false
            });
        }
        self.refresh();
    }

    fn mode(&self) -> DriveMode {
        let scenes_mode = self.mode_choice.scenes_mode(&self.base());
        scenes_mode.unwrap_or_else(|| self.game.lock().time.drive_mode())
    }

    fn choose_mode(&mut self, mode: DriveMode) {
        self.mode_choice = ModeChoice::after_drive_mode(&self.base().clone());
        self.change_mode(mode);
    }

    fn change_mode(&mut self, mode: DriveMode) {
        self.game.lock().time.set_drive_mode(mode);
        if self.base().is_inside_tree() {
            self.connect_to_tree();
        }
    }
}
