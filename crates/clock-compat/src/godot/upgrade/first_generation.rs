//! World Time 1.x. A time system becomes a host, and its time state the host's one clock, so that
//! whatever shared the state now shares the clock.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use clock_host::{ClockSettings, GameCalendar, Timestamp};

use super::rewriter::{Handle, Rewriter};
use crate::add_on::scale::Generation;
use crate::error::Error;
use crate::godot::class::Class;
use crate::godot::cycle_pairing::pair_systems;
use crate::godot::host::{convert_system, state_id};
use crate::godot::object::Object;
use crate::godot::save::{DEFAULT_ID, Save};
use crate::godot::text_format::document::{Document, ObjectId};
use crate::godot::text_format::draft::quoted;
use crate::import::Import;

/// A time system, with what it stands for.
pub(super) struct System<'o, 'a> {
    node: &'o Object<'a>,
    cycle: Option<&'o Object<'a>>,
    pub(super) calendar: Option<Object<'a>>,
    state: Option<Object<'a>>,
    import: Import,
}

/// What a shared resource was made into by the first system that used it. The old calendar had no
/// times of day and the old state no calendar, so two systems may need different things of one.
#[derive(Default)]
struct Claims {
    calendars: HashMap<ObjectId, GameCalendar>,
    /// By the time state or, for a system with none, by the section that gives it its script.
    clocks: HashMap<ObjectId, (Handle, Option<(ObjectId, GameCalendar)>)>,
}

impl System<'_, '_> {
    /// Whether a calendar that was made for another system, from the same old one, will do.
    fn accepts(&self, calendar: &GameCalendar) -> bool {
        self.cycle.is_none() || calendar == self.import.calendar()
    }
}

