//! One timekeeper, with a seat for each of its clocks.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use clock_host::{ClockId, GameClock, TimeHost, Timekeeper};
use godot::obj::InstanceId;

use super::clock_state::{Design, HostDesign, Seat, Seated};
use super::file_rules::FileRules;
use super::followers::Followers;
use super::growth_owners::Plots;
use super::last_load::LastLoad;
use super::late_settings::LateSettings;
use super::signal_cues::{BOUNDARIES, Cue, Ticket};
use super::waits::{WaitSignal, Waits};
use crate::edits::Reader;
use crate::fault::Outcome;
use crate::values::locked;

/// What a clock is called in a timekeeper that has no other.
pub(crate) const LONE_NAME: &str = "clock";

/// How much of an id a name holds. A timekeeper's names have at most 256 bytes.
const MOST_ID_BYTES: usize = 240;

/// Gives clocks their names in a timekeeper. An id that is blank or repeated gets a number, so
/// such clocks match a save's by their order.
pub(crate) fn names_for(ids: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name_for = |id: String| {
        let id = &id[..id.floor_char_boundary(MOST_ID_BYTES)];
        let plain = Some(id.to_owned()).filter(|id| !id.trim().is_empty());
        let mut names = (plain.into_iter()).chain((1_u64..).map(|count| format!("{id}#{count}")));
        (names.find(|name| taken.insert(name.clone()))).unwrap_or_default()
    };
    ids.map(name_for).collect()
}

pub(crate) struct Game {
    pub(crate) time: Timekeeper<Cue>,
    pub(crate) seats: Vec<Seat>,
    /// The host or the lone clock, whose properties a handler may have edited.
    pub(crate) owner: Reader,
    /// What waits for the end of the present moment.
    pub(crate) settling: VecDeque<WaitSignal>,
    /// The sleep whose call has not returned yet, and once it has ended, whether it was whole.
    pub(crate) outer_sleep: Option<(Ticket, Option<bool>)>,
    /// The values that its host was ready with, until it first runs.
    pub(crate) ready_with: Option<HostDesign>,
    pub(super) late: LateSettings,
    /// Those that the loaded save remembered, which the next one goes on remembering.
    pub(super) loaded_late: LateSettings,
}

#[derive(Clone)]
pub(crate) struct SharedGame(Arc<Mutex<Game>>);

impl SharedGame {
    pub(crate) fn new(owner: Reader) -> Self {
        Self(Arc::new(Mutex::new(Game {
            time: TimeHost::new().into(),
            seats: Vec::new(),
            owner,
            settling: VecDeque::new(),
            outer_sleep: None,
            ready_with: None,
            late: LateSettings::default(),
            loaded_late: LateSettings::default(),
        })))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Game> {
        locked(&self.0)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Notes that the game runs, if it has not yet. Its host must not be bound.
    pub(crate) fn begin(&self) {
        let owner = Some(self.lock()).filter(|game| game.ready_with.is_some());
        if let Some(owner) = owner.map(|game| game.owner) {
            owner.look_again();
            self.lock().begin();
        }
    }
}

impl Game {
    /// Notes that it runs, so that later changes to its host and its clocks are the game's.
    pub(crate) fn begin(&mut self) {
        if let Some(host) = self.ready_with.take() {
            let clocks = self.seats.iter().filter_map(|seat| {
                let now = Design::of(&self.time[seat.id]);
                Some((self.name_of(seat.id), seat.design.as_ref()?, now))
            });
            self.late = LateSettings::found(&self.time, host, clocks);
        }
    }

    /// Adds a new clock for the resource `object`, which listens to all its boundaries.
    pub(super) fn add_clock(&mut self, object: InstanceId) -> Outcome {
        let id = self.time.add_clock(LONE_NAME, GameClock::default())?;
        for (index, &(boundary, _)) in BOUNDARIES.iter().enumerate() {
            self.time.listen(id, boundary, Cue::Boundary(index))?;
        }
        self.seats.push(Seat {
            id,
            object,
            design: None,
            start: Some(self.time[id].now()),
            lacks_calendar: false,
            heard: Default::default(),
            first_shown: None,
            named_stages: BTreeMap::new(),
            plots: Plots::default(),
            file_rules: FileRules::default(),
            last_load: LastLoad::default(),
            followers: Followers::default(),
            waits: Waits::default(),
            timers: Default::default(),
        });
        Ok(())
    }

    pub(crate) fn seated_at(&mut self, position: usize) -> Seated<'_> {
        Seated {
            time: &mut self.time,
            seat: &mut self.seats[position],
        }
    }

    pub(crate) fn position_of(&self, object: InstanceId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.object == object)
    }

    pub(crate) fn name_of(&self, id: ClockId) -> &str {
        let mut clocks = self.time.clocks();
        (clocks.find(|&(other, ..)| other == id)).map_or("", |(_, name, _)| name)
    }
}