impl<'a> Rewriter<'a> {
    pub(super) fn convert_systems(
        &mut self,
        objects: &[Object<'a>],
        saves: &[Save],
    ) -> Result<(), Error> {
        let mut systems = Vec::new();
        for (node, cycle) in pair_systems(self.project, objects)? {
            systems.push(System {
                node,
                cycle,
                calendar: node.child("calendar", Class::GameCalendar)?,
                state: node.child("time_state", Class::TimeState)?,
                import: convert_system(node, cycle, saves)?,
            });
        }
        // Those that need the most go first, and a base scene before its instances.
        systems.sort_by_key(|system| {
            let layers = system.node.layers().count();
            (system.calendar.is_none(), system.cycle.is_none(), layers)
        });
        let mut claims = Claims::default();
        for system in &systems {
            let clock = self.convert_system(system, &mut claims)?;
            if let Some(cycle) = system.cycle {
                self.convert_cycle(cycle, Some((system, &clock)))?;
            }
        }
        for cycle in objects {
            if cycle.class() == Some(Class::DayNightCycleSystem) {
                self.convert_cycle(cycle, None)?;
            }
        }

        let ids = systems.iter().map(|system| state_id(system.node));
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        for save in saves {
            let message = if ids.contains(&save.id) {
                "is in the old form, which load_state does not read"
            } else {
                "was not used, since no GameTimeSystem has a time state with its id"
            };
            self.report.warn(&save.place, "time_state", message);
        }
        Ok(())
    }

    /// For a state that no system uses.
    pub(super) fn convert_state(&mut self, state: &Object<'_>) -> Result<(), Error> {
        if self.retype(state, &["id"])? {
            let id = state.text("id")?;
            let id = if id.is_empty() { DEFAULT_ID } else { &id };
            self.remove(state, &["id"]);
            self.set(state, "clock_id", &quoted(id));
            let message =
                "no GameTimeSystem was seen to use it; give this clock a calendar and a host";
            self.report.warn(&state.place(), "TimeState", message);
        }
        Ok(())
    }

    /// Returns the system's clock.
    fn convert_system(
        &mut self,
        system: &System<'_, '_>,
        claims: &mut Claims,
    ) -> Result<Handle, Error> {
        let node = system.node;
        let known = [
            "calendar",
            "time_state",
            "auto_increment_time",
            "drive_mode",
        ];
        self.retype(node, &known)?;
        self.store_drive_mode(node)?;
        // The keys of calendars are only in settings.
        let report = system.import.report();
        self.report
            .add(report, |change| change.new_name() != Some("calendars"));
        for layer in node.layers() {
            self.remove(&layer, &["calendar", "time_state"]);
        }

        let (clock, is_own) = self.clock_of(system, claims)?;
        let is_stated = |key: &str| node.section().property(key).is_some();
        if is_stated("script") || is_stated("calendar") {
            let pacing = self.add_resource(node.document(), "ClockPacing")?;
            let speed = system.import.settings().pacing().unwrap_or_default();
            let speed = speed.delta_multiplier().as_f64();
            self.set_on(&pacing, "delta_multiplier", &format!("{speed:?}"));
            self.set_reference(node, "pacing", &pacing)?;
        }
        if (is_own || is_stated("script") || is_stated("time_state"))
            && let Some(clock) = self.refer(node.document(), &clock)?
        {
            self.set(node, "clocks", &format!("Array[GameClock]([{clock}])"));
        }
        Ok(clock)
    }

    /// Returns the clock, and whether it had to be made for this system alone.
    fn clock_of(
        &mut self,
        system: &System<'_, '_>,
        claims: &mut Claims,
    ) -> Result<(Handle, bool), Error> {
        let node = system.node;
        let scripted = node.layers().find(|layer| layer.has("script"));
        let owner = system.state.as_ref().or(scripted.as_ref()).unwrap_or(node);
        let Some((clock, calendar)) = claims.clocks.get(&owner.id()) else {
            let clock = match &system.state {
                Some(state) => {
                    self.retype(state, &["id"])?;
                    self.remove(state, &["id"]);
                    Handle::of(state)?
                }
                None => self.add_clock(owner.document())?,
            };
            self.fill_clock(&clock, system, claims)?;
            let calendar = system.calendar.as_ref();
            let calendar = calendar.map(|old| (old.id(), system.import.calendar().clone()));
            claims.clocks.insert(owner.id(), (clock.clone(), calendar));
            return Ok((clock, false));
        };
        let fits = match (&system.calendar, calendar) {
            (Some(old), Some((id, calendar))) => old.id() == *id && system.accepts(calendar),
            (wanted, _) => wanted.is_none(),
        };
        if fits {
            return Ok((clock.clone(), false));
        }
        if system.state.is_some() || system.cycle.is_some() {
            let message = "is shared with a system that has another calendar or other times of \
                day, so this host has a clock of its own; point whatever should follow it at \
                that clock";
            let label = node.label("time_state");
            self.report.warn(&node.place(), label, message);
        }
        let clock = self.add_clock(node.document())?;
        self.fill_clock(&clock, system, claims)?;
        Ok((clock, true))
    }

    /// The units are in the calendar's source now, and the speed is the host's.
    fn detach_scale(&mut self, calendar: &Object<'_>) -> Result<(), Error> {
        self.remove(calendar, &["time_scale"]);
        let Some(scale) = calendar.child("time_scale", Class::TimeScale)? else {
            return Ok(());
        };
        // It stays only if something else uses it, and the report has told of its values already.
        let report = std::mem::take(&mut self.report);
        let outcome = self.convert_scale_of(&scale, Some(Generation::First));
        self.report = report;
        outcome
    }

    fn add_clock(&mut self, document: &Rc<Document>) -> Result<Handle, Error> {
        let clock = self.add_resource(document, "GameClock")?;
        // Each instance of the scene kept its own time.
        self.set_on(&clock, "resource_local_to_scene", "true");
        Ok(clock)
    }

    fn fill_clock(
        &mut self,
        clock: &Handle,
        system: &System<'_, '_>,
        claims: &mut Claims,
    ) -> Result<(), Error> {
        let settings = system.import.settings().clocks().next();
        let id = settings.map_or(DEFAULT_ID, ClockSettings::name);
        self.set_on(clock, "clock_id", &quoted(id));
        let Some(old) = &system.calendar else {
            return Ok(());
        };
        let calendar = system.import.calendar();
        if let Entry::Vacant(claim) = claims.calendars.entry(old.id()) {
            self.store_calendar(old, calendar)?;
            self.detach_scale(old)?;
            claim.insert(calendar.clone());
        }
        let shared = if system.accepts(&claims.calendars[&old.id()]) {
            self.refer(&clock.document, &Handle::of(old)?)?
        } else {
            None
        };
        let reference = match shared {
            Some(reference) => reference,
            None => {
                let copy = self.add_resource(&clock.document, "GameCalendar")?;
                self.set_source(&copy, calendar)?;
                let message = format!("its clock has a copy, in {}", clock.document.name);
                system.node.warn("calendar", message, &mut self.report);
                self.refer(&clock.document, &copy)?.unwrap_or_default()
            }
        };
        self.set_on(clock, "calendar", &reference);
        let start = settings.map(ClockSettings::start).unwrap_or_default();
        if start != Timestamp::default() {
            self.set_on(clock, "start", &start_value(calendar, start));
        }
        Ok(())
    }
}

/// A date is easier to read in the Inspector than a timestamp.
fn start_value(calendar: &GameCalendar, start: Timestamp) -> String {
    let moment = calendar.date_time(start);
    let date = moment.date();
    let (year, month, day) = (date.year(), date.month(), date.day());
    quoted(&format!("{year}-{month}-{day} {}", moment.time()))
}
